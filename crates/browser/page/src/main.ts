// The reader: what the driver can call in each frame's isolated world.
import { aim, aimThrough, frameOf } from "./act/aim";
import { planClicks, wantsDoubleClick } from "./act/double";
import { aimDrop, peekDrop } from "./act/drop";
import { beginTyping, choose, endTyping, nextBox, paste, steppedValue } from "./act/fields";
import { fresh, Refused, Stale } from "./act/fresh";
import { disarm, guardAgainstInput, guardKeys, guardPress, listen } from "./act/guard";
import { type Direction, scroll } from "./act/scroll";
import { activity, beginAction, nextFrame } from "./activity";
import { cover, textsInView, uncover } from "./cover";
import { readStructure } from "./data/read";
import { isList, scrollList } from "./data/scroll";
import { addClosedRoot, focusedElement, ON_MAC } from "./dom";
import { type Area, areaOf, type Point, sameArea } from "./geometry";
import { calm, changed, firstPaint, look, reshaped, setHorizon } from "./look";
import { idOf, lastLook } from "./registry";
import { rehearse } from "./rehearse";
import { encode } from "./screen";
import { takeSuspects } from "./see/closed";
import { expectScrolling, Horizon } from "./settle";

function begin(): void {
  beginAction();
  setHorizon(Horizon.usual);
}

const commands = {
  calm,
  changed,
  choose,
  rehearse,
  scroll: (id: number | null, direction: Direction) => (isList(id) ? scrollList(id, direction) : scroll(id, direction)),
  structure: (shape: string) => [location.href, readStructure(shape)],
  endTyping,
  steppedValue,
  nextBox,
  paste,
  wantsDoubleClick,
  aimDrop,
  peekDrop,
  disarm,
  textsInView,
  cover,
  uncover,

  look(terms: string[], view: Area | null, actions: number) {
    disarm();
    return look(terms, view, actions);
  },

  /** Aims at a target. A `press` or a `grab` is guarded until `disarm`. */
  async aim(id: number, purpose: "press" | "grab" | "hover" | "reach") {
    const point = await aim(id, { whole: purpose !== "press", moving: purpose === "reach" });
    const seen = fresh(id, false);
    const clicks = purpose === "press" ? planClicks(seen) : { twice: false };
    if (purpose === "press" || purpose === "grab") guardPress(seen, purpose === "grab", clicks.twice);
    if (purpose !== "reach") begin();
    return { ...point, ...clicks };
  },

  async aimThrough(id: number, inner: Point, guarded: boolean) {
    const point = await aimThrough(id, inner);
    if (guarded) guardAgainstInput();
    begin();
    return point;
  },

  async beginTyping(id: number, text: string, secret: boolean) {
    await firstPaint();
    await aim(id, { whole: true, moving: true });
    return beginTyping(id, text, secret);
  },

  /** A key goes to whatever has the focus, so that must be what the last look found there. True on macOS. */
  async beginKey(scrolls: boolean) {
    await firstPaint();
    const { focused } = lastLook;
    if (focusedElement() !== focused) throw new Stale("the focus has moved");
    if (focused && lastLook.seen.has(idOf(focused))) fresh(idOf(focused));
    let first = true;
    guardKeys((now) => !first || ((first = false), now === focused));
    begin();
    if (scrolls) expectScrolling();
    return ON_MAC;
  },

  /** Settles, and tells whether the controls differ from the last look. */
  async reshaped() {
    await calm();
    return { reshaped: reshaped(), changedAt: activity.changedAt };
  },

  /** Whether the target has stayed where the pointer went. */
  async hovered(id: number) {
    await nextFrame();
    const seen = lastLook.seen.get(id);
    return !seen || sameArea(seen.area, areaOf(seen.face));
  },

  /** Checks a target that needs no aim. */
  check(id: number) {
    fresh(id);
    begin();
  },

  async frames(count: number) {
    for (let frame = 0; frame < count; frame++) await nextFrame();
  },
};

const reader = {
  document,
  /** Runs a command, and answers with JSON: `{ok}`, `{stale}` or `{refused}`. */
  async run(name: keyof typeof commands, args: unknown[]): Promise<string> {
    try {
      return encode({ ok: (await (commands[name] as (...given: unknown[]) => unknown)(...args)) ?? null });
    } catch (error) {
      if (!(error instanceof Stale || error instanceof Refused)) throw error;
      disarm();
      return encode({ [error instanceof Stale ? "stale" : "refused"]: error.message });
    }
  },
  // These take or give nodes, which JSON cannot carry.
  frameOf,
  nodeOf: (id: number) => lastLook.seen.get(id)?.element,
  takeSuspects,
  addClosedRoot,
};

// A new tab's first page takes over the window of the blank document before it.
if (Object.getOwnPropertyDescriptor(globalThis, "jevCu")?.value.document !== document) {
  listen();
  Object.defineProperty(globalThis, "jevCu", { value: reader, configurable: true });
}
