// Continues a goal that was handed back, with an action that the person picks.
import { useState } from "preact/hooks";
import type { Element, Known, PickedAction, Screen } from "../../../src/generated.js";
import { whereabouts } from "../format.js";
import { usePress } from "../use-press.js";
import type { Highlight } from "../view.js";
import { words } from "../words/index.js";
import { Icon } from "./icon.js";

/** In the order in which they are offered. */
const OPERATIONS = { select: "select", type: "type_text", click: "click", hover: "hover" } as const;
type Offered = keyof typeof OPERATIONS;

const offeredFor = ({ abilities }: Element) => (Object.keys(OPERATIONS) as Offered[]).filter((ability) => abilities.includes(ability));

interface Props {
  screen: Screen;
  known: Known[];
  /** Its pinned element is the picked one, so a click on a box or a row picks too. */
  highlight: Highlight;
  onContinue(pick: PickedAction | null): void;
}

export function HandBack({ screen, known, highlight, onContinue }: Props) {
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
      <Action key={picked?.index} element={picked} secrets={known.filter(({ kind }) => kind === "secret")} onContinue={onContinue} />
      <p class="faint">{picked ? say.pickedNote : say.unpickedNote}</p>
    </section>
  );
}

function Action({ element, secrets, onContinue }: { element: Element | undefined; secrets: Known[] } & Pick<Props, "onContinue">) {
  const say = words();
  const offered = element ? offeredFor(element) : [];
  const options = element?.options?.filter(({ disabled }) => !disabled) ?? [];
  const [ability, setAbility] = useState(offered[0]);
  const [option, setOption] = useState(options[0]?.label ?? "");
  const [secret, setSecret] = useState("");
  const [text, setText] = useState("");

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
              <option value="">{say.valueText}</option>
              {secrets.map(({ name }) => (
                <option value={name}>{say.secretNamed(name)}</option>
              ))}
            </select>
          )}
          {ability === "type" && !secret && <input aria-label={say.textToType} placeholder={say.textToType} value={text} onInput={(event) => setText(event.currentTarget.value)} />}
        </div>
      )}
      <button type="button" class={element ? "primary" : ""} {...usePress(() => onContinue(pick()))}>
        <Icon name="execute" /> {say.continue}
      </button>
    </>
  );
}
