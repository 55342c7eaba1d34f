// The caption of a field that its markup does not name: the text that a person sees beside it.
import { childrenOf, is, parentOf } from "../dom";
import { areaOf, height, isSolid } from "../geometry";
import { clip, codeWords, hasWords, isLigature, textOf, tidy } from "../text";
import { Columns, headerText } from "./columns";
import { isShownField } from "./composites";
import { BUTTON_SELECTOR, controlRole, FIELD_SELECTOR, isHeading, TOGGLES } from "./roles";

export const MAX_NEARBY = 80;
/** Text further above a field than this is not its label. */
const MAX_GAP = 48;

const OTHER_FIELDS = `${FIELD_SELECTOR},[role=combobox],[role=menu][aria-expanded],[role=listbox][aria-expanded]`;
const MARKED_CAPTIONS = "div.field-label";
const TABLE_WRAPPERS = "tbody:only-child,tr:only-child";
const DIVIDERS = "hr,[role=separator],.divider:empty,[role=listbox]";

const isToggle = (element: Element): boolean => is(element, "[type=checkbox],[type=radio],[type=file]");
/** A hidden select or textarea does not count as a field, because a widget has replaced it. */
const countsAsField = (field: Element): boolean => isToggle(field) || isShownField(field);

function holdsField(element: Element): boolean {
  if (element instanceof HTMLLabelElement && element.control) return countsAsField(element.control);
  return is(element, OTHER_FIELDS) ? countsAsField(element) : [...element.querySelectorAll(OTHER_FIELDS)].some(countsAsField);
}

/** The first text beside `from` in one direction; null when another field comes first. */
export function textBeside(from: Element, step: 1 | -1): { text: string; node: Node } | null | undefined {
  const parent = parentOf(from);
  const siblings = parent ? childrenOf(parent) : [];
  const start = siblings.indexOf(from);
  for (let at = start + step; Math.abs(at - start) < 8; at += step) {
    const node = siblings[at];
    if (node instanceof Text && hasWords(node.data)) return { text: tidy(node.data), node };
    if (!(node instanceof Element) || !node.checkVisibility()) continue;
    if (holdsField(node) || is(node, DIVIDERS)) return null;
    if (controlRole(node) || isLigature(node) || (is(node, "[aria-live],[role=log],[role=status]") && !isSolid(areaOf(node)))) continue;
    const text = textOf(node, MAX_NEARBY * 2, (inner) => is(inner, BUTTON_SELECTOR));
    if (hasWords(text)) return { text, node };
  }
  return undefined;
}

export function columnHeader(field: Element): string {
  const header = new Columns().headerOf(field);
  return header ? headerText(header, MAX_NEARBY) : "";
}

/** A spreadsheet lays one editor over whichever cell is being edited. */
export function columnUnder(field: Element): string {
  if (field.localName !== "textarea") return "";
  const { left, top } = areaOf(field);
  const cell = document.elementsFromPoint(left + 8, top + 8).find((under) => is(under, "[role=gridcell]"));
  const isAligned = cell && Math.abs(areaOf(cell).left - left) + Math.abs(areaOf(cell).top - top) < 8;
  return isAligned ? columnHeader(cell) : "";
}

/** A checkbox is named by its column, unless its cell has text or is the first of its row. */
function isInColumn(toggle: Element): boolean {
  const cell = toggle.closest("td,[role=cell],[role=gridcell]");
  return Boolean(cell?.previousElementSibling) && !hasWords(cell?.textContent ?? "");
}

/** Which text may be a caption. `label`: a `<label>`, or text that ends in a colon. `likely`: also short text just before. */
type Takes = "label" | "likely" | "any";

/** A caption that stands beside a field without being tied to it. */
export function nearbyText(field: Element, role: string, takes: Takes): string {
  const header = TOGGLES.has(role) && !isInColumn(field) ? "" : columnHeader(field);
  if (header) return header;
  const area = areaOf(field);
  for (const step of TOGGLES.has(role) || role === "file" ? ([1, -1] as const) : ([-1, 1] as const)) {
    let from: Element | null = field;
    // A table that only lays out a field's values adds wrappers, and no distance.
    for (let level = 0; from && from !== document.body && level < 4; level += is(from, TABLE_WRAPPERS) ? 0 : 1, from = parentOf(from)) {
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
      const likely = step < 0 && level < 2 && text.length <= 40 && !(node instanceof Element && isHeading(node));
      const taken = isLabel || (!sentence && (takes === "any" || (takes === "likely" && likely)));
      if (near && taken) return clip(text.replace(/\s*[:：]$/, ""), MAX_NEARBY);
      break;
    }
  }
  return "";
}

/** A form's own caption, which may lie many wrappers away and may be a button that opens the field's menu. */
export function markedCaption(field: Element): string {
  for (let around = parentOf(field), level = 0; around && level < 7; around = parentOf(around), level++) {
    if ([...around.querySelectorAll(FIELD_SELECTOR)].some((other) => other !== field && isShownField(other))) break;
    const caption = around.firstElementChild?.closest(MARKED_CAPTIONS) ?? around.firstElementChild?.querySelector(MARKED_CAPTIONS);
    if (caption && !caption.contains(field)) return textOf(caption, MAX_NEARBY);
  }
  return "";
}

/** The outermost ancestor that only wraps the widget. The caption is looked for beside it. */
export function wrapperOf(widget: Element): Element {
  const { top, left } = areaOf(widget);
  let wrapper = widget;
  for (let around = parentOf(widget); around && !is(around, "body,form,td,label"); around = parentOf(around)) {
    const area = areaOf(around);
    if (isSolid(area) && (top - area.top > 10 || left - area.left > 6)) break;
    if (textBeside(wrapper, -1) !== undefined) break;
    wrapper = around;
  }
  return wrapper;
}

/** The hidden field that a widget has replaced. It stands just before the widget, or inside it. */
export function replacedField(widget: Element): Element | null {
  for (let around: Element | null = widget, level = 0; around && level < 4; around = parentOf(around), level++) {
    const before = around.previousElementSibling;
    const field = before && is(before, "select,textarea,input") ? before : level < 2 && around.querySelector("select");
    if (field && !countsAsField(field)) return field;
  }
  return null;
}

/** A rich text editor's caption stands above its toolbar, too far from the text for `nearbyText`. */
export function captionOverToolbar(editor: Element): string {
  for (let around: Element | null = editor, level = 0; around && level < 3; around = parentOf(around), level++) {
    const toolbar = around.parentElement?.querySelector(":scope > :is([role=toolbar],[class*=toolbar i])");
    const isAbove = toolbar && toolbar !== around && areaOf(toolbar).bottom <= areaOf(editor).top + 2;
    if (isAbove) return nearbyText(toolbar, "textbox", "likely");
  }
  return "";
}

/** The label of the textarea that this frame's editor has replaced. Nodes of the outer page fail `instanceof`. */
export function captionAroundFrame(): string {
  for (let around = window.frameElement, level = 0; around && level < 8; around = around.parentElement, level++) {
    const field = [around.previousElementSibling, around.nextElementSibling].find((one) => one?.localName === "textarea");
    if (!field || field.checkVisibility()) continue;
    const untied = [field, around, field.parentElement].map((part) => part?.previousElementSibling);
    const label = (field as HTMLTextAreaElement).labels[0] ?? untied.find((one) => one?.localName === "label");
    return clip(tidy(label?.textContent ?? "").replace(/\s*[:：]$/, ""), MAX_NEARBY);
  }
  return "";
}

const WIDGET_WORDS = new Set(
  `an area box character choose combo combobox content digit dropdown editable editing editor enter false field for input
  item items list main multiselect null of one option options otp pin please rich search select tags text textbox`.split(/\s+/),
);
const KEYBOARD_HELP = /^cursor at row|\barrow keys\b|\bpress \S*(alt|⌥)/i;

/** Whether a name is a library's default, which says what kind of widget this is and not what it is for. */
export function isStockName(name: string): boolean {
  const words = codeWords(name).match(/\p{L}+/gu) ?? [];
  return KEYBOARD_HELP.test(name) || (words.length > 0 && words.every((word) => WIDGET_WORDS.has(word)));
}
