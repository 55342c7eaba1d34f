// What the person is looking at: which moment, and which element of it.
import { useLayoutEffect, useState } from "preact/hooks";
import type { Screen } from "../../src/generated.js";
import type { Story } from "./story.js";

export interface Selection {
  position: number;
  isPlaying: boolean;
  select(position: number): void;
  togglePlaying(): void;
}

/** A live run is followed until the person picks an earlier moment. A past run opens at its first, or at its end if it extracted rows. */
export function useSelection(story: Story, questionId: number | undefined, isPast: boolean): Selection {
  const [picked, setPicked] = useState(isPast && !story.outcome?.data ? 0 : undefined);
  const [isPlaying, setPlaying] = useState(false);
  const last = story.moments.length - 1;
  const position = Math.min(picked ?? last, last);

  function select(position: number) {
    setPlaying(false);
    setPicked(position >= last ? undefined : Math.max(position, 0));
  }

  // Nobody should answer a question while an older screen is showing.
  useLayoutEffect(() => {
    if (!isPast) select(Infinity);
  }, [story.start?.runId, questionId]);

  const [now, next] = [story.moments[position]?.at, story.moments[position + 1]?.at];
  useLayoutEffect(() => {
    if (!isPlaying) return;
    if (now === undefined || next === undefined) return select(last);
    const timer = setTimeout(() => setPicked(position + 1), next - now);
    return () => clearTimeout(timer);
  }, [isPlaying, position]);

  function togglePlaying() {
    if (!isPlaying && position === last) setPicked(0);
    setPlaying(!isPlaying);
  }

  return { position, isPlaying, select, togglePlaying };
}

/** The element that is lit up at once in the screenshot, the table and the bars. */
export interface Highlight {
  lit: number | undefined;
  /** The element that was clicked, which stays lit. */
  pinned: number | undefined;
  handlers(index: number): { onPointerEnter(): void; onPointerLeave(): void; onClick(): void };
  pin(index: number | undefined): void;
}

export function useHighlight(screen: Screen | undefined): Highlight {
  const [hovered, hover] = useState<number>();
  const [pinned, pin] = useState<number>();
  useLayoutEffect(() => [hover, pin].forEach((clear) => clear(undefined)), [screen]);
  const handlers = (index: number) => ({ onPointerEnter: () => hover(index), onPointerLeave: () => hover(undefined), onClick: () => pin(index) });
  return { lit: hovered ?? pinned, pinned, handlers, pin };
}

/** Where an arrow key, Home or End leads in a list. Any other key gives `undefined`, and is left to the browser. */
export function moveInList(event: KeyboardEvent, position: number, length: number): number | undefined {
  const wanted = { ArrowUp: position - 1, ArrowDown: position + 1, Home: 0, End: length - 1 }[event.key];
  if (wanted === undefined) return undefined;
  event.preventDefault();
  return Math.max(0, Math.min(wanted, length - 1));
}

/** Scrolls a list to its item. `scrollIntoView` would move the whole side panel too. */
export function reveal(list: HTMLElement | null, selector: string) {
  const item = list?.querySelector(selector)?.getBoundingClientRect();
  if (!list || !item) return;
  const view = list.getBoundingClientRect();
  // Leave one item's height above it, since a table's sticky heading covers that much.
  list.scrollTop += Math.min(item.top - item.height - view.top, 0) || Math.max(item.bottom - view.bottom, 0);
}
