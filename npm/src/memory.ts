// The folder of remembered runs, laid out as the command line lays it out.
import { mkdirSync, readFileSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const ENDING = ".memory.json";

/** An entry that is missing or cannot be read is a miss. */
export function recall(folder: string, key: string): string | undefined {
  try {
    return readFileSync(join(folder, key + ENDING), "utf8");
  } catch {
    return undefined;
  }
}

/** Renames a finished file into place, so that nobody reads half an entry, and removes the oldest past `keep`. */
export function remember(folder: string, key: string, entry: string, keep: number) {
  mkdirSync(folder, { recursive: true });
  const unfinished = join(folder, `.${crypto.randomUUID()}`);
  writeFileSync(unfinished, entry, { mode: 0o600 });
  renameSync(unfinished, join(folder, key + ENDING));
  const paths = readdirSync(folder).filter((name) => name.endsWith(ENDING)).map((name) => join(folder, name));
  const dated = paths.map((path) => ({ path, written: statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0 }));
  for (const { path } of dated.sort((a, b) => b.written - a.written).slice(keep)) rmSync(path, { force: true });
}
