// What a closed menu holds, so that the right one is opened first and the others are left shut.
import { is, referenced } from "../dom";
import { clip, tidy } from "../text";

const MOST_ENTRIES = 40;
const MAX_ENTRY = 40;
const MENUS = "ul,[role=menu],[class*=menu],[class*=dropdown],[class*=collapse]";
const ENTRIES = "a[href],button,[role^=menuitem],[role=option]";

/** The labels, one a line, where the markup already has them. A list that was cut short ends in "…". */
export function entriesOf(opener: Element): string {
  const next = opener.nextElementSibling;
  const menu = referenced(opener, "aria-controls")[0] ?? (next && is(next, MENUS) ? next : null);
  const entries = [...(menu?.querySelectorAll(ENTRIES) ?? [])];
  const labels = entries.slice(0, MOST_ENTRIES).map((entry) => clip(tidy(entry.textContent ?? ""), MAX_ENTRY));
  const isWhole = entries.length <= MOST_ENTRIES && labels.every(Boolean);
  const shown = labels.filter(Boolean);
  return shown.length ? [...shown, ...(isWhole ? [] : ["…"])].join("\n") : "";
}
