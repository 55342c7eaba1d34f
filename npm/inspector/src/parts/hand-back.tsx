// Continues a goal that was handed back, with an action that the person picks.
import { useState } from "preact/hooks";
import type { Element, PickedAction, Screen } from "../../../src/generated.js";
import { whereabouts } from "../format.js";
import { usePress } from "../use-press.js";
import type { Highlight } from "../view.js";
import { words } from "../words/index.js";
import { Icon } from "./icon.js";

/** The operation for each ability of a control, in the order in which they are offered. */
const OPERATIONS = { select: "select", type: "type_text", click: "click", right_click: "right_click", hover: "hover" } as const;
type Offered = keyof typeof OPERATIONS;

const offeredFor = ({ abilities }: Element) => (Object.keys(OPERATIONS) as Offered[]).filter((ability) => abilities.includes(ability));

interface Props {
  screen: Screen;
  /** The names of the secrets that can be typed. */
  secrets: string[];
  /** The pinned element counts as picked, so the person can also pick in the screenshot or in the table. */
  highlight: Highlight;
  onContinue(pick: PickedAction | null): void;
}

export function HandBack({ screen, secrets, highlight, onContinue }: Props) {
  const say = words();
  const controls = screen.elements.filter((element) => offeredFor(element).length > 0);
  const picked = controls.find(({ index }) => index === highlight.pinned);
  return (
    <section class="card hand-back" aria-labelledby="hand-back-title">
      <h2 id="hand-back-title" class="label">
        {say.helpOn}
      </h2>
      <select aria-label={say.control} value={picked?.index ?? ""} onChange={({ currentTarget: { value } }) => highlight.pin(value ? Number(value) : undefined)}>
        <option value="">{say.pickControl}</option>
        {controls.map(({ index, role, label, context }) => (
          <option value={index}>{[index, label || role, whereabouts(context)].filter(Boolean).join(" · ")}</option>
        ))}
      </select>
      <Action key={picked?.index} element={picked} secrets={secrets} onContinue={onContinue} />
      <p class="faint">{picked ? say.pickedNote : say.unpickedNote}</p>
    </section>
  );
}

function Action({ element, secrets, onContinue }: { element: Element | undefined } & Pick<Props, "secrets" | "onContinue">) {
  const say = words();
  const offered = element ? offeredFor(element) : [];
  const options = element?.options?.filter(({ disabled }) => !disabled) ?? [];
  const [ability, setAbility] = useState(offered[0]);
  const [option, setOption] = useState(options[0]?.label ?? "");
  const [pickedSecret, setSecret] = useState("");
  const [text, setText] = useState("");
  // A text that is written here is kept in the trace, so a password can only come from a secret.
  const needsSecret = ability === "type" && element?.hints?.input === "password";
  const secret = secrets.includes(pickedSecret) ? pickedSecret : needsSecret ? (secrets[0] ?? "") : "";
  const lacksSecret = needsSecret && !secret;

  function pick(): PickedAction | null {
    if (!element || !ability) return null;
    const { index, role, label, context } = element;
    const typed = secret ? { known: secret } : { literal: text };
    return { operation: OPERATIONS[ability], target: { index, role, label, context }, text: ability === "type" ? typed : null, option: ability === "select" ? option : null };
  }

  return (
    <>
      {element && (
        <div class="row">
          <select aria-label={say.operation} value={ability} onChange={(event) => setAbility(event.currentTarget.value as Offered)}>
            {offered.map((ability) => (
              <option value={ability}>{say.abilities[ability]}</option>
            ))}
          </select>
          {ability === "select" && (
            <select aria-label={say.option} value={option} onChange={(event) => setOption(event.currentTarget.value)}>
              {options.map(({ label }) => (
                <option value={label}>{label}</option>
              ))}
            </select>
          )}
          {ability === "type" && secrets.length > 0 && (
            <select aria-label={say.whatToType} value={secret} onChange={(event) => setSecret(event.currentTarget.value)}>
              {!needsSecret && <option value="">{say.valueText}</option>}
              {secrets.map((name) => (
                <option value={name}>{say.secretNamed(name)}</option>
              ))}
            </select>
          )}
          {ability === "type" && !secret && !needsSecret && <input aria-label={say.textToType} placeholder={say.textToType} value={text} onInput={(event) => setText(event.currentTarget.value)} />}
        </div>
      )}
      {lacksSecret && <p class="problem">{say.passwordNeedsSecret}</p>}
      <button type="button" class={element ? "primary" : ""} {...usePress(() => onContinue(pick()), !lacksSecret)}>
        <Icon name="execute" /> {say.continue}
      </button>
    </>
  );
}
