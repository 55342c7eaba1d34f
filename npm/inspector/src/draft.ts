// What the person has written into the form, and the request that it stands for.
import type { DeciderKind } from "../../src/generated.js";
import type { RunRequest } from "./backend.js";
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
}

export const BLANK: Draft = { goal: "", surface: "page", address: "", values: [], expect: "", decider: "auto" };

/** Goals for fixtures/demo/index.html. */
export const DEMO_GOALS = {
  search: 'Type "Norway" into Destination, select "4 guests" in Guests, check Sauna, click Search cabins, then open Fjord Lookout',
  held: "Open Birch Hollow, then click Pay and book",
};

export function requestOf(draft: Draft, stepwise: boolean): RunRequest {
  const rows = draft.values.map((row) => ({ ...row, name: row.name.trim() })).filter((row) => row.name || row.text);
  if (!draft.goal.trim()) throw new Error(words().goalMissing);
  if (rows.some((row) => !row.name)) throw new Error(words().nameMissing);
  const twice = rows.find((row, at) => rows.findIndex((other) => other.name === row.name) < at);
  if (twice) throw new Error(words().nameTwice(twice.name));
  const named = (isSecret: boolean) => Object.fromEntries(rows.filter((row) => row.isSecret === isSecret).map((row) => [row.name, row.text]));
  const expect = draft.expect.trim() ? [draft.expect.trim()] : [];
  // A demo costs nothing, even where a key is set, unless Jev is asked for by name.
  const decider = draft.surface === "demo" && draft.decider === "auto" ? "local" : draft.decider;
  return { goal: draft.goal.trim(), place: placeOf(draft), values: named(false), secrets: named(true), expect, decider, stepwise };
}

function placeOf({ surface, address }: Draft): RunRequest["place"] {
  if (surface === "demo") return "demo";
  if (!address.trim()) return "current";
  return surface === "app" ? { app: address.trim() } : { url: address.trim() };
}
