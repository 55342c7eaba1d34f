// All that the UI knows of its home: the server of `jev-cu inspect`, the extension, or an exported file.
import type { DeciderKind, Judgement, Planned, Record as TraceRecord } from "../../src/generated.js";

export type { TraceRecord };

/** What a run waits for. With `gate` the action is held; without, a stepwise run has paused. */
export interface Question {
  id: number;
  planned: Planned;
  gate: Judgement | null;
}

export interface State {
  records: readonly TraceRecord[];
  isRunning: boolean;
  isStepwise: boolean;
  question: Question | null;
  /** A problem that is in no record. */
  notice: string | null;
  hasKey: boolean;
}

export const IDLE: State = { records: [], isRunning: false, isStepwise: false, question: null, notice: null, hasKey: false };

export interface RunRequest {
  goal: string;
  /** `current` is the extension's tab, or wherever the server's last run ended. */
  place: { url: string } | { app: string } | "current" | "demo";
  values: Record<string, string>;
  secrets: Record<string, string>;
  expect: string[];
  decider: DeciderKind;
  stepwise: boolean;
}

/** Each method rejects with a message for the person. */
export interface Runner {
  start(request: RunRequest): Promise<void>;
  /** An answer to any question but the open one is ignored, so a late click approves nothing. */
  answer(id: number, isYes: boolean): Promise<void>;
  /** Turning it off also ends a pause. It never answers for a held action. */
  setStepwise(isStepwise: boolean): Promise<void>;
  stop(): Promise<void>;
}

export interface Backend {
  store: Store<State>;
  /** A past run has none. */
  runner?: Runner;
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
