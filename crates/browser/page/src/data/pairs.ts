// Labels with their values: fields, definition lists, rows of two cells, and "Label: value" however it is marked up.
import { attribute, referenced } from "../dom";
import { tidy } from "../text";
import { cellOf, lineOf, textOf } from "./cells";
import { pathOf } from "./paths";
import type { Cell, Pair } from "./shape";
import { above, classOf, find, headingLevel, isButton, isField, isPart, type Part, partsOf, roleOf, within, wrappers } from "./tree";

const MAX_PAIRS = 3000;
const MAX_LABEL = 60;
/** A longer text after a label that the markup does not declare is a section, not a value. */
const MAX_LOOSE_VALUE = 300;
const LABEL_CLASS = /(^|[\s_-])(label|key|term|caption)($|\s)/i;
const LABELLED = /^([^:：]{2,40}?)\s*(?::\s+|：\s*)(\S.*)$/;

type Child = Part | string;

const isFilled = (child: Child): boolean => (isPart(child) ? child.length > 0 : child.trim() !== "");

const lookOf = (part: Part): string => wrappers(part).map((inner) => `${inner.tag}.${classOf(inner)}`).join();

/** `declared` where the markup or a colon says so, and `likely` where only the look does. */
function labelKind(child: Child): "declared" | "likely" | undefined {
  const length = isPart(child) ? child.length : child.trim().length;
  if (!length || length > MAX_LABEL) return undefined;
  const text = tidy(textOf([child]));
  if (!/\p{L}/u.test(text) || (isPart(child) && find(child, isField))) return undefined;
  if (/[:：]$/.test(text)) return "declared";
  if (!isPart(child)) return undefined;
  const chain = wrappers(child);
  if (chain.some((part) => /^(dt|th|label)$/.test(part.tag) || /^(term|rowheader)$/.test(roleOf(part)))) return "declared";
  const inner = chain.at(-1) ?? child;
  const standsOut = chain.some((part) => headingLevel(part) > 1 || LABEL_CLASS.test(classOf(part))) || (inner.bold && !child.parent?.bold);
  return standsOut && !chain.some((part) => part.tag === "h1") ? "likely" : undefined;
}

/** Such a label is paired with its field, so any other text beside it is help. */
const namesField = (child: Child): boolean =>
  isPart(child) && wrappers(child).some(({ element }) => element instanceof HTMLLabelElement && element.control?.matches("select,textarea,input:not([type=radio])") && element.control.checkVisibility());

/** A plain button's text says what it would do, and is no value. */
const isAction = (child: Child): boolean => isPart(child) && wrappers(child).some((part) => isButton(part) && !part.element.hasAttribute("aria-haspopup"));

function fieldLabel({ element }: Part): string {
  const [label] = [...((element as HTMLInputElement).labels ?? []), ...referenced(element, "aria-labelledby")];
  if (!label) return attribute(element, "aria-label");
  const own = [...label.childNodes].filter((node) => !node.contains(element));
  return own.map((node) => node.textContent).join("");
}

function fieldPair(part: Part): [string, Cell] | undefined {
  const { element } = part;
  const type = element instanceof HTMLInputElement ? element.type : "";
  if (/^(submit|button|reset|image|file|search)$/.test(type)) return undefined;
  if (type !== "radio") return [fieldLabel(part), { ...cellOf([part]), link: undefined }];
  const group = element.closest("fieldset,[role=radiogroup]");
  const name = group?.querySelector("legend")?.textContent ?? group?.getAttribute("aria-label");
  return name && (element as HTMLInputElement).checked ? [name, { text: tidy(fieldLabel(part)) }] : undefined;
}

export function findPairs(root: Part): Pair[] {
  const pairs: Pair[] = [];
  const add = (text: string, cell: Cell, declared: boolean, { element }: Part): void => {
    const label = tidy(text).replace(/^[^\p{L}\p{N}]+|[\s:：*]+$/gu, "");
    if (label && label.length <= MAX_LABEL) pairs.push({ ...cell, label, declared, path: pathOf(element) });
  };

  const addRuns = (parent: Part): boolean => {
    const { children } = parent;
    const before = pairs.length;
    const kinds = children.map(labelKind);
    for (let at = 0; at < children.length; at++) {
      const [label, kind] = [children[at], kinds[at]];
      if (label === undefined || !kind || namesField(label)) continue;
      const value: Child[] = [];
      for (const next of children.slice(at + 1, at + 40)) {
        const hasValue = value.some(isFilled);
        const nextKind = kinds[at + 1 + value.length];
        const isTwin = isPart(next) && isPart(label) && lookOf(next) === lookOf(label);
        if ((nextKind === "declared" && (hasValue || isTwin)) || (nextKind === "likely" && isTwin && kind === "likely")) break;
        if (isPart(next) && hasValue && (/^(br|hr)$/.test(next.tag) || (next.block && next.tag !== "dd"))) break;
        value.push(next);
      }
      at += value.length;
      const parts = value.filter(isPart);
      if (parts.some((part) => find(part, (inner) => inner.taken))) continue;
      // A field that has a label of its own is a pair already. Around any field, other text is help.
      const fields = parts.flatMap((part) => [...within(part)].filter(isField));
      if (fields.some(fieldLabel) && (kind === "declared" || fields.length > 1 || !parts.some((part) => part.length))) continue;
      const cell = cellOf(fields.some((field) => field.length) ? fields : value);
      const isUsable = kind === "declared" ? value.length > 0 : cell.text.length <= MAX_LOOSE_VALUE && Boolean(cell.text) && !value.filter(isFilled).every(isAction);
      const isTabs = kind === "likely" && isPart(label) && label.tag === "a" && parts[0]?.tag === "a";
      if (isUsable && !isTabs) add(textOf([label]), cell, kind === "declared", parent);
    }
    return pairs.length > before;
  };

  /** Two texts alone in their box: a label and its value, or a figure above its caption. */
  const addCouple = (parent: Part): void => {
    const [first, second, third] = parent.children.filter(isFilled);
    if (!isPart(first) || !isPart(second) || third || parent.length > MAX_LOOSE_VALUE || find(parent, isField)) return;
    const [label, value] = /^[^\p{L}]*\d[^\p{L}]*\p{L}?$/u.test(lineOf(first)) ? [second, first] : [first, second];
    const isPlain = !find(label, (part) => part.tag === "a" || part.tag === "button" || part.tag === "h1");
    const text = textOf([label]);
    if (isPlain && !isAction(value) && /\p{L}/u.test(text) && !/[\n\t]/.test(text) && !find(value, (part) => part.taken)) add(text, cellOf([value]), false, parent);
  };

  for (const part of within(root)) {
    if (pairs.length >= MAX_PAIRS) break;
    if (isField(part)) {
      const [label, cell] = fieldPair(part) ?? [];
      if (label && cell) add(label, cell, true, part);
    } else if (part.length && !above(part, (outer) => outer.tag === "button") && !addRuns(part)) {
      addCouple(part);
      if (!part.block || part.length > MAX_LOOSE_VALUE || partsOf(part).some((child) => child.block)) continue;
      for (const line of textOf(part.children).split("\n")) {
        const [, label, text] = LABELLED.exec(line) ?? [];
        if (label && text && !headingLevel(part)) add(label, { text }, false, part);
      }
    }
  }
  return pairs;
}
