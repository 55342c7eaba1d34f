// Filling fields: what comes before the driver's keys, and the reading back after them.
import { beginAction, nextFrame } from "../activity";
import { listening } from "../ask";
import { Listens } from "../channel";
import { closest, contains, focusedElement, is, ON_MAC, parentOf } from "../dom";
import { setHorizon } from "../look";
import { lastLook, type Seen } from "../registry";
import { boxesWith, codeEditorOf } from "../see/composites";
import { isEditor, isTextField } from "../see/roles";
import { isPrivate, isReadonly, keepSecret, rawValue, sliderValue } from "../see/values";
import { Horizon } from "../settle";
import { clip, fold, tidy } from "../text";
import { inputForm } from "./dates";
import { fresh, Refused, Stale } from "./fresh";
import { disarm, guardKeys } from "./guard";

/** How the driver is to enter the text. */
export interface Plan {
  /**
   * `set`: it is in already. `insert`: at once. `last`: at once but for the last key. `keys`: key by key.
   * `steps`: by arrows. `boxes`: a character to each `nextBox`. `paste`: select all, then `paste`.
   */
  method: "set" | "insert" | "last" | "keys" | "steps" | "boxes" | "paste";
  mac?: boolean;
  /** The field holds something, which is now selected. */
  filled: boolean;
}

const SET_WHOLE = /^(date|time|datetime-local|month|week|color|range)$/;
const SUGGESTS =
  "[role=combobox],[role=searchbox],[type=search],[aria-autocomplete],[aria-controls],[autocomplete=off]";

let typing: { seen: Seen; boxes: Element[]; text: string; before: string; typed: number } | undefined;

function announce(element: Element): void {
  element.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  element.dispatchEvent(new Event("change", { bubbles: true }));
}

function focus(element: Element): void {
  (element as HTMLElement).focus({ preventScroll: true });
  lastLook.focused = focusedElement();
}

/** A code that is typed one character to a box. */
function boxesFrom(element: Element, text: string): Element[] {
  const whole = boxesWith(element);
  if (whole.length) return whole;
  if (!(element instanceof HTMLInputElement) || element.maxLength !== 1 || text.length < 2) return [element];
  const group = closest(element, (around) => around.querySelectorAll("input[maxlength='1']").length > 1);
  const boxes = [...(group?.querySelectorAll("input[maxlength='1']") ?? [element])];
  return boxes.slice(boxes.indexOf(element));
}

function setWhole(input: HTMLInputElement, text: string): string {
  const value = inputForm(input.type, text);
  const trial = input.cloneNode() as HTMLInputElement;
  trial.value = value;
  const taken =
    input.type === "range"
      ? Number(trial.value) === Number(value)
      : input.type === "color"
        ? trial.value === value.toLowerCase()
        : trial.value !== "" || !value;
  if (!taken) {
    const range = `a number from ${input.min || 0} to ${input.max || 100} in steps of ${input.step || 1}`;
    throw new Refused(`the field takes ${input.type === "range" ? range : `a ${input.type} in its standard form`}`);
  }
  input.value = value;
  announce(input);
  return trial.value;
}

function methodFor(element: Element): Plan["method"] {
  const hearsKeys = (target: EventTarget): number => listening(target).bits & Listens.key;
  if (hearsKeys(element)) return isEditor(element) ? "last" : "keys";
  return closest(parentOf(element), hearsKeys) || hearsKeys(document) || hearsKeys(window) ? "last" : "insert";
}

/** Focuses the field and selects what it holds. */
export function beginTyping(id: number, text: string, secret: boolean): Plan {
  const seen = fresh(id, false);
  const { element } = seen;
  const boxes = boxesFrom(element, text);
  if (secret) boxes.forEach(keepSecret);
  const before = boxes.map(rawValue).join("");
  // Codes are often written in groups, as "482 913".
  const wanted = boxes.length > 1 && text.length > boxes.length ? text.replace(/[\s-]/g, "") : text;
  if (boxes.length > 1 && [...wanted].length > boxes.length)
    throw new Refused(`the code has ${boxes.length} boxes, too few for this text`);
  typing = { seen, boxes, text: wanted, before, typed: 0 };
  beginAction();
  setHorizon(is(element, SUGGESTS) ? Horizon.expectant : Horizon.typing);
  focus(element);
  if (isReadonly(element)) throw new Refused("the field is read-only");
  if (element instanceof HTMLInputElement && SET_WHOLE.test(element.type)) {
    typing.text = setWhole(element, text);
    return { method: "set", filled: false };
  }
  const isOwn = (focused: Element | null): boolean => boxes.some((box) => contains(box, focused));
  if (!isOwn(focusedElement())) throw new Refused("the field passed the focus on to something else");
  guardKeys(isOwn);
  if (boxes.length > 1 && wanted) return { method: "boxes", filled: false };
  if (codeEditorOf(element)) return { method: "paste", filled: before !== "", mac: ON_MAC };
  if (isTextField(element)) element.select();
  else if (isEditor(element)) getSelection()?.selectAllChildren(element);
  else return { method: "steps", filled: false };
  return { method: methodFor(element), filled: rawValue(element) !== "" };
}

/** Moves to the next box of a code, and answers with the character for it. */
export async function nextBox(): Promise<string | null> {
  if (!typing) throw new Stale("the page was replaced");
  const at = typing.typed++;
  const [box, character] = [typing.boxes[at], [...typing.text][at]];
  if (!(box instanceof HTMLInputElement) || !character) return null;
  // Some pages move the focus themselves, a moment after the key.
  if (at) await nextFrame();
  focus(box);
  box.select();
  return character;
}

/** Hands the text to a code editor as if from the clipboard, which is left alone. False if the editor did not take it. */
export async function paste(): Promise<boolean> {
  await nextFrame();
  const focused = focusedElement();
  if (!typing || !focused || !contains(typing.seen.element, focused))
    throw new Refused("the page moved the focus away while the text was typed");
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", typing.text);
  const event = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true, composed: true });
  return !focused.dispatchEvent(event);
}

/** Masks add and drop punctuation, and fields change case and width. */
const essence = (text: string): string => fold(text).replace(/[^\p{L}\p{N}\p{Extended_Pictographic}]/gu, "");

/** Whether two amounts differ only in grouping, currency and zeros after the decimal mark. */
function isSameNumber(a: string, b: string): boolean {
  const digits = (text: string): string =>
    text
      .replace(/[.,]0{1,2}(?=\D*$)/, "")
      .replace(/([.,]\d)0(?=\D*$)/, "$1")
      .replace(/\D/g, "");
  return digits(a) !== "" && digits(a) === digits(b);
}

function holds(value: string, text: string, before: string): boolean {
  const [got, wanted] = [essence(value), essence(text)];
  // A number field that drops the sign or the decimal mark holds another number.
  const plain = [value, text].every((part) => /^-?\d+(\.\d+)?$/.test(part)) && /^-|\.\d{1,2}$/.test(text);
  if (plain) return Number(value) === Number(text);
  if (got === wanted) return wanted !== "" || value.trim() !== "" || text.trim() === "";
  const old = essence(before);
  if (!wanted || (old && [old, old + wanted, wanted + old].includes(got) && !isSameNumber(value, text))) return false;
  // A field may complete the text, or add a prefix or decimals. It may not turn 5 into 50.
  if (/^\d+$/.test(wanted + got)) return isSameNumber(value, text) || (value.startsWith("+") && got.endsWith(wanted));
  return got.startsWith(wanted) || got.endsWith(wanted);
}

/** Code is compared exactly, apart from white space, since a stray bracket matters. */
const isSameCode = (value: string, text: string): boolean => value.replace(/\s/g, "") === text.replace(/\s/g, "");

/** Reads the value back. Answers with what is wrong, or with null. */
export async function endTyping(): Promise<string | null> {
  const outcome = disarm();
  if (!typing) throw new Stale("the page was replaced");
  const { seen, boxes, text, before } = typing;
  // A field that is gone counts as filled, since a complete one-time code submits itself.
  const matches = codeEditorOf(seen.element) ? isSameCode : holds;
  const took = (): boolean => !seen.element.isConnected || matches(boxes.map(rawValue).join(""), text, before);
  if (!took()) await nextFrame();
  lastLook.focused = focusedElement();
  if (took()) return null;
  if (outcome === "missed" || outcome === "cut")
    throw new Refused("the page moved the focus away while the text was typed");
  const value = boxes.map(rawValue).join("");
  if (!value) return "the field stayed empty";
  return isPrivate(seen.element, seen.described.label)
    ? "the field holds something else"
    : `the field holds "${clip(tidy(value), 80)}" instead`;
}

/** The number that the slider being set shows now. */
export async function steppedValue(afterFrame: boolean): Promise<number | null> {
  if (afterFrame) await nextFrame();
  const value = typing ? Number.parseFloat(sliderValue(typing.seen.element)) : Number.NaN;
  return Number.isFinite(value) ? value : null;
}

/** Picks an option by its position, since several may share a value. */
export function choose(id: number, position: number): void {
  const { element, described, options } = fresh(id, false);
  const all = element instanceof HTMLSelectElement ? [...element.options] : [];
  const listed = options?.[position];
  // A page may draw the same options again.
  const option = listed && all.includes(listed) ? listed : all[position];
  if (!option || tidy(option.label) !== described.options?.[position]?.label)
    throw new Stale("its options have changed");
  if (is(option, ":disabled")) throw new Refused("that option is disabled");
  const select = element as HTMLSelectElement;
  const wanted = !select.multiple || !option.selected;
  beginAction();
  setHorizon(Horizon.usual);
  focus(select);
  if (option.selected === wanted) return;
  option.selected = wanted;
  announce(select);
  // A controlled select goes to the first option with that value; a menu of commands goes back to its caption.
  const kept =
    option.selected === wanted || select.value === option.value || !option.isConnected || select.selectedIndex === 0;
  if (!kept)
    throw new Refused(`the page changed the choice to "${clip(tidy(select.selectedOptions[0]?.label ?? ""), 80)}"`);
}
