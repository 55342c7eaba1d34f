// What a control is called: its accessible name, or else what a person would take for it.
import { computeAccessibleName } from "dom-accessibility-api";
import { alike, attribute, childrenOf, closest, contains, is, isRepeated, parentOf, referenced, shadowOf } from "../dom";
import { areaOf, height, isSolid } from "../geometry";
import { clip, hasWords, textOf, tidy } from "../text";
import { Columns } from "./columns";
import { bodyOf, boxesWith, codeEditorOf, hangsFrom, isShownField, promptIn } from "./composites";
import { pictureName, tooltipOf } from "./icons";
import {
  aria,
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

const NO_CONTENT = { getPropertyValue: () => "none" } as unknown as CSSStyleDeclaration;

/** Pages repeat a caption in a hidden pseudo-element, to keep room for its bold form. */
function styleForName(element: Element, pseudo?: string | null): CSSStyleDeclaration {
  const style = getComputedStyle(element, pseudo);
  return pseudo && (style.visibility === "hidden" || style.display === "none") ? NO_CONTENT : style;
}

/** A picture's text often repeats the caption beside it. */
function withoutEcho(name: string, element: Element): string {
  const [, phrase, rest] = /^(.+?) \1(?!\S)(.*)$/iu.exec(name) ?? [];
  return phrase && /\p{L}/u.test(phrase) && !shownText(element).startsWith(`${phrase} ${phrase}`) ? phrase + rest : name;
}

export function accessibleName(element: Element): string {
  // Most of a page's controls are links of plain text, for which the full algorithm is slow and adds nothing.
  const plain = !element.firstElementChild && is(element, "a[href]:not([aria-label],[aria-labelledby],[role])");
  const text = plain ? tidy(element.textContent ?? "") : "";
  if (text) return clip(text, MAX_NAME);
  const options = { computedStyleSupportsPseudoElements: true, getComputedStyle: styleForName };
  return withoutEcho(clip(tidy(computeAccessibleName(element, options)), MAX_NAME), element);
}

/** A name that the author gave, as opposed to one from content. */
export function givenName(element: Element): string {
  const from = referenced(element, "aria-labelledby").map((label) => textOf(label, MAX_NAME));
  return tidy(from.join(" ")) || clip(tidy(aria(element, "label")), MAX_NAME);
}

const isNested = (element: Element): boolean => /^(group|menu|listbox)$/.test(ariaRole(element));
const OTHER_FIELDS = `${FIELD_SELECTOR},[role=combobox],[role=menu][aria-expanded],[role=listbox][aria-expanded]`;
const DIVIDERS = "hr,[role=separator],.divider:empty";

const isToggle = (element: Element): boolean => is(element, "[type=checkbox],[type=radio],[type=file]");
/** A hidden select or textarea does not count as a field, because a widget has replaced it. */
const countsAsField = (field: Element): boolean => isToggle(field) || isShownField(field);

function holdsField(element: Element): boolean {
  if (element instanceof HTMLLabelElement && element.control) return countsAsField(element.control);
  return is(element, OTHER_FIELDS) ? countsAsField(element) : [...element.querySelectorAll(OTHER_FIELDS)].some(countsAsField);
}

/** The text that an element shows, without its submenu or subtree. */
export function shownText(element: Element): string {
  const opens = is(element, "[aria-expanded=true],.dropdown");
  return textOf(element, MAX_NAME, (inner) => isNested(inner) || (opens && hangsFrom(element, inner)));
}

/** The first text beside `from` in one direction; null when another field comes first. */
function textBeside(from: Element, step: 1 | -1): { text: string; node: Node } | null | undefined {
  const parent = parentOf(from);
  const siblings = parent ? childrenOf(parent) : [];
  const start = siblings.indexOf(from);
  for (let at = start + step; Math.abs(at - start) < 8; at += step) {
    const node = siblings[at];
    if (node instanceof Text && hasWords(node.data)) return { text: tidy(node.data), node };
    if (!(node instanceof Element) || !node.checkVisibility()) continue;
    if (holdsField(node) || is(node, DIVIDERS)) return null;
    if (controlRole(node) || (is(node, "[aria-live],[role=log],[role=status]") && !isSolid(areaOf(node)))) continue;
    const text = textOf(node, MAX_NEARBY * 2, (inner) => is(inner, BUTTON_SELECTOR));
    if (hasWords(text)) return { text, node };
  }
  return undefined;
}

function columnHeader(field: Element): string {
  const header = new Columns().headerOf(field);
  return header ? textOf(header, MAX_NEARBY) : "";
}

/** A checkbox is named by its column, unless its cell has text or is the first of its row. */
function isInColumn(toggle: Element): boolean {
  const cell = toggle.closest("td,[role=cell],[role=gridcell]");
  return Boolean(cell?.previousElementSibling) && !hasWords(cell?.textContent ?? "");
}

/** A caption that stands beside a field without being tied to it. With `strict`, only text that is clearly a label. */
function nearbyText(field: Element, role: string, strict: boolean): string {
  const header = TOGGLES.has(role) && !isInColumn(field) ? "" : columnHeader(field);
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

const labelText = (element: Element): string => tidy(labelsOf(element).map(shownText).join(" "));

function fieldName(element: Element, role: string): string {
  const host = (element.getRootNode() as ShadowRoot).host;
  const fromHost = host ? givenName(host) || tidy(attribute(host, "label")) || labelText(host) : "";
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
  if (role === "file") return "Choose a file";
  if (role === "searchbox") return tidy(`Search ${openChooserName(element)}`);
  return element === document.body ? tidy(window.frameElement?.getAttribute("title") ?? document.title) : "";
}

/** A custom select may put its search box far from itself, in the list that it opens. */
function openChooserName(search: Element): string {
  const open = document.querySelector("[role=combobox][aria-expanded=true]:not(input,textarea)");
  return open && search.hasAttribute("aria-controls") ? nameOf(open, "combobox", true, false) : "";
}

/** The outermost ancestor that only wraps the widget. The caption is looked for beside it. */
function wrapperOf(widget: Element): Element {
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

/** The name of the hidden select or textarea whose place a widget has taken. */
function replacedName(widget: Element): string {
  for (let around: Element | null = widget, level = 0; around && level < 4; around = parentOf(around), level++) {
    const before = around.previousElementSibling;
    const field = before && is(before, "select,textarea,input") ? before : level < 2 && around.querySelector("select");
    if (field && !countsAsField(field)) return givenName(field) || labelText(field);
  }
  return "";
}

/** What libraries call their inputs when the page gives no name. */
const STOCK_NAME = /^(search( for option)?|select|editor content\b.*|cursor at row.*|null|false)$/i;

/** A custom select or a code editor is called by its caption, and not by its value or its prompt. */
function compositeName(element: Element, body: Element, role: string): string {
  const sources = referenced(element, "aria-labelledby");
  const ofItself = sources.length > 0 && sources.every((source) => contains(body, source) || contains(source, element));
  const isCaption = sources.some((source) => /label/i.test(`${source.localName} ${source.id} ${attribute(source, "class")}`));
  const given = ofItself && !isCaption ? "" : accessibleName(element) || givenName(element) || labelText(element);
  const prompt = placeholderOf(element) || promptIn(body);
  const isHelp = given === tooltipOf(element) && hasWords(shownText(element));
  if (given && given !== prompt && !isHelp && !STOCK_NAME.test(given)) return given;
  const around = body === element ? "" : givenName(body);
  const caption = replacedName(body) || (STOCK_NAME.test(around) || ofItself ? "" : around);
  if (caption) return caption;
  const host = (element.getRootNode() as ShadowRoot).host ? fieldName(element, role) : "";
  const fallback = codeEditorOf(element) ? "Code editor" : shownText(body);
  return host || nearbyText(wrapperOf(body), role, false) || prompt || fallback || given;
}

/** A code's boxes are one field, called as its first box is or else by its caption. */
function codeName(boxes: Element[], first: Element): string {
  const group = closest(first, (around) => boxes.every((box) => contains(around, box))) ?? first;
  return accessibleName(first) || givenName(group) || nearbyText(group, "textbox", false) || "Code";
}

/** The library that computes names does not look into shadow roots. */
const showsShadow = (element: Element): boolean =>
  Boolean(shadowOf(element) ?? (element.childElementCount === 1 && shadowOf(element.children[0] ?? element)));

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
    const drawn = name || clip(pictureName(element), MAX_NAME) || generatedText(element) || handleName(element);
    return drawn || (role === "cell" ? columnHeader(element) : "");
  }
  if (role === "treeitem") return givenName(element) || shownText(element);
  if (FIELDS.has(role) && !TOGGLES.has(role)) {
    const boxes = boxesWith(element);
    if (boxes.length) return codeName(boxes, element);
    const body = bodyOf(element) ?? (role === "combobox" && !is(element, FIELD_SELECTOR) ? element : null);
    if (body) return compositeName(element, body, role);
  }
  // `accessibleName` gives nothing under an `aria-hidden` ancestor, so `givenName` is tried after it.
  const name =
    (showsShadow(element) && !FIELDS.has(role) ? givenName(element) || shownText(element) : "") ||
    accessibleName(element) ||
    givenName(element);
  if (name) return name;
  const labelled = labelText(element);
  if (labelled) return labelled;
  if (isTextField(element) || isEditor(element) || element instanceof HTMLSelectElement)
    return fieldName(element, role);
  if (role === "slider" || role === "spinbutton")
    return fieldName(element, role) || shownText(element);
  return (
    shownText(element) || clip(pictureName(element), MAX_NAME) || (FIELDS.has(role) ? fieldName(element, role) : "")
  );
}

/** A card's text without the captions of its buttons, or a dropdown's without its menu. */
function plainText(element: Element): string {
  const opens = /dropdown|select/i.test(attribute(element, "class"));
  const isOther = (inner: Element): boolean => isNested(inner) || is(inner, BUTTON_SELECTOR);
  return textOf(element, MAX_NAME, (inner) => isOther(inner) || (opens && hangsFrom(element, inner)));
}

/** A drag handle goes by the name of its item. */
function handleName(element: Element): string {
  if (!/grab|move/.test(getComputedStyle(element).cursor)) return "";
  const item = closest(element, (ancestor) => ancestor.textContent?.trim());
  return item ? plainText(item) : "";
}
