import { useEffect, useRef } from "preact/hooks";
import { count, dollars, duration } from "../format.js";
import type { Choosing, Ending, Story } from "../story.js";
import { type Selection, moveInList, reveal } from "../view.js";
import { words } from "../words/index.js";
import { fateOf, headlineOf } from "./decision.js";
import { troubleOf } from "./evidence.js";
import { Icon } from "./icon.js";
import { Plan } from "./plan.js";
import { TONES, type Tone, iconOf } from "./tone.js";

export function Timeline({ story: { moments, plan }, selection: { position, select } }: { story: Story; selection: Selection }) {
  const say = words();
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => reveal(list.current, '[aria-selected="true"]'), [position]);

  function onKeyDown(event: KeyboardEvent) {
    const next = moveInList(event, position, moments.length);
    if (next !== undefined) select(next);
  }

  return (
    <section class={moments.length > 0 ? "card timeline" : "card timeline vacant"}>
      <h2 class="label">{say.timeline}</h2>
      {plan.length > 0 && <Plan steps={plan} />}
      {moments.length === 0 ? (
        <p class="empty">{say.noSteps}</p>
      ) : (
        <ol ref={list} class="scroller" role="listbox" aria-label={say.timeline} aria-activedescendant={`moment-${position}`} tabIndex={0} onKeyDown={onKeyDown}>
          {moments.map((moment, at) => (
            <li id={`moment-${at}`} role="option" aria-selected={at === position} onClick={() => select(at)}>
              {moment.kind === "step" ? <Step moment={moment} /> : <End moment={moment} />}
            </li>
          ))}
        </ol>
      )}
    </section>
  );
}

function Step({ moment }: { moment: Choosing }) {
  const say = words();
  const { step, timing, gate } = moment.record;
  const ms = timing.settleMs + timing.observeMs + timing.decideMs + moment.actMs;
  const [tone, warning] = [toneOf(moment), warningOf(moment)];
  const cost = moment.tokens > 0 ? [say.tokens(count(moment.tokens)), dollars(moment.costUsd)] : [];
  const verdict = gate.verdict === "proceed" || gate.verdict === "done" || moment.fate === "approved" ? [] : [say.verdicts[gate.verdict]];
  return (
    <>
      <span class={`dot ${tone} ${moment.fate ?? ""}`}>{step}</span>
      <span class={`what ${moment.fate ?? ""}`}>{headlineOf(moment)}</span>
      {warning && <span class={`warning ${tone}`}>{warning}</span>}
      <span class="figure">{[...verdict, ...(moment.firstAnswer ? [say.askedTwice] : []), duration(ms), ...cost, ...moment.problems].join(" · ")}</span>
    </>
  );
}

/** The most important thing that did not go as planned in a step. */
function warningOf(moment: Choosing) {
  const say = words();
  const unsent = moment.requests.find(({ sent }) => !sent);
  if (unsent) return unsent.sent === undefined ? say.requestIsWaiting : say.requestWasNotSent;
  const trouble = troubleOf(moment);
  if (moment.overruled) return say.overruled(moment.overruled);
  if (trouble) return `${trouble.tag} ${trouble.text}`;
  return fateOf(moment) ?? (moment.requests.length > 0 ? say.fates.approved : undefined);
}

function toneOf(moment: Choosing): Tone {
  const { fate, problems, overruled, requests, record: { gate, decider } } = moment;
  if (problems.length > 0 || fate === "unknown" || overruled || requests.some(({ sent }) => !sent)) return "held";
  if (troubleOf(moment)) return "bad";
  if (gate.verdict !== "proceed") return TONES[gate.verdict];
  return fate === "waiting" ? "busy" : fate === "skipped" || decider === "run" ? "calm" : "good";
}

function End({ moment: { outcome } }: { moment: Ending }) {
  return (
    <>
      <span class={`dot solid ${TONES[outcome.status]}`}>
        <Icon name={iconOf(outcome.status)} />
      </span>
      <span class="what">{words().statuses[outcome.status]}</span>
      <span class="figure">{duration(outcome.elapsedMs)}</span>
    </>
  );
}
