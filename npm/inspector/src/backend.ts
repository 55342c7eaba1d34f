// What the UI needs from its home. A home is where the UI runs: `jev-cu inspect`, the extension, or an exported file.
import type { DeciderKind, Judgement, PickedAction, Planned, Record as TraceRecord } from "../../src/generated.js";

export type { TraceRecord };

/** Text for the person. A function is called at each render, so it can follow the language, or give null once it no longer applies. */
export type Message = string | (() => string | null);

/** Why a command was not carried out, in the person's language. */
export class Refusal extends Error {
  say: () => string | null;

  constructor(say: () => string | null) {
    super(say() ?? "");
    this.say = say;
  }
}

/** What a run waits for: the approval of a held action if `gate` is set, or else Execute. */
export interface Question {
  id: number;
  planned: Planned;
  gate: Judgement | null;
}

/** The settings of a run that its trace does not record. */
export interface Choices {
  readOnly: boolean;
  /** Repeat the goal from memory if it was done before, and remember it once it is done. */
  remembers: boolean;
  /** Have the chat model draft plain steps first. */
  writePlan: boolean;
  /** `fields` are such as `price:number`. With none, the main list is read under its own column names. */
  extract: { fields: string[]; pages: number | "all" } | null;
}

export interface State {
  records: readonly TraceRecord[];
  isRunning: boolean;
  isStepwise: boolean;
  isDemo: boolean;
  /** Those of the newest run. */
  choices: Choices | null;
  /** The newest run was handed back, and can go on. */
  canContinue: boolean;
  /** The server cannot be reached, so how the run stands is unknown. */
  isOffline: boolean;
  question: Question | null;
  /** A problem that the trace does not record. */
  notice: Message | null;
  /** A key for Jev is set. */
  hasKey: boolean;
  /** A flag or the policy makes every run read-only. */
  isAlwaysReadOnly: boolean;
}

export const IDLE: State = {
  records: [],
  isRunning: false,
  isStepwise: false,
  isDemo: false,
  choices: null,
  canContinue: false,
  isOffline: false,
  question: null,
  notice: null,
  hasKey: false,
  isAlwaysReadOnly: false,
};

export interface RunRequest {
  goal: string;
  /** `current` is the extension's tab, or wherever the server's last run ended. */
  place: { url: string } | { app: string } | "current" | "demo";
  values: Record<string, string>;
  secrets: Record<string, string>;
  expect: string[];
  decider: DeciderKind;
  stepwise: boolean;
  choices: Choices;
}

/** What a person adds to a run that was handed back. */
export interface Help extends Pick<RunRequest, "values" | "secrets"> {
  /** The run's next action, if the gate lets it through. With none, the decider looks again. */
  pick: PickedAction | null;
  /** Makes the rest of the run read-only. A run that is read-only stays so. */
  readOnly: boolean;
}

/** Each method rejects with a message for the person. */
export interface Runner {
  start(request: RunRequest): Promise<void>;
  continue(help: Help): Promise<void>;
  /** An answer to any question but the open one is ignored, so a late click approves nothing. */
  answer(id: number, isYes: boolean): Promise<void>;
  /** Turning it off also ends a pause, but never approves a held action. */
  setStepwise(isStepwise: boolean): Promise<void>;
  stop(): Promise<void>;
}

export interface Backend {
  store: Store<State>;
  /** A past run has none. */
  runner?: Runner;
  /** The extracted rows as CSV. The core writes it, so that no cell becomes a formula. */
  csv(): Promise<string>;
  /** Where the run can be had as one HTML file. */
  exportUrl?: string;
}

export class Store<Value extends object> {
  #listeners = new Set<() => void>();
  value: Value;

  constructor(value: Value) {
    this.value = value;
  }

  update(change: Partial<Value>) {
    this.value = { ...this.value, ...change };
    this.#listeners.forEach((listener) => listener());
  }

  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }
}
