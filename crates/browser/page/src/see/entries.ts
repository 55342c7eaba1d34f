// What a closed menu holds, so that the right one is opened first and the others are left shut.
import { is, referenced } from "../dom";
import { clip, tidy } from "../text";
import { replacedField } from "./captions";
import { foldedMenuOf } from "./folded";

const MOST_ENTRIES = 40;
const MAX_ENTRY = 40;
const MENUS = "ul,[role=menu],[class*=menu],[class*=dropdown],[class*=collapse]";
const ENTRIES = "a[href],button,[role^=menuitem],[role=option]";

/** A select whose choices come from a server holds only those that are chosen, and perhaps a prompt. */
const isFetched = (options: HTMLOptionElement[]): boolean =>
  options.length > 0 && options.every(({ selected, defaultSelected, value }) => selected || defaultSelected || !value);

/** The labels, one a line, where the markup already has them. A list that was cut short ends in "…". */
export function entriesOf(opener: Element): string {
  const next = opener.nextElementSibling;
  // The buttons above a table often say that they control it.
  const controlled = referenced(opener, "aria-controls").find((other) => other.localName !== "table");
  // In a bar of menus, each one's neighbour is the next opener, and its own list may lie inside it.
  const beside = next && is(next, MENUS) && !is(next, "[role^=menuitem],[aria-haspopup]") ? next : null;
  const menu = controlled ?? opener.querySelector(":scope > ul,:scope > [role=menu]") ?? foldedMenuOf(opener) ?? beside;
  const select = is(opener, "[role=combobox]") ? replacedField(opener) : null;
  const options = select instanceof HTMLSelectElement ? [...select.options].filter(({ label }) => label) : [];
  const entries = options.length ? options : [...(menu?.querySelectorAll(ENTRIES) ?? [])];
  const labels = entries.slice(0, MOST_ENTRIES).map((entry) => clip(tidy(entry.textContent ?? ""), MAX_ENTRY));
  const isWhole = entries.length <= MOST_ENTRIES && labels.every(Boolean) && !isFetched(options);
  const shown = labels.filter(Boolean);
  return shown.length ? [...shown, ...(isWhole ? [] : ["…"])].join("\n") : "";
}
