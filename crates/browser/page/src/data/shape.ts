// What the reader sends about the whole document. These mirror crates/core/src/data/document.rs.

/** One value. In `text`, a tab parts the items of a set and a line break parts blocks. */
export interface Cell {
  text: string;
  link?: string;
  /** The value as the page gives it to programs, such as a `datetime`. */
  exact?: string;
  /** The programmer's words for an icon that stands in place of text. */
  icon?: string;
}

/** A list is sent by columns, which keeps a long one small. An array is left out when no row has an entry. */
export interface Column {
  key: string;
  name: string;
  code: string;
  around?: string;
  part?: boolean;
  texts: string[];
  links?: string[];
  exacts?: string[];
  icons?: string[];
}

export interface Paging {
  next?: number;
  nextLabel?: string;
  appends?: boolean;
  last?: boolean;
  later?: boolean;
  earlier?: boolean;
  total?: number;
  above?: boolean;
  below?: boolean;
}

export interface List {
  handle: number;
  shape: string;
  table: boolean;
  name: string;
  code: string;
  language: string;
  aside: boolean;
  section: number;
  path: string;
  rows: string[];
  marks?: number[];
  columns: Column[];
  paging: Paging;
  cut: boolean;
}

export interface Pair extends Cell {
  label: string;
  declared: boolean;
  path: string;
}

export interface Section {
  heading: string;
  level: number;
  aside: boolean;
  passages: { text: string; path: string; aside: boolean }[];
}

export interface Structure {
  language: string;
  lists: List[];
  pairs: Pair[];
  sections: Section[];
  cut: boolean;
}

/** As `limits::ROWS` in the core. */
export const MAX_ROWS = 100_000;

export function emptyColumn(key: string, name: string, code: string, length: number): Column {
  return { key, name, code, texts: blanks(length) };
}

const blanks = (length: number): string[] => Array.from({ length }, () => "");

export function put(column: Column, row: number, { text, link, exact, icon }: Cell): void {
  const { length } = column.texts;
  column.texts[row] = text;
  if (link) (column.links ??= blanks(length))[row] = link;
  if (exact) (column.exacts ??= blanks(length))[row] = exact;
  if (icon) (column.icons ??= blanks(length))[row] = icon;
}
