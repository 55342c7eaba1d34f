// Reads a table or a list as typed rows.
import { callCore } from "./core.js";
import type { Outcome, RowSource } from "./generated.js";
import { core } from "./loaded.js";
import type { TaskOptions } from "./options.js";
import { runTask } from "./run.js";

interface Kinds {
  text: string;
  number: number;
  /** `YYYY-MM-DD`. */
  date: string;
  link: string;
  flag: boolean;
}

/** Each field's name with its kind, or names written as on the command line: `["title", "price:number"]`. */
export type Fields = Readonly<Record<string, keyof Kinds>> | readonly string[];

type NameOf<Field> = Field extends `${infer Name}:${keyof Kinds}` ? Name : Field & string;
type ValueOf<Field> = Field extends `${string}:${infer Kind extends keyof Kinds}` ? Kinds[Kind] : string;

/** A value is null where the page has none, or where its text can be read in more than one way. */
export type Row<Given extends Fields = readonly string[]> = Given extends readonly (infer Field)[]
  ? string extends Field
    ? Record<string, Kinds[keyof Kinds] | null>
    : { [Each in Field as NameOf<Each>]: ValueOf<Each> | null }
  : { -readonly [Name in keyof Given]: Kinds[Given[Name] & keyof Kinds] | null };

export interface ExtractOptions<Given extends Fields> extends Omit<TaskOptions, "extract"> {
  /** With none, the main list is read under its own column names. */
  fields?: Given;
  /** 1 by default. */
  pages?: number | "all";
}

/** Unless `status` is `done`, `data` is only part of the list, or empty. */
export type Extracted<Given extends Fields> = Omit<Outcome, "data" | "sources"> & { data: Row<Given>[]; sources: RowSource[] };

/** Carries out `goal`, if there is one, and then reads the list. As in `runTask`, a goal acts only with `dryRun: false`. */
export async function extract<const Given extends Fields = readonly string[]>(options: ExtractOptions<Given>): Promise<Extracted<Given>> {
  if (typeof options !== "object" || !options) throw new Error("extract takes an object, such as { url, fields }.");
  const { fields = [], pages = 1, ...task } = options;
  if (typeof fields !== "object" || !fields) throw new Error('`fields` must be a list such as ["price:number"], or an object such as { price: "number" }.');
  const named = Array.isArray(fields) ? fields : Object.entries(fields).map(([name, kind]) => `${name}:${kind}`);
  const dryRun = task.dryRun ?? (task.resume ? undefined : Boolean(task.goal));
  const outcome = await runTask({ ...task, dryRun, extract: { fields: named, pages } });
  return { ...outcome, data: (outcome.data ?? []) as Row<Given>[], sources: outcome.sources ?? [] };
}

/** Rows as CSV. A text that a spreadsheet would run as a formula gets a leading apostrophe. */
export function toCsv(rows: readonly object[]): string {
  return callCore<string>(core, "toCsv", { rows });
}
