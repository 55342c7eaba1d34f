// What a control is called: its accessible name, or else what a person would take for it.
import { computeAccessibleName } from "dom-accessibility-api";
import { alike, attribute, childrenOf, closest, is, isRepeated, parentOf, referenced, shadowOf } from "../dom";
import { areaOf, height } from "../geometry";
import { clip, hasWords, textOf, tidy } from "../text";
import {
  ariaRole,
  BUTTON_SELECTOR,
  controlRole,
  FIELD_SELECTOR,
  FIELDS,
  isEditor,
  isHeading,
  isTextField,
  labelsOf,
  TOGGLES,
} from "./roles";

const MAX_NAME = 160;
const MAX_NEARBY = 80;
/** Text further above a field than this is not its label. */
const MAX_GAP = 48;

export function accessibleName(element: Element): string {
  // Most of a page's controls are links of plain text, for which the full algorithm is slow and adds nothing.
  const plain = !element.firstElementChild && is(element, "a[href]:not([aria-label],[aria-labelledby],[role])");
  const text = plain ? tidy(element.textContent ?? "") : "";
  if (text) return clip(text, MAX_NAME);
  return clip(tidy(computeAccessibleName(element, { computedStyleSupportsPseudoElements: true })), MAX_NAME);
}

/** A name that the author gave, as opposed to one from content. */
export function givenName(element: Element): string {
  const from = referenced(element, "aria-labelledby").map((label) => textOf(label, MAX_NAME));
  return tidy(from.join(" ")) || clip(tidy(attribute(element, "aria-label")), MAX_NAME);
}

const isNested = (element: Element): boolean => /^(group|menu|listbox)$/.test(ariaRole(element));
const holdsField = (element: Element): boolean =>
  is(element, FIELD_SELECTOR) || element.querySelector(FIELD_SELECTOR) !== null;

/** The text that an element shows, without its submenu or subtree. */
export const shownText = (element: Element): string => textOf(element, MAX_NAME, isNested);

/** The first text beside `from` in one direction; null when another field comes first. */
function textBeside(from: Element, step: 1 | -1): { text: string; node: Node } | null | undefined {
  const parent = parentOf(from);
  const siblings = parent ? childrenOf(parent) : [];
  const start = siblings.indexOf(from);
  for (let at = start + step; Math.abs(at - start) < 8; at += step) {
    const node = siblings[at];
    if (node instanceof Text && hasWords(node.data)) return { text: tidy(node.data), node };
    if (!(node instanceof Element) || !node.checkVisibility()) continue;
    if (holdsField(node) || (node instanceof HTMLLabelElement && node.control)) return null;
    if (controlRole(node)) continue;
    const text = textOf(node, MAX_NEARBY * 2, (inner) => is(inner, BUTTON_SELECTOR));
    if (hasWords(text)) return { text, node };
  }
  return undefined;
}

function columnHeader(field: Element): string {
  const cell = field.closest("td");
  const header = cell?.closest("table")?.rows[0]?.cells[cell.cellIndex];
  return header?.localName === "th" ? textOf(header, MAX_NEARBY) : "";
}

/** The label that merely stands beside a field. `strict` takes only what is plainly one. */
function nearbyText(field: Element, role: string, strict: boolean): string {
  const header = TOGGLES.has(role) ? "" : columnHeader(field);
  if (header) return header;
  const area = areaOf(field);
  for (const step of TOGGLES.has(role) || role === "file" ? ([1, -1] as const) : ([-1, 1] as const)) {
    let from: Element | null = field;
    for (let level = 0; from && from !== document.body && level < 4; from = parentOf(from), level++) {
      const found = textBeside(from, step);
      if (found === null) break;
      if (!found) continue;
      const { text, node } = found;
      const range = new Range();
      range.selectNode(node);
      const beside = areaOf(range);
      const isLabel = node instanceof HTMLLabelElement || /[:：]$/.test(text);
      const gap = step < 0 ? area.top - beside.bottom : beside.top - area.bottom;
      const near = !height(area) || gap <= (step < 0 || isLabel ? MAX_GAP : 0);
      const sentence = text.length > MAX_NEARBY || (/\S+ \S+ .*[.。!]$/.test(text) && step < 0);
      const plain =
        isLabel || (step < 0 && level < 2 && text.length <= 40 && !(node instanceof Element && isHeading(node)));
      if (near && (isLabel || !sentence) && (plain || !strict)) return clip(text.replace(/\s*[:：]$/, ""), MAX_NEARBY);
      break;
    }
  }
  return "";
}

export function placeholderOf(element: Element): string {
  const holder = isEditor(element) ? (element.querySelector("[data-placeholder]") ?? element) : element;
  return tidy(
    attribute(element, "placeholder") ||
      attribute(element, "aria-placeholder") ||
      attribute(holder, "data-placeholder"),
  );
}

function fieldName(element: Element, role: string): string {
  const host = (element.getRootNode() as ShadowRoot).host;
  const fromHost = host ? givenName(host) || tidy(attribute(host, "label")) : "";
  if (fromHost) return fromHost;
  if (role === "file") {
    // A hidden input is opened by a button or a drop zone beside it.
    const button = element.checkVisibility() ? null : parentOf(element)?.querySelector(BUTTON_SELECTOR);
    if (button && accessibleName(button)) return accessibleName(button);
  }
  const placeholder = placeholderOf(element);
  // What stands beside a site's search box is its logo or its menu.
  if (placeholder && (role === "searchbox" || element.closest("header,nav,search,[role=search]"))) return placeholder;
  const beside = nearbyText(element, role, placeholder !== "");
  // A number beside a slider is its value.
  const nearby = role === "slider" && !/\p{L}/u.test(beside) ? "" : beside;
  if (nearby && placeholder && !placeholder.includes(nearby)) return `${nearby} (${placeholder})`;
  if (placeholder || nearby) return placeholder || nearby;
  return element === document.body ? tidy(window.frameElement?.getAttribute("title") ?? document.title) : "";
}

/** The name of a picture inside the element, also behind a shadow root. */
function pictureName(element: Element, depth = 0): string {
  const own = attribute(element, "aria-label") || attribute(element, "alt") || attribute(element, "title");
  if (own || element.localName === "title") return tidy(own || (element.textContent ?? ""));
  const children = depth < 5 ? childrenOf(element).slice(0, 8) : [];
  for (const child of children) {
    const name = child instanceof Element && pictureName(child, depth + 1);
    if (name) return name;
  }
  return "";
}

function generatedText(element: Element): string {
  const contents = ["::before", "::after"].map(
    (pseudo) => /^"(.*)"$/.exec(getComputedStyle(element, pseudo).content)?.[1],
  );
  return tidy(contents.join(""));
}

/** A region is called by its heading, not by all that it holds. */
function regionName(element: Element): string {
  if (element === document.documentElement) return tidy(document.title);
  // The element that scrolls is often a wrapper around the list that has the name, or just inside it.
  const [parent, only] = [parentOf(element), element.childElementCount === 1 ? element.firstElementChild : null];
  const wrapped = parent && parent.childElementCount <= 3 && parent !== document.body ? parent : null;
  const given = tidy(attribute(element, "title")) || (only && givenName(only));
  const opening = textOf(element, 40, (inner) => is(inner, "[draggable=true],[aria-roledescription]"));
  const heading = element.querySelector("h1,h2,h3,h4,h5,h6,[role=heading],legend,caption,header");
  const title = heading ? textOf(heading, MAX_NEARBY) : "";
  if (given || (title && opening.startsWith(title.slice(0, 20)))) return given || title;
  const first = element.firstElementChild;
  const holdsItems =
    element.scrollHeight > element.clientHeight + 2 || is(element, "ul,ol") || (first && isRepeated(first));
  if (opening && !holdsItems) return opening;
  const before = textBeside(element, -1) ?? (wrapped && textBeside(wrapped, -1));
  const isCaption =
    before && before.text.length <= 40 && !(before.node instanceof Element && alike(element, before.node));
  return (wrapped && givenName(wrapped)) || (isCaption ? before.text : title || opening);
}

export function nameOf(element: Element, role: string, declared: boolean, isRegion: boolean): string {
  if (!declared) {
    const name = givenName(element) || (isRegion ? regionName(element) : plainText(element));
    return name || clip(pictureName(element), MAX_NAME) || generatedText(element) || handleName(element);
  }
  if (role === "treeitem") return givenName(element) || shownText(element);
  // The library does not look into shadow roots, and takes a hidden ancestor to mean no name.
  const name =
    (shadowOf(element) && !FIELDS.has(role) ? givenName(element) || shownText(element) : "") ||
    accessibleName(element) ||
    givenName(element);
  if (name) return name;
  const labelled = tidy(labelsOf(element).map(shownText).join(" "));
  if (labelled) return labelled;
  if (isTextField(element) || isEditor(element) || element instanceof HTMLSelectElement)
    return fieldName(element, role);
  if (role === "combobox" || role === "slider" || role === "spinbutton")
    return fieldName(element, role) || shownText(element);
  return (
    shownText(element) || clip(pictureName(element), MAX_NAME) || (FIELDS.has(role) ? fieldName(element, role) : "")
  );
}

/** A card's text without the captions of its buttons. */
const plainText = (element: Element): string =>
  textOf(element, MAX_NAME, (inner) => isNested(inner) || is(inner, BUTTON_SELECTOR));

/** A drag handle goes by the name of its item. */
function handleName(element: Element): string {
  if (!/grab|move/.test(getComputedStyle(element).cursor)) return "";
  const item = closest(element, (ancestor) => ancestor.textContent?.trim());
  return item ? plainText(item) : "";
}
