// Joins a caller's options, a driver and the pump.
import { callCore, messageOf } from "./core.js";
import { type Point, fromAppDriver } from "./drivers/app.js";
import type { Driver } from "./drivers/driver.js";
import { keepForResume, ownDriver, stopWaiting } from "./drivers/native.js";
import { Trace, addressOf, spend, tracePathIn, uploads } from "./files.js";
import type { Outcome, Place, StepRecord } from "./generated.js";
import { locate, repl } from "./host.js";
import { reachJev } from "./jev.js";
import { core } from "./loaded.js";
import { recall, remember } from "./memory.js";
import type { TaskOptions } from "./options.js";
import { type Host, startJob } from "./pump.js";
import { PageSecrets } from "./secrets.js";

/** A step that was decided and judged, and is not yet carried out. */
export type StepState = StepRecord & { status: "running" };

/** Codex resets its kernel after 30 s, and an action that has begun is never cut off. */
const CODEX_BUDGET_MS = 24_000;

const secretsByDriver = new WeakMap<object, PageSecrets>();

/** Carries out a goal. It rejects for options that cannot be used; how a run ended is in its outcome. */
export function runTask(options: TaskOptions): Promise<Outcome> {
  return run(options);
}

/** Yields each step before it is carried out, and last the outcome. Leaving the loop stops the run. */
export async function* streamTask(options: TaskOptions): AsyncGenerator<StepState | Outcome, void> {
  type Offer = { state: StepState; proceed(wanted: boolean): void };
  let offer: (next: Offer) => void = () => {};
  const nextOffer = () => new Promise<Offer>((resolve) => (offer = resolve));
  let offered = nextOffer();
  const outcome = run(options, (state) => new Promise((proceed) => offer({ state, proceed })));
  for (;;) {
    const next = await Promise.race([offered, outcome]);
    if (!("proceed" in next)) return void (yield next);
    offered = nextOffer();
    let wanted = false;
    try {
      yield next.state;
      wanted = true;
    } finally {
      next.proceed(wanted);
      if (!wanted) await outcome;
    }
  }
}

async function run(options: TaskOptions, onStep?: (state: StepState) => Promise<boolean>): Promise<Outcome> {
  if (typeof options !== "object" || !options) throw new Error("runTask takes an object, such as { url, goal }.");
  const { driver: given, decide, verify, onConfirm, emit, signal, traceDir, traceId, jevOptions, ...data } = options;
  for (const [name, hook] of Object.entries({ decide, verify, onConfirm, emit })) {
    if (hook != null && typeof hook !== "function") throw new Error(`\`${name}\` must be a function.`);
  }
  if (given && typeof given.observe !== "function") throw new Error("`driver` is not a driver. Wrap it with createCuaDriver or createPageDriver.");
  // JSON has no such numbers, so they would pass for options that were left out.
  const unusable = Object.entries(data).find(([name, value]) => Number.isNaN(value) || (value === Infinity && name !== "timeoutMs"));
  if (unusable) throw new Error(`\`${unusable[0]}\` is ${unusable[1]}. Give a finite number.`);
  const { resume, resources } = data;
  const jev = reachJev(jevOptions ?? {});
  const earlier = resume ? callCore<Earlier>(core, "resumed", { resume }) : undefined;
  const runId = traceId ?? earlier?.runId ?? newRunId();
  const keepsItsTrace = earlier && traceDir === undefined && traceId === undefined;
  const tracePath = keepsItsTrace ? earlier.tracePath : traceDir === null ? null : tracePathIn(traceDir, runId);
  const say = progress(emit);
  const trace = new Trace(tracePath, say);
  if (given && !secretsByDriver.has(given)) secretsByDriver.set(given, new PageSecrets());
  const earlierSecrets = given && secretsByDriver.get(given)?.with({ ...data.secrets, "HTTP password": data.httpAuth?.password });
  const request = { run: { ...plainOptions(data), earlierSecrets, jevOptions: jev.options }, settings: jev.settings, runId, tracePath };

  let point: Point | undefined = typeof resources === "function" ? undefined : resources?.at;
  const appDriver = given && "bind" in given ? fromAppDriver(given, () => point) : undefined;
  const host: Host = {
    post: jev.post,
    decide: decide && ((prompt) => decide({ ...jevOptions, ...prompt })),
    verify,
    confirm: onConfirm && ((planned, gate) => onConfirm({ planned, gate })),
    spend,
    recall,
    remember,
    async record(record, line) {
      trace.append(record);
      if (line) say(line);
      if (record.event !== "step" || !onStep) return;
      const { event: _event, ts: _ts, runId: _runId, ...step } = record;
      if (!(await onStep({ status: "running", ...step }))) stop("The caller stopped reading the run's steps.");
    },
  };
  if (typeof resources === "function") {
    host.resources = async (step, decision) => {
      const supplied = await resources(step, decision);
      point = supplied?.at;
      return supplied;
    };
  }
  const place = earlier?.place ?? (data.url ? { url: data.url } : data.appName ? { app: data.appName } : "current");
  const driver = appDriver ?? (given as Driver | undefined) ?? ownDriver(place, resume);

  const running = startJob<Outcome>(core, request, { ...host, driver });
  stopWaiting(given ? undefined : resume);
  function stop(reason: string) {
    onStep = undefined;
    running.cancel(reason);
  }
  const abort = () => stop(`The run was cancelled: ${messageOf(signal?.reason)}`);
  let outcome: Outcome | undefined;
  try {
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    outcome = { ...(await running.result), tracePath: trace.path };
  } finally {
    signal?.removeEventListener("abort", abort);
    if (!given) await keepForResume(driver, outcome);
    // A held dialog must stay open for the call that approves it.
    else if (outcome?.status !== "confirm" || !outcome.resume) await driver.release?.();
  }
  // As in Jev-cu, an app that cannot be opened or read is the caller's error to catch.
  if (outcome.status === "error" && appDriver?.failedToRead()) throw new Error(outcome.message);
  return outcome;
}

interface Earlier {
  place: Place;
  runId: string;
  tracePath: string | null;
}

function newRunId() {
  return `${new Date().toISOString().replace(/[-:]|\..*/g, "")}-${crypto.randomUUID().slice(0, 8)}`;
}

/** The options as the core reads them. */
function plainOptions(data: TaskOptions) {
  const { url, files, expect, resources, timeoutMs = repl && CODEX_BUDGET_MS } = data;
  return {
    ...data,
    url: typeof url === "string" ? addressOf(url) : url,
    files: files && uploads(files),
    memory: typeof data.memory === "string" ? locate(data.memory) : data.memory,
    expect: typeof expect === "string" ? [expect] : expect,
    // In JSON, a value that is undefined would vanish and leave its field unfilled without a word.
    values: data.values && withNulls(data.values),
    secrets: data.secrets && withNulls(data.secrets),
    resources: typeof resources === "function" ? undefined : resources,
    timeoutMs: timeoutMs === Infinity ? Number.MAX_SAFE_INTEGER : timeoutMs,
  };
}

function withNulls(texts: Record<string, string | undefined>) {
  return typeof texts === "object" ? Object.fromEntries(Object.entries(texts).map(([name, text]) => [name, text ?? null])) : texts;
}

function progress(emit: TaskOptions["emit"] = (line) => repl?.write(`${line}\n`)) {
  // A failure to show progress must not cut a run off between two actions.
  return (line: string) => void (async () => emit(line))().catch(() => {});
}
