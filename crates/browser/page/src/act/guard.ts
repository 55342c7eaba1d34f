// The last check, made as the input arrives: the page can change in the moment between aiming and pressing.
// Input that would reach anything but the target is swallowed before the page hears of it.
import { listening } from "../ask";
import { Listens } from "../channel";
import { closest, contains, elementAt, focusedElement } from "../dom";
import { areaOf, sameArea } from "../geometry";
import { isOffered, type Seen } from "../registry";
import { controlRole } from "../see/roles";
import { ownership } from "./aim";
import { difference } from "./fresh";

/** `missed`: the input came to nothing, and may be sent again. `cut`: the first part arrived, and the rest was swallowed. */
export type Outcome = "unseen" | "landed" | "missed" | "cut";

const POINTER = ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "auxclick", "contextmenu"];
const KEYS = ["keydown", "keypress", "beforeinput"];
/** A driver that went away must not leave a person's own input blocked. */
const LAPSE_MS = 15_000;

interface Guard {
  types: string[];
  allows: (event: Event, first: boolean) => boolean;
  /** Whether the input is void, although its first part arrived. */
  slipped?: (event: Event) => boolean;
  /** How many clicks the input makes. */
  clicks?: number;
}

let guard: (Guard & { until: number }) | undefined;
let outcome: Outcome = "unseen";

function check(event: Event): void {
  if (!guard || !event.isTrusted || !guard.types.includes(event.type) || performance.now() > guard.until) return;
  if (outcome === "unseen") outcome = guard.allows(event, true) ? "landed" : "missed";
  else if (outcome === "landed" && guard.slipped?.(event)) outcome = "missed";
  else if (outcome === "landed" && !guard.allows(event, false)) outcome = "cut";
  if (outcome !== "landed") {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (event.type === "click" && (event as MouseEvent).detail >= (guard.clicks ?? 0)) guard = undefined;
}

/** Run before the page's scripts, so that these listeners come first, and again in case document.open() took them. */
export function listen(): void {
  for (const type of [...POINTER, ...KEYS]) addEventListener(type, check, true);
}

function arm(types: string[], allows: Guard["allows"], press?: Pick<Guard, "slipped" | "clicks">): void {
  listen();
  guard = { types, allows, ...press, until: performance.now() + LAPSE_MS };
  outcome = "unseen";
}

export function guardPress(seen: Seen, onlyDown: boolean, twice: boolean): void {
  const isOwn = ownership(seen);
  const { element, face, area, declared, described } = seen;
  const { bits } = listening(element);
  const actsOnRelease =
    (declared ? /^(button|link|checkbox|radio)$/.test(described.role) : (bits & Listens.click) !== 0) &&
    !described.states.popup &&
    described.states.expanded === undefined &&
    !(bits & Listens.down);
  // A field's message may push the button away in mid-press, or an icon shrink while its hover picture loads.
  // No click would come of it.
  const slipped = (event: Event): boolean => {
    const { clientX, clientY, type } = event as MouseEvent;
    const moved =
      type === "pointerup" &&
      actsOnRelease &&
      element.isConnected &&
      face.checkVisibility() &&
      !sameArea(area, areaOf(face));
    return moved && !isOwn(elementAt(clientX, clientY));
  };
  arm(
    onlyDown ? POINTER.slice(0, 2) : POINTER,
    (event, first) => {
      const { clientX, clientY } = event as MouseEvent;
      const hit = elementAt(clientX, clientY);
      if (first) return (isOwn(hit) || (onlyDown && contains(seen.face, hit))) && difference(seen) === undefined;
      // The press may have opened a menu or a backdrop under the pointer. The release must not pick from it.
      const other = closest(hit, (element) => controlRole(element) !== undefined || isOffered(element));
      return isOwn(hit) || other === null || contains(other, seen.element) || !seen.element.isConnected;
    },
    { slipped, clicks: twice ? 2 : 0 },
  );
}

/** For a frame around the target's: no input should arrive here at all. */
export function guardAgainstInput(): void {
  arm([...POINTER, ...KEYS], () => false);
}

export function guardKeys(accepts: (focused: Element | null) => boolean): void {
  arm(KEYS, () => accepts(focusedElement()));
}

export function disarm(): Outcome {
  guard = undefined;
  return outcome;
}
