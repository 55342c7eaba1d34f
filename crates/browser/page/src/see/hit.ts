// Whether a point on the screen really belongs to an element.
import { childrenOf, closest, contains, elementAt, is, parentOf } from "../dom";
import { type Area, areaOf, height, intersect, isSolid, type Point, pointIn, viewport } from "../geometry";
import { bodyOf } from "./composites";
import { controlRole, FIELD_SELECTOR, labelsOf } from "./roles";

/** Tells the elements that take a click for themselves. */
export type IsControl = (element: Element) => boolean;

const SPOTS = [0.5, 0.15, 0.85].flatMap((down) => [0.5, 0.15, 0.85].map((across) => [across, down] as const));
const EDGES = [0.03, 0.97].flatMap((down) => [0.5, 0.03, 0.97].map((across) => [across, down] as const));
const MAX_FIELD_HEIGHT = 90;

/** A placeholder or a drawn box that lies over a field, inside the field's own wrapper. */
function decorates(field: Element, hit: Element, isControl: IsControl): boolean {
  if (!is(field, FIELD_SELECTOR)) return false;
  let wrapper = parentOf(field);
  for (let level = 0; wrapper && level < 3; wrapper = parentOf(wrapper), level++) {
    if (height(areaOf(wrapper)) > MAX_FIELD_HEIGHT || wrapper.querySelectorAll(FIELD_SELECTOR).length > 1) return false;
    if (contains(wrapper, hit)) return closest(hit, (element) => element === wrapper || isControl(element)) === wrapper;
  }
  return false;
}

/** A link may hold nothing but a button or a menu item, and is then followed by a click on that. */
function fillsLink(inner: Element, link: Element): boolean {
  const isOnlyChild = link.childElementCount === 1 && link.firstElementChild === inner;
  return is(link, "a[href]") && isOnlyChild && inner.textContent?.trim() === link.textContent?.trim();
}

/** Whether a click on `hit` goes to `target`, and not to something over it or to another control inside it. */
export function owns(target: Element, hit: Element | null, isControl: IsControl): boolean {
  if (!hit) return false;
  const faces: Element[] = [target, bodyOf(target) ?? target, ...labelsOf(target)];
  const taker = closest(hit, (element) => faces.includes(element) || isControl(element));
  return (taker !== null && (faces.includes(taker) || fillsLink(taker, target))) || decorates(target, hit, isControl);
}

function firstText(element: Element, depth = 0): Text | undefined {
  for (const node of childrenOf(element).slice(0, 20)) {
    if (node instanceof Text && node.data.trim()) return node;
    const inner = node instanceof Element && depth < 6 && !controlRole(node) && firstText(node, depth + 1);
    if (inner) return inner;
  }
  return undefined;
}

function* textAreas(element: Element): Generator<Area> {
  const text = firstText(element);
  if (!text) return;
  const range = new Range();
  range.selectNode(text);
  yield* [...range.getClientRects()].slice(0, 2);
}

function* pointsOn(face: Element, textFirst: boolean): Generator<Point> {
  const view = viewport();
  const shown = (areas: Iterable<Area>): Area[] => [...areas].map((area) => intersect(area, view)).filter(isSolid);
  const areas = shown(face instanceof HTMLAreaElement ? [areaOf(face)] : [...face.getClientRects()].slice(0, 4));
  if (!textFirst) yield* areas.map((area) => pointIn(area));
  yield* shown(textAreas(face)).map((area) => pointIn(area));
  for (const area of areas) for (const [across, down] of [...SPOTS, ...EDGES]) yield pointIn(area, across, down);
}

/** The first point on one of the faces whose topmost element passes the test. */
export function findPoint(
  faces: Element[],
  test: (hit: Element | null) => boolean,
  textFirst = false,
): Point | undefined {
  for (const face of faces) {
    for (const point of pointsOn(face, textFirst)) if (test(elementAt(point.x, point.y))) return point;
  }
  return undefined;
}
