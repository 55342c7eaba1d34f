// Where to let go of something that is dragged.
import { contains, elementAt } from "../dom";
import { areaOf, height, intersect, isSolid, type Point, pointIn, viewport, width } from "../geometry";
import { lastLook, type Seen } from "../registry";
import { findPoint } from "../see/hit";
import { type Aim, bringIntoView } from "./aim";
import { Stale } from "./fresh";

/** Sortable lists swap two items once the pointer is past the middle of the second. */
function pastMiddle(zone: Seen, from: Point): Point {
  const area = areaOf(zone.face);
  const middle = pointIn(area);
  const vertical = Math.abs(middle.y - from.y) / height(area) >= Math.abs(middle.x - from.x) / width(area);
  const beyond = (to: number, start: number): number => (to > start ? 0.75 : 0.25);
  return vertical ? pointIn(area, 0.5, beyond(middle.y, from.y)) : pointIn(area, beyond(middle.x, from.x), 0.5);
}

function zoneOf(id: number): Seen {
  const zone = lastLook.seen.get(id);
  if (!zone?.element.isConnected) throw new Stale("the place to drop it is gone");
  return zone;
}

/** The point, if the zone is in view. `source` is the dragged element, when it is in this frame. */
export function peekDrop(id: number, source: number | null): Aim | undefined {
  const zone = zoneOf(id);
  const shown = intersect(areaOf(zone.face), viewport());
  if (!isSolid(shown)) return undefined;
  const dragged = lastLook.seen.get(source ?? 0);
  const inZone = (hit: Element | null): boolean => contains(zone.face, hit);
  const sorts = dragged && zone.described.abilities.includes("drag");
  const best = sorts ? pastMiddle(zone, pointIn(dragged.area)) : pointIn(shown);
  // What is being dragged may lie over the zone.
  const [top, second = null] = document.elementsFromPoint(best.x, best.y);
  const hit = dragged && contains(dragged.element, top ?? null) ? second : elementAt(best.x, best.y);
  const point = inZone(hit) ? best : findPoint([zone.face], inZone);
  return point && { ...point, scrolled: false };
}

export function aimDrop(id: number, source: number | null): Promise<Aim> {
  return bringIntoView(
    () => zoneOf(id).face,
    () => peekDrop(id, source),
  );
}
