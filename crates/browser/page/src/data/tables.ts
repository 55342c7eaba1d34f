// Tables with a header: HTML tables, ARIA grids, and rows of plain elements under a row of headings.
import { attribute, childrenOf, referenced } from "../dom";
import { tidy } from "../text";
import { columnsOf } from "./align";
import { cellOf, codeOf, lineOf, spokenName } from "./cells";
import { type Cell, type Column, emptyColumn, MAX_ROWS, put } from "./shape";
import { copy, find, isField, type Part, partsOf } from "./tree";

/** A list as it was found, before its place and its pager are known. */
export interface Found {
  holder: Part;
  shape: string;
  table: boolean;
  name: string;
  rows: Element[];
  /** The rows as parts of the tree, unless the list was taken out of it. */
  items?: Part[];
  columns: Column[];
  /** How many rows the page says there are. */
  total?: number;
  cut?: boolean;
  /** Its items are controls or navigation, though the box around them is not marked so. */
  aside?: true;
  /** The rows that sum the others up, as a label and a value for each column. */
  totals?: { label: string; cell: Cell; element: Element }[];
}

/** A row with one entry for each column. A cell that spans several stands in each of them. */
export interface Row {
  element: Element;
  cells: (Element | undefined)[];
}

const MAX_COLUMNS = 500;
const SORT_MARKS = /[▲▼△▽▴▾↑↓⬆⬇⇅↕]/gu;
const SUMMARY = /^((grand |sub-?)?totals?|sum|summe|gesamt|合計|合计|总计|小計)\s*[:：]?$/i;
const GRID_ROLE = /^(table|grid|treegrid)$/;
const CELL_ROLE = /^(cell|gridcell|columnheader|rowheader)$/;

const isShown = (element: Element): boolean => element.checkVisibility() || getComputedStyle(element).display === "contents";

function descendants(root: Element, role: RegExp, found: Element[] = []): Element[] {
  for (const node of childrenOf(root)) {
    if (!(node instanceof Element)) continue;
    const own = attribute(node, "role") || (node.localName === "tr" ? "row" : /^t[dh]$/.test(node.localName) ? "cell" : "");
    if (role.test(own)) found.push(node);
    else if (!GRID_ROLE.test(own)) descendants(node, role, found);
  }
  return found;
}

function htmlRows(table: HTMLTableElement): Row[] {
  const rows: Row[] = [];
  /** For each column, the cell that reaches down from a row above, and for how many more rows. */
  const reaching: ({ cell: Element; left: number } | undefined)[] = [];
  for (const element of Array.from(table.rows)) {
    if (!isShown(element)) continue;
    const cells: Row["cells"] = [];
    reaching.forEach((span, at) => span && span.left-- > 0 && (cells[at] = span.cell));
    let at = 0;
    for (let cell = element.firstElementChild; cell; cell = cell.nextElementSibling) {
      if (!(cell instanceof HTMLTableCellElement) || !cell.checkVisibility()) continue;
      while (cells[at]) at++;
      const [across, down] = cell.hasAttributes() ? [cell.colSpan, cell.rowSpan] : [1, 1];
      for (const end = Math.min(at + across, MAX_COLUMNS); at < end; at++) {
        cells[at] = cell;
        if (down > 1) reaching[at] = { cell, left: down - 1 };
      }
    }
    if (cells.length) rows.push({ element, cells });
  }
  return rows;
}

/** A grid may draw its rows in any order, and one row in several pieces. Their indexes put them right. */
function ariaRows(grid: Element): Row[] {
  const rows = new Map<number, Row>();
  const elements = descendants(grid, /^row$/).filter(isShown);
  const indexed = elements.every((element) => element.hasAttribute("aria-rowindex"));
  for (const [position, element] of elements.entries()) {
    const index = indexed ? Number(attribute(element, "aria-rowindex")) : position;
    const row = rows.get(index) ?? { element, cells: [] };
    for (const cell of descendants(element, CELL_ROLE).filter(isShown)) {
      const at = (Number(attribute(cell, "aria-colindex")) || row.cells.length + 1) - 1;
      const end = Math.min(at + (Number(attribute(cell, "aria-colspan")) || 1), MAX_COLUMNS);
      for (let column = at; column < end; column++) row.cells[column] = cell;
    }
    if (row.cells.length) rows.set(index, row);
  }
  return [...rows].sort(([a], [b]) => a - b).map(([, row]) => row);
}

function isHeader({ element, cells }: Row, at: number): boolean {
  if (element.parentElement?.localName === "thead") return true;
  const filled = cells.filter((cell): cell is Element => Boolean(cell?.textContent?.trim()));
  const declared = (cell: Element): boolean =>
    attribute(cell, "role") === "columnheader" || (cell.localName === "th" && attribute(cell, "scope") !== "row");
  const isBold = (cell: Element): boolean => Number(getComputedStyle(cell.firstElementChild ?? cell).fontWeight) >= 600;
  if (!filled.length) return false;
  const looksSo = at === 0 && new Set(filled).size > 1 && filled.every((cell) => isBold(cell) && !/^[\d\s.,]+$/.test(cell.textContent ?? ""));
  return filled.every(declared) || looksSo;
}

function headingOf(cell: Element): string {
  const part = copy(cell);
  if (!part) return "";
  // A sorted column may show its rank among the sorted ones.
  const isExtra = (inner: Part): boolean => isField(inner) || (/sort/i.test(codeOf(inner)) && /^\d$/.test(lineOf(inner)));
  const shown = tidy(lineOf(part, isExtra).replace(SORT_MARKS, ""));
  return shown || (find(part, isField) ? "" : spokenName(part));
}

const spansAll = ({ cells }: Row, width: number): boolean => width > 1 && new Set(cells.filter(Boolean)).size === 1 && cells.length > 1;

/** Most cells of a long table hold nothing but text, which needs no look at styles. */
function plainText(cell: Element): string | undefined {
  const { firstChild } = cell;
  if (cell.shadowRoot || cell.hasAttribute("title")) return undefined;
  if (!firstChild) return "";
  if (!(firstChild instanceof Text) || firstChild.nextSibling) return undefined;
  return /^[!-~]+( [!-~]+)*$/.test(firstChild.data) ? firstChild.data : tidy(firstChild.data);
}

/** The column, and after it the pieces of its cells if they are made of several. */
function readColumn(body: Row[], at: number, name: string, headings: Element[]): Column[] {
  const samples = [headings.at(-1), body[0]?.cells[at]].flatMap((cell) => (cell && copy(cell)) ?? []);
  const column = emptyColumn(name || String(at), name, samples.map(codeOf).join(" "), body.length);
  const parts: (Part | undefined)[] = [];
  for (let row = 0; row < body.length; row++) {
    const cells = body[row]?.cells;
    const cell = cells?.[at];
    // A value that spans columns belongs to the first of them.
    if (!cell || cell === cells[at - 1]) continue;
    const text = plainText(cell);
    const part = text === undefined ? copy(cell) : undefined;
    if (part) put(column, row, cellOf([part]));
    else column.texts[row] = text ?? "";
    parts[row] = part;
  }
  const isComposite = (part: Part | undefined): unknown =>
    part && find(part, (inner) => partsOf(inner).some((child) => child.length && child.length < inner.length));
  if (!parts.some(isComposite)) return [column];
  const pieces = columnsOf(Array.from(body, (_, row) => parts[row])).map((piece) => ({
    ...piece,
    key: `${column.key}${piece.key}`,
    name: piece.name || name,
    part: true,
  }));
  return pieces.length > 1 ? [column, ...pieces] : [column];
}

export function readTable(holder: Part, header: Row[], rows: Row[]): Found {
  const width = Math.max(...header.map(({ cells }) => cells.length));
  const isSummary = ({ element, cells }: Row, at: number): boolean => {
    if (at < rows.length - 5) return false;
    const first = cells.map((cell) => cell?.textContent?.trim()).find(Boolean);
    return element.parentElement?.localName === "tfoot" || SUMMARY.test(first ?? "");
  };
  const repeatsHeader = ({ cells }: Row): boolean =>
    cells.at(-1)?.localName === "th" && cells.every((cell, at) => cell?.textContent === header.at(-1)?.cells[at]?.textContent);
  const holdsData = ({ element, cells }: Row): boolean =>
    cells.some((cell) => cell?.firstChild instanceof Text && cell.firstChild.data.trim()) ||
    cells.some((cell) => cell && copy(cell)?.length) ||
    element.querySelector("img") !== null;
  const all = rows.filter((row, at) => !isSummary(row, at) && !(row.cells[0] === row.cells[1] && spansAll(row, width)) && !repeatsHeader(row) && holdsData(row));
  const body = all.slice(0, MAX_ROWS);

  const [titles, named] = [header.filter((row) => spansAll(row, width)), header.filter((row) => !spansAll(row, width))];
  const names: string[] = [];
  const columns = Array.from({ length: width }, (_, at) => {
    const headings = [...new Set(named.flatMap(({ cells }) => cells[at] ?? []))];
    const name = [...new Set(headings.map(headingOf))].filter(Boolean).join(" ");
    const read = readColumn(body, at, name, headings);
    if (name && names.includes(name)) for (const column of read) column.key += ` ${at}`;
    names.push(name);
    return read;
  }).flat();

  const totals = rows.filter((row, at) => isSummary(row, at) && !repeatsHeader(row)).flatMap(({ cells }) => {
    const values = [...new Set(cells)].flatMap((element) => {
      const part = element && copy(element);
      return part?.length && element ? { element, cell: cellOf([part]), column: names[cells.indexOf(element)] } : [];
    });
    const label = values.shift()?.cell.text ?? "";
    return values.map(({ element, cell, column }) => ({ element, cell, label: values.length > 1 ? `${label} ${column}` : label }));
  });

  const { element } = holder;
  const caption = (element instanceof HTMLTableElement && element.caption) || referenced(element, "aria-labelledby")[0] || titles[0]?.element;
  const stated = Number(attribute(element, "aria-rowcount")) - header.length;
  return {
    holder,
    shape: `table ${names.join("|")}`,
    table: true,
    name: tidy(caption?.textContent ?? attribute(element, "aria-label")),
    rows: body.map((row) => row.element),
    columns: columns.filter(({ name, texts, icons }) => name || texts.some(Boolean) || icons?.some((icon) => !icon.endsWith("checked"))),
    total: stated > 0 ? stated : undefined,
    cut: all.length > body.length,
    totals,
  };
}

/** Reads tables as the tree is copied. One without a header is left to be read as cards. */
export class Tables {
  found: Found[] = [];
  /** A header that is a table of its own, so that it stays in view while the next table scrolls. */
  #waiting: Row[] = [];

  take = (part: Part): boolean => {
    const { element } = part;
    const role = attribute(element, "role");
    const isHtml = element instanceof HTMLTableElement && role !== "presentation" && role !== "none";
    if (!isHtml && !GRID_ROLE.test(role)) return false;
    const rows = isHtml ? htmlRows(element) : ariaRows(element);
    const firstData = rows.findIndex((row, at) => !isHeader(row, at));
    let header = firstData < 0 ? rows : rows.slice(0, firstData);
    const body = rows.slice(header.length);
    const isNamed = header.some((row) => !spansAll(row, row.cells.length) && row.cells.some((cell) => cell && headingOf(cell)));
    // A title across the top of labels and values, as in an encyclopedia's box of facts, is no header.
    if (!isNamed) {
      if (!body.length || this.#waiting.at(-1)?.cells.length !== body[0]?.cells.length) return false;
      header = this.#waiting;
      this.found.pop();
    }
    this.#waiting = body.length ? [] : header;
    this.found.push(readTable(part, header, body));
    return true;
  };
}
