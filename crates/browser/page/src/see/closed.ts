// No script can see a closed shadow root. The driver can, so the reader names the elements that might have one.
import { is, shadowOf } from "../dom";
import { isSolid } from "../geometry";
import type { Box } from "./walk";

const HOSTS = /^(div|span|section|article|aside|main|nav|header|footer|p|body)$/;
const MAX_SUSPECTS = 400;

/** Elements that were checked. One that has since been upgraded or has changed its size is checked again. */
const cleared = new WeakMap<Element, string>();
let suspects: Element[] = [];

function mightHideRoot({ element, area, ownText, children }: Box): boolean {
  if (!isSolid(area) || shadowOf(element)) return false;
  if (element.localName.includes("-")) return true;
  if (!HOSTS.test(element.localName)) return false;
  // It takes up room and shows nothing of its own.
  const empty = !ownText && !children.length && area.right - area.left > 40 && area.bottom - area.top > 14;
  return empty || children.some((child) => child.element.hasAttribute("slot"));
}

export function noteSuspects(boxes: Box[]): number {
  suspects = [];
  for (const box of boxes) {
    if (suspects.length >= MAX_SUSPECTS || !mightHideRoot(box)) continue;
    const state = `${is(box.element, ":defined")} ${Math.round((box.area.bottom - box.area.top) / 8)}`;
    if (cleared.get(box.element) !== state) suspects.push(box.element);
    cleared.set(box.element, state);
  }
  return suspects.length;
}

export const takeSuspects = (): Element[] => suspects;
