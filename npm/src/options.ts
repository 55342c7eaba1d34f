import type { AppDriver } from "./drivers/app.js";
import type { Driver } from "./drivers/driver.js";
import type { Choice, DeciderKind, Judgement, Planned, Prompt, Resources, TextModel } from "./generated.js";
import type { JevOptions } from "./jev.js";
import type { GateOptions } from "./steps.js";

type Answer<T> = T | Promise<T>;

/** What a caller's own decider returns. */
export interface OwnDecision extends Partial<Choice> {
  text?: string;
  key?: string;
  /** A position among a native select's options. */
  option?: number;
  dropIndex?: number;
}

export interface TaskOptions extends GateOptions {
  /** What to do, in plain words. It may be left out with `resume`. */
  goal?: string;
  /** An address, or the path of a local page. */
  url?: string;
  appName?: string;
  /** By default the addon's browser for `url`, and its desktop driver for `appName`. */
  driver?: Driver | AppDriver;
  /** True by default: the run stops after one decision, without acting. */
  dryRun?: boolean;
  /** Lets no request out that could write. An action that sends one is held. */
  readOnly?: boolean;

  /** Texts that may be typed, by name. Quotations in the goal count too. */
  values?: Record<string, string>;
  /** The same, but never sent to a model, printed or stored. */
  secrets?: Record<string, string>;
  /** For a site that asks for a password through HTTP. The password is kept like a secret. */
  httpAuth?: { user: string; password: string };
  /** The paths of files that may be uploaded, by name. */
  files?: Record<string, string>;
  /** What no model may make up for accessibility text. A function is called before each decision and after it. */
  resources?: Resources | ((step: number, decision: Choice | null) => Answer<Resources | null | undefined>);

  /** Text that the final screen must show. */
  expect?: string | readonly string[];
  /** Runs before each step and after the last, on the screen's text. The run is done when it is true. */
  verify?: (text: string) => Answer<boolean>;

  /** A list to read once the goal is reached. `extract()` does the same with a typed result. */
  extract?: { fields?: readonly string[]; pages?: number | "all" };

  /** By default `auto`: Jev if a key is set, else the embedded decider. */
  decider?: Exclude<DeciderKind, "callback">;
  /** The caller's own decider. The gate judges its decisions like any other. */
  decide?: (prompt: Prompt & JevOptions) => Answer<OwnDecision>;
  jevOptions?: JevOptions;
  /** An OpenAI-compatible model. It writes a field's text when none that was given fits, and decides as `chat`. */
  textModel?: Partial<TextModel>;
  constraints?: string;
  plan?: string;
  /** Has the chat model draft plain steps first, as guidance for the deciders. */
  writePlan?: boolean;
  /** Whether to send the next step's request early. By default only Jev is asked ahead. */
  askAhead?: boolean;
  /** A folder in which finished runs are kept, to be repeated with no model. */
  memory?: string;
  candidateMax?: number;
  /** Stops at the first request to a model, and returns it as `request` instead of sending it. */
  showRequest?: boolean;

  /** Asks a person about a held action. Only `true` approves it. */
  onConfirm?: (held: { planned: Planned; gate: Judgement }) => Answer<boolean>;
  /** An earlier outcome's `resume`. Drivers, functions, secrets and keys are not in it: pass them again. */
  resume?: string | null;
  /** The `gate.id` of the action that the resumed run held. */
  approve?: string;

  /** 30 by default. */
  maxSteps?: number;
  /** The budget of this call: by default 24 s in Codex, and none elsewhere. */
  timeoutMs?: number;
  /** Ends the run with `stop`. */
  signal?: AbortSignal;

  /** Takes each line of progress. In Codex the lines are printed by default. */
  emit?: (line: string) => unknown;
  /** By default the command line's folder of traces. With null, no trace is written. */
  traceDir?: string | null;
  traceId?: string;
  /** Keeps a screenshot of each look in the trace. */
  record?: boolean;
}
