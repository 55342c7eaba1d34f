// What can be dragged, and where it might be dropped.
import { listening } from "../ask";
import { Listens } from "../channel";
import { alike, attribute, is, isRepeated } from "../dom";
import { type Area, fillsViewport, height, width } from "../geometry";
import type { Controls } from "./controls";
import { controlRole, FIELDS, isHeading } from "./roles";
import type { Box, Tree } from "./walk";

const GRAB = /^(grab|move|all-scroll|-webkit-grab)$/;
const DRAGGABLE = /(^|[\s_-])(draggable|sortable-(handle|item)|drag-?handle|cdk-drag)($|\s)/i;
const DROPPABLE = /drop-?(zone|pable|target|area|list)|(^|[\s_-])(drop|trash|bin)($|[\s_-])/i;
const DRAG_ATTRIBUTES =
  "[draggable=true],[aria-grabbed],[data-rbd-drag-handle-draggable-id],[data-rfd-drag-handle-draggable-id]";

/** Whether a field shows inside the box through a slot, where `querySelector` does not look. */
function slotsField({ element }: Box): boolean {
  const slotted = [...element.querySelectorAll("slot")].flatMap((slot) => slot.assignedElements({ flatten: true }));
  return slotted.some((inner) => FIELDS.has(controlRole(inner) ?? ""));
}

/** `tracked`: the page follows the pointer's moves. */
function isDraggable(box: Box, tracked: boolean): boolean {
  const { element, style, parent, listens } = box;
  // Moving a dialog by its title bar achieves nothing.
  if (is(element, "dialog,[role=dialog],:is(dialog,[role=dialog]) > :first-child:not([draggable])")) return false;
  if (is(element, DRAG_ATTRIBUTES) || /drag|sort/i.test(attribute(element, "aria-roledescription"))) return true;
  if (GRAB.test(style.cursor) && style.cursor !== parent?.style.cursor) return true;
  if (DRAGGABLE.test(attribute(element, "class"))) return true;
  if (listens & Listens.down) {
    if (element.querySelector("input,[role=slider]") || is(element, "[aria-expanded],.dropdown") || slotsField(box)) return false;
    const isIcon = width(box.area) <= 32 && !element.textContent?.trim() && style.cursor === "pointer";
    const unselectable = style.userSelect === "none" && !controlRole(element) && !isIcon;
    return (
      style.touchAction === "none" ||
      (listens & Listens.move) !== 0 ||
      (unselectable && (tracked || isRepeated(element)))
    );
  }
  // A sortable list has the listeners for its items. A framework's root has them too, but also listens for the wheel.
  const sorting = Listens.down | Listens.drop;
  return parent !== null && (parent.listens & (sorting | Listens.wheel)) === sorting && isRepeated(element);
}

function saysDroppable({ element, listens }: Box): boolean {
  if (listens & Listens.drop || element.hasAttribute("aria-dropeffect")) return true;
  return DROPPABLE.test(
    `${attribute(element, "class")} ${attribute(element, "id")} ${element.getAttributeNames().join(" ")}`,
  );
}

const standsBeside = (a: Area, b: Area): boolean => Math.abs(a.top - b.top) < 2 && Math.abs(width(a) - width(b)) < 2;

/** The column that holds a draggable, and the other columns of its board, which may be empty. */
function columnsAround(box: Box, draggables: Set<Box>): Box[] {
  for (let column = box.parent, level = 0; column?.parent && level < 4; column = column.parent, level++) {
    const { element, area } = column;
    const others = column.parent.children.filter(
      (other) => (element.classList.length > 0 && alike(element, other.element)) || standsBeside(area, other.area),
    );
    const isCard =
      !level &&
      isRepeated(element) &&
      !column.children.some((child) => child !== box && draggables.has(child)) &&
      height(area) < 80;
    if (others.length > 1 && !isCard) return others;
  }
  return [];
}

/** A named or outlined area near the draggables. */
function looksLikeZone({ element, style, area, ownText, children }: Box): boolean {
  if (width(area) < 40 || height(area) < 30) return false;
  const named =
    element.hasAttribute("aria-label") && is(element, "section,div,ul,ol,[role=region],[role=list],[role=group]");
  const titled = children[0] !== undefined && isHeading(children[0].element) && children[0].element.localName !== "h1";
  return named || titled || (style.borderTopStyle === "dashed" && (ownText > 0 || children.length < 4));
}

export function findDrags(tree: Tree, controls: Controls): void {
  const usable = (box: Box): boolean =>
    box.reachable &&
    !box.faded &&
    !box.inert &&
    box.parent !== null &&
    !FIELDS.has(controls.get(box.element)?.role ?? "");
  const tracked = [window, document].some((target) => listening(target).bits & Listens.move);
  const draggables = new Set(
    tree.boxes.filter((box) => isDraggable(box, tracked) && usable(box) && !fillsViewport(box.area, 0.5)),
  );
  if (!draggables.size) return;
  const zones = new Set(tree.boxes.filter((box) => usable(box) && (saysDroppable(box) || looksLikeZone(box)) && !box.element.parentElement?.closest("a,button,svg")));
  // A drop target such as a folder or a calendar's day may show no sign but a click listener.
  for (const { box, declared, abilities } of controls.values()) {
    if (!declared && abilities.has("click") && !abilities.has("scroll") && !draggables.has(box) && box.inView) zones.add(box);
  }
  const parents = new Set<Box | null>();
  for (const box of draggables) {
    controls.grant(box, "drag");
    // Dropping on another item puts it in that item's place.
    if (draggables.size > 1) controls.grant(box, "drop");
    if (!parents.has(box.parent)) for (const column of columnsAround(box, draggables)) zones.add(column);
    parents.add(box.parent);
  }
  for (const zone of zones) {
    if (usable(zone) && !fillsViewport(zone.area, 0.8) && zone.element !== document.body)
      controls.grant(zone, "drop", "region");
  }
}
