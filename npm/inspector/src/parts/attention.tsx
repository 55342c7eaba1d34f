// What the person must not miss: the next action, the end of a run, a problem.
import type { Judgement, Outcome, Planned } from "../../../src/generated.js";
import type { Message } from "../backend.js";
import { phrase } from "../format.js";
import { words } from "../words/index.js";
import { Icon } from "./icon.js";
import { TONES, iconOf } from "./tone.js";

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

export function Notice({ message }: { message: Message | null | undefined }) {
  const text = typeof message === "function" ? message() : message;
  return text ? (
    <p class="card callout notice bad" role="alert">
      {text}
    </p>
  ) : null;
}
