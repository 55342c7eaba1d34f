// Areas in the pixels of this frame's viewport.

export interface Area {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Point {
  x: number;
  y: number;
}

export const EVERYWHERE: Area = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };
export const NOWHERE: Area = { left: 0, top: 0, right: 0, bottom: 0 };

export const viewport = (): Area => ({ left: 0, top: 0, right: innerWidth, bottom: innerHeight });

export function pictureOf(region: Element): Element | null {
  const map = region.localName === "area" ? region.closest("map") : null;
  return map && (map.getRootNode() as Document).querySelector(`img[usemap="#${CSS.escape(map.name || map.id)}"]`);
}

/** A region of an image map has no box of its own. */
function mappedArea({ shape, coords }: HTMLAreaElement, picture: Area): Area {
  const numbers = coords.split(/[\s,]+/).map(Number);
  const [x = 0, y = 0, radius = 0] = numbers;
  const corners = /^circ/i.test(shape) ? [x - radius, y - radius, x + radius, y + radius] : numbers;
  if (corners.length < 4) return picture;
  const xs = corners.filter((_, at) => at % 2 === 0).map((across) => picture.left + across);
  const ys = corners.filter((_, at) => at % 2 === 1).map((down) => picture.top + down);
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}

export function areaOf(source: Element | Range): Area {
  const picture = source instanceof HTMLAreaElement && pictureOf(source);
  if (picture) return mappedArea(source, areaOf(picture));
  const { left, top, right, bottom } = source.getBoundingClientRect();
  return { left, top, right, bottom };
}

export const intersect = (a: Area, b: Area): Area => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});

export const width = (area: Area): number => Math.max(0, area.right - area.left);
export const height = (area: Area): number => Math.max(0, area.bottom - area.top);
export const size = (area: Area): number => width(area) * height(area);

/** One pixel is how pages hide things from the eye and keep them for screen readers. */
export const isSolid = (area: Area): boolean => width(area) > 1.5 && height(area) > 1.5;
export const overlaps = (a: Area, b: Area): boolean => isSolid(intersect(a, b));

export const pointIn = (area: Area, across = 0.5, down = 0.5): Point => ({
  x: area.left + width(area) * across,
  y: area.top + height(area) * down,
});

export const sameArea = (a: Area, b: Area): boolean =>
  Math.abs(a.left - b.left) + Math.abs(a.top - b.top) + Math.abs(a.right - b.right) + Math.abs(a.bottom - b.bottom) < 1;

export const fillsViewport = (area: Area, share: number): boolean =>
  size(intersect(area, viewport())) >= share * size(viewport());

export interface Rect extends Point {
  width: number;
  height: number;
}

export const toRect = (area: Area): Rect => ({
  x: Math.round(area.left),
  y: Math.round(area.top),
  width: Math.round(width(area)),
  height: Math.round(height(area)),
});

/** Where a frame's own viewport lies in this one, and how much it is scaled. */
export function contentOf(frame: Element): Point & { scale: number } {
  const area = areaOf(frame);
  const style = getComputedStyle(frame);
  const scale = width(area) / (frame as HTMLElement).offsetWidth || 1;
  return {
    x: area.left + (frame.clientLeft + Number.parseFloat(style.paddingLeft)) * scale,
    y: area.top + (frame.clientTop + Number.parseFloat(style.paddingTop)) * scale,
    scale,
  };
}
