// The heading of the column in which a control stands.
import { areaOf, isSolid, pointIn } from "../geometry";
import { clip, type Skip, textOf, tidy } from "../text";

export const CELLS = "td,tbody th,[role=cell],[role=gridcell],[role=rowheader]";
/** Cells that carry their coordinates, as those of a spreadsheet do. */
export const SHEET_CELLS = "[role=gridcell][aria-colindex],td[data-x][data-y],td[data-row][data-col]";
export const TABLES = "table,[role=table],[role=grid],[role=treegrid]";

function headersOf(table: Element): Element[] {
  if (!(table instanceof HTMLTableElement)) return [...table.querySelectorAll("[role=columnheader]")].reverse();
  const [first] = table.rows;
  const allHeaders = first && first.cells.length > 1 && first.querySelectorAll(":scope > th").length >= first.cells.length / 2;
  const rows = table.tHead ? [...table.tHead.rows] : allHeaders && first.lastElementChild?.localName === "th" ? [first] : [];
  // The lowest row of headings is the most exact, unless it holds filters.
  return rows.reverse().flatMap((row) => [...row.cells].filter((cell) => cell.textContent?.trim()));
}

/** A grid with frozen headings hides the real ones, and shows a copy over them. */
export function headerText(header: Element, max: number, skip?: Skip): string {
  const isHidden = getComputedStyle(header).visibility === "hidden";
  return isHidden ? clip(tidy(header.textContent ?? ""), max) : textOf(header, max, skip);
}

interface Heading {
  header: Element;
  left: number;
  right: number;
}

/** Finds columns for one look. They are matched by position, which holds for spans and for grids made of boxes. */
export class Columns {
  #headers = new Map<Element, Heading[]>();

  of(table: Element): Heading[] {
    const headers =
      this.#headers.get(table) ??
      headersOf(table)
        .map((header) => ({ header, ...areaOf(header) }))
        .filter(isSolid);
    this.#headers.set(table, headers);
    return headers;
  }

  headerOf(element: Element): Element | null {
    const cell = element.closest(CELLS);
    const table = cell?.closest(TABLES);
    if (!cell || !table) return null;
    const headers = this.of(table);
    if (!headers.length || (cell as HTMLTableCellElement).colSpan > 1) return null;
    const { x } = pointIn(areaOf(cell));
    const found = headers.find(({ left, right }) => left <= x && x < right)?.header;
    return found && found.parentElement !== cell.parentElement ? found : null;
  }
}
