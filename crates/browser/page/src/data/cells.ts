// The value that a part of the page shows.
import { attribute } from "../dom";
import { tidy } from "../text";
import type { Cell } from "./shape";
import { above, classOf, find, isButton, isField, isPart, type Part, partsOf, roleOf, within, wrappers } from "./tree";

/** Stand for a tab and a line break while the page's own white space is collapsed. */
const [ITEM, LINE] = ["\u{f0001}", "\u{f0002}"];
const CHIP = /(^|[\s_-])(tag|label|badge|chip|pill|topic|categor(y|ie)|genre|keyword)s?($|[\s_-])/i;
const ICON_TAGS = /^(img|svg|i|.*-icon)$/;

/** One of several tags or labels that make up a single value. */
export function isChip(part: Part): boolean {
  const named = (one: Part | undefined): boolean => one !== undefined && CHIP.test(classOf(one));
  return part.length > 0 && (wrappers(part).some(named) || (named(part.parent) && part.tag !== "svg"));
}

function rawText(children: (Part | string)[], skip?: (part: Part) => boolean): string {
  let text = "";
  let previous: Part | undefined;
  for (const child of children) {
    if (!isPart(child)) {
      text += child;
      if (child.trim()) previous = undefined;
    } else if (child.tag === "br") text += LINE;
    else if (child.length && !skip?.(child)) {
      const isItem = previous?.tag === child.tag && (child.tag === "li" || (isChip(child) && isChip(previous)));
      const edge = child.block ? LINE : isField(child) ? " " : "";
      text += (isItem ? ITEM : "") + edge + rawText(child.children, skip) + edge;
      previous = child;
    }
  }
  return text;
}

export function textOf(children: (Part | string)[], skip?: (part: Part) => boolean): string {
  const items = rawText(children, skip).split(ITEM);
  const lines = (item: string): string => item.split(LINE).map(tidy).filter(Boolean).join("\n");
  return items.map(lines).filter(Boolean).join("\t");
}

export const lineOf = (part: Part, skip?: (part: Part) => boolean): string => tidy(textOf(part.children, skip));

export function linkOf({ element }: Part): string | undefined {
  const leads = element instanceof HTMLAnchorElement && /^[^#]|^#./.test(attribute(element, "href"));
  return leads && !element.href.startsWith("javascript:") ? element.href : undefined;
}

function isIcon(part: Part): boolean {
  if (part.length) return false;
  const isBox = [attribute(part.element, "type"), roleOf(part)].some((kind) => /^(checkbox|radio|switch)$/.test(kind));
  return isBox || ICON_TAGS.test(part.tag) || roleOf(part) === "img" || /icon|symbols|\bfa-|\bbi-/i.test(classOf(part));
}

export function iconWords({ element }: Part): string {
  if (element instanceof HTMLInputElement) return element.checked ? "checked" : "unchecked";
  const checked = attribute(element, "aria-checked");
  if (checked) return checked;
  const address = attribute(element, "src") || (element.querySelector("use")?.getAttribute("href") ?? "");
  const file = address.startsWith("data:") ? "" : address.replace(/\?.*/, "").replace(/.*[/#]/, "");
  const named = ["class", "data-icon", "data-testid", "name", "icon"].map((name) => attribute(element, name));
  return tidy(`${file} ${named.join(" ")} ${element.textContent}`).slice(0, 200);
}

/** What an icon is called for someone who cannot see it. */
export function spokenName(root: Part): string {
  for (const { element, spoken, tag } of within(root)) {
    if (tag === "input") continue;
    const given = attribute(element, "alt") || attribute(element, "aria-label") || attribute(element, "title");
    const name = tidy(given || spoken || (tag === "svg" ? (element.querySelector("title")?.textContent ?? "") : ""));
    if (name) return name;
  }
  return "";
}

function exactIn(parts: Part[]): string | undefined {
  const stamps = parts.flatMap((root) => [...within(root)].flatMap(({ element }) => attribute(element, "datetime") || []));
  if (stamps.length) return stamps.length === 1 ? stamps[0] : undefined;
  // "3 days ago" often has its date as a tooltip.
  const titles = parts.flatMap(wrappers).map(({ element }) => attribute(element, "title"));
  return titles.find((title) => title.length < 60 && /\b\d{4}\b/.test(title));
}

/** A text that the page has cut short often stands whole in its tooltip. */
function unclipped(text: string, parts: Part[]): string {
  const start = /^(.{3,}?)\s*(…|\.\.\.)$/.exec(text)?.[1];
  if (!start) return text;
  const titles = parts.flatMap(wrappers).map(({ element }) => tidy(attribute(element, "title")));
  return titles.find((title) => title.startsWith(start)) ?? text;
}

/** The value of a run of siblings. Buttons beside other text are actions, and no part of it. */
export function cellOf(children: (Part | string)[]): Cell {
  const parts = children.filter(isPart);
  const first = (test: (part: Part) => unknown): Part | undefined => parts.map((part) => find(part, test)).find(Boolean);
  const text = textOf(children, isButton) || textOf(children);
  const anchor = first((part) => part.length && linkOf(part)) ?? first(linkOf) ?? above(parts[0], linkOf);
  const link = anchor && linkOf(anchor);
  if (text) return { text: unclipped(text, parts), link, exact: exactIn(parts) };
  const box = first((part) => (part.tag === "input" || part.element.hasAttribute("aria-checked")) && isIcon(part));
  const icon = box ?? first(isIcon);
  // A switch's name says what it is for, and not how it stands.
  const spoken = box && box.tag !== "input" ? "" : (parts.map(spokenName).find(Boolean) ?? "");
  return { text: icon ? spoken : "", link, icon: icon && (iconWords(icon) || "icon") };
}

/** The programmer's words for a part: its tag, classes and test ids, and those of an icon in it. */
export function codeOf(part: Part): string {
  const names = ["class", "itemprop", "data-field", "data-testid", "data-test", "data-label", "data-column", "col-id", "rel"];
  const icon = partsOf(part).find((child) => child.tag !== "img" && child.tag !== "input" && isIcon(child));
  const own = names.map((name) => attribute(part.element, name)).join(" ");
  return tidy(`<${part.tag}> ${own} ${icon ? iconWords(icon) : ""} ${part.struck ? "<del>" : ""}`);
}
