// Reading and tidying text.
import { childrenOf } from "./dom";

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

/** Bounds the work on a huge element with little text. */
const MAX_ELEMENTS = 400;

/** The rendered text of an element, without the descendants that `skip` picks. */
export function textOf(root: Element, max: number, skip?: (element: Element) => boolean): string {
  let text = "";
  let budget = MAX_ELEMENTS;
  const visit = (element: Element, visible: boolean): void => {
    for (const node of childrenOf(element)) {
      if (text.length > max * 2 || budget < 0) return;
      if (node instanceof Text) {
        if (visible) text += node.data.slice(0, max * 8).replace(/\s+/g, " ");
      } else if (node instanceof Element) {
        budget--;
        const style = OPAQUE.has(node.localName) || skip?.(node) ? null : getComputedStyle(node);
        const display = style?.display;
        if (display === "none" || (style && display !== "contents" && !node.checkVisibility())) continue;
        const gap = (display === "inline" || display === "contents") && node.localName !== "br" ? "" : " ";
        if (!text.endsWith(" ")) text += gap;
        if (style) visit(node, style.visibility === "visible");
        if (!text.endsWith(" ")) text += gap;
      }
    }
  };
  visit(root, true);
  return clip(tidy(text), max);
}

export const hasWords = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);
