// The rows of tables with headings: which controls share one, and what its cells say.
import { is } from "../dom";
import { clip, linesOf, type Skip } from "../text";
import { CELLS, type Columns, TABLES } from "./columns";
import { chosenText, type ContextReader, isRestless } from "./context";
import { pictureName } from "./icons";

const MAX_CELL = 80;
const MOST_CELLS = 16;
const MENUS = "[role=menu],[class*=dropdown-menu]";

const BADGES = "span:is([class*=badge],[class*=tag],[class*=pill],[class*=chip],.label)";

/** A badge after a name is a line of its own, and so no part of that name. */
const badgeLine = (inner: Element): string => (is(inner, BADGES) && !inner.firstElementChild ? `\n${inner.textContent}` : "");

const readInstead: Skip = (inner) =>
  inner.localName === "br" ? "\n" : isRestless(inner) || is(inner, MENUS) || chosenText(inner) || badgeLine(inner);

interface Place {
  /** It stands in the row of headings. */
  heading?: true;
  tableRow?: number;
  /** Only a row's first control has them. */
  cells?: string;
}

/** Numbers the rows of one look. */
export class TableRows {
  #numbers = new Map<Element, number>();
  #columns: Columns;
  #contexts: ContextReader;

  constructor(columns: Columns, contexts: ContextReader) {
    this.#columns = columns;
    this.#contexts = contexts;
  }

  placeOf(element: Element): Place {
    const row = element.closest("tr,[role=row]");
    const table = row?.closest(TABLES);
    const headings = table ? this.#columns.of(table) : [];
    if (!row || !headings.length || row.querySelector(TABLES)) return {};
    if (headings.some(({ header }) => row.contains(header))) return { heading: true };
    if (row.closest("thead,tfoot")) return {};
    const known = this.#numbers.get(row);
    if (known) return { tableRow: known };
    this.#numbers.set(row, this.#numbers.size + 1);
    return { tableRow: this.#numbers.size, cells: this.#cellsOf(row) };
  }

  #cellsOf(row: Element): string {
    const line = (cell: Element): string => {
      const [first, ...rest] = linesOf(cell, MAX_CELL, readInstead);
      const text = first ?? (cell.querySelector("a,button,input") ? "" : pictureName(cell));
      const texts = rest.length ? [text, rest.join(" ")] : [text];
      return [this.#contexts.column(this.#columns.headerOf(cell)), ...texts.map((one) => clip(one, MAX_CELL))].join("\t");
    };
    return [...row.querySelectorAll(CELLS)].slice(0, MOST_CELLS).map(line).join("\n");
  }
}
