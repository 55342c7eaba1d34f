// The elements that the driver can name, and how the last look found each.
import type { Area } from "./geometry";
import type { Described } from "./screen";
import type { Anchors } from "./see/context";

export interface Seen {
  element: Element;
  face: Element;
  area: Area;
  declared: boolean;
  isRegion: boolean;
  anchors: Anchors;
  described: Described;
  /** The options of a select that `described` lists. */
  options?: HTMLOptionElement[];
  /** What its dialog said, since that is what gives an OK its meaning. */
  dialogText: string;
}

const ids = new WeakMap<Element, number>();
let nextId = 1;

export function idOf(element: Element): number {
  const id = ids.get(element) ?? nextId++;
  ids.set(element, id);
  return id;
}

export const lastLook = {
  seen: new Map<number, Seen>(),
  frames: new Map<number, Element>(),
  focused: null as Element | null,
  terms: [] as string[],
  view: undefined as Area | undefined,
};

/** Whether the last look offered a click on the element. */
export function isOffered(element: Element): boolean {
  return lastLook.seen.get(ids.get(element) ?? 0)?.described.abilities.includes("click") ?? false;
}
