// The interface that every build of the Rust core has. crates/engine describes its JSON.
import type { HttpRequest } from "./generated.js";

export interface Job {
  poll(): string | null | undefined;
  feed(input: string, now: number): void;
  free(): void;
}

export interface Core {
  call(request: string): string;
  Job: new (request: string, now: number) => Job;
  /** The build's own HTTP client, if it has one. */
  post?(request: HttpRequest, signal: AbortSignal): Promise<Response>;
}

/** dist/engine/wasm.js, once it is initialized. */
export interface WasmCore extends Core {
  PageDriver: new (session: string, now: number) => { advance(input: string, now: number): string; free(): void };
}

/** Reads an error of any realm: in Codex, `instanceof Error` is false for the host's own. */
export function messageOf(error: unknown): string {
  const message = (error as { message?: unknown } | null | undefined)?.message;
  return typeof message === "string" ? message : String(error);
}

const HALF_A_CHARACTER = /\\ud[89a-f]/;

/** JSON that Rust can read: text that was cut in the middle of an emoji is mended. */
export function toJson(value: unknown): string {
  const json = JSON.stringify(value);
  if (!HALF_A_CHARACTER.test(json)) return json;
  return JSON.stringify(value, (_, part: unknown) => (typeof part === "string" ? part.toWellFormed() : part));
}

export function callCore<Result>(core: Core, name: string, args: object = {}): Result {
  return JSON.parse(core.call(toJson({ ...args, function: name }))) as Result;
}
