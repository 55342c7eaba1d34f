// What a run reads from and leaves on disk.
import { appendFileSync, existsSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Record as TraceRecord } from "./generated.js";
import { codeOf, locate, stateFolder } from "./host.js";

export function addressOf(url: string): string {
  if (/^([a-z][a-z\d+.-]+:\/\/|about:|data:)/i.test(url)) return url;
  if (existsSync(locate(url))) return pathToFileURL(locate(url)).href;
  throw new Error("`url` is neither an address nor a file. Start it with https://, or give a path that exists.");
}

export function uploads(files: Record<string, string>): Record<string, string> {
  const found = Object.entries(files).map(([name, path]) => {
    if (statSync(locate(path), { throwIfNoEntry: false })?.isFile()) return [name, locate(path)];
    throw new Error(`The file "${name}" is not at ${locate(path)}. Check its path.`);
  });
  return Object.fromEntries(found);
}

export function tracePathIn(traceDir: string | undefined, traceId: string) {
  if (/[\\/]/.test(traceId)) throw new Error("`traceId` is a file's name, and takes no slash. Pass the folder as `traceDir`.");
  return join(locate(traceDir ?? join(stateFolder(), "runs")), `${traceId}.jsonl`);
}

/** A trace that cannot be written is given up with a warning. The run goes on. */
export class Trace {
  #hasFolder = false;

  constructor(
    public path: string | null,
    private readonly warn: (line: string) => void,
  ) {}

  append(record: TraceRecord) {
    if (!this.path) return;
    try {
      if (!this.#hasFolder) mkdirSync(dirname(this.path), { recursive: true });
      this.#hasFolder = true;
      appendFileSync(this.path, `${JSON.stringify(record)}\n`, { mode: 0o600 });
    } catch (error) {
      this.warn(`No trace is kept: ${this.path} cannot be written (${codeOf(error)}). Pass another traceDir.`);
      this.path = null;
    }
  }
}

/** Codex loads this module afresh in every call, so the set lives on its global object. */
const spent = ((globalThis as Record<symbol, Set<string> | undefined>)[Symbol.for("jev-cu.spent")] ??= new Set());

/** True only the first time. Other processes learn of it through a file, where the host lets one be written. */
export function spend(approval: string): boolean {
  if (spent.has(approval)) return false;
  spent.add(approval);
  try {
    const folder = join(stateFolder(), "approvals");
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, approval.replace(/\W/g, "")), "", { flag: "wx" });
    return true;
  } catch (error) {
    return codeOf(error) !== "EEXIST";
  }
}
