// Brings a target into view, waits until it is still, and finds a point that is really its own.
import { nextFrame } from "../activity";
import { closest, contains, elementAt, is, parentOf } from "../dom";
import { areaOf, contentOf, pictureOf, type Point, sameArea } from "../geometry";
import { firstPaint } from "../look";
import { isOffered, lastLook, type Seen } from "../registry";
import { CELLS } from "../see/columns";
import { findPoint, owns } from "../see/hit";
import { controlRole, labelsOf } from "../see/roles";
import { entrances } from "../settle";
import { fresh, Stale } from "./fresh";

const STILL_CAP_MS = 1000;
/** Shares of the viewport by which to move a centred target that a bar still covers. */
const NUDGES = [0.2, -0.4, 0.55, -0.7];

/** Whether a hit belongs to the target. A link that is the same control as its tab or item was not offered apart. */
export function ownership({ element, face }: Seen): (hit: Element | null) => boolean {
  const isTwin = (other: Element): boolean =>
    contains(element, other) && other.textContent?.trim() === element.textContent?.trim() && !is(other, "input");
  const isOwnCell = (other: Element): boolean => other.parentElement === element && is(other, CELLS);
  const isOwnLink = (other: Element): boolean =>
    is(element, "[role=menuitem]") && other === element.firstElementChild && is(other, "a[href='#'],a:not([href])");
  const isControl = (other: Element): boolean =>
    other !== face && !isOwnLink(other) && ((isOffered(other) && !isOwnCell(other)) || (controlRole(other) !== undefined && !isTwin(other)));
  return (hit) => owns(element, hit, isControl);
}

async function holdStill(seen: Seen): Promise<void> {
  const deadline = performance.now() + STILL_CAP_MS;
  const animated = (): boolean =>
    entrances().some(({ effect }) => {
      const { target } = effect as KeyframeEffect;
      return target !== null && contains(target, seen.face);
    });
  while ((!sameArea(seen.area, areaOf(seen.face)) || animated()) && performance.now() < deadline) {
    seen.area = areaOf(seen.face);
    await nextFrame();
  }
}

/** Scrolls the ancestors of an element, innermost first, until they have moved it up by `distance`. */
function scrollAround(element: Element, distance: number): void {
  let left = distance;
  closest(parentOf(element), (around) => {
    const scroller = around === document.documentElement ? (document.scrollingElement ?? around) : around;
    if (around !== document.documentElement && !/auto|scroll/.test(getComputedStyle(around).overflowY)) return false;
    const before = scroller.scrollTop;
    scroller.scrollBy({ top: left, behavior: "instant" });
    left -= scroller.scrollTop - before;
    return Math.abs(left) < 1;
  });
}

export interface Aim extends Point {
  /** Something was scrolled to get there. */
  scrolled: boolean;
}

/** Tries `locate` where the page stands, then with the face centred, then clear of bars above and below. */
export async function bringIntoView(
  face: () => Element,
  locate: () => Promise<Point | undefined> | Point | undefined,
): Promise<Aim> {
  const here = await locate();
  if (here) return { ...here, scrolled: false };
  for (const nudge of [0, ...NUDGES]) {
    const before = areaOf(face());
    if (nudge) scrollAround(face(), nudge * innerHeight);
    else (pictureOf(face()) ?? face()).scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
    if (sameArea(before, areaOf(face())) && nudge) continue;
    await nextFrame();
    const point = await locate();
    if (point) return { ...point, scrolled: true };
  }
  throw new Stale("something covers it");
}

/** `whole` takes any point of the target, also one on a control inside it. `moving` does not wait for stillness. */
export async function aim(id: number, { whole = false, moving = false } = {}): Promise<Aim> {
  if (!moving) await firstPaint();
  return bringIntoView(
    () => fresh(id, false).face,
    async () => {
      const known = lastLook.seen.get(id);
      if (known?.element.isConnected && !moving) await holdStill(known);
      const seen = fresh(id, !moving);
      // A custom select's own input is the surest place, where it can be hit.
      const input = seen.described.role === "combobox" ? [seen.element] : [];
      const faces = [...new Set([...input, seen.face, ...labelsOf(seen.element)])];
      const own = findPoint(faces, ownership(seen), !seen.declared);
      // What shows only under the pointer may take no hits before that.
      const passive = (hit: Element | null): boolean =>
        getComputedStyle(seen.face).pointerEvents === "none" && hit !== null && hit === parentOf(seen.face);
      return own ?? findPoint(faces, (hit) => (whole && contains(seen.face, hit)) || passive(hit));
    },
  );
}

export function frameOf(id: number): Element {
  const frame = lastLook.frames.get(id);
  if (!frame?.isConnected) throw new Stale("its frame is gone");
  return frame;
}

/** Carries a point of a child frame into this frame's viewport, and makes sure that nothing here covers it. */
export async function aimThrough(id: number, inner: Point): Promise<Aim> {
  await firstPaint();
  const frame = frameOf(id);
  const outer = (): Point => {
    const { x, y, scale } = contentOf(frame);
    return { x: x + inner.x * scale, y: y + inner.y * scale };
  };
  const locate = (): Point | undefined => {
    const point = outer();
    return elementAt(point.x, point.y) === frame ? point : undefined;
  };
  const here = locate();
  if (here) return { ...here, scrolled: false };
  // The middle of a tall frame may be far from the point.
  scrollAround(frame, outer().y - innerHeight / 2);
  await nextFrame();
  return { ...(await bringIntoView(() => frame, locate)), scrolled: true };
}
