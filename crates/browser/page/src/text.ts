// Reading and tidying text.
import { attribute, childrenOf } from "./dom";

/** One line. Private-use characters are an icon font's pictures, and half a surrogate pair is not valid JSON text. */
export const tidy = (text: string): string =>
  text
    .replace(/[\s\p{Co}\p{Cc}]+/gu, " ")
    .trim()
    .toWellFormed();

export const clip = (text: string, max: number): string =>
  text.length > max ? `${text.slice(0, max - 1).replace(/[\ud800-\udbff]$/, "")}…` : text;

/** As the core folds a goal's terms. */
export function fold(text: string): string {
  if (!/[^ -~\s]/.test(text)) return text.toLowerCase();
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .toLowerCase();
}

/** Elements whose children are not text that a person reads on the page. */
export const OPAQUE = new Set(
  "script style noscript template head select textarea iframe frame video audio canvas title desc defs".split(" "),
);

/** An icon font draws a word such as `delete` as a picture, so nobody reads that word. */
export const isLigature = (element: Element): boolean => /material-(icons|symbols)/.test(attribute(element, "class"));

/** Bounds the work on a huge element with little text. */
const MAX_ELEMENTS = 400;

/** Picks the descendants to leave out. A string is read in place of the element. */
export type Skip = (element: Element) => boolean | string;

/** The rendered text of an element, with a line break around each block. */
function renderedText(root: Element, max: number, skip?: Skip): string {
  let text = "";
  const part = (gap: string): void => {
    if (!text.endsWith(gap)) text += gap;
  };
  let budget = MAX_ELEMENTS;
  const visit = (element: Element, visible: boolean): void => {
    for (const node of childrenOf(element)) {
      if (text.length > max * 2 || budget < 0) return;
      if (node instanceof Text) {
        if (visible) text += node.data.slice(0, max * 8).replace(/\s+/g, " ");
      } else if (node instanceof Element) {
        budget--;
        const skipped = skip?.(node);
        const style = skipped || OPAQUE.has(node.localName) || isLigature(node) ? null : getComputedStyle(node);
        const display = style?.display;
        if (display === "none" || (style && display !== "contents" && !node.checkVisibility())) continue;
        const joins = (display === "inline" || display === "contents") && node.localName !== "br";
        const gap = joins ? "" : display?.startsWith("inline") || !style ? " " : "\n";
        part(gap);
        if (style) visit(node, style.visibility === "visible");
        else if (typeof skipped === "string") text += skipped;
        part(gap);
      }
    }
  };
  visit(root, true);
  return text;
}

/** The rendered text of an element, on one line. */
export const textOf = (root: Element, max: number, skip?: Skip): string => clip(tidy(renderedText(root, max, skip)), max);

export const linesOf = (root: Element, max: number, skip?: Skip): string[] =>
  renderedText(root, max, skip).split("\n").map(tidy).filter(hasWords);

export const hasWords = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);

/** The words of a class or an id: `alertDanger` and `alert--danger` both give "alert danger". */
export const codeWords = (code: string): string =>
  code
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[-_]+/g, " ")
    .toLowerCase();
