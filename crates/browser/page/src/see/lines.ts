// Gathers the visible text: a line for each block, with a tab between the cells of a row.
import { height } from "../geometry";
import { clip, tidy } from "../text";
import type { Box } from "./walk";

const MAX_CHARS = 12_000;
/** Blocks inside a cell no taller than this stay on their row's line. */
const LOW_CELL = 72;

const Gap = { none: 0, space: 1, cell: 2, line: 3 } as const;
type Gap = (typeof Gap)[keyof typeof Gap];

export class Lines {
  #done: string[] = [];
  #cells: string[] = [];
  #cell = "";
  #gap: Gap = Gap.none;
  #chars = 0;
  #lowCell: Box | null = null;

  get count(): number {
    return this.#done.length + (this.#cell || this.#cells.length ? 1 : 0);
  }

  get full(): boolean {
    return this.#chars >= MAX_CHARS;
  }

  /** Starts an element, and returns the gap with which to close it. */
  open(box: Box, display: string): Gap {
    const gap = this.#gapAround(box, display);
    if (gap === Gap.cell && height(box.area) <= LOW_CELL) this.#lowCell = box;
    this.#widen(gap);
    return gap;
  }

  close(box: Box, gap: Gap): void {
    if (this.#lowCell === box) this.#lowCell = null;
    this.#widen(gap);
  }

  space(): void {
    this.#widen(Gap.space);
  }

  add(text: string, style: CSSStyleDeclaration): void {
    if (this.full) return;
    const kept = clip(text, MAX_CHARS - this.#chars + 1);
    const keepsBreaks = kept.includes("\n") && style.whiteSpace.startsWith("pre");
    for (const [at, part] of (keepsBreaks ? kept.split("\n") : [kept]).entries()) {
      this.#flush(at ? Gap.line : this.#gap);
      const collapsed = part.replace(/\s+/g, " ");
      this.#cell += collapsed;
      this.#chars += collapsed.length;
    }
  }

  finish(): string[] {
    this.#flush(Gap.line);
    return this.#done;
  }

  #gapAround({ element, parent }: Box, display: string): Gap {
    const isBreak = element.localName === "br";
    if (!isBreak && (display === "inline" || display === "contents" || display.startsWith("ruby"))) return Gap.none;
    if (this.#lowCell || (!isBreak && display.startsWith("inline"))) return Gap.space;
    if (display === "table-cell") return Gap.cell;
    const inRow = parent && height(parent.area) <= LOW_CELL && parent.style.display.endsWith("flex");
    return inRow && parent.style.flexDirection === "row" ? Gap.cell : Gap.line;
  }

  #widen(gap: Gap): void {
    if (gap > this.#gap) this.#gap = gap;
  }

  #flush(gap: Gap): void {
    this.#gap = Gap.none;
    if (gap === Gap.space) this.#cell += " ";
    if (gap < Gap.cell) return;
    const cell = tidy(this.#cell);
    if (cell) this.#cells.push(cell);
    this.#cell = "";
    if (gap < Gap.line || !this.#cells.length) return;
    this.#done.push(this.#cells.join("\t"));
    this.#cells = [];
  }
}
