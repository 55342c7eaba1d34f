// The browser driver of the WebAssembly build, over any DevTools connection. It imports nothing from Node.
import { type WasmCore, messageOf, toJson } from "../core.js";
import type { DriverCall } from "../generated.js";
import { type Driver, type Line, overLine } from "./driver.js";

/** `Event` in crates/browser/src/transport.rs says when each is due. */
export type DevToolsEvent =
  | { type: "protocol"; session: string; method: string; params?: unknown }
  | { type: "frame"; session: string; parent: string }
  | { type: "tab" | "closed"; session: string }
  | { type: "download"; id: string; frame?: string; ended?: boolean; path?: string }
  | { type: "lost"; reason: string };

/** One tab, its frames and the tabs that it opens. */
export interface Connection {
  /** The first tab's session. */
  session: string;
  /** Sends a command at once. */
  call(session: string, method: string, params: object): Promise<unknown>;
  close(): Promise<void>;
}

export type Connect = (emit: (event: DevToolsEvent) => void) => Promise<Connection>;

// crates/wasm/src/page.rs is the other side of these two.
type Input =
  | { type: "start"; call: DriverCall }
  | { type: "abandon" }
  | { type: "event"; event: DevToolsEvent }
  | { type: "reply"; id: number; result: unknown }
  | { type: "failure"; id: number; message: string };
type Output =
  | { type: "call"; id: number; session: string; method: string; params: object }
  | { type: "sleep"; id: number; ms: number }
  | { type: "wake"; id: number }
  | { type: "result"; result: unknown }
  | { type: "error"; message: string };

export function createDevToolsDriver(core: () => WasmCore | Promise<WasmCore>, connect: Connect): Driver {
  return overLine(async () => openLine(await core(), connect));
}

async function openLine(core: WasmCore, connect: Connect): Promise<Line> {
  const inputs: Input[] = [];
  const timers = new Map<number, ReturnType<typeof setTimeout>>();
  let caller: { resolve(result: unknown): void; reject(error: unknown): void } | undefined;
  let ended: Error | undefined;
  // Inputs wait until the driver exists, and while it is busy with an earlier one.
  let isBusy = true;

  const connection = await connect((event) => feed({ type: "event", event }));
  const driver = new core.PageDriver(connection.session, performance.now());
  isBusy = false;

  function feed(input: Input) {
    if (ended) return;
    inputs.push(input);
    if (isBusy) return;
    isBusy = true;
    try {
      for (let next; (next = inputs.shift()); ) {
        (JSON.parse(driver.advance(toJson(next), performance.now())) as Output[]).forEach(carryOut);
      }
    } catch (error) {
      ended = new Error(messageOf(error));
      caller?.reject(ended);
    }
    isBusy = false;
  }

  function carryOut(output: Output) {
    if (output.type === "result") return caller?.resolve(output.result);
    if (output.type === "error") return caller?.reject(new Error(output.message));
    const { id } = output;
    if (output.type === "call") {
      connection.call(output.session, output.method, output.params).then(
        (result) => feed({ type: "reply", id, result: result ?? {} }),
        (error: unknown) => feed({ type: "failure", id, message: messageOf(error) }),
      );
    } else if (output.type === "sleep") {
      const ring = () => timers.delete(id) && feed({ type: "reply", id, result: null });
      timers.set(id, setTimeout(ring, output.ms));
    } else {
      clearTimeout(timers.get(id));
      timers.delete(id);
    }
  }

  return async (call, signal) => {
    signal?.throwIfAborted();
    caller?.reject(new Error("Another call took over the driver. Give each run its own driver."));
    const abandon = () => {
      feed({ type: "abandon" });
      caller?.reject(signal?.reason);
    };
    signal?.addEventListener("abort", abandon);
    try {
      if (ended) throw ended;
      return await new Promise((resolve, reject) => {
        caller = { resolve, reject };
        feed({ type: "start", call });
      });
    } finally {
      signal?.removeEventListener("abort", abandon);
      if (call.method === "close") {
        if (!ended) driver.free();
        ended = new Error("The driver is closed.");
        timers.forEach(clearTimeout);
        await connection.close();
      }
    }
  };
}
