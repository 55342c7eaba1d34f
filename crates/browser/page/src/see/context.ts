// Where a control stands: what tells it from its namesakes, and what gives a bland button its meaning.
import { isTicker } from "../activity";
import { closest, contains, is, isRepeated, parentOf, referenced } from "../dom";
import { areaOf, height } from "../geometry";
import type { Context } from "../screen";
import { clip, hasWords, textOf, tidy } from "../text";
import { isStockName } from "./captions";
import { headerText } from "./columns";
import { isShownField } from "./composites";
import { givenName, nameOf } from "./names";
import { BUTTON_SELECTOR, controlRole, isEditor, labelsOf } from "./roles";
import { isPrivate } from "./values";

/** The elements that a context is read from. They are kept, so that it can be read again just before input. */
export interface Anchors {
  row: Element | null;
  section: Element | null;
  form: Element | null;
  dialog: Element | null;
  column: Element | null;
}

const MAX_ROW = 140;
const MAX_TITLE = 80;
const MAX_PROSE = 600;
const MAX_CARD_HEIGHT = 600;

const ROWS = "tr,li,article,[role=row],[role=listitem],[role=article]";
const GROUPS =
  "fieldset,[role=group],[role=radiogroup],[role=listbox],[role=menu],[role=tablist],[role=toolbar],[role=tabpanel],[role=region],[role=tree],[role=grid],section,nav,aside,table";
const BOUNDARIES =
  "body,main,nav,form,dialog,fieldset,[role=dialog],[role=listbox],[role=menu],[role=tablist],[role=tree]";
const HEADINGS = "h1,h2,h3,h4,h5,h6,[role=heading]";
const LINKED_TITLE = `:scope > :is(${HEADINGS}) > a`;

/** Text to keep out of a context: clocks change by themselves, and typed text may be a secret. */
export const isRestless = (element: Element): boolean => isTicker(element) || isEditor(element);

const isField = (element: Element): boolean =>
  /^(textbox|searchbox|combobox|spinbutton|slider|listbox)$/.test(controlRole(element) ?? "");

/** In a row of fields, what a select has chosen often says which record it is. */
export const chosenText = (element: Element): string =>
  element instanceof HTMLSelectElement && !element.multiple && element.value && isShownField(element)
    ? (element.selectedOptions[0]?.label ?? "")
    : "";

/** A text field's initial value can also say which record its row is. */
const namesItsRow = (input: HTMLInputElement): boolean =>
  input.type === "text" && hasWords(input.value) && input.value === input.defaultValue && isShownField(input) && !isPrivate(input, "");

/** A picker in a side bar lists what is chosen below itself. */
function pickerGroup(element: Element): Element | null {
  const [around, next] = [parentOf(element), element.nextElementSibling];
  const lists = next && is(element, "[aria-haspopup]:not(input,a)") && is(next, "ul,ol,.list,[role=list]");
  const isValue = lists && !is(next, "[role=menu],[role=listbox],[class*=menu]") && getComputedStyle(next).position === "static";
  return isValue && around && around.childElementCount <= 3 && hasWords(textOf(next, MAX_ROW)) ? around : null;
}

/** A button that fills an early cell, and differs from the next row's, has the record's name. */
function bearsName(button: Element): boolean {
  const cell = button.closest("td");
  const row = cell?.parentElement;
  const other = (row?.nextElementSibling ?? row?.previousElementSibling)?.children[cell?.cellIndex ?? 0];
  const text = button.textContent?.trim();
  return Boolean(cell && other && cell.cellIndex < 2 && text === cell.textContent?.trim() && text !== other.textContent?.trim());
}

function rowText(row: Element, element: Element): string {
  const labels: Element[] = [...labelsOf(element), ...(isField(element) ? referenced(element, "aria-labelledby") : [])];
  const isOther = (inner: Element): boolean => inner === element || labels.includes(inner) || isRestless(inner);
  // Nested lists belong to other rows, and every row has the same buttons, so neither identifies this row.
  const isNoise = (inner: Element): boolean =>
    is(inner, "ul,ol,[role=menu]") && inner.querySelector("a,[role]") !== null && !contains(inner, element);
  const isLine = is(row, ROWS);
  const text = textOf(
    row,
    MAX_ROW,
    (inner) => isOther(inner) || isNoise(inner) || (is(inner, BUTTON_SELECTOR) && !bearsName(inner)) || (isLine && chosenText(inner)),
  );
  if (hasWords(text)) return text;
  const filled = isLine && [...row.querySelectorAll("input")].find((input) => input !== element && namesItsRow(input));
  if (filled) return clip(tidy(filled.value), MAX_ROW);
  const named = [...row.querySelectorAll("img[alt]")].find((image) => !contains(element, image));
  return named
    ? clip(named.getAttribute("alt") ?? "", MAX_ROW)
    : is(row, ROWS)
      ? textOf(row, MAX_ROW, (inner) => isOther(inner) || isNoise(inner))
      : "";
}

/** The table row, list item or card that holds the control. */
export function findRow(element: Element): Element | null {
  // For fields and navigation links only real rows count, since their repeated wrappers are not records.
  const marksOnly = isField(element) || element.closest("nav,[role=navigation]") !== null;
  const picker = pickerGroup(element);
  if (picker) return picker;
  let around = parentOf(element);
  for (let level = 0; around && level < 7 && !is(around, BOUNDARIES); around = parentOf(around), level++) {
    const marked = is(around, ROWS);
    const isCard =
      !marksOnly &&
      !is(around, "p,td,th,label,span,[role=cell],[role=gridcell]") &&
      (around.classList.length > 0 || around.querySelector(LINKED_TITLE) !== null) &&
      isRepeated(around);
    if (!marked && !isCard) continue;
    if (height(areaOf(around)) > MAX_CARD_HEIGHT) return null;
    if (rowText(around, element)) return around;
    if (marked) return null;
  }
  return null;
}

/** For namesakes that no row tells apart: the widest ancestor of each that holds none of the others. */
export function separate(namesakes: Element[]): (Element | null)[] {
  const counts = new Map<Element, number>();
  for (const element of namesakes) {
    for (let around = parentOf(element); around; around = parentOf(around))
      counts.set(around, (counts.get(around) ?? 0) + 1);
  }
  return namesakes.map((element) => {
    let widest = null;
    for (let around = parentOf(element); around && counts.get(around) === 1; around = parentOf(around)) {
      if (widest && height(areaOf(around)) > MAX_CARD_HEIGHT) break;
      widest = around;
    }
    return widest && rowText(widest, element) ? widest : null;
  });
}

/** An open dropdown that holds its own menu. */
const DROPDOWNS = ":is([role=combobox],[aria-haspopup])[aria-expanded=true]:not(input)";

/** The control that opened a list. A list with no name takes that control's name. */
function openerOf(group: Element): Element | null {
  if (is(group, DROPDOWNS)) return group;
  if (!group.id || !is(group, "[role=listbox],[role=menu]")) return null;
  const id = CSS.escape(group.id);
  return (group.getRootNode() as Document).querySelector(`[aria-expanded=true]:is([aria-controls~="${id}"],[aria-owns~="${id}"])`);
}

function groupName(group: Element): string {
  const opener = openerOf(group);
  const given = givenName(group);
  const isOwnName = given && opener !== group && !isStockName(given);
  // A list that is labelled by its opener would be named after the opener's value.
  if (opener && (!isOwnName || referenced(group, "aria-labelledby").includes(opener))) return clip(nameOf(opener, controlRole(opener) ?? "button", true, false), MAX_TITLE);
  const caption = group.querySelector(":scope > legend,:scope > caption");
  return clip(given, MAX_TITLE) || (caption ? textOf(caption, MAX_TITLE, isRestless) : "");
}

/** The nearest named group, unless a heading inside that group is nearer. */
export function findSection(element: Element, heading: Element | null, dialog: Element | null): Element | null {
  const group = closest(parentOf(element), (around) => around === dialog || (is(around, `${GROUPS},${DROPDOWNS}`) && groupName(around)));
  // One header of an accordion does not stand under the header before it.
  const isPeer = heading && closest(element, (around) => around.localName === heading.localName);
  if (heading && !isPeer && (!group || contains(group, heading))) return heading;
  return group === dialog ? null : group;
}

function sectionText(section: Element): string {
  return is(section, HEADINGS) ? textOf(section, MAX_TITLE, isRestless) : groupName(section);
}

const columnText = (header: Element): string => headerText(header, MAX_TITLE, isRestless);

/** What a dialog or a form says, without its buttons. */
export const proseOf = (element: Element): string =>
  textOf(element, MAX_PROSE, (inner) => is(inner, BUTTON_SELECTOR) || isRestless(inner));

export function formName(form: Element): string {
  const heading = form.localName === "form" ? form.querySelector(`:scope > :is(${HEADINGS})`) : null;
  return clip(givenName(form), MAX_TITLE) || (heading ? textOf(heading, MAX_TITLE, isRestless) : "");
}

export function dialogTitle(dialog: Element): string {
  const heading = dialog.querySelector(`${HEADINGS},[class*=title i]`);
  const title = givenName(dialog) || (heading ? proseOf(heading) : "");
  return clip(title || proseOf(dialog), MAX_TITLE);
}

/** Reads contexts, and each shared part only once. */
export class ContextReader {
  #texts = new Map<(element: Element) => string, Map<Element, string>>();

  #once(read: (element: Element) => string, element: Element | null): string {
    if (!element) return "";
    const texts = this.#texts.get(read) ?? new Map<Element, string>();
    const text = texts.get(element) ?? read(element);
    this.#texts.set(read, texts.set(element, text));
    return text;
  }

  read(element: Element, anchors: Anchors): Context {
    const dialog = this.#once(dialogTitle, anchors.dialog);
    const form = this.#once(formName, anchors.form);
    const section = this.#once(sectionText, anchors.section);
    return {
      row: anchors.row ? rowText(anchors.row, element) : "",
      section: section === dialog || section === form ? "" : section,
      form: form === dialog ? "" : form,
      dialog,
      column: this.column(anchors.column),
    };
  }

  column(header: Element | null): string {
    return this.#once(columnText, header);
  }

  prose(element: Element | null): string {
    return this.#once(proseOf, element);
  }
}
