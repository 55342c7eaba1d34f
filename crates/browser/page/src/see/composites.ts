// Fields that a page builds from several elements: custom selects, code editors, and codes with a box to a character.
import { editorText } from "../ask";
import { attribute, is, parentOf, referenced } from "../dom";
import { areaOf, height, isSolid, overlaps, width } from "../geometry";
import { linesOf } from "../text";
import { ariaRole, BUTTON_SELECTOR, FIELD_SELECTOR, isEditor, isTextField } from "./roles";

const EDITORS = ".CodeMirror,.ace_editor,.monaco-editor,.cm-editor";
const EDITOR_INPUTS =
  ".CodeMirror > div > textarea,.CodeMirror-code[contenteditable],.ace_text-input,.inputarea,.native-edit-context,.cm-content";
const EDITOR_LINES = ".CodeMirror-line,.ace_line,.view-line,.cm-line";

export const CHOOSER_CLASS = /select(?!able|ed|-none)|chosen|dropdown|combo|choices|chips|autocomplete|tagify|tags-?input|ts-control/i;
const MAX_SHELL_HEIGHT = 180;
const MIN_BOXES = 4;
const MAX_BOXES = 12;

/** A field that a widget keeps only for its form: it is transparent, and the keyboard cannot reach it. */
export const isReplaced = (field: Element): boolean =>
  is(field, "select[tabindex='-1'],select[hidden]") && getComputedStyle(field).opacity === "0";

export function isShownField(field: Element): boolean {
  const isClipped = (element: Element | null): boolean => element !== null && getComputedStyle(element).clip !== "auto";
  if (!field.checkVisibility() || !isSolid(areaOf(field))) return false;
  return !isClipped(field) && !isClipped(field.parentElement) && !isReplaced(field);
}

/** An editor of no known library: monospaced text, with a textarea that nobody sees to take the keys. */
function unknownEditorOf(field: Element): Element | null {
  const { opacity, fontFamily } = getComputedStyle(field);
  if (field.localName !== "textarea" || (opacity !== "0" && width(areaOf(field)) > 8)) return null;
  for (let around = parentOf(field), level = 0; around && level < 2; around = parentOf(around), level++) {
    if (!/editor|code/i.test(attribute(around, "class")) || height(areaOf(around)) < 24) continue;
    return /mono|courier|consolas|menlo/i.test(getComputedStyle(around).fontFamily + fontFamily) ? around : null;
  }
  return null;
}

/** The code editor for which the element takes the keys. */
export function codeEditorOf(element: Element): Element | null {
  if (element.localName !== "textarea" && element.localName !== "div") return null;
  if (is(element, EDITOR_INPUTS)) return element.closest(EDITORS);
  const hidden = element.localName === "textarea" && element.checkVisibility() && !element.closest(EDITORS);
  return hidden ? unknownEditorOf(element) : null;
}

export function codeIn(editor: Element): string {
  const held = editorText(editor.querySelector(".cm-content") ?? editor);
  if (held !== undefined) return held;
  const lines = [...editor.querySelectorAll(EDITOR_LINES)].sort((a, b) => areaOf(a).top - areaOf(b).top);
  const drawn = lines.length ? lines.map((line) => line.textContent).join("\n") : (editor as HTMLElement).innerText;
  return drawn.replaceAll("\u00a0", " ").replaceAll("\u200b", "").trimEnd();
}

function isFramed(element: Element): boolean {
  const { borderBottomWidth, borderBottomColor, boxShadow } = getComputedStyle(element);
  return (borderBottomWidth !== "0px" && !/^rgba.*, 0\)$/.test(borderBottomColor)) || boxShadow !== "none";
}

/** The drawn box of a custom select, in which a bare input stands among the chosen values. */
export function shellOf(field: Element): Element | null {
  const suggests = is(field, "[role=combobox],[aria-autocomplete]");
  const isInput = isTextField(field) ? /^(text|search|textarea)$/.test(field.type) : suggests && isEditor(field);
  if (!isInput || (isFramed(field) && isShownField(field))) return null;
  for (let around = parentOf(field), level = 0; around && level < 5; around = parentOf(around), level++) {
    if (height(areaOf(around)) > MAX_SHELL_HEIGHT || is(around, "form,body,td")) return null;
    if (ariaRole(around) !== "combobox" && !isFramed(around)) continue;
    const classes = `${attribute(around, "class")} ${around.parentElement?.getAttribute("class")}`;
    const chooses = ariaRole(around) === "combobox" || CHOOSER_CLASS.test(classes) || (suggests && /control/.test(classes));
    const alone = [...around.querySelectorAll(FIELD_SELECTOR)].every((other) => other === field || !isShownField(other));
    return chooses && alone ? around : null;
  }
  return null;
}

/** Whether `inner` is a menu that hangs from `face`, and so no part of what the face shows. */
export function hangsFrom(face: Element, inner: Element): boolean {
  if (!inner.firstElementChild || !/absolute|fixed/.test(getComputedStyle(inner).position)) return false;
  const [outer, area] = [areaOf(face), areaOf(inner)];
  return !overlaps({ ...outer, top: outer.top + 4, bottom: outer.bottom - 4 }, area);
}

/** Some libraries show the chosen value in their placeholder's element, and then also mark it as selected. */
const PROMPTS = "[class*=placeholder i]:not([class*=selected-item]:not([class*=transparent])),.default.text";

/** Some selects hold two lists: the first shows what is chosen, and the second offers the choices. */
export function chosenListIn(select: Element): Element | undefined {
  const [first, second] = select.closest("[role=combobox]")?.querySelectorAll("[role=listbox]") ?? [];
  return second && first;
}

/** What a custom select says while nothing is chosen. */
export function promptIn(shell: Element): string {
  const prompt = shell.querySelector(PROMPTS);
  return prompt?.checkVisibility() ? linesOf(prompt, 80).join(" ") : "";
}

/** The values that a custom select shows as chosen. */
export function chosenIn(shell: Element, field: Element): string[] {
  const notes = referenced(field, "aria-describedby").filter((note) => /placeholder/.test(note.id));
  const chosenList = chosenListIn(shell);
  const isOther = (inner: Element): boolean =>
    is(inner, `${PROMPTS},label,legend,svg,[aria-live],[class*=remove i]`) ||
    (is(inner, "[role=listbox]") && inner !== chosenList) ||
    (is(inner, BUTTON_SELECTOR) && !/chip|tag/i.test(attribute(inner, "class"))) ||
    notes.includes(inner) ||
    hangsFrom(shell, inner) ||
    getComputedStyle(inner).opacity === "0";
  return linesOf(shell, 400, isOther);
}

function isCodeBox(input: Element): input is HTMLInputElement {
  if (!(input instanceof HTMLInputElement) || !/^(text|tel|number|password)$/.test(input.type)) return false;
  if (input.maxLength === 1) return true;
  const area = areaOf(input);
  return isSolid(area) && width(area) <= Math.min(80, 1.4 * height(area)) && input.value.length < 2 && !input.closest("td");
}

/** All the boxes of a code that is typed one character to a box, if the element is one of them. */
export function boxesWith(element: Element): HTMLInputElement[] {
  if (!isCodeBox(element)) return [];
  const wording = (box: HTMLInputElement): string =>
    `${box.labels?.[0]?.textContent ?? ""}${attribute(box, "aria-label")}`.replace(/\d+/g, "");
  let boxes: HTMLInputElement[] = [];
  for (let around = parentOf(element), level = 0; around && level < 4; around = parentOf(around), level++) {
    const fields = [...around.querySelectorAll(FIELD_SELECTOR)].filter(isShownField);
    const top = areaOf(element).top;
    if (!fields.every(isCodeBox) || fields.some((box) => Math.abs(areaOf(box).top - top) > 4)) break;
    boxes = fields;
  }
  // Small fields for sizes or weekdays each have a name of their own.
  const alike = element.maxLength === 1 || new Set(boxes.slice(1).map(wording)).size === 1;
  return boxes.length >= MIN_BOXES && boxes.length <= MAX_BOXES && alike ? boxes : [];
}

/** What a person takes for the field, where that is more than the element that has the keyboard. */
export const bodyOf = (field: Element): Element | null => codeEditorOf(field) ?? shellOf(field);
