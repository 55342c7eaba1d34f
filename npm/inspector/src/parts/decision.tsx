// Why a step was taken: the probabilities, the gate's verdict and where the time went.
import type { ComponentChildren } from "preact";
import type { Judgement, Outcome, StepRecord, Timing } from "../../../src/generated.js";
import { count, duration, percent, phrase, whereabouts } from "../format.js";
import { type Choosing, type Moment, furtherOf } from "../story.js";
import type { Highlight } from "../view.js";
import { words } from "../words/index.js";
import { Reasons } from "./attention.js";
import { Facts } from "./composer.js";
import { Evidence } from "./evidence.js";
import { Icon } from "./icon.js";
import { TONES } from "./tone.js";

const MOST_BARS = 4;

export function headlineOf({ record: { planned, decision, decider } }: Choosing) {
  const say = words();
  if (decider === "run" && decision.operation === "wait") return say.looksAgain;
  const further = furtherOf(decision).length;
  if (planned) return further > 0 ? `${phrase(planned)}, ${say.alsoFills(further)}` : phrase(planned);
  return decision.operation === "done" || decision.operation === "blocked" ? phrase({ operation: decision.operation }) : say.noAction;
}

/** What became of the action, unless it is still waiting or was simply carried out. */
export const fateOf = ({ fate }: Choosing) => (fate && fate !== "waiting" && fate !== "carriedOut" ? words().fates[fate] : undefined);

/** How the decision came about, and what stood in its way. */
function notesOf(moment: Choosing) {
  const say = words();
  const { firstAnswer, overruled, putOff, problems, record: { decision } } = moment;
  const notes = [
    fateOf(moment),
    overruled && say.overruled(overruled),
    putOff && say.putOff(putOff),
    firstAnswer && say.followedUp(percent(firstAnswer.confidence ?? 0)),
    decision.secondRisk != null && say.secondRisk(percent(decision.secondRisk)),
    decision.looksOnly && say.looksOnly,
    decision.note,
  ];
  return [...notes, ...problems].filter(Boolean);
}

/** The deciders that rate a step's risk and whether the goal is reached. From any other, 0 means "not rated". */
const RATERS = ["jev", "chat", "callback"];

/** These choose without weighing anything: a person, the run's own wait, and the steps that page through a list. */
const WITHOUT_CONFIDENCE = ["person", "run", "reader"];

/** Each gauge's name, with a probability or with words where nobody gave one. */
function gaugesOf({ decider, decision: { confidence, risk, done, unrated } }: StepRecord): [string, number | string][] {
  const say = words();
  const rated = (odds: number | null) => (odds != null && (odds > 0 || RATERS.includes(decider)) ? odds : say.notRated);
  // A chat model without probabilities answers only yes or no.
  const answered = (odds: number | null) => (odds == null ? say.notRated : odds >= 0.5 ? say.yes : say.no);
  const read = unrated ? answered : rated;
  return [
    [say.confidence, unrated ? say.unknown : WITHOUT_CONFIDENCE.includes(decider) ? say.notRated : (confidence ?? say.notRated)],
    [say.risk, read(risk)],
    [say.done, read(done)],
  ];
}

export function Decision({ moment, highlight }: { moment: Moment | undefined; highlight: Highlight }) {
  const { decision, noDecision, textRead } = words();
  return (
    <section class={moment ? "card decision" : "card decision vacant"} aria-label={decision}>
      {!moment && <p class="empty">{noDecision}</p>}
      {moment?.kind === "step" && <Step moment={moment} highlight={highlight} />}
      {moment?.kind === "end" && <Summary outcome={moment.outcome} />}
      {moment?.screen.text && (
        <div class="part reading">
          <h3 class="label">{textRead}</h3>
          <pre class="scroller" role="group" aria-label={textRead} tabIndex={0}>
            {moment.screen.text}
          </pre>
        </div>
      )}
    </section>
  );
}

const likeliest = (odds: Record<string, number>) => Object.entries(odds).sort(([, a], [, b]) => b - a).slice(0, MOST_BARS);

function Step({ moment, highlight }: { moment: Choosing; highlight: Highlight }) {
  const say = words();
  const { step, decider, model, decision, gate, timing, screen } = moment.record;
  const chosen = decision.operation?.toUpperCase();
  // A decider that weighs no alternatives has only its confidence in the one that it chose.
  const confidence = decision.unrated || WITHOUT_CONFIDENCE.includes(decider) ? null : decision.confidence;
  const operations = likeliest(decision.operations ?? (chosen && confidence != null ? { [chosen]: confidence } : {}));
  const targets = likeliest(decision.targets ?? {}).map(([key, odds]) => ({ index: Number(key), odds, element: screen.elements.find(({ index }) => index === Number(key)) }));
  return (
    <>
      <div class="part">
        <div class="heading">
          <h2 class="label">{say.step(step)}</h2>
          <span class="faint">{model ?? say.chosenBy[decider] ?? decider}</span>
        </div>
        <p class="headline">{headlineOf(moment)}</p>
        {notesOf(moment).map((note) => (
          <p class="problem">{note}</p>
        ))}
        <dl class="gauges">
          {gaugesOf(moment.record).map(([name, reading]) => (
            <div>
              <dt>{name}</dt>
              {typeof reading === "number" ? <dd>{percent(reading)}</dd> : <dd class="unrated">{reading}</dd>}
            </div>
          ))}
        </dl>
      </div>
      <Verdict title={say.gate} gate={gate} />
      {moment.requests.map((held) => (
        <Verdict title={say.gateOnRequest} gate={held.gate} />
      ))}
      <Evidence moment={moment} />
      <Bars title={say.operation}>
        {operations.map(([name, odds]) => (
          <li class={name === chosen ? "chosen" : ""} style={{ "--share": odds }}>
            <code>{name}</code>
            <span class="figure">{percent(odds)}</span>
          </li>
        ))}
      </Bars>
      <Bars title={say.target}>
        {targets.map(({ index, odds, element }) => (
          <li class={`${index === decision.target ? "chosen" : ""} ${index === highlight.lit ? "lit" : ""}`} style={{ "--share": odds }} {...highlight.handlers(index)}>
            <span class="tag">{index}</span>
            <span class="name" title={whereabouts(element?.context)}>
              {element?.label || element?.role}
            </span>
            <span class="figure">{percent(odds)}</span>
          </li>
        ))}
      </Bars>
      <Phases timing={{ ...timing, actMs: moment.actMs }} />
    </>
  );
}

function Verdict({ title, gate }: { title: string; gate: Judgement }) {
  const say = words();
  return (
    <div class={`part ${TONES[gate.verdict]}`}>
      <div class="heading">
        <h3 class="label">{title}</h3>
        <span class="pill verdict">
          <Icon name="shield" /> {say.verdicts[gate.verdict]}
          {gate.class && ` · ${say.classes[gate.class]}`}
        </span>
      </div>
      <Reasons gate={gate} />
    </div>
  );
}

function Bars({ title, children }: { title: string; children: ComponentChildren[] }) {
  return children.length === 0 ? null : (
    <div class="part">
      <h3 class="label">{title}</h3>
      <ol class="bars" aria-label={title}>
        {children}
      </ol>
    </div>
  );
}

function Phases({ timing }: { timing: Timing }) {
  const say = words();
  const phases = Object.entries(say.phases).map(([phase, name]) => ({ phase, name, ms: timing[phase as keyof Timing] }));
  const spent = phases.filter(({ ms }) => ms >= 0.5);
  return (
    <div class="part">
      <h3 class="label">{say.totals.time}</h3>
      <div class="phases" aria-hidden="true">
        {spent.map(({ phase, ms }) => (
          <span class={phase} style={{ flexGrow: ms }} />
        ))}
      </div>
      <ul class="legend">
        {spent.map(({ phase, name, ms }) => (
          <li class={phase}>
            {name} <span class="figure">{duration(ms)}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}

function Summary({ outcome: { steps, usage, timing, downloads } }: { outcome: Outcome }) {
  const say = words();
  const facts = [
    [say.totals.steps, count(steps)],
    [say.requests, count(usage.requests)],
    ...(usage.askedAhead ? [[say.askedAhead, count(usage.askedAhead)], [say.wasted, count(usage.wasted ?? 0)]] : []),
    [say.calls, count(timing.calls)],
    ...downloads.map((path) => [say.downloads, path]),
  ];
  return (
    <>
      <div class="part">
        <h2 class="label">{say.summary}</h2>
        <Facts facts={facts} />
      </div>
      <Phases timing={timing} />
    </>
  );
}
