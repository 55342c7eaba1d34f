// What the person must not miss: the next action, the end of a run, a problem.
import type { Judgement, Outcome, Planned } from "../../../src/generated.js";
import type { Message } from "../backend.js";
import { phrase } from "../format.js";
import type { Story } from "../story.js";
import { words } from "../words/index.js";
import { Answer } from "./data.js";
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
export function Result({ story: { outcome, memory } }: { story: Story }) {
  const say = words();
  return (
    <section class={`card callout ${outcome ? TONES[outcome.status] : "held"}`}>
      <div class="heading">
        <Icon name={outcome ? iconOf(outcome.status) : "alert"} />
        <h2>{outcome ? say.statuses[outcome.status] : say.cutOff}</h2>
      </div>
      {outcome?.answer && <Answer answer={outcome.answer} />}
      {(outcome ? explanationOf(outcome) : [say.cutOffNote]).map((line) => (
        <p>{line}</p>
      ))}
      {memory.map((use) => (
        <p class="faint">{typeof use === "string" ? say.memory[use] : say.notRemembered(use.failed)}</p>
      ))}
    </section>
  );
}

function explanationOf({ status, message, verified, restsOn, answer, data }: Outcome): string[] {
  const say = words();
  if (status !== "done") return [message];
  // A trace of an earlier release says only whether a check passed.
  const ground = restsOn ?? (verified ? "check" : "decider");
  // An extraction's message says how many pages were read, and whether the list goes on.
  return [...(data ? [message] : []), say.grounds[ground], ...((answer || data) && ground !== "page" ? [say.grounds.page] : [])];
}

export function Notice({ message }: { message: Message | null | undefined }) {
  const text = typeof message === "function" ? message() : message;
  return text ? (
    <p class="card callout notice bad" role="alert">
      {text}
    </p>
  ) : null;
}
