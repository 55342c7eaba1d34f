// Carries out the effects of a job in the Rust core. It holds no rule, and imports nothing from Node.
import { type Core, messageOf, toJson } from "./core.js";
import type { Driver } from "./drivers/driver.js";
import type { Choice, Command, Effect, HttpRequest, HttpResponse } from "./generated.js";
import type { Judgement, Planned, Prompt, Reply, Resources, Record as TraceRecord } from "./generated.js";
import { LONGEST_TIMER_MS } from "./http.js";

type Answer<T> = T | Promise<T>;

/** What a job may need. `Effect` in crates/core/src/effect.rs says when each is asked. */
export interface Host {
  post(request: HttpRequest, signal: AbortSignal): Promise<HttpResponse>;
  driver?: Driver;
  decide?(prompt: Prompt): unknown;
  resources?(step: number, decision: Choice | null): Answer<Resources | null | undefined>;
  verify?(text: string): unknown;
  confirm?(planned: Planned, gate: Judgement, signal: AbortSignal): Answer<boolean>;
  spend?(approval: string): Answer<boolean>;
  recall?(folder: string, key: string): Answer<string | undefined>;
  remember?(folder: string, key: string, entry: string, keep: number): Answer<void>;
  pause?(planned: Planned, signal: AbortSignal): Answer<void>;
  /** The next effect waits for it. */
  record?(record: TraceRecord, line: string | null): Answer<void>;
}

/** `Job::new` in crates/engine/src/job.rs reads this. `run` holds the options of `runTask` that are plain data. */
export type JobRequest = { settings?: Record<string, string> } & (
  | { run: object; runId: string; tracePath?: string | null }
  | { ask: object }
);

export interface Running<Result> {
  result: Promise<Result>;
  /** Ends a run with `stop`, and `reason` as its message. */
  cancel(reason: string): void;
  /** Whether a run calls `pause` before each action from now on. */
  setStepwise(stepwise: boolean): void;
}

const now = () => performance.timeOrigin + performance.now();

/** Throws at once if the request is not valid. */
export function startJob<Result>(core: Core, request: JobRequest, host: Host): Running<Result> {
  const hooks = { decide: !!host.decide, resources: !!host.resources, verify: !!host.verify, confirm: !!host.confirm };
  const job = new core.Job(toJson({ ...request, hooks, utcOffsetMinutes: -new Date().getTimezoneOffset() }), now());
  const underWay = new Map<number, AbortController>();
  const inbox: string[] = [];
  let wake = () => {};

  function send(input: object) {
    inbox.push(toJson(input));
    wake();
  }

  function begin({ id, effect }: Command) {
    const controller = new AbortController();
    underWay.set(id, controller);
    perform(effect, host, controller.signal)
      .then((reply) => send({ id, reply }))
      .catch((error: unknown) => send({ id, reply: { type: "failed", value: messageOf(error) } }))
      .finally(() => underWay.delete(id));
  }

  // Only this loop enters the core, so whatever the core throws rejects the result.
  async function pump(): Promise<Result> {
    // The caller may cancel before anything is opened.
    await undefined;
    for (;;) {
      for (const input of inbox.splice(0)) job.feed(input, now());
      const polled = job.poll();
      if (!polled) {
        await new Promise<void>((resolve) => (wake = resolve));
        continue;
      }
      const next = JSON.parse(polled) as Command | { result: Result };
      if ("result" in next) return next.result;
      const { effect } = next;
      if (effect.type === "finish") return effect.outcome as Result;
      if (effect.type === "record") await host.record?.(effect.record, effect.line);
      else if (effect.type === "cancel") underWay.get(effect.target)?.abort();
      else begin(next);
    }
  }

  const result = pump()
    // A job that panicked is still borrowed, and is left to the garbage collector.
    .then((result) => (job.free(), result))
    .finally(() => underWay.forEach((controller) => controller.abort()));
  return { result, cancel: (reason) => send({ cancel: reason }), setStepwise: (stepwise) => send({ stepwise }) };
}

const DONE: Reply = { type: "done" };

async function perform(effect: Effect, host: Host, signal: AbortSignal): Promise<Reply | { type: "decided"; value: unknown }> {
  const driver = () => {
    if (!host.driver) throw new Error("The run has no driver.");
    return host.driver;
  };
  switch (effect.type) {
    case "open":
      await driver().open(effect.place, effect.scope, effect.resumed, signal);
      return DONE;
    case "observe": {
      const value = await driver().observe(effect.look, signal);
      return typeof value === "string" ? { type: "text", value } : { type: "screen", value };
    }
    case "act":
      return { type: "acted", value: await driver().act(effect.action, signal) };
    case "guard": {
      const value = await driver().guard?.(effect.order, signal);
      return value ? { type: "held", value } : DONE;
    }
    case "capture": {
      const value = await driver().screenshot?.(signal);
      return value ? { type: "text", value } : DONE;
    }
    case "http":
      return { type: "http", value: await host.post(effect.request, signal) };
    case "decide":
      return { type: "decided", value: (await host.decide?.(effect.prompt)) ?? null };
    case "resources":
      return { type: "resources", value: (await host.resources?.(effect.step, effect.decision)) ?? {} };
    case "verify":
      return { type: "flag", value: Boolean(await host.verify?.(effect.text)) };
    case "confirm":
      // Only `true` approves: the answer "no" is truthy too.
      return { type: "flag", value: (await host.confirm?.(effect.planned, effect.gate, signal)) === true };
    case "spend":
      return { type: "flag", value: (await host.spend?.(effect.approval)) === true };
    case "recall": {
      const value = await host.recall?.(effect.folder, effect.key);
      return value ? { type: "text", value } : DONE;
    }
    case "remember":
      if (!host.remember) throw new Error("This host keeps no memory.");
      await host.remember(effect.folder, effect.key, effect.entry, effect.keep);
      return DONE;
    case "pause":
      await host.pause?.(effect.planned, signal);
      return DONE;
    case "sleep":
      if (effect.ms <= 0) return DONE;
      return new Promise((resolve) => {
        const timer = setTimeout(resolve, Math.min(effect.ms, LONGEST_TIMER_MS), DONE);
        signal.addEventListener("abort", () => clearTimeout(timer));
      });
    default:
      throw new Error(`The effect "${effect.type}" takes no reply.`);
  }
}
