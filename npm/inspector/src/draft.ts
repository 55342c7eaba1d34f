// What the person has written into the form, and the request that it stands for.
import type { DeciderKind, Known, PickedAction } from "../../src/generated.js";
import { type Choices, type Help, Refusal, type RunRequest, type State } from "./backend.js";
import type { Start } from "./story.js";
import { words } from "./words/index.js";

export interface NamedValue {
  name: string;
  text: string;
  isSecret: boolean;
}

export interface Draft {
  goal: string;
  /** `page` with no address goes on from the page that is open. */
  surface: "page" | "app" | "demo";
  address: string;
  values: NamedValue[];
  expect: string;
  decider: DeciderKind;
  readOnly: boolean;
  remembers: boolean;
  writePlan: boolean;
  extracts: boolean;
  /** The fields to extract, with commas between them. */
  fields: string;
  pages: string;
}

export const BLANK: Draft = {
  goal: "",
  surface: "page",
  address: "",
  values: [],
  expect: "",
  decider: "auto",
  readOnly: false,
  remembers: false,
  writePlan: false,
  extracts: false,
  fields: "",
  pages: "1",
};

/** Goals for fixtures/demo/index.html. */
export const DEMO_GOALS = {
  search: 'Type "Norway" into Destination, select "4 guests" in Guests, check Sauna, click Search cabins, then open Fjord Lookout',
  held: "Open Birch Hollow, then click Pay and book",
};

export function requestOf(draft: Draft, stepwise: boolean, { hasKey }: State): RunRequest {
  if (!draft.goal.trim() && !draft.extracts) throw new Refusal(() => words().goalMissing);
  const expect = draft.expect.trim() ? [draft.expect.trim()] : [];
  // A demo should cost nothing, so it uses a model only if one is picked by name.
  const decider = draft.surface === "demo" && draft.decider === "auto" ? "local" : draft.decider;
  const { readOnly, remembers, writePlan } = draft;
  if (writePlan && (decider === "local" || (decider === "auto" && !hasKey))) throw new Refusal(() => words().planNeedsModel);
  const choices = { readOnly, remembers, writePlan, extract: draft.extracts ? extractionOf(draft) : null };
  return { goal: draft.goal.trim(), place: placeOf(draft), ...textsOf(draft.values), expect, decider, stepwise, choices };
}

export function helpOf({ values, readOnly }: Draft, pick: PickedAction | null): Help {
  // A reload empties the form's secrets, but the run still has them.
  return { pick, readOnly, ...textsOf(values.filter(({ isSecret, text }) => text || !isSecret)) };
}

/** The names of the secrets that a run can type once it is continued: its own, and any added to the form since. */
export function secretNamesOf({ values }: Draft, known: Known[]): string[] {
  const secrets = [...known.filter(({ kind }) => kind === "secret"), ...values.filter(({ isSecret, text }) => isSecret && text)];
  return [...new Set(secrets.map(({ name }) => name.trim()))].filter(Boolean);
}

function textsOf(values: NamedValue[]): Pick<RunRequest, "values" | "secrets"> {
  const rows = values.map((row) => ({ ...row, name: row.name.trim() })).filter((row) => row.name || row.text);
  if (rows.some((row) => !row.name)) throw new Refusal(() => words().nameMissing);
  const twice = rows.find((row, at) => rows.findIndex((other) => other.name === row.name) < at);
  if (twice) throw new Refusal(() => words().nameTwice(twice.name));
  const named = (isSecret: boolean) => Object.fromEntries(rows.filter((row) => row.isSecret === isSecret).map((row) => [row.name, row.text]));
  return { values: named(false), secrets: named(true) };
}

function extractionOf(draft: Draft): Choices["extract"] {
  // An IME writes digits, commas and colons at full width.
  const written = draft.pages.normalize("NFKC").trim().toLowerCase() || "1";
  if (!/^(all|[1-9]\d{0,5})$/.test(written)) throw new Refusal(() => words().badPages);
  const fields = draft.fields.replaceAll("：", ":").split(/[,、，]/).map((field) => field.trim());
  return { fields: fields.filter(Boolean), pages: written === "all" ? written : Number(written) };
}

function placeOf({ surface, address }: Draft): RunRequest["place"] {
  if (surface === "demo") return "demo";
  if (!address.trim()) return "current";
  return surface === "app" ? { app: address.trim() } : { url: address.trim() };
}

/** The form for a run that was started elsewhere. Secrets are not in a trace, so those of `earlier` stay. */
export function draftOf({ goal, place, known, expect, decider }: Start, { isDemo, choices }: State, earlier: Draft): Draft {
  const values = known.filter(({ kind }) => kind === "value").map(({ name, text }) => ({ name, text, isSecret: false }));
  const isApp = place !== "current" && "app" in place;
  return {
    ...BLANK,
    goal,
    surface: isDemo ? "demo" : isApp ? "app" : "page",
    address: isDemo || place === "current" ? "" : "app" in place ? place.app : place.url,
    values: [...values, ...earlier.values.filter(({ isSecret }) => isSecret)],
    expect: expect[0] ?? "",
    decider,
    ...(choices && { readOnly: choices.readOnly, remembers: choices.remembers, writePlan: choices.writePlan }),
    ...(choices?.extract && { extracts: true, fields: choices.extract.fields.join(", "), pages: String(choices.extract.pages) }),
  };
}

/** The form with each secret's row emptied, and its text taken out of the other fields too. */
export function withoutSecrets(draft: Draft): Draft {
  const secrets = draft.values.filter(({ isSecret, text }) => isSecret && text);
  const hide = (text: string) => secrets.reduce((text, secret) => text.split(secret.text).join(`[secret:${secret.name}]`), text);
  const values = draft.values.map((row) => ({ ...row, text: row.isSecret ? "" : hide(row.text) }));
  return { ...draft, goal: hide(draft.goal), address: hide(draft.address), expect: hide(draft.expect), values };
}
