// The steps of a run as separate functions, as Jev-cu has them.
import { callCore } from "./core.js";
import type { Choice, Class, Judgement, Policy, ServiceError, Thresholds } from "./generated.js";
import { type JevOptions, reachJev } from "./jev.js";
import { core } from "./loaded.js";
import { startJob } from "./pump.js";

export interface AxElement {
  index: number;
  /** As printed, in the system's language. Empty for menu titles and options. */
  role: string;
  /** Everything after the role except the secondary actions. */
  label: string;
  /** 4 for each tab of indentation. */
  depth: number;
  raw: string;
}

type Named = Pick<AxElement, "index" | "role" | "label">;

export type Candidates<Element = AxElement> = (Element & { score: number })[] & { clipped: boolean; totalClickable: number };

export type Question = { type: "choice"; instructions: string; criteria: Record<string, string | null> } | { type: "noul"; instructions: string };

export interface Questions {
  /** Descriptions by key: `"i7": "button: Save"`. */
  criteria: Record<string, string>;
  questions: Record<"target" | "action" | "done" | "risk", Question>;
}

export interface Answered {
  answers: Record<string, unknown>;
  usage: { input_tokens?: number; output_tokens?: number };
  model: string;
  latencyMs: number;
  costUsd: number;
  raw: unknown;
}

export interface DecideInput {
  goal: string;
  app?: string;
  candidates: readonly Named[];
  context?: string;
  recentActions?: readonly unknown[];
  constraints?: string;
}

/** A policy file's keys, in camel case. What is left out has its default. */
export type PolicyOptions = Partial<Omit<Policy, "thresholds">> & { thresholds?: Partial<Thresholds> };

export interface GateOptions {
  policy?: PolicyOptions;
  /** These two go on top of `policy`. */
  allowedApps?: readonly string[];
  thresholds?: Partial<Thresholds>;
}

const defaults = callCore<Policy>(core, "defaultPolicy");
export const DEFAULT_THRESHOLDS: Readonly<Thresholds> = Object.freeze(defaults.thresholds);
export const DEFAULT_ALLOWED_APPS: readonly string[] = Object.freeze(defaults.allowedApps);
export const LOW_RISK_APPS: readonly string[] = Object.freeze(defaults.lowRiskApps);

const ASK_TIMEOUT_MS = 60_000;
/** JSON has no Infinity, and a 32-bit engine counts no further than this. */
const capped = (count?: number) => (typeof count === "number" ? Math.min(count, 2 ** 32 - 1) : count);
const named = (candidates: readonly Named[] = []) => candidates.map(({ index, role, label }) => ({ index, role, label }));

export function parseAX(text: string): AxElement[] {
  return callCore(core, "parseAX", { text });
}

/** The controls among `elements`, best first. */
export function selectCandidates<Element extends Named & { depth?: number }>(
  elements: readonly Element[],
  goal = "",
  { max }: { max?: number } = {},
): Candidates<Element> {
  const lines = elements.map(({ role, label, depth }) => [role ?? "", label ?? "", depth ?? 0]);
  type Ranking = { ranked: [position: number, score: number][]; total: number };
  const { ranked, total } = callCore<Ranking>(core, "selectCandidates", { elements: lines, goal, max: capped(max) });
  const candidates = ranked.map(([position, score]) => ({ ...(elements[position] as Element), score }));
  return Object.assign(candidates, { clipped: total > ranked.length, totalClickable: total });
}

/** Two leading lines, some text elements and the focus, in at most 1,500 characters. */
export function buildContext(text: string, { maxTextLines }: { maxTextLines?: number } = {}): string {
  return callCore(core, "buildContext", { text, maxTextLines: capped(maxTextLines) });
}

/** Drops addresses, collapses spaces and cuts to `max` characters (120). */
export function sanitizeLabel(text: string, max?: number): string {
  return callCore(core, "sanitizeLabel", { text: String(text ?? ""), max: capped(max) });
}

export function buildQuestions(goal: string, candidates: readonly Named[]): Questions {
  const { criteria, questions } = callCore<Questions>(core, "buildQuestions", { goal, candidates: named(candidates) });
  return { criteria, questions };
}

/** Whatever is missing, malformed or was not offered is null. */
export function normalizeDecision(answers: unknown, criteria: Questions["criteria"]): Choice {
  return callCore(core, "normalizeDecision", { answers, criteria });
}

/** One request to Jev, with retries. An error carries the HTTP `status`, if there was one. */
export async function ask(input: JevOptions & { state: unknown; questions: object }): Promise<Answered> {
  const { options, settings, post } = reachJev(input);
  const request = { ask: { ...options, timeoutMs: options.timeoutMs ?? ASK_TIMEOUT_MS }, settings };
  const result = await startJob<Answered | { error: ServiceError }>(core, request, { post }).result;
  if ("error" in result) throw Object.assign(new Error(result.error.message), { status: result.error.status ?? undefined });
  return result;
}

/** Asks Jev the four questions. */
export async function decide(input: DecideInput & JevOptions): Promise<Choice & Omit<Answered, "answers">> {
  const { goal, app, candidates, context, recentActions, constraints, ...jevOptions } = input;
  const prompt = { goal, app, candidates: named(candidates), context, recentActions, constraints };
  const { criteria, questions, state } = callCore<Questions & { state: unknown }>(core, "buildQuestions", prompt);
  const { answers, ...rest } = await ask({ ...jevOptions, state, questions });
  return { ...normalizeDecision(answers, criteria), ...rest };
}

/** Judges a decision by its label and numbers. A run's own gate also reads the screen, and so holds more. */
export function evaluatePolicy(
  input: GateOptions & { decision: Partial<Choice>; app: string; step?: number; maxSteps?: number; dryRun?: boolean },
): Judgement & { dryRun?: boolean; minConfidence?: number } {
  return callCore(core, "evaluatePolicy", input);
}

/** The class that holds a label. `re` matches that label: the gate itself reads words, not patterns. */
export function matchSensitive(label: string, { policy }: Pick<GateOptions, "policy"> = {}): { id: Class; re: RegExp } | null {
  const text = String(label ?? "");
  const id = callCore<Class | null>(core, "matchSensitive", { label: text, policy });
  return id && { id, re: new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "i") };
}
