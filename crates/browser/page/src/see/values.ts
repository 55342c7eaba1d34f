// What a control holds and what state it is in. Passwords, card numbers and typed secrets never leave the page.
import { attribute, is, parentOf, referenced } from "../dom";
import { type Described, MASK } from "../screen";
import { clip, textOf, tidy } from "../text";
import { boxesWith, chosenIn, chosenListIn, codeEditorOf, codeIn, promptIn, shellOf } from "./composites";
import { foldedMenuOf } from "./folded";
import { shownText } from "./names";
import { rank, type Terms } from "./rank";
import { aria, isDisabled, isEditor, isTextField, TOGGLES } from "./roles";

const MAX_VALUE = 20_000;
export const MAX_OPTIONS = 5000;
const CARD_WORDS =
  /(card|cc).?(num|no\b)|credit.?card|\b(cvv|cvc|csc|cvn)\d?\b|security.?code|kartennummer|カード番号|卡号|卡號/i;
const SECRET_AUTOCOMPLETE = /cc-(number|csc|exp)|password|one-time-code/i;
const CHOSEN_CLASS = /(^|[\s_-])(selected|active|current|checked)($|\s)/i;

/** Fields that were ever private stay so: a "show password" button changes the type. */
const secret = new WeakSet<Element>();

export function keepSecret(element: Element): void {
  secret.add(element);
}

export const isSecret = (element: Element): boolean => secret.has(element);

export function holdsCardNumber(element: Element): boolean {
  const text = isTextField(element) ? element.value : "";
  if (!/^[2-6]\d{3}([ -]?\d){10,15}$/.test(text)) return false;
  const digits = [...text.replace(/\D/g, "")].reverse().map(Number);
  return (
    digits.reduce((sum, digit, at) => sum + (at % 2 ? ((digit * 2) % 10) + (digit > 4 ? 1 : 0) : digit), 0) % 10 === 0
  );
}

export function isPrivate(element: Element, label: string): boolean {
  if (isTextField(element)) {
    const words = `${label} ${element.name} ${element.id}`.replaceAll("_", " ");
    const dotted = getComputedStyle(element).getPropertyValue("-webkit-text-security");
    const marked = element.type === "password" || SECRET_AUTOCOMPLETE.test(attribute(element, "autocomplete"));
    if (marked || CARD_WORDS.test(words) || (dotted && dotted !== "none")) secret.add(element);
    if (holdsCardNumber(element)) return true;
  }
  return secret.has(element);
}

/** A slider without ARIA shows its value in a text beside it. */
function numberBeside(handle: Element): string {
  let around: Element | null = handle;
  for (let level = 0; around && level < 4; around = parentOf(around), level++) {
    const numbers = textOf(around, 80).match(/-?\d+(\.\d+)?/g);
    if (numbers) return numbers.length === 1 ? numbers[0] : "";
  }
  return "";
}

export const sliderValue = (element: Element): string => aria(element, "valuenow") || numberBeside(element);

/** What the field holds, unmasked and whole. */
export function rawValue(element: Element): string {
  const editor = codeEditorOf(element);
  if (editor) return codeIn(editor);
  if (isTextField(element)) return element.value;
  return isEditor(element) ? (element as HTMLElement).innerText.replaceAll("\u200b", "").trim() : "";
}

export const takesText = (element: Element): boolean =>
  isTextField(element) || isEditor(element) || codeEditorOf(element) !== null;

export function valueOf(element: Element, role: string, label: string): string {
  if (takesText(element)) {
    const boxes = boxesWith(element);
    const value = boxes.length ? boxes.map(rawValue).join("") : rawValue(element);
    const shell = value ? null : shellOf(element);
    if (shell) return chosenIn(shell, element).filter((text) => text !== label).join(", ");
    return value && isPrivate(element, label) ? MASK : clip(value, MAX_VALUE);
  }
  if (element instanceof HTMLSelectElement)
    return tidy([...element.selectedOptions].map((option) => option.label).join(", "));
  if (element instanceof HTMLInputElement) return [...(element.files ?? [])].map((file) => file.name).join(", ");
  if (role === "slider" || role === "spinbutton") return aria(element, "valuetext") || sliderValue(element);
  if (role === "combobox" && chosenListIn(element)) return chosenIn(element, element).join(", ");
  const shown = role === "combobox" ? shownText(element) : "";
  return shown === label || (shown && shown === promptIn(element)) ? "" : shown;
}

/** The options to list. Of too many, those are kept that are chosen, hold the goal's rarest terms, or come first. */
export function listedOptions(element: Element, terms: Terms): HTMLOptionElement[] | undefined {
  if (!(element instanceof HTMLSelectElement)) return undefined;
  const all = [...element.options].map((option, order) => ({ element: option, order }));
  const kept = new Set(rank(all, terms, 0, MAX_OPTIONS));
  return all.filter((entry) => kept.has(entry) || entry.element.selected).map((entry) => entry.element);
}

export function describeOptions(options: HTMLOptionElement[] | undefined): Described["options"] {
  return options?.map((option) => ({
    label: tidy(option.label),
    group: option.parentElement instanceof HTMLOptGroupElement ? tidy(option.parentElement.label) : "",
    selected: option.selected,
    disabled: is(option, ":disabled") || option.hasAttribute("hidden"),
  }));
}

export function isReadonly(element: Element): boolean {
  return (isTextField(element) && element.readOnly) || aria(element, "readonly") === "true";
}

/** Pages keep the browser from filling a field by making it read-only until it has the focus. */
export const unlocksOnFocus = (element: Element): boolean => /readonly/i.test(attribute(element, "onfocus"));

export function checkedState(element: Element, role: string): boolean | undefined {
  if (element instanceof HTMLInputElement && /^(checkbox|radio)$/.test(element.type)) return element.checked;
  const said = aria(element, "checked") || aria(element, "pressed");
  return said || TOGGLES.has(role) ? said === "true" : undefined;
}

const OPENERS =
  "[role=menu][aria-expanded],[popovertarget],[data-bs-toggle=dropdown],[data-toggle=dropdown],button:has(+ [role=menu][hidden])";

/** A link to a part of this page that is hidden, as a tab with no role is, or to the folded menu after it. */
function showsHiddenPart(element: Element): boolean {
  const href = element.localName === "a" ? attribute(element, "href") : "";
  if (foldedMenuOf(element)) return true;
  const part = href.startsWith("#") ? document.getElementById(href.slice(1)) : null;
  return part !== null && part.childElementCount > 0 && !part.checkVisibility() && !is(part, "[role*=dialog],dialog,.modal");
}

/** The link or button that fills a menu item, and may carry its states. */
function twinIn(element: Element, role: string): Element | null {
  const twin = role === "menuitem" ? element.querySelector(":scope > :is(a,button):only-child") : null;
  return twin?.textContent?.trim() === element.textContent?.trim() ? twin : null;
}

export function statesOf(element: Element, role: string): Described["states"] {
  const twin = twinIn(element, role);
  const said = (name: string): string => aria(element, name) || (twin ? aria(twin, name) : "");
  const says = (name: string): boolean => !/^(false|)$/.test(said(name));
  const details = element.localName === "summary" ? element.closest("details") : null;
  const button = element instanceof HTMLButtonElement || element instanceof HTMLInputElement ? element : null;
  const unmarked = !is(element, "[aria-selected],[aria-haspopup]:is([aria-expanded=true],[role=button])") && !isTextField(element);
  const flags = {
    selected:
      says("selected") ||
      says("current") ||
      (unmarked && CHOSEN_CLASS.test(attribute(element, "class")) && !/state-active|icon-checked/.test(attribute(element, "class"))),
    disabled: isDisabled(element),
    readonly: isReadonly(element) && !unlocksOnFocus(element),
    required: is(element, ":required") || says("required"),
    invalid: is(element, ":user-invalid") || says("invalid"),
    multiline: element.localName === "textarea" || says("multiline") || isEditor(element) || codeEditorOf(element) !== null,
    multiple: is(element, "select[multiple]"),
    popup: says("haspopup") || is(element, OPENERS) || referenced(element, "aria-controls").some((other) => is(other, "[role=menu]")),
    submits: Boolean(button?.form) && /^(submit|image)$/.test(button?.type ?? ""),
  };
  return {
    ...Object.fromEntries(Object.entries(flags).filter(([, set]) => set)),
    checked: checkedState(element, role),
    expanded: details ? details.open : said("expanded") ? says("expanded") : showsHiddenPart(element) ? false : undefined,
  };
}
