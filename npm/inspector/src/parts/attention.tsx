// What the person must not miss: a held action, the end of a run, a problem.
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Judgement, Outcome, Planned } from "../../../src/generated.js";
import { phrase, whereabouts } from "../format.js";
import { words } from "../words/index.js";
import { Icon } from "./icon.js";
import { TONES, iconOf } from "./tone.js";

export function Held({ planned, gate, onAnswer }: { planned: Planned; gate: Judgement; onAnswer(isYes: boolean): void }) {
  const say = words();
  const card = useRef<HTMLElement>(null);
  // The card takes the focus and not its button, so that a key already on its way approves nothing.
  useLayoutEffect(() => card.current?.focus(), []);
  return (
    <section ref={card} class="card callout approval held" role="alertdialog" aria-labelledby="held-title" aria-describedby="held-action" tabIndex={-1}>
      <div class="heading">
        <Icon name="shield" />
        <h2 id="held-title">{say.heldTitle}</h2>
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
      <Reasons gate={gate} />
      <div class="answers">
        <button type="button" onClick={() => onAnswer(false)}>
          <Icon name="close" /> {say.reject}
        </button>
        {/* The second half of a double click must not approve the next held action. */}
        <button type="button" class="approve" onClick={(event) => event.detail < 2 && onAnswer(true)}>
          <Icon name="check" /> {say.approve}
        </button>
      </div>
      <p class="faint">{say.heldNote}</p>
    </section>
  );
}

export function Next({ planned }: { planned: Planned }) {
  return (
    <section class="card callout next busy">
      <div class="heading">
        <Icon name="choose" />
        <h2>{words().next(phrase(planned))}</h2>
      </div>
    </section>
  );
}

export function Reasons({ gate }: { gate: Judgement }) {
  return <ul class="reasons">{gate.reasons.length > 0 ? gate.reasons.map((reason) => <li lang="en">{reason}</li>) : <li>{words().noObjection}</li>}</ul>;
}

/** A trace that was cut off has no outcome. */
export function Result({ outcome }: { outcome: Outcome | undefined }) {
  const say = words();
  return (
    <section class={`card callout ${outcome ? TONES[outcome.status] : "held"}`}>
      <div class="heading">
        <Icon name={outcome ? iconOf(outcome.status) : "alert"} />
        <h2>{outcome ? say.statuses[outcome.status] : say.cutOff}</h2>
      </div>
      <p>{outcome?.status === "done" ? (outcome.verified ? say.verified : say.unverified) : (outcome?.message ?? say.cutOffNote)}</p>
    </section>
  );
}

export function Notice({ text }: { text: string | null | undefined }) {
  return text ? (
    <p class="card callout notice bad" role="alert">
      {text}
    </p>
  ) : null;
}
