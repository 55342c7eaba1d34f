// Turns a trace's records into a story: the run's totals, and a list of moments. A moment is one decision with what
// came of it, or the run's end. The timeline shows one moment in each row.
import type { Decision, Evidence, HeldRequest as Request, Judgement, MemoryUse, Outcome, Past, Screen, StepRecord, Usage } from "../../src/generated.js";
import type { Question, TraceRecord } from "./backend.js";

interface Seen {
  /** Milliseconds from the start of the run until this screen was read. */
  at: number;
  screen: Screen;
  /** A JPEG in base64. */
  frame: string | undefined;
}

/**
 * What became of a chosen action. `waiting`: the trace has nothing on it yet. `approved`: it was held and approved,
 * so the next moment judges it again. `unknown`: the run ended while input was on its way.
 */
export type Fate = "waiting" | "carriedOut" | "approved" | "skipped" | "unknown";

/** A request that the gate held. */
export interface HeldRequest {
  request: Request;
  gate: Judgement;
  /** Unset while the person is being asked. */
  sent: boolean | undefined;
}

/** A decision, and what came of it. */
export interface Choosing extends Seen {
  kind: "step";
  record: StepRecord;
  /** Unset for a decision that names no action. */
  fate: Fate | undefined;
  actions: Past[];
  actMs: number;
  evidence: Evidence | undefined;
  /** The unsure answer that a follow-up question replaced. */
  firstAnswer: Decision | undefined;
  /** Why a claim of done was not accepted. */
  overruled: string | undefined;
  /** Why a submit was put off, and the decider asked again. */
  putOff: string | undefined;
  requests: HeldRequest[];
  /** Why input was not sent, or did not take. */
  problems: string[];
  tokens: number;
  costUsd: number;
}

export interface Ending extends Seen {
  kind: "end";
  outcome: Outcome;
}

export type Moment = Choosing | Ending;

export type Start = Extract<TraceRecord, { event: "start" }>;

export interface Story {
  start: Start | undefined;
  moments: Moment[];
  /** Unset while the run goes on, also after it was continued, and in a trace that was cut off. */
  outcome: Outcome | undefined;
  plan: string[];
  memory: MemoryUse[];
  steps: number;
  elapsedMs: number;
  tokens: number;
  costUsd: number;
}

export function storyOf(records: readonly TraceRecord[], isRunning: boolean, question: Question | null): Story {
  const story: Story = { start: undefined, moments: [], outcome: undefined, plan: [], memory: [], steps: 0, elapsedMs: 0, tokens: 0, costUsd: 0 };
  const began = Date.parse(records[0]?.ts ?? "");
  let look: { at: number; frame: string } | undefined;
  /** These are recorded before the step that they belong to. */
  let ahead: Partial<Pick<Choosing, "firstAnswer" | "putOff">> = {};

  /** Gives one step's share of the usage, which the trace records as a running total. */
  function spend(usage: Usage) {
    const before = { ...story };
    [story.tokens, story.costUsd] = [usage.inputTokens + usage.outputTokens, usage.costUsd];
    return { tokens: story.tokens - before.tokens, costUsd: story.costUsd - before.costUsd };
  }

  /** Pairs a screen with the screenshot taken just before it. An older one is reused only if the screen is the same. */
  function see(screen: Screen): Seen {
    const last = story.moments.at(-1);
    const isSame = !look && last && JSON.stringify(last.screen) === JSON.stringify(screen);
    const seen = { at: look?.at ?? story.elapsedMs, screen, frame: isSame ? last.frame : look?.frame };
    look = undefined;
    return seen;
  }

  for (const record of records) {
    story.elapsedMs = Date.parse(record.ts) - began || 0;
    const last = story.moments.at(-1);
    const step = last?.kind === "step" ? last : undefined;
    switch (record.event) {
      case "start":
        // The first start says where the run began. A resumed run adds another.
        if (!record.resumed || !story.start) story.start = record;
        story.outcome = undefined;
        break;
      case "frame":
        look = { at: story.elapsedMs, frame: record.jpeg };
        break;
      case "step":
        if (step?.fate === "waiting") step.fate = step.record.gate.verdict === "confirm" ? "approved" : "skipped";
        story.moments.push({ ...begun(record), ...ahead, ...see(record.screen), ...spend(record.usage) });
        ahead = {};
        break;
      case "action":
        story.steps = record.step;
        if (!step) break;
        step.fate &&= "carriedOut";
        step.actions.push(record.action);
        step.actMs += record.actMs;
        if (record.action.refused) step.problems.push(record.action.refused);
        break;
      case "evidence": {
        const acted = story.moments.findLast((moment) => moment.kind === "step" && moment.record.step === record.step && moment.actions.length > 0);
        if (acted?.kind === "step") acted.evidence = record.evidence;
        break;
      }
      case "follow_up":
        ahead.firstAnswer = record.first;
        break;
      case "overruled":
        if (step?.record.gate.verdict === "done" && !step.overruled) step.overruled = record.reason;
        else ahead.putOff = record.reason;
        break;
      case "plan":
        story.plan = record.steps;
        break;
      case "memory":
        story.memory.push(record.what);
        break;
      case "request":
        step?.requests.push(record);
        break;
      case "stale":
        step?.problems.push(record.reason);
        break;
      case "action_error":
        step?.problems.push(record.message);
        if (step?.fate === "waiting") step.fate = "unknown";
        break;
      case "finish":
        if (step?.fate === "waiting") step.fate = "skipped";
        [story.outcome, ahead] = [record.outcome, {}];
        story.moments.push({ kind: "end", outcome: record.outcome, ...see(record.screen) });
        spend(record.outcome.usage);
        break;
    }
  }
  const last = story.moments.at(-1);
  // The trace records a held request only once it is answered.
  if (last?.kind === "step" && question?.gate && question.planned.request) last.requests.push({ request: question.planned.request, gate: question.gate, sent: undefined });
  // A trace that was cut off does not say whether its last action was sent.
  if (!isRunning && last?.kind === "step" && last.fate === "waiting") last.fate = last.record.gate.verdict === "proceed" ? "unknown" : "skipped";
  return story;
}

/** A step before anything has come of it. */
function begun(record: StepRecord): Omit<Choosing, keyof Seen | "tokens" | "costUsd"> {
  // The run's own wait before a second look leaves no record of an action.
  const namesAnAction = record.planned && record.gate.verdict !== "done" && record.decider !== "run";
  const unset = { evidence: undefined, firstAnswer: undefined, overruled: undefined, putOff: undefined };
  return { kind: "step", record, fate: namesAnAction ? "waiting" : undefined, actions: [], actMs: 0, requests: [], problems: [], ...unset };
}

/** The further controls that a step sets besides its target. */
export const furtherOf = ({ alsoFill = [], alsoSet = [] }: Decision) => [...alsoFill, ...alsoSet].map(({ target }) => target);

/** The elements that a moment's decision acts on, the main one first. */
export function targetsOf(moment: Moment): number[] {
  if (moment.kind === "end") return [];
  const { decision } = moment.record;
  return [decision.target, decision.drop, ...furtherOf(decision)].filter((index) => index != null);
}

/** The probability of each element, by index. */
export const oddsOf = (moment: Moment): Record<string, number> => (moment.kind === "step" ? (moment.record.decision.targets ?? {}) : {});
