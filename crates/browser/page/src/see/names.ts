// What a control is called: its accessible name, or else what a person would take for it.
import { computeAccessibleName } from "dom-accessibility-api";
import { alike, attribute, closest, contains, is, isRepeated, parentOf, referenced, shadowOf } from "../dom";
import { clip, codeWords, hasWords, isLigature, textOf, tidy } from "../text";
import { captionAroundFrame, captionOverToolbar, columnHeader, columnUnder, isStockName, markedCaption, MAX_NEARBY, nearbyText, replacedField, textBeside, wrapperOf } from "./captions";
import { bodyOf, boxesWith, codeEditorOf, hangsFrom, promptIn } from "./composites";
import { pictureName, tooltipOf } from "./icons";
import {
  aria,
  ariaRole,
  BUTTON_SELECTOR,
  FIELD_SELECTOR,
  FIELDS,
  isEditor,
  isTextField,
  labelsOf,
  TOGGLES,
  standsInForSelect,
} from "./roles";

const MAX_NAME = 160;

const withContent = (content: string): CSSStyleDeclaration => ({ getPropertyValue: () => content }) as never;

/** CSS writes what a pseudo-element draws and what is read out for it as `"drawn" / "spoken"`. */
const SPOKEN = /(?<=["')]) \/ (?=")/;

/** These fonts draw a word such as `delete` as a picture. */
const ICON_FONT = /material (icons|symbols)/i;

function styleForName(element: Element, pseudo?: string | null): CSSStyleDeclaration {
  const style = getComputedStyle(element, pseudo);
  if (!pseudo) return isLigature(element) ? withContent("none") : style;
  // Pages repeat a caption in a hidden pseudo-element, to keep room for its bold form.
  if (style.visibility === "hidden" || style.display === "none") return withContent("none");
  if (ICON_FONT.test(style.fontFamily)) return withContent("none");
  // One that floats beside a text is a tooltip or a badge. It may come with the pointer, which would change the name.
  if (style.position === "absolute" && hasWords(element.textContent ?? "")) return withContent("none");
  return withContent(style.content.split(SPOKEN).at(-1) ?? "none");
}

/** A picture's text often repeats the caption beside it. */
function withoutEcho(name: string, element: Element): string {
  const [, phrase, rest] = /^(.+?) \1(?!\S)(.*)$/iu.exec(name) ?? [];
  return phrase && /\p{L}/u.test(phrase) && !shownText(element).startsWith(`${phrase} ${phrase}`) ? phrase + rest : name;
}

const ARROW = /^((caret|triangle)-)?(up|down|left|right)$/;

/** Ant Design names each icon after its shape, so a menu would be called "caret-down Settings". A bin's name stays, for the gate. */
function withoutIcons(name: string, element: Element): string {
  const shapes = [...element.querySelectorAll(".anticon[aria-label]")].map((icon) => attribute(icon, "aria-label")).filter((shape) => ARROW.test(shape));
  const rest = shapes.length ? name.split(" ").filter((word) => !shapes.includes(word)).join(" ") : name;
  return rest || name.replace(/-(alt|outlined|filled)$/, "");
}

export function accessibleName(element: Element): string {
  // Most of a page's controls are links of plain text, for which the full algorithm is slow and adds nothing.
  const plain = !element.firstElementChild && is(element, "a[href]:not([aria-label],[aria-labelledby],[role])");
  const text = plain ? tidy(element.textContent ?? "") : "";
  if (text) return clip(text, MAX_NAME);
  const options = { computedStyleSupportsPseudoElements: true, getComputedStyle: styleForName };
  return withoutIcons(withoutEcho(clip(tidy(computeAccessibleName(element, options)), MAX_NAME), element), element);
}

/** A name that the author gave, as opposed to one from content. */
export function givenName(element: Element): string {
  const from = referenced(element, "aria-labelledby").map((label) => textOf(label, MAX_NAME));
  return tidy(from.join(" ")) || clip(tidy(aria(element, "label")), MAX_NAME);
}

const isNested = (element: Element): boolean => /^(group|menu|listbox)$/.test(ariaRole(element));

/** The text that an element shows, without its submenu or subtree. */
export function shownText(element: Element): string {
  const opens = is(element, "[aria-expanded=true],.dropdown");
  return textOf(element, MAX_NAME, (inner) => isNested(inner) || (opens && hangsFrom(element, inner)));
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
  const replaced = role === "combobox" ? replacedName(element) : "";
  if (replaced) return replaced;
  const placeholder = placeholderOf(element);
  // What stands beside a site's search box is its logo or its menu.
  if (placeholder && (role === "searchbox" || element.closest("header,nav,search,[role=search]"))) return placeholder;
  const ofEditor = isEditor(element) ? captionOverToolbar(element) : columnUnder(element) || markedCaption(element);
  const beside = ofEditor || nearbyText(element, role, placeholder ? "likely" : "any");
  // A number beside a slider is its value.
  const nearby = role === "slider" && !/\p{L}/u.test(beside) ? "" : beside;
  if (nearby && placeholder && !placeholder.includes(nearby)) return `${nearby} (${placeholder})`;
  if (placeholder || nearby) return placeholder || nearby;
  if (role === "file") return "Choose a file";
  if (role === "searchbox") return tidy(`Search ${openChooserName(element)}`);
  if (element !== document.body) return "";
  return captioned(captionAroundFrame(), tidy(window.frameElement?.getAttribute("title") ?? document.title));
}

/** A custom select may put its search box far from itself, in the list that it opens. */
function openChooserName(search: Element): string {
  const open = document.querySelector("[role=combobox][aria-expanded=true]:not(input,textarea)");
  return open && (search.hasAttribute("aria-controls") || open.contains(search)) ? nameOf(open, "combobox", true, false) : "";
}

/** The name or the caption of the hidden field that a widget has replaced. */
function replacedName(widget: Element): string {
  const field = replacedField(widget);
  if (!field) return "";
  const caption = (): string => (field.localName === "input" ? "" : nearbyText(field, "textbox", "likely"));
  return givenName(field) || labelText(field) || caption();
}

/** The name of a button that opens a list, without the value that it shows. */
function openerName(button: Element): string {
  const outside = referenced(button, "aria-labelledby").filter((source) => !contains(button, source));
  const tied = tidy(outside.map((source) => textOf(source, MAX_NAME)).join(" "));
  return tied || clip(tidy(aria(button, "label")), MAX_NAME) || labelText(button);
}

/** A custom select or a code editor is called by its caption, and not by its value or its prompt. */
function compositeName(element: Element, body: Element, role: string): string {
  if (standsInForSelect(element)) return standInName(element, role);
  const sources = referenced(element, "aria-labelledby");
  const ofItself = sources.length > 0 && sources.every((source) => contains(body, source) || contains(source, element));
  const isCaption = sources.some((source) => /label/i.test(`${source.localName} ${source.id} ${attribute(source, "class")}`));
  const isButton = is(element, "button:not([role]),[role=button]");
  const own = (): string => accessibleName(element) || givenName(element) || labelText(element);
  const given = isButton ? openerName(element) : ofItself && !isCaption ? "" : own();
  const prompt = placeholderOf(element) || promptIn(body);
  const isHelp = given === tooltipOf(element) && hasWords(shownText(element));
  if (given && given !== prompt && !isHelp && !isStockName(given)) return given;
  const around = body === element ? "" : givenName(body);
  const caption = labelText(element) || replacedName(body) || (isStockName(around) || ofItself ? "" : around);
  if (caption) return caption;
  const host = (element.getRootNode() as ShadowRoot).host ? fieldName(element, role) : "";
  const fallback = codeEditorOf(element) ? "Code editor" : shownText(body);
  // A button's own text may be its name, as "Sort" is, so only a clear label replaces it.
  const beside = (codeEditorOf(element) && captionOverToolbar(body)) || nearbyText(wrapperOf(body), role, isButton ? "label" : "any");
  return host || beside || prompt || fallback || given || (isButton ? accessibleName(element) : "");
}

/** The form's label may have been handed on to a hidden field in the stand-in's box. */
function standInName(link: Element, role: string): string {
  const box = link.parentElement ?? link;
  const label = [...box.querySelectorAll("input"), box.nextElementSibling ?? box].flatMap((field) => labelsOf(field))[0];
  return tidy(label?.textContent ?? "") || nearbyText(box, role, "label");
}

/** Puts a caption before a library's default name, of which the first sentence is kept. */
function captioned(caption: string, stock: string): string {
  return caption && stock && caption !== stock ? `${caption} (${stock.split(". ")[0]})` : caption || stock;
}

/** What a person calls a text field or a rich text editor that has a library's default name. */
function nameOverStock(element: Element, role: string, stock: string): string {
  if (element === document.body) return captioned(captionAroundFrame(), stock);
  if (!isEditor(element)) return /\bkeys\b/.test(stock) ? labelText(element) || fieldName(element, role) || stock : stock;
  const whole = element.closest("[role=application]") ?? element;
  return captioned(replacedName(whole) || captionOverToolbar(element) || nearbyText(whole, role, "likely"), stock);
}

/** A code's boxes are one field. The first box's own name mostly counts characters, so the caption leads. */
function codeName(boxes: Element[], first: Element): string {
  const group = closest(first, (around) => boxes.every((box) => contains(around, box))) ?? first;
  const own = accessibleName(first);
  if (own && !/\d/.test(own) && !isStockName(own)) return own;
  return captioned(givenName(group) || nearbyText(group, "textbox", own ? "likely" : "any"), own) || "Code";
}

/** The library that computes names does not look into shadow roots. */
const showsShadow = (element: Element): boolean =>
  Boolean(shadowOf(element) ?? (element.childElementCount === 1 && shadowOf(element.children[0] ?? element)));

function generatedText(element: Element): string {
  const contents = ["::before", "::after"].map((pseudo) => {
    const texts = getComputedStyle(element, pseudo).content.split(SPOKEN);
    return texts.map((text) => /^"(.*)"$/.exec(text)?.[1]).findLast(Boolean);
  });
  return tidy(contents.join(""));
}

/** The word of an icon font's picture, for a control that shows nothing else. */
function ligatureIn(element: Element): string {
  const parts = [element, ...[...element.querySelectorAll("*")].slice(0, 8)];
  const generated = (): Element | undefined => parts.find((part) => part.localName === "i" && ICON_FONT.test(getComputedStyle(part).fontFamily));
  const icon = parts.find(isLigature) ?? generated();
  return icon ? codeWords(tidy(icon.textContent ?? "") || generatedText(icon)) : "";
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
    const pictured = name || clip(pictureName(element), MAX_NAME) || ligatureIn(element);
    const drawn = pictured || generatedText(element) || handleName(element);
    return drawn || (role === "cell" ? columnHeader(element) : "");
  }
  // A button that is drawn as a picture may have a blank value. Its accessible name is then "Submit", whatever it does.
  if (is(element, "input[type=submit][value]") && !tidy(attribute(element, "value")))
    return givenName(element) || labelText(element) || clip(tooltipOf(element), MAX_NAME);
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
  const caption = name && name === placeholderOf(element) ? markedCaption(element) : "";
  if (caption) return captioned(caption, name);
  if (name) return role === "textbox" && isStockName(name) ? nameOverStock(element, role, name) : name;
  const labelled = labelText(element);
  if (labelled) return labelled;
  if (isTextField(element) || isEditor(element) || element instanceof HTMLSelectElement)
    return fieldName(element, role);
  if (role === "slider" || role === "spinbutton")
    return fieldName(element, role) || shownText(element);
  return (
    shownText(element) ||
    clip(pictureName(element), MAX_NAME) ||
    (FIELDS.has(role) ? fieldName(element, role) : ligatureIn(element))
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
