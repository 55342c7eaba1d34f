// What differs between two screens, for a person who is asked to approve the same step again.
import type { Screen } from "../../src/generated.js";
import { valueOf } from "./format.js";

export interface Changes {
  removed: string[];
  added: string[];
}

export function changesBetween(before: Screen, after: Screen): Changes {
  const [old, fresh] = [linesOf(before), linesOf(after)];
  return { removed: without(old, fresh), added: without(fresh, old) };
}

function linesOf({ place, dialog, text, elements }: Screen): string[] {
  const shown = [place, ...`${dialog?.native ? dialog.text : ""}\n${text}`.split("\n")];
  const fields = elements.filter(({ value, states }) => value || states?.checked != null).map((field) => `${field.label}: ${valueOf(field)}`);
  // An element's row is read even when it is out of view, where the screen's text is not.
  const rows = new Set(elements.flatMap(({ states, context }) => (states?.offscreen && context?.row ? [context.row] : [])));
  return [...shown, ...fields, ...rows].map((line) => line.trim()).filter(Boolean);
}

/** Each line of `others` cancels one equal line, so a row that now appears twice counts as added. */
function without(lines: string[], others: string[]): string[] {
  const left = [...others];
  return lines.filter((line) => {
    const at = left.indexOf(line);
    if (at >= 0) left.splice(at, 1);
    return at < 0;
  });
}
