// How JavaScript reaches Jev: where the key comes from, and what carries the request.
import { messageOf } from "./core.js";
import { repl } from "./host.js";
import { type Fetch, post } from "./http.js";
import { core } from "./loaded.js";
import type { Host } from "./pump.js";
import { readSettings } from "./settings.js";

export interface JevOptions {
  apiKey?: string;
  /** A file that holds the key alone, or settings such as `TYPESAFE_API_KEY=…`. It wins over the environment. */
  keyFile?: string;
  /** The full address, path included. */
  endpoint?: string;
  model?: string;
  maxRetries?: number;
  /** For one request, with its reply's body. */
  timeoutMs?: number;
  /** The most options in one question, for servers that take fewer than 255. */
  maxOptions?: number;
  fetchImpl?: Fetch;
}

/** Splits the options into those that the core reads and those that only JavaScript can act on. */
export function reachJev<Options extends JevOptions>(given: Options) {
  if (typeof given !== "object") throw new Error("`jevOptions` must be an object, such as { apiKey }.");
  const { keyFile, fetchImpl, ...options } = given;
  const send: Host["post"] = (request, signal) =>
    post(core, request, signal, fetchImpl).catch((error: unknown) => {
      const hint = '. Codex\'s sandbox may refuse the network: allow it there, or pass decider: "local"';
      throw new Error(messageOf(error) + (repl ? hint : ""));
    });
  return { options, settings: readSettings(keyFile), post: send };
}
