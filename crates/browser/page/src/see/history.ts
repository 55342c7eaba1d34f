// How this look differs from earlier ones: what the last action brought up, and which fields were changed.
import { closest, is } from "../dom";
import type { Seen } from "../registry";
import { FIELDS } from "./roles";
import { checkedState, rawValue } from "./values";
import type { Box, Tree } from "./walk";

interface Earlier {
  tree: Tree;
  seen: Seen[];
  path: string;
  /** The elements that showed. It is built when it is first needed. */
  shown?: Set<Element>;
}

let latest: Earlier | undefined;
/** The last look before the last action. */
let before: Earlier | undefined;
let lastAction = "";

/** Call before a look. `action` differs from the look before if there was an action between them. */
export function beginLook(action: string): void {
  if (action !== lastAction) before = latest;
  lastAction = action;
}

export function endLook(tree: Tree, seen: Seen[]): void {
  latest = { tree, seen, path: location.pathname };
}

/** Call on scrolling, so that what comes into view is not marked as new. */
export function forgetLastLook(): void {
  latest = undefined;
}

/** Whether the box did not show before the last action. */
export function hasAppeared({ element, layer }: Box): boolean {
  // After a move to another page, only an overlay counts as new.
  if (!before || (before.path !== location.pathname && layer?.style.position !== "fixed")) return false;
  const { boxes, skimmed } = before.tree;
  before.shown ??= new Set(boxes.filter((box) => box.reachable && !box.faded).map((box) => box.element));
  if (before.shown.has(element)) return false;
  // What the last look only skimmed cannot be compared, but a floating menu that it did not see must be new.
  return layer !== null && layer.style.position !== "sticky" && !before.shown.has(layer.element)
    ? true
    : !skimmed.size || !closest(element, (around) => skimmed.has(around));
}

const likeness = ({ described: { role, label, context } }: Seen): string => `${role}\n${label}\n${context.row}`;

/** Marks what has appeared as `fresh`, unless it was listed before or only replaces an identical element. */
export function markFresh(seen: Seen[], faces: Box[]): void {
  const appeared = seen.filter((_, at) => faces[at] && hasAppeared(faces[at]));
  if (!before || !appeared.length) return;
  const listed = new Set(before.seen.map(({ element }) => element));
  const redrawn = new Set(before.seen.filter(({ element }) => !element.isConnected).map(likeness));
  for (const entry of appeared) {
    const stillOffered = entry.described.role === "option" || entry.described.role === "menuitem";
    if (!listed.has(entry.element) && (stillOffered || !redrawn.has(likeness(entry))))
      entry.described.states.fresh = true;
  }
}

/** What each field held when it was first seen, and what it held when it was last described. */
const fields = new Map<Element, { first: string; now: string; role: string }>();

function holding(element: Element, role: string, shown: string): string {
  if (element instanceof HTMLSelectElement) return [...element.selectedOptions].map(({ value }) => value).join("\n");
  return String(checkedState(element, role) ?? (rawValue(element) || shown));
}

/** A person may have changed the field before the run came to the page. */
function defaultOf(element: Element): string | undefined {
  if (!is(element, ":user-valid,:user-invalid")) return undefined;
  if (element instanceof HTMLSelectElement) {
    const chosen = [...element.options].filter((option) => option.defaultSelected);
    return chosen.length || element.multiple ? chosen.map(({ value }) => value).join("\n") : element.options[0]?.value;
  }
  const { type, defaultChecked, defaultValue } = element as HTMLInputElement;
  return type === "checkbox" || type === "radio" ? String(defaultChecked) : defaultValue;
}

/** Notes what a control holds, and tells whether that is a change. `shown` is its value as the screen gives it. */
export function noteValue(element: Element, role: string, shown: string): boolean {
  if (!FIELDS.has(role)) return false;
  const now = holding(element, role, shown);
  const first = fields.get(element)?.first ?? defaultOf(element) ?? now;
  fields.set(element, { first, now, role });
  return first !== now;
}

/** The changed fields that are still on the page, listed or not. */
export function changedFields(): Set<Element> {
  const changed = new Set<Element>();
  for (const [element, { first, now, role }] of fields) {
    const typed = is(element, "input:not([type=file],[role=combobox]),textarea");
    if (!element.isConnected) fields.delete(element);
    else if (holding(element, role, typed ? "" : now) !== first) changed.add(element);
  }
  return changed;
}
