// Reads this frame's whole document as structure: lists, labelled values, and text by section.
import { attribute, closest } from "../dom";
import { tidy } from "../text";
import { findCards, isRich } from "./cards";
import { lineOf, textOf } from "./cells";
import { findPaging } from "./pager";
import { findPairs } from "./pairs";
import { forgetPaths, pathOf } from "./paths";
import { drawnOrder, forgetLists, handleOf, undrawn } from "./scroll";
import { type Column, emptyColumn, type List, type Section, type Structure } from "./shape";
import { type Found, Tables } from "./tables";
import { budget, copy, find, headingLevel, isPart, type Part, renewBudget } from "./tree";

/** The text outside the lists, and for each list's box the section that it stands in. */
function sectionsOf(root: Part, lists: Found[]): [Section[], Map<Part, number>] {
  const sections: Section[] = [{ heading: "", level: 0, aside: false, passages: [] }];
  const starts = new Set(lists.map(({ holder, items }) => items?.[0] ?? holder));
  const listed = new Set(lists.flatMap((list) => (isRich(list) && list.rows.length > 2 ? (list.items ?? []) : [])));
  const places = new Map<Part, number>();
  const standsApart = (part: Part): unknown =>
    starts.has(part) || (part.block && part.tag !== "td" && part.tag !== "th") || find(part, (inner) => (inner !== part && inner.block) || headingLevel(inner));
  const visit = (part: Part): void => {
    if (starts.has(part)) places.set(part, sections.length - 1);
    if (listed.has(part) || !(part.length || part.children.length)) return;
    const level = part.length ? headingLevel(part) : 0;
    if (level) return void sections.push({ heading: lineOf(part), level, aside: part.aside, passages: [] });
    let run: (Part | string)[] = [];
    const flush = (): void => {
      const text = run.length ? tidy(textOf(run)) : "";
      if (text) sections.at(-1)?.passages.push({ text, path: pathOf(part.element), aside: part.aside });
      run = [];
    };
    for (const child of part.children) {
      if (isPart(child) && standsApart(child)) {
        flush();
        visit(child);
      } else run.push(child);
    }
    flush();
  };
  visit(root);
  return [sections, places];
}

function putInDrawnOrder(list: Found): void {
  const order = drawnOrder(list.rows);
  if (!order) return;
  const sorted = <T>(values: T[]): T[] => order.flatMap((at) => values[at] ?? []);
  list.rows = sorted(list.rows);
  for (const column of list.columns) {
    column.texts = sorted(column.texts);
    for (const name of ["links", "exacts", "icons"] as const) column[name] &&= sorted(column[name]);
  }
}

/** States that a list shows only by the look of a row, and that the row's class names. */
const ROW_STATES = ["unread", "flagged", "starred", "overdue", "pinned"];

function stateColumns(rows: Element[]): Column[] {
  const classes = rows.map((row) => attribute(row, "class"));
  return ROW_STATES.flatMap((state) => {
    const pattern = new RegExp(`(^|\\s|--|\\bis-)${state}($|\\s)`);
    if (!classes.some((names) => names && pattern.test(names))) return [];
    const icons = classes.map((names) => (pattern.test(names) ? "true" : ""));
    return { ...emptyColumn(`is ${state}`, state, "", rows.length), part: true, icons };
  });
}

/** `known` is the shape of the list that the run is reading, if it has met one. */
export function readStructure(known: string): Structure {
  renewBudget();
  forgetPaths();
  forgetLists();
  const tables = new Tables();
  const root = copy(document.body ?? document.documentElement, undefined, tables.take);
  const language = attribute(document.documentElement, "lang");
  if (!root) return { language, lists: [], pairs: [], sections: [], cut: false };

  const found = [...tables.found, ...findCards(root, known)];
  const [sections, places] = sectionsOf(root, found);
  const pagings = findPaging(root, found);
  const lists = found.map((list): List => {
    putInDrawnOrder(list);
    const { holder, shape, table, columns, rows } = list;
    const section = places.get(list.items?.[0] ?? holder) ?? 0;
    const { marks, ...room } = undrawn(rows);
    const paths = rows.map(pathOf);
    const start = pathOf(holder.element);
    const path = paths.every((row) => row.startsWith(start)) ? start : "";
    return {
      handle: handleOf(list),
      shape,
      table,
      name: list.name || attribute(holder.element, "aria-label"),
      code: tidy(`${attribute(holder.element, "id")} ${attribute(holder.element, "class")} ${rows[0]?.getAttribute("class") ?? ""}`),
      language: closest(holder.element, (element) => element.hasAttribute("lang"))?.getAttribute("lang") ?? "",
      aside: list.aside ?? holder.aside,
      section,
      path,
      rows: paths.map((row) => row.slice(path.length)),
      marks,
      columns: [...columns, ...stateColumns(rows)],
      paging: { ...pagings.get(list), ...room },
      cut: Boolean(list.cut) || budget.exceeded,
    };
  });
  const totals = found.flatMap((list) => list.totals ?? []);
  const pairs = [...findPairs(root), ...totals.map(({ label, cell, element }) => ({ ...cell, label, declared: true, path: pathOf(element) }))];
  return { language, lists, pairs, sections, cut: budget.exceeded };
}
