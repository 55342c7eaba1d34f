// Covers secrets while a screenshot is taken. The driver says which texts hold one.
import { nextFrame } from "./activity";
import { childrenOf } from "./dom";

/** The cover lifts by itself after this long, in case the run is cancelled in the middle of a screenshot. */
const LONGEST_COVER_MS = 15_000;
/** An animation changes no DOM, so the page does not react to it. Without contrast, an opaque box is plain grey. */
const COVER = { filter: "contrast(0)", backgroundColor: "grey", color: "transparent", textShadow: "none" };

let listed: Element[] = [];
let covers: { element: Element; animation: Animation }[] = [];

/** The text of each element in view, also behind a dialog, where a look does not read. */
export function textsInView(): string[] {
  const texts: string[] = [];
  listed = [];
  const pending: Element[] = [document.documentElement];
  for (let element = pending.pop(); element; element = pending.pop()) {
    const children = childrenOf(element);
    const text = ownText(element, children);
    if (text.trim() && isInView(element)) {
      listed.push(element);
      texts.push(text);
    }
    for (const child of children.reverse()) if (child instanceof Element) pending.push(child);
  }
  return texts;
}

function ownText(element: Element, children: Node[]): string {
  if (element instanceof HTMLInputElement) return element.type === "password" ? "" : element.value;
  if (element instanceof HTMLTextAreaElement) return element.value;
  if (element instanceof HTMLSelectElement) return element.selectedOptions[0]?.label ?? "";
  return children.map((child) => (child instanceof Text ? child.data : "")).join("");
}

function isInView(element: Element): boolean {
  // Such an element, a slot for one, shows its text but has no box of its own.
  if (getComputedStyle(element).display === "contents") return true;
  const { top, bottom, left, right } = element.getBoundingClientRect();
  return bottom > 0 && right > 0 && top < innerHeight && left < innerWidth;
}

/** `positions` are in the last answer of `textsInView`. */
export async function cover(positions: number[]): Promise<void> {
  const elements = positions.flatMap((position) => listed[position] ?? []);
  covers.push(...elements.map((element) => ({ element, animation: element.animate([COVER, COVER], LONGEST_COVER_MS) })));
  // A frame of another site is drawn by a process of its own, for which the screenshot does not wait.
  await nextFrame();
  await nextFrame();
}

/** False if a cover was lost meanwhile, as when the page drew the field anew. */
export function uncover(): boolean {
  const held = covers.every(({ element, animation }) => element.isConnected && animation.playState === "running");
  covers.forEach(({ animation }) => animation.cancel());
  [listed, covers] = [[], []];
  return held;
}
