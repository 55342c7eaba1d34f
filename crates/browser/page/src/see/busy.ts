// Whether the page shows that something is still loading.
import { attribute, is } from "../dom";
import { height, width } from "../geometry";
import type { Box } from "./walk";

const BUSY = "[aria-busy=true],[role=progressbar]:not([aria-valuenow]),progress:not([value])";
const BUSY_CLASS = /(^|[\s_-])(spinner|loader|loading|skeleton|shimmer)($|[\s_-])/i;

function spins({ style, area }: Box): boolean {
  return width(area) < 120 && Math.abs(width(area) - height(area)) < 2 && style.animationIterationCount === "infinite";
}

export function isBusy(box: Box): boolean {
  if (!box.inView || box.faded) return false;
  const { element } = box;
  return is(element, BUSY) || BUSY_CLASS.test(attribute(element, "class")) || (!box.ownText && spins(box));
}

/** "Loading…" in any language. Captions such as "Save as…" look the same, so this only lengthens a wait for a timer. */
export function trailsOff({ element, ownText, inView }: Box): boolean {
  return inView && ownText > 0 && ownText < 60 && /(…|\.\.\.)\s*$/.test(element.lastChild?.textContent ?? "");
}
