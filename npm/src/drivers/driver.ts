import type { Acted, Action, DriverCall, Look, Order, OutgoingRequest, Place, Scope, Screen } from "../generated.js";

/** Reads a screen and carries out actions. Its methods are not gated: only a run puts the gate before them. */
export interface Driver {
  /** With `resumed`, a driver that still has the page stays where it is. */
  open(place: Place, scope: Scope, resumed: boolean, signal?: AbortSignal): Promise<void>;
  /** A screen, or accessibility text. */
  observe(look: Look, signal?: AbortSignal): Promise<Screen | string>;
  act(action: Action, signal?: AbortSignal): Promise<Acted>;
  /** For a driver that can see requests: tells it what to hold, and gives the request that waits for an answer. */
  guard?(order: Order, signal?: AbortSignal): Promise<OutgoingRequest | null>;
  /** A JPEG in base64. It is for people, and never goes to a model. */
  screenshot?(signal?: AbortSignal): Promise<string | null>;
  /** Called when a run ends and cannot be resumed. The driver may be opened again. */
  release?(): Promise<void>;
  /** Closes what the driver opened, and nothing else. */
  close(): Promise<void>;
}

/** A line to a driver written in Rust. It serves one call at a time, and none after `close`. */
export type Line = (call: DriverCall, signal?: AbortSignal) => Promise<unknown>;

/** A Rust driver, connected when it is first opened and again after it was closed. */
export function overLine(connect: () => Line | Promise<Line>): Driver {
  let line: Promise<Line> | undefined;
  let hasPage = false;
  async function send<Result>(call: DriverCall, signal?: AbortSignal) {
    if (!line) throw new Error("The driver is not open. Pass it to runTask, or call its open() first.");
    return (await (await line)(call, signal)) as Result;
  }
  return {
    async open(place, scope, resumed, signal) {
      line ??= Promise.resolve().then(connect);
      await line.catch((error: unknown) => {
        line = undefined;
        throw error;
      });
      const stays = resumed && hasPage && typeof place === "object" && "url" in place;
      await send({ method: "open", place: stays ? "current" : place, scope }, signal);
      hasPage = true;
    },
    observe: (look, signal) => send({ method: "observe", look }, signal),
    act: (action, signal) => send({ method: "act", action }, signal),
    guard: (order, signal) => send({ method: "guard", order }, signal),
    screenshot: (signal) => send({ method: "screenshot" }, signal),
    async close() {
      const closing = line;
      [line, hasPage] = [undefined, false];
      // A line that never connected has already failed its `open`.
      await (await closing?.catch(() => undefined))?.({ method: "close" });
    },
  };
}
