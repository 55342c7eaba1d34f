// Chooses which of the controls out of view to list: those that hold the goal's rarest terms, then the nearest.
import { attribute, is } from "../dom";
import { fold } from "../text";
import { FIELD_SELECTOR, labelsOf } from "./roles";

const CJK = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー]/u;
const MAX_TEXT = 300;
/** A longer term also matches with another ending. */
const STEM = 5;

export class Terms {
  #terms: string[];
  #patterns: (RegExp | null)[];

  constructor(terms: string[]) {
    this.#terms = [...new Set(terms)].filter(Boolean).slice(0, 200);
    this.#patterns = this.#terms.map(() => null);
  }

  /** The positions of the terms that the text holds. */
  in(text: string): number[] {
    const folded = fold(text.slice(0, MAX_TEXT));
    const found = [];
    for (let at = 0; at < this.#terms.length; at++) {
      const term = this.#terms[at] ?? "";
      if (folded.includes(term) && (this.#patterns[at] ??= wordPattern(term)).test(folded)) found.push(at);
    }
    return found;
  }
}

function wordPattern(term: string): RegExp {
  const escaped = term.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
  if (CJK.test(term)) return new RegExp(escaped);
  if (/^\d+$/.test(term)) return new RegExp(`(?<!\\d)${escaped}(?!\\d)`);
  const letter = "[a-z\\u00df-\\u052f]";
  return new RegExp(`(?<!${letter})${escaped}${term.length < STEM ? `(?!${letter})` : ""}`);
}

function roughName(element: Element): string {
  const text =
    element.textContent || attribute(element, "title") || element.querySelector("[alt]")?.getAttribute("alt");
  if (text && element.localName !== "select") return `${attribute(element, "aria-label")} ${text}`;
  const given = ["aria-label", "placeholder", "name"].map((name) => attribute(element, name));
  const caption = is(element, FIELD_SELECTOR) ? "" : attribute(element, "value");
  const label = element.closest("label") ?? (element.id ? labelsOf(element)[0] : null);
  return `${given.join(" ")} ${caption} ${label?.textContent ?? ""}`;
}

/** The nearest small ancestor with more text than the element, which is most often its row. */
function roughRow(element: Element, length: number): Element | null {
  let around = element.parentElement;
  for (let level = 0; around && level < 4 && around.childElementCount <= 16; around = around.parentElement, level++) {
    if (around.localName === "tr" || around.localName === "li") return around;
    if (around.localName !== "td" && (around.textContent?.length ?? 0) > length + 3) return around;
  }
  return null;
}

export interface Rankable {
  element: Element;
  order: number;
}

/** The best `budget` of the candidates, best first. `center` is the place in reading order of what is in view. */
export function rank<T extends Rankable>(candidates: T[], terms: Terms, center: number, budget: number): T[] {
  if (candidates.length <= budget) return candidates;
  const rows = new Map<Element | null, number[]>([[null, []]]);
  const counts: number[] = [];
  const matches = candidates.map(({ element }) => {
    const name = roughName(element);
    const own = terms.in(name);
    const row = roughRow(element, name.length);
    const beside = rows.get(row) ?? terms.in(row ? spacedText(row) : "");
    rows.set(row, beside);
    const near = beside.filter((term) => !own.includes(term));
    for (const term of [...own, ...near]) counts[term] = (counts[term] ?? 0) + 1;
    return { own, near };
  });
  const weigh = (found: number[]): number =>
    found.reduce((sum, term) => sum + Math.log(1 + candidates.length / (counts[term] ?? 1)), 0);
  const scored = candidates.map((candidate, at) => {
    const { own = [], near = [] } = matches[at] ?? {};
    // What follows the view is likelier to be wanted than what was scrolled past.
    const distance = candidate.order >= center ? candidate.order - center : 2 * (center - candidate.order);
    return { candidate, score: weigh(own) + 0.7 * weigh(near), distance };
  });
  const byDistance = (a: { distance: number }, b: { distance: number }): number => a.distance - b.distance;
  const matching = scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score || byDistance(a, b));
  const chosen = new Set(matching.slice(0, Math.ceil(budget * 0.7)));
  for (const entry of scored.sort(byDistance)) if (chosen.size < budget) chosen.add(entry);
  return [...chosen].map(({ candidate }) => candidate);
}

/** `textContent` would run the cells of a row together. */
function spacedText(row: Element): string {
  let text = "";
  for (let node = row.firstChild; node && text.length < MAX_TEXT; node = node.nextSibling)
    text += ` ${node.textContent}`;
  return text;
}
