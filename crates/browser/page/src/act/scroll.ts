// One step of scrolling. Where a list draws its rows only as they come into view, it looks ahead for the goal's terms.
import { activity, beginAction, nextChange, nextFrame } from "../activity";
import { closest, elementAt } from "../dom";
import { type Area, areaOf, height, intersect, size, viewport } from "../geometry";
import { setHorizon } from "../look";
import { showsPdf, turnPdf } from "../pdf/view";
import { lastLook } from "../registry";
import { scrollOf } from "../see/describe";
import { forgetLastLook } from "../see/history";
import { Terms } from "../see/rank";
import { Horizon, settle } from "../settle";
import { Stale } from "./fresh";

export type Direction = "up" | "down" | "left" | "right";

/** What stays in view from the step before, so that no line is cut in both. */
const OVERLAP = 0.1;
const SEARCH_CAP_MS = 4000;
const GROWTH_CAP_MS = 1200;
const MAX_LINES = 3000;

interface Memory {
  /** Each distinct set of terms that one line has held. */
  matches: number[][];
  terms: string;
  /** How far down the search has looked without finding anything new. */
  searchedTo: number;
  /** It has grown when scrolled. */
  isFeed: boolean;
  length: number;
}

const memories = new WeakMap<Element, Memory>();

const isPage = (scroller: Element): boolean => scroller === document.scrollingElement;

/** The height of the scroller that no sticky header or banner hides. */
function clearHeight(scroller: Element): number {
  const area: Area = isPage(scroller) ? viewport() : areaOf(scroller);
  const shown = intersect(area, viewport());
  if (height(shown) < 40) return scroller.clientHeight;
  const barAt = (y: number): number => {
    const bar = closest(
      elementAt((shown.left + shown.right) / 2, y),
      (element) => element === scroller || /fixed|sticky/.test(getComputedStyle(element).position),
    );
    return bar && !bar.contains(scroller) ? height(intersect(areaOf(bar), shown)) : 0;
  };
  const [top, bottom] = [
    Math.max(barAt(shown.top + 3), barAt(shown.top + 30)),
    Math.max(barAt(shown.bottom - 3), barAt(shown.bottom - 40)),
  ];
  return Math.max(height(shown) - top - bottom, height(shown) / 4);
}

/** Notes which terms the scroller's lines hold. True if some line holds a set that no earlier line did. */
function holdsNews(scroller: Element, terms: Terms, memory: Memory): boolean {
  let news = false;
  // innerText puts a table's row, and most lists' items, on one line.
  const text = (isPage(scroller) ? document.body : (scroller as HTMLElement)).innerText ?? "";
  const lines = text.split("\n");
  for (const line of lines.length > MAX_LINES ? lines.slice(-MAX_LINES) : lines) {
    const found = terms.in(line);
    if (!found.length || memory.matches.some((known) => found.every((term) => known.includes(term)))) continue;
    memory.matches.push(found);
    news = true;
  }
  return news;
}

async function moveTo(scroller: Element, top: number): Promise<void> {
  scroller.scrollTo({ top, behavior: "instant" });
  await nextFrame();
}

/** At the bottom of a feed, waits for more. */
async function grows(scroller: Element, length: number): Promise<boolean> {
  const deadline = performance.now() + GROWTH_CAP_MS;
  while (scroller.scrollHeight <= length && performance.now() < deadline)
    await nextChange(deadline - performance.now());
  return scroller.scrollHeight > length;
}

/** Goes on down until a line matches the goal in a new way. False if none does. */
async function searchAhead(scroller: Element, step: number, terms: Terms, memory: Memory): Promise<boolean> {
  const deadline = performance.now() + SEARCH_CAP_MS;
  if (memory.searchedTo > scroller.scrollTop) await moveTo(scroller, memory.searchedTo);
  while (!holdsNews(scroller, terms, memory)) {
    memory.searchedTo = scroller.scrollTop;
    const length = scroller.scrollHeight;
    if (performance.now() > deadline) return false;
    if (scrollOf(scroller).down) {
      const changes = activity.changes;
      await moveTo(scroller, scroller.scrollTop + step);
      if (changes === activity.changes && !memory.isFeed) await settle(() => Horizon.usual);
    } else if (!memory.isFeed || !(await grows(scroller, length))) return false;
  }
  return true;
}

function largestScroller(): Element | undefined {
  const regions = [...lastLook.seen.values()].filter(
    ({ described }) => described.scroll && !described.states.offscreen,
  );
  return regions.sort((a, b) => size(b.area) - size(a.area))[0]?.element;
}

function scrollerOf(id: number | null, direction: Direction): Element {
  const page = document.scrollingElement ?? document.documentElement;
  if (id === null) {
    const { up, down } = scrollOf(page);
    return up || down || direction === "left" || direction === "right" ? page : (largestScroller() ?? page);
  }
  const element = lastLook.seen.get(id)?.element;
  if (!element?.isConnected) throw new Stale("it is gone from the page");
  if (element === document.documentElement) return page;
  element.scrollIntoView({ block: "nearest", behavior: "instant" });
  return element;
}

function memoryOf(scroller: Element): Memory {
  const terms = lastLook.terms.join();
  const known = memories.get(scroller);
  const memory =
    known?.terms === terms
      ? known
      : { matches: [], terms, searchedTo: 0, isFeed: false, length: scroller.scrollHeight };
  memory.isFeed ||= scroller.scrollHeight > memory.length + 100;
  if (scroller.scrollHeight < memory.length) memory.searchedTo = 0;
  memory.length = scroller.scrollHeight;
  memories.set(scroller, memory);
  return memory;
}

export async function scroll(id: number | null, direction: Direction): Promise<void> {
  if (showsPdf()) return turnPdf(direction === "down" || direction === "right");
  const scroller = scrollerOf(id, direction);
  forgetLastLook();
  beginAction();
  setHorizon(Horizon.typing);
  if (direction === "left" || direction === "right") {
    scroller.scrollBy({
      left: scroller.clientWidth * (1 - OVERLAP) * (direction === "left" ? -1 : 1),
      behavior: "instant",
    });
    return nextFrame();
  }
  const step = clearHeight(scroller) * (1 - OVERLAP);
  if (direction === "up") return moveTo(scroller, scroller.scrollTop - step);

  const memory = memoryOf(scroller);
  const terms = new Terms(lastLook.terms);
  holdsNews(scroller, terms, memory);
  const changes = activity.changes;
  // The last look already ranked everything that the feed had loaded, so scroll to where it loads more.
  const oneStep = Math.max(
    scroller.scrollTop + step,
    memory.isFeed ? memory.length - scroller.clientHeight : -Infinity,
  );
  await moveTo(scroller, oneStep);
  // A bar may have become sticky only after this scroll.
  const hidden = step - clearHeight(scroller) * (1 - OVERLAP);
  if (hidden > step * OVERLAP && !memory.isFeed) await moveTo(scroller, Math.min(scroller.scrollTop, oneStep - hidden));
  if (changes === activity.changes) await settle(() => Horizon.usual);
  const redraws = changes !== activity.changes && scroller.scrollHeight > 4 * scroller.clientHeight;
  if (!lastLook.terms.length || (!redraws && !memory.isFeed)) return;
  const start = scroller.scrollTop;
  if (!(await searchAhead(scroller, step, terms, memory))) await moveTo(scroller, start);
}
