// Scrolling through a list that draws or loads its rows only as they come into view.
import { Stale } from "../act/fresh";
import type { Direction } from "../act/scroll";
import { beginAction, nextFrame } from "../activity";
import { closest, parentOf } from "../dom";
import { setHorizon } from "../look";
import { idOf } from "../registry";
import { Horizon } from "../settle";
import type { Found } from "./tables";

/** The last row of each list of the last reading, by the list's handle. */
const ends = new Map<number, Element>();
/** A handle must differ from the id of every control, so each list gets a node of its own to take one from. */
const tokens = new WeakMap<Element, Element>();

export const forgetLists = (): void => ends.clear();
export const isList = (id: number | null): id is number => id !== null && ends.has(id);

export function handleOf({ holder, rows }: Found): number {
  const anchor = rows[0] ?? holder.element;
  const token = tokens.get(anchor) ?? document.createElement("div");
  tokens.set(anchor, token);
  ends.set(idOf(token), rows.at(-1) ?? holder.element);
  return idOf(token);
}

const page = (): Element => document.scrollingElement ?? document.documentElement;

function scrollerOf(row: Element): Element {
  const scrolls = (element: Element): boolean =>
    element !== document.documentElement && element.scrollHeight > element.clientHeight + 4 && /auto|scroll/.test(getComputedStyle(element).overflowY) && (element !== document.body || getComputedStyle(document.documentElement).overflowY !== "visible");
  return closest(parentOf(row), scrolls) ?? page();
}

/** Where the scroller's content starts, in the viewport's pixels. */
const originOf = (scroller: Element): number => (scroller === page() ? 0 : scroller.getBoundingClientRect().top) - scroller.scrollTop;

/** A list that reuses its nodes keeps them in any order. Gives the positions of its rows from the top down. */
export function drawnOrder(rows: Element[]): number[] | undefined {
  const [first] = rows;
  if (!first || rows.length > 2000 || getComputedStyle(first).position !== "absolute") return undefined;
  const boxes = rows.map((row) => row.getBoundingClientRect());
  const top = (at: number): number => Math.round(boxes[at]?.top ?? 0);
  return rows.map((_, at) => at).sort((a, b) => top(a) - top(b) || (boxes[a]?.left ?? 0) - (boxes[b]?.left ?? 0));
}

/** Whether the list keeps empty room for rows that it has not drawn, and if so where each drawn row stands. */
export function undrawn(rows: Element[]): { above: boolean; below: boolean; marks?: number[] } {
  const [first, last] = [rows[0], rows.at(-1)];
  if (!first || !last || rows.length > 2000) return { above: false, below: false };
  const scroller = scrollerOf(last);
  const origin = originOf(scroller);
  const [top, bottom] = [first.getBoundingClientRect().top - origin, last.getBoundingClientRect().bottom - origin];
  // On a page, room that the list keeps is told from other content by being inside the list's own box.
  const box = scroller === page() ? parentOf(last)?.getBoundingClientRect() : undefined;
  const [start, end] = box ? [box.top - origin, box.bottom - origin] : [0, scroller.scrollHeight];
  const room = Math.min((bottom - top) / rows.length, 200) * 0.9;
  const above = scroller.scrollTop > 0 && top - start > room * 3;
  const below = end - bottom > room && end > scroller.scrollTop + scroller.clientHeight + 4;
  const marks = above || below ? rows.map((row) => Math.round(row.getBoundingClientRect().top - origin)) : undefined;
  return { above, below, marks };
}

/** Up goes to the start. Down brings the last row to the top, so that the next reading overlaps this one. */
export async function scrollList(handle: number, direction: Direction): Promise<void> {
  const last = ends.get(handle);
  if (!last?.isConnected) throw new Stale("the list has been drawn again");
  const scroller = scrollerOf(last);
  const moveTo = async (top: number): Promise<void> => {
    scroller.scrollTo({ top, behavior: "instant" });
    await nextFrame();
    await nextFrame();
  };
  beginAction();
  setHorizon(Horizon.expectant);
  if (direction === "up") return moveTo(0);
  const isVirtual = undrawn([last]).below;
  const length = scroller.scrollHeight;
  const { top, height } = last.getBoundingClientRect();
  // Some room is left above it, for a header that sticks.
  const target = top - originOf(scroller) - Math.min(height * 2, scroller.clientHeight / 4);
  await moveTo(target);
  // A feed may load more only at the very end of the page.
  if (!isVirtual && scroller.scrollHeight === length) await moveTo(length);
}
