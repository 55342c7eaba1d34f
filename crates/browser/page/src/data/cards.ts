// Finds lists of repeated cards: search results, products, messages, the items of a plain list.
import { classesOf, columnsOf, kindOf } from "./align";
import { lineOf, linkOf } from "./cells";
import { type Column, emptyColumn, MAX_ROWS } from "./shape";
import { type Found, readTable } from "./tables";
import { above, classOf, find, isButton, isField, isPager, type Part, partsOf, roleOf, within, wrappers } from "./tree";

const NEVER_ITEMS = /^(td|th|dt|dd|b|i|em|strong|br|option|thead|tbody|tfoot|label|button|code|h\d)$/;
const LIST_CLASS = /list|results|items|cards|grid|feed|products|entries|posts/i;
const BUTTON_CLASS = /(^|\s)(btn|button)($|\s)/;
const ITEM_CLASS = /(item|card|result|product|entry|post|row)$/i;

interface Group {
  shape: string;
  items: Part[];
}

const isItemTag = (part: Part): boolean => /^(li|article|tr)$/.test(part.tag) || /^(listitem|article|row)$/.test(roleOf(part));
const shapeOf = (item: Part): string => [item.parent?.parent, item.parent, item].map((part) => part && kindOf(part)).join(">");

/** The children of one kind. A single child counts only where the markup, or the page before, says it is an item. */
function groupsIn(parent: Part, known: string): Group[] {
  const groups: Part[][] = [];
  const open = new Map<string, Part[]>();
  for (const child of partsOf(parent)) {
    if (!child.length || NEVER_ITEMS.test(child.tag) || isField(child)) continue;
    if (child.tag === "p" && !classOf(child)) continue;
    if (!child.block && !isItemTag(child) && !find(child, (inner) => inner.block)) continue;
    const kind = kindOf(child);
    const group = open.get(kind) ?? groups.find(([first]) => first?.tag === child.tag && sharesClasses(first, child));
    if (group) group.push(child);
    else groups.push([child]);
    open.set(kind, group ?? groups.at(-1) ?? []);
  }
  return groups.flatMap((items) => {
    const [first] = items;
    if (!first) return [];
    const shape = shapeOf(first);
    const isListed = LIST_CLASS.test(classOf(parent)) && (isItemTag(first) || classesOf(first).some((name) => ITEM_CLASS.test(name)));
    return items.length > 1 || shape === known || (isListed && groups.length === 1) ? { shape, items } : [];
  });
}

/** One has all the classes of the other, and perhaps one more for its state. */
function sharesClasses(a: Part, b: Part): boolean {
  const [fewer = [], more = []] = [classesOf(a), classesOf(b)].sort((x, y) => x.length - y.length);
  return (fewer.length > 0 || isItemTag(a)) && fewer.every((name) => more.includes(name));
}

/** Cards may be dealt into several rows of a layout, which hold nothing else. Together they are one list. */
function allGroups(root: Part, known: string): Group[] {
  const groups: Group[] = [];
  /** For each parent of layout rows, the list that its next row would continue, and the row before. */
  const open = new Map<Part | undefined, { group: Group; row: Part }>();
  for (const part of within(root)) {
    if (!part.length) continue;
    const earlier = open.get(part.parent);
    open.delete(part.parent);
    const continues = earlier && kindOf(earlier.row) === kindOf(part) ? earlier.group : undefined;
    for (const group of groupsIn(part, continues?.shape ?? known)) {
      // The cells of a row are alike too, but unlike cards they hold one value each.
      const isLayoutRow = lengthOf(group.items) === part.length && group.items.every((item) => cellsOf(item).length > 1);
      const joined = isLayoutRow && continues?.shape === group.shape ? continues : undefined;
      if (joined) joined.items.push(...group.items);
      else groups.push(group);
      if (isLayoutRow) open.set(part.parent, { group: joined ?? group, row: part });
    }
  }
  return groups;
}

const lengthOf = (parts: Part[]): number => parts.reduce((sum, part) => sum + part.length, 0);

/** The children of an item, where they stand side by side like the cells of a row. */
function cellsOf(item: Part): Part[] {
  return partsOf(wrappers(item).at(-1) ?? item);
}

/** A row of short texts above the items, each over one of their cells. */
function headerAbove(items: Part[]): Part | undefined {
  const [first, second] = items;
  if (!first?.parent) return undefined;
  const before = (part: Part | undefined): Part | undefined => {
    const siblings = part?.parent ? partsOf(part.parent) : [];
    return siblings.slice(0, part && siblings.indexOf(part)).findLast((sibling) => sibling.length);
  };
  const isMarked = second && (/head/i.test(classOf(first)) && !/head/i.test(classOf(second)) || (cellsOf(first).every((cell) => wrappers(cell).at(-1)?.bold) && !cellsOf(second).every((cell) => wrappers(cell).at(-1)?.bold)));
  const header = isMarked ? first : (before(first) ?? before(first.parent) ?? before(first.parent.parent));
  const row = isMarked ? second : first;
  const [headings, cells] = [header ? cellsOf(header) : [], cellsOf(row)];
  if (cells.length < 2 || headings.length !== cells.length) return undefined;
  const boxes = (parts: Part[]): DOMRect[] => parts.map(({ element }) => element.getBoundingClientRect());
  const [over, under] = [boxes(headings), boxes(cells)];
  const linedUp = over.every((box, at) => Math.abs(box.left - (under[at]?.left ?? Infinity)) < 20 && (at === 0 || box.left > (over[at - 1]?.left ?? 0)));
  return linedUp && headings.every((cell) => cell.length <= 40 && !/^[\d\s.,]+$/.test(lineOf(cell))) ? header : undefined;
}

/** The address that a whole card leads to. */
function cardLinks(items: Part[]): Column[] {
  const links = items.map((item) => wrappers(item).map(linkOf).find(Boolean) ?? "");
  return links.some(Boolean) ? [{ ...emptyColumn("link", "", "<a>", items.length), links }] : [];
}

/** Whether the items hold next to nothing but menus, pagers, buttons and choices. */
function areControls(items: Part[]): boolean {
  const isControl = (part: Part): boolean => part.aside || part.tag === "select" || (part.length < 100 && isPager(part)) || (part.length < 30 && (isButton(part) || BUTTON_CLASS.test(classOf(part))));
  const controlLength = (part: Part): number => (isControl(part) ? part.length : partsOf(part).reduce((sum, child) => sum + controlLength(child), 0));
  const sample = items.slice(0, 10);
  const isInPager = sample[0]?.parent !== undefined && isPager(sample[0].parent) && sample.every((item) => item.length < 15);
  return isInPager || sample.reduce((sum, item) => sum + controlLength(item), 0) > lengthOf(sample) * 0.85;
}

function read({ shape, items: all }: Group): Found | undefined {
  const holder = above(all[0]?.parent, (part) => above(all.at(-1), (outer) => outer === part));
  if (!holder || all.some((item) => find(item, (part) => part.taken))) return undefined;
  const header = headerAbove(all);
  if (header) {
    const rowOf = (item: Part) => ({ element: item.element, cells: cellsOf(item).map(({ element }) => element) });
    const rows = all.filter((item) => item !== header).map(rowOf);
    if (rows.every(({ cells }) => cells.length === cellsOf(header).length)) return { ...readTable(holder, [rowOf(header)], rows), items: all };
  }
  const items = all.slice(0, MAX_ROWS);
  const columns = columnsOf(items);
  // Siblings that share little are the sections of a page, not records.
  const shared = columns.filter(({ texts }) => texts.filter(Boolean).length >= Math.max(items.length * 0.6, Math.min(2, items.length)));
  const size = (some: Column[]): number => some.reduce((sum, { texts }) => sum + texts.join("").length, 0);
  if (!shared.length || size(shared) < size(columns) * 0.3) return undefined;
  if (!columns.some(({ links }) => links)) columns.push(...cardLinks(items));
  const rows = items.map(({ element }) => element);
  return { holder, shape, table: false, name: "", rows, columns, cut: all.length > items.length, items, aside: areControls(items) || undefined };
}

export const isRich = ({ table, columns }: Found): boolean => table || columns.length > 1;

/** `known` is the shape of a list that an earlier page had. */
export function findCards(root: Part, known: string): Found[] {
  const lists = allGroups(root, known).flatMap((group) => read(group) ?? []);
  const owners = new Map<Part, Found>();
  for (const list of lists) for (const item of list.items ?? []) owners.set(item, list);
  const outerOf = (list: Found, among: (outer: Found) => boolean): Found | undefined => {
    const item = above(list.items?.[0]?.parent, (part) => {
      const owner = owners.get(part);
      return owner && among(owner);
    });
    return item && owners.get(item);
  };

  // What only wraps other lists is layout. Lists within a true card are its values.
  const wrapped = new Map<Found, number>();
  const isOfRecords = (list: Found): boolean =>
    list.shape === known || (isRich(list) && (list.rows.length > 2 || (list.rows.length > 1 && list.columns.some(({ links }) => links?.every(Boolean))))) || list.rows.length > 5;
  for (const list of lists.toReversed()) {
    const inner = wrapped.get(list) ?? 0;
    const outer = outerOf(list, () => true);
    if (outer) wrapped.set(outer, (wrapped.get(outer) ?? 0) + (isOfRecords(list) && outer.rows.length < list.rows.length * 4 ? lengthOf(list.items ?? []) : inner));
  }
  const isLayout = (list: Found): boolean => list.shape !== known && (wrapped.get(list) ?? 0) > lengthOf(list.items ?? []) * 0.6;
  const isOfCards = (list: Found): boolean => !isLayout(list) && (list.rows.length > 2 || list.shape === known);
  return lists.filter((list) => !isLayout(list) && (list.shape === known || !outerOf(list, isOfCards)));
}
