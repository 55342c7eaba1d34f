// Checks that a target is still what the last look found, and so what the gate judged.
import { isTicker } from "../activity";
import { contains } from "../dom";
import { lastLook, type Seen } from "../registry";
import { MASK } from "../screen";
import { ContextReader } from "../see/context";
import { identityOf } from "../see/describe";
import { hrefOf } from "../see/hints";
import { iconName } from "../see/icons";
import { nameOf } from "../see/names";
import { read } from "../see/read";
import { isDisabled } from "../see/roles";
import { checkedState } from "../see/values";

/** Thrown before any input is sent. */
export class Stale extends Error {}

/** Thrown when the control does not take what was asked of it. */
export class Refused extends Error {}

const withoutDigits = (text: string): string => text.replace(/\p{N}+/gu, "0");

function sameName({ element, described, declared, isRegion }: Seen): boolean {
  // A region may be named by its first words, which scroll away; a masked name cannot be compared.
  if ((!declared && isRegion && described.abilities.includes("scroll")) || described.label.includes(MASK)) return true;
  const name = nameOf(element, described.role, declared, isRegion) || (described.states.icon ? iconName(element) : "");
  if (name === described.label) return true;
  return (
    withoutDigits(name) === withoutDigits(described.label) && [element, ...element.querySelectorAll("*")].some(isTicker)
  );
}

/** Says how the element differs from the last look, if it does. */
export function difference(seen: Seen): string | undefined {
  const { element, anchors, described } = seen;
  if (!element.isConnected) return "it is gone from the page";
  if (!sameName(seen)) return "its name has changed";
  if (isDisabled(element) && !described.states.disabled) return "it is now disabled";
  if (hrefOf(element) !== described.hints.href) return "it now leads elsewhere";
  if (checkedState(element, described.role) !== described.states.checked) return "it was toggled meanwhile";
  const contexts = new ContextReader();
  const inPlace = [anchors.row, anchors.dialog].every((anchor) => !anchor || contains(anchor, element));
  const sameContext = JSON.stringify(contexts.read(element, anchors)) === JSON.stringify(described.context);
  if (!inPlace || !sameContext) return "what stands around it has changed";
  return undefined;
}

/** The one element that took the place of a node that the page drew again, the same in all that was judged. */
function successorOf(old: Seen): Seen | undefined {
  const key = (seen: Seen): string => {
    const { hints, states, value } = seen.described;
    return [
      identityOf(seen),
      seen.dialogText,
      hints.href,
      hints.title,
      hints.code,
      value,
      states.checked,
      states.disabled,
    ].join("\n");
  };
  const twins = (all: Iterable<Seen>): Seen[] => [...all].filter((seen) => key(seen) === key(old));
  if (!old.described.label || twins(lastLook.seen.values()).length !== 1) return undefined;
  const found = twins(read(lastLook.terms, lastLook.view).seen);
  return found.length === 1 ? found[0] : undefined;
}

/** The target as the last look found it. `committing` also compares what its dialog says. */
export function fresh(id: number, committing = true): Seen {
  let seen = lastLook.seen.get(id);
  if (!seen) throw new Stale("it is not on the page that is now shown");
  if (!seen.element.isConnected || difference(seen)) {
    // A heading or a row that was drawn again with the same words changes nothing either.
    const successor = successorOf(seen);
    if (!successor || (seen.element.isConnected && successor.element !== seen.element))
      throw new Stale(difference(seen));
    seen = successor;
    lastLook.seen.set(id, seen);
  }
  if (committing && new ContextReader().prose(seen.anchors.dialog) !== seen.dialogText) {
    throw new Stale("its dialog now says something else");
  }
  return seen;
}
