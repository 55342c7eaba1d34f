// Lines up the parts of repeated cards, so that the same thing in each card falls into one column.
import { attribute } from "../dom";
import { hasWords, tidy } from "../text";
import { cellOf, codeOf, isChip, lineOf, linkOf, textOf } from "./cells";
import { type Cell, type Column, emptyColumn, put } from "./shape";
import { classOf, find, headingLevel, isField, isPart, type Part, partsOf, wrappers } from "./tree";

/** Classes that tell a state or a colour, and so differ between cards of one kind. */
const PASSING =
  /\d{2}|-\d+$|--|^(is|has|js|ng|hover|focus|dark)[-:_]|(^|[_-])(odd|even|first|last|active|selected|current|checked|disabled|unread|read|new|featured|highlight(ed)?|sticky|pinned|red|green|blue|yellow|orange|purple|gr[ae]y|success|danger|warning|info)$/i;
const EMPHASIS = /^(b|strong|i|em|mark|u|code|sub|sup|br|wbr|abbr|bdi|font)$/;
const AMOUNT = /^[^\p{L}\d]{0,4}\d[\d\s.,']*[^\p{L}\d]{0,3}$/u;
const LABELLED = /^([^:：\d]{2,30}?)\s*[:：]\s*(?!\/)(\S.*)$/s;
const MAX_COLUMNS = 80;

export function classesOf(part: Part): string[] {
  return classOf(part)
    .split(/\s+/)
    .filter((name) => name && !PASSING.test(name));
}

export const kindOf = (part: Part): string => `${part.tag}.${classesOf(part)[0] ?? ""}`;

/** Siblings that make one value: an element, or a run of text with its emphasis. */
type Run = (Part | string)[];

/** The same place in each card. `runs` has a hole for each card that lacks it. */
interface Slot {
  kind: string;
  runs: (Run | undefined)[];
}

const ownLength = (part: Part): number => partsOf(part).reduce((left, child) => left - child.length, part.length);

/** Whether a part is one value, whatever elements it is built from. */
function isWhole(part: Part): boolean {
  const inner = partsOf(part).filter((child) => child.length);
  if (!inner.length || isField(part) || part.element.hasAttribute("datetime")) return true;
  if (inner.some((child) => child.block || child.struck) || inner.some((child) => child.element.hasAttribute("datetime"))) return false;
  const isName = (linkOf(part) !== undefined || headingLevel(part) > 0) && inner.every((child) => !classOf(child) && !linkOf(child));
  const isProse = ownLength(part) > 50;
  return isName || isProse || (part.length < 16 && AMOUNT.test(lineOf(part)) && !/\d\s+\D*\d/.test(lineOf(part)));
}

function runsOf(part: Part): Run[] {
  const runs: Run[] = [];
  const hasText = ownLength(part) > 0;
  let flowing: Run | undefined;
  // A reduced price is marked as inserted, and belongs with the plain prices of the other cards.
  for (const child of part.children.flatMap((inner) => (isPart(inner) && inner.tag === "ins" ? inner.children : [inner]))) {
    const flows = !isPart(child) || (hasText && EMPHASIS.test(child.tag) && !classOf(child) && !find(child, linkOf));
    if (!flows) runs.push([child]);
    else if (!flowing) runs.push((flowing = [child]));
    else flowing.push(child);
    if (!flows) flowing = undefined;
  }
  const shows = (one: Part): boolean => one.length > 0 || one.tag === "img" || one.element.hasAttribute("aria-label") || attribute(one.element, "type") === "checkbox";
  return runs.filter((run) => run.some((child) => (isPart(child) ? child.tag === "td" || find(child, shows) : hasWords(child))));
}

const soleOf = (run: Run | undefined): Part | undefined => (run?.length === 1 && isPart(run[0]) ? run[0] : undefined);

/** The label that a part starts with, as in `<li><b>Weight:</b> 2 kg</li>`. */
function ownLabel(part: Part): string {
  const [first] = wrappers(part).at(-1)?.children.filter((child) => isPart(child) || child.trim()) ?? [];
  if (part.length > 200 || linkOf(part) || headingLevel(part)) return "";
  if (isPart(first) && first.tag === "dt") return lineOf(first);
  return LABELLED.exec(lineOf(part))?.[1] ?? "";
}

/** The kind of each run. Siblings of one kind are told apart by their labels, where they have any. */
function kindsOf(runs: Run[]): string[] {
  const plain = (part: Part): string => `${part.tag}.${classesOf(part).join(".")}${part.struck ? "~" : ""}`;
  let before = "";
  return runs.map((run, at) => {
    const part = soleOf(run);
    if (!part) return `text after ${before}`;
    const term = part.tag === "dt" ? part : part.tag === "dd" ? soleOf(runs[at - 1]) : undefined;
    const canRepeat = /^(li|p|div|span)$/.test(part.tag) && !classOf(part);
    if (!part.struck) before = plain(part);
    return `${plain(part)}|${term?.tag === "dt" ? lineOf(term) : canRepeat ? ownLabel(part) : ""}`;
  });
}

/** A label counts as part of a kind only if it comes again: one card's text may hold a colon by chance. */
function groupByKind(parents: (Part | undefined)[]): Map<string, Run[][]> {
  const cards = parents.map((parent) => (parent ? runsOf(parent) : []));
  const kinds = cards.map(kindsOf);
  const counts = new Map<string, number>();
  for (const kind of kinds.flat()) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  const groups = new Map<string, Run[][]>();
  for (const [card, runs] of cards.entries()) {
    for (const [at, run] of runs.entries()) {
      const full = kinds[card]?.[at] ?? "";
      const recurs = (counts.get(full) ?? 0) >= Math.min(parents.length, Math.max(2, parents.length / 4));
      const kind = recurs || /^d[dt]\./.test(full) ? full : full.replace(/\|.*/s, "|");
      const group = groups.get(kind) ?? [];
      groups.set(kind, group);
      (group[card] ??= []).push(run);
    }
  }
  return groups;
}

function slotsOf(parents: (Part | undefined)[]): Slot[] {
  const slots: Slot[] = [];
  for (const [kind, group] of groupByKind(parents)) {
    const counts = group.flatMap((runs) => runs.length);
    const most = counts.reduce((a, b) => Math.max(a, b));
    const sample = soleOf(group.find((runs) => runs?.length === most)?.[0]);
    const areChips = sample !== undefined && isChip(sample) && !wrappers(sample).some((part) => partsOf(part).filter((child) => child.length).length > 1);
    // When their number varies, the second of one card need not be the second of another.
    if (most > 1 && sample?.tag !== "td" && (areChips || counts.some((count) => count !== most))) {
      slots.push({ kind: `${kind}*`, runs: group.map((runs) => runs.flat()) });
    } else for (let nth = 0; nth < most; nth++) slots.push({ kind, runs: group.map((runs) => runs[nth]) });
  }
  return joinAlternatives(slots, parents.filter(Boolean).length);
}

/** `<span class="open">` in some cards and `<span class="closed">` in all the others are one slot. */
function joinAlternatives(slots: Slot[], cards: number): Slot[] {
  const filled = (slot: Slot): number => slot.runs.filter(Boolean).length;
  const tagOf = (slot: Slot): string => slot.kind.replace(/\..*/s, "");
  const optional = slots.filter((slot) => filled(slot) < cards && /\|\*?$/.test(slot.kind));
  const joined = new Set<Slot>();
  for (const first of optional) {
    if (joined.has(first)) continue;
    const runs = [...first.runs];
    const others = optional.filter((other) => {
      if (other === first || joined.has(other) || tagOf(other) !== tagOf(first)) return false;
      if (other.runs.some((run, card) => run && runs[card])) return false;
      other.runs.forEach((run, card) => run && (runs[card] = run));
      return true;
    });
    const areChips = runs.every((run) => !run || (isPart(run[0]) && isChip(run[0])));
    if (!others.length || (runs.filter(Boolean).length < cards && !areChips)) continue;
    first.runs = runs;
    for (const other of others) joined.add(other);
  }
  return slots.filter((slot) => !joined.has(slot));
}

function valueOf(run: Run, isSet: boolean): Cell {
  const cell = cellOf(run);
  const only = soleOf(run);
  if (only?.element instanceof HTMLImageElement) return { text: cell.text, link: cell.link, exact: only.element.src.replace(/^data:.*/s, "") };
  return isSet ? { ...cell, text: run.map((item) => tidy(textOf([item]))).filter(Boolean).join("\t") } : cell;
}

/** The text that every filled cell has, if there are several. */
function constantOf({ texts }: Column): string {
  const filled = texts.filter(Boolean);
  return (filled.length > 1 || texts.length === 1) && filled.every((text) => text === filled[0]) ? (filled[0] ?? "") : "";
}

/** Takes "Price:" out of cells that all start with it, and makes it the column's name. */
function takeLabel(column: Column): void {
  if (column.links || /<h\d>/.test(column.code)) return;
  const split = column.texts.map((text) => LABELLED.exec(text));
  const label = split.find(Boolean)?.[1];
  if (!label || !column.texts.every((text, row) => !text || split[row]?.[1] === label)) return;
  if (column.texts.length > 1 && split.filter(Boolean).length < 2) return;
  column.name = label;
  column.texts = split.map((match) => match?.[2] ?? "");
}

/** The programmer's words for a value: its own, and those of the nearest wrapper that holds other values too. */
interface Code {
  own: string;
  around: string;
}

/** The text of a slot that only names the slot after it, such as "Price:" or "opened". */
function labelIn(column: Column, isText: boolean, siblings: number): string {
  const text = column.links || column.name ? "" : constantOf(column);
  const marked = /<(dt|th|label)>/.test(column.code) || (siblings === 2 && /\b(label|key|term)\b/.test(column.code));
  const isLabel = text.length <= 30 && (isText || marked || /[:：]$/.test(text));
  return isLabel ? text.replace(/^[^\p{L}]+|[^\p{L})]+$/gu, "") : "";
}

/** The columns of the cards, in reading order. */
export function columnsOf(cards: (Part | undefined)[]): Column[] {
  const columns: Column[] = [];
  const labels = new Set<Column>();
  const add = (runs: (Run | undefined)[], key: string, { own, around }: Code, isSet: boolean): void => {
    const column = { ...emptyColumn(key, "", own, cards.length), around };
    runs.forEach((run, row) => run && put(column, row, valueOf(run, isSet)));
    takeLabel(column);
    if (column.icons || column.texts.some(Boolean)) columns.push(column);
  };

  const descend = (parents: (Part | undefined)[], key: string, outer: Code): void => {
    const seen = new Map<string, number>();
    const slots = slotsOf(parents);
    let label: { text: string; column: Column } | undefined;
    for (const slot of slots) {
      if (columns.length >= MAX_COLUMNS) return;
      const step = slot.kind.replace(/^([^.]*\.[^.|]*)[^|]*/, "$1").replace(/\*$/, "");
      seen.set(step, (seen.get(step) ?? 0) + 1);
      const parts = Array.from(slot.runs, soleOf);
      const [isSet, isText] = [slot.kind.endsWith("*"), slot.kind.startsWith("text ")];
      const isValue = isSet || isText || parts.every((part) => !part || isWhole(part));
      const sample = isText ? undefined : slot.runs.find(Boolean)?.find(isPart);
      const own = sample ? (isValue ? wrappers(sample) : [sample]).map(codeOf).join(" ") : "";
      const heading = slot === slots[0] ? (/<h\d>/.exec(outer.own)?.[0] ?? "") : "";
      const code = slots.length === 1 ? { ...outer, own: `${own} ${outer.own}` } : { own: `${own} ${heading}`, around: outer.own };

      const before = columns.length;
      if (isValue) add(slot.runs, `${key}>${step}${seen.get(step)}`, code, isSet);
      else descend(parts, `${key}>${step}${seen.get(step)}`, code);
      const column = columns[before];
      if (!column) continue;
      if (label && !column.name) {
        column.name = label.text;
        labels.add(label.column);
      }
      const text = columns.length === before + 1 ? labelIn(column, isText, slots.length) : "";
      label = text ? { text, column } : undefined;
    }
  };

  const sample = cards.find(Boolean);
  if (sample && cards.every((card) => !card || isWhole(card))) {
    const own = wrappers(sample).map(codeOf).join(" ");
    add(cards.map((card) => card && [card]), "", { own, around: "" }, false);
  } else descend(cards, "", { own: "", around: "" });
  return columns.filter((column) => !labels.has(column));
}
