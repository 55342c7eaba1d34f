// The card that asks a person about a held action.
import { useLayoutEffect, useRef } from "preact/hooks";
import type { HeldRequest, Judgement, Planned } from "../../../src/generated.js";
import type { Question } from "../backend.js";
import { type Changes, changesBetween } from "../changes.js";
import { phrase, shortAddress, whereabouts } from "../format.js";
import type { Story } from "../story.js";
import { usePress } from "../use-press.js";
import { words } from "../words/index.js";
import { Reasons } from "./attention.js";
import { Facts } from "./composer.js";
import { Icon } from "./icon.js";

const MOST_CHANGED_LINES = 5;

/** This component outlives each card, so that the second click of a double click cannot approve the next card. */
export function Approval({ question, story, onAnswer }: { question: Question | null; story: Story; onAnswer(isYes: boolean): void }) {
  const approve = usePress(() => onAnswer(true));
  if (!question?.gate) return null;
  const [before, now] = [story.moments.at(-2), story.moments.at(-1)];
  const isAskedAgain = !question.planned.request && before?.kind === "step" && before.fate === "approved" && now?.kind === "step" && now.record.gate.verdict === "confirm";
  const changes = isAskedAgain ? changesBetween(before.screen, now.screen) : undefined;
  return <Held key={question.id} planned={question.planned} gate={question.gate} changes={changes} approve={approve} onReject={() => onAnswer(false)} />;
}

interface HeldProps {
  planned: Planned;
  gate: Judgement;
  /** Set if the step was approved before, and the screen changed before it could be carried out. */
  changes: Changes | undefined;
  approve: ReturnType<typeof usePress>;
  onReject(): void;
}

function Held({ planned, gate, changes, approve, onReject }: HeldProps) {
  const say = words();
  const card = useRef<HTMLElement>(null);
  // The card takes the focus instead of a button, so that a stray Enter approves nothing.
  useLayoutEffect(() => card.current?.focus(), []);
  return (
    <section ref={card} class="card callout approval held" role="alertdialog" aria-labelledby="held-title" aria-describedby="held-action" tabIndex={-1}>
      <div class="heading">
        <Icon name="shield" />
        <h2 id="held-title">{planned.request ? say.heldRequestTitle : changes ? say.heldAgainTitle : say.heldTitle}</h2>
        {gate.class && <span class="pill">{say.classes[gate.class]}</span>}
      </div>
      <p id="held-action" class="headline">
        {phrase(planned)}
      </p>
      {[planned.place, whereabouts(planned.target?.context)].filter(Boolean).map((where) => (
        <p class="faint where" title={where}>
          {where}
        </p>
      ))}
      {planned.request && <Request request={planned.request} place={planned.place} />}
      {changes && <Changed changes={changes} />}
      <Reasons gate={gate} />
      <div class="answers">
        <button type="button" onClick={onReject}>
          <Icon name="close" /> {say.reject}
        </button>
        <button type="button" class="approve" {...approve}>
          <Icon name="check" /> {say.approve}
        </button>
      </div>
      <p class="faint">{planned.request ? say.heldRequestNote : say.heldNote}</p>
    </section>
  );
}

function Request({ request: { method, url, fields }, place }: { request: HeldRequest; place: string }) {
  return (
    <div class="request">
      <code>
        <strong>{method}</strong> {shortAddress(url, place)}
      </code>
      <Facts facts={(fields ?? []).map(({ name, value }) => [name, value])} />
    </div>
  );
}

function Changed({ changes: { removed, added } }: { changes: Changes }) {
  const say = words();
  const sides = [
    { Line: "del", name: say.before, lines: removed },
    { Line: "ins", name: say.now, lines: added },
  ] as const;
  return (
    <>
      <p>{removed.length + added.length > 0 ? say.changed : say.changedUnseen}</p>
      <dl class="changes">
        {sides.filter(({ lines }) => lines.length > 0).map(({ Line, name, lines }) => (
          <div>
            <dt>{name}</dt>
            <dd>
              {lines.slice(0, MOST_CHANGED_LINES).map((line) => (
                <Line>{line}</Line>
              ))}
              {lines.length > MOST_CHANGED_LINES && say.andMore(lines.length - MOST_CHANGED_LINES)}
            </dd>
          </div>
        ))}
      </dl>
    </>
  );
}
