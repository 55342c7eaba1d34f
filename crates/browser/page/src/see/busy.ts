// Whether the page shows that something is still loading.
import { activity } from "../activity";
import { attribute, is } from "../dom";
import { height, width } from "../geometry";
import { textOf } from "../text";
import type { Box } from "./walk";

const BUSY = "[aria-busy=true],[role=progressbar]:not([aria-valuenow]),progress:not([value])";
const BUSY_CLASS = /(^|[\s_-])(spinner|loader|loading|skeleton|shimmer)($|[\s_-])/i;
const BUSY_NOW = /(^|[\s_-])(spinner|loader|loading|skeleton|shimmer)($|\s)|(^|\s)(skeleton|spinner)-/i;
const SAYS_LOADING = /load|wait|lade|charg|carg|caric|carreg|загру|読み込|加载|載入|로딩|^\S+(…|\.\.\.)$/i;

function spins({ style, area }: Box): boolean {
  return width(area) < 120 && Math.abs(width(area) - height(area)) < 2 && style.animationIterationCount === "infinite";
}

/** A spinner that was there before any action, and stays this long, is decoration. */
const DECORATION_MS = 8000;

const firstSeen = new WeakMap<Element, number>();

/** A class such as `loading-icon-small` may only say how a spinner would look. */
function isWorking({ element, style }: Box): boolean {
  const moves = element.getAnimations({ subtree: true }).length > 0 || style.backgroundImage !== "none";
  if (moves || element.localName === "img") return true;
  // A link that would spin while it reloads is at rest.
  if (is(element, "a[href],button:enabled")) return false;
  // A class alone is often left on a finished panel, which then has other things to say.
  const text = textOf(element, 80);
  return BUSY_NOW.test(attribute(element, "class")) && (!text || SAYS_LOADING.test(text));
}

function isDecoration(element: Element): boolean {
  const since = firstSeen.get(element) ?? (activity.action ? Infinity : performance.now());
  firstSeen.set(element, since);
  return performance.now() - since > DECORATION_MS;
}

export function isBusy(box: Box): boolean {
  if (!box.inView || box.faded) return false;
  const { element } = box;
  if (is(element, BUSY)) return true;
  const seemsBusy = (BUSY_CLASS.test(attribute(element, "class")) && isWorking(box)) || (!box.ownText && spins(box));
  return seemsBusy && !isDecoration(element);
}

/** "Loading…" in any language. Captions such as "Save as…" look the same, so this only lengthens a wait for a timer. */
export function trailsOff({ element, ownText, inView }: Box): boolean {
  return inView && ownText > 0 && ownText < 60 && /(…|\.\.\.)\s*$/.test(element.lastChild?.textContent ?? "");
}
