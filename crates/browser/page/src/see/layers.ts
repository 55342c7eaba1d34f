// Dialogs, and what they and other layers cover.
import { attribute, closest, commonAncestor, contains, elementAt, is } from "../dom";
import { type Area, fillsViewport, intersect, pointIn, size, width } from "../geometry";
import type { Control } from "./controls";
import { findPoint, owns } from "./hit";
import { ariaRole, controlRole } from "./roles";
import type { Box, Tree } from "./walk";

const DIALOG_CLASS = /(^|[\s_-])(modal|dialog|popup|lightbox|confirm|popconfirm)($|[\s_-])/i;
/** A fixed layer this near to the viewport's top or bottom is a bar or a banner, not a menu. */
const EDGE = 32;

function isDialog(box: Box): boolean {
  const { element } = box;
  if (!box.inView || box.faded || box.inert) return false;
  if (element.localName === "dialog" || /^(alert)?dialog$/.test(ariaRole(element))) return true;
  return (
    box.layer === box &&
    box.children.length > 0 &&
    DIALOG_CLASS.test(attribute(element, "class")) &&
    !element.querySelector("[role=dialog],[role=alertdialog],[role=option],[role=menuitem]")
  );
}

const isModal = (element: Element): boolean => is(element, "dialog:modal,[aria-modal=true]");

function middleOf(box: Box): Element | null {
  const { x, y } = pointIn(intersect(box.area, box.bounds.clip));
  return elementAt(x, y);
}

const isExposed = (box: Box): boolean => findPoint([box.element], (hit) => contains(box.element, hit)) !== undefined;

export class Layers {
  /** The open dialogs, in reading order. */
  dialogs: Element[];
  top: Element | undefined;
  modal = false;
  /** Controls in view that lie under a bar, from which scrolling frees them. */
  underBar = new Set<Control>();
  #covered = new Set<Control>();
  /** What shuts off the page: a backdrop, or a modal dialog. */
  #veil: Element | undefined;
  #boxes = new Map<Element, Box>();

  constructor(tree: Tree, inView: Control[]) {
    for (const box of tree.boxes) if (box.layer) this.#boxes.set(box.element, box);
    const dialogs = tree.boxes.filter(isDialog);
    this.dialogs = dialogs.map((box) => box.element);
    const exposed = dialogs.filter(isExposed);
    const uppermost = exposed.filter((box) => contains(box.element, middleOf(box)));
    this.top = (uppermost.findLast((box) => isModal(box.element)) ?? uppermost.at(-1) ?? exposed.at(-1))?.element;
    for (const control of inView) this.#check(control);
    if (this.top && is(this.top, "dialog:modal")) this.#veil = this.top;
    this.modal = this.top !== undefined && (isModal(this.top) || this.#veil !== undefined);
    if (this.#veil && !this.top) this.#findUnmarkedDialog(inView);
  }

  #check(control: Control): void {
    const { box, face } = control;
    const mine = (hit: Element | null): boolean =>
      contains(face.element, hit) || owns(box.element, hit, (element) => controlRole(element) !== undefined);
    const middle = middleOf(face);
    // Transparent and disabled controls let the pointer through to an ancestor. That does not mean they are covered.
    const passive =
      (box.faded || is(box.element, ":disabled,[aria-disabled=true],[type=file]")) &&
      middle !== null &&
      middle !== document.documentElement &&
      contains(middle, face.element);
    if (mine(middle) || passive) return;
    const veil = this.#layerOver(middle, face, (layer) => fillsViewport(layer.area, 0.9));
    if (veil) this.#veil = veil.element;
    else if (findPoint([face.element], mine)) return;
    if (!veil && this.#layerOver(middle, face, (layer) => isBar(layer) && canLeave(face, layer.area)))
      this.underBar.add(control);
    else this.#covered.add(control);
    // Some libraries shut off the page with `pointer-events: none` and no backdrop.
    if (middle === document.documentElement && getComputedStyle(document.body).pointerEvents === "none")
      this.#veil ??= this.top ?? document.head;
  }

  #layerOver(hit: Element | null, under: Box, test: (layer: Box) => boolean): Box | undefined {
    const found = closest(hit, (element) => {
      const box = this.#boxes.get(element);
      return box?.layer === box && box && test(box);
    });
    return found && !contains(found, under.element) ? this.#boxes.get(found) : undefined;
  }

  /** Whatever can still be clicked above a backdrop is a dialog, unless it is a menu. */
  #findUnmarkedDialog(inView: Control[]): void {
    const above = inView.filter((control) => !this.#covered.has(control) && control.box.layer && !control.box.scrolls);
    if (above.some(({ role }) => role === "option" || role === "menuitem")) return;
    const around = commonAncestor(above.map(({ box }) => box.element));
    const layer = around && this.#boxes.get(around)?.layer;
    if (!layer) return;
    this.top = layer.element;
    this.dialogs.push(layer.element);
    this.modal = true;
  }

  get veiled(): boolean {
    return this.#veil !== undefined;
  }

  /** Whether a person could get at the control without first dismissing something. */
  allows(control: Control): boolean {
    if (this.#covered.has(control)) return false;
    const { face } = control;
    if (face.inView && !this.underBar.has(control)) return true;
    if (!this.#veil || contains(this.#veil, face.element) || (this.top && contains(this.top, face.element)))
      return true;
    const scroller = face.bounds.scroller;
    return scroller !== null && scroller.inView && contains(scroller.element, middleOf(scroller));
  }

  dialogOf(element: Element): Element | null {
    return this.dialogs.length ? closest(element, (ancestor) => this.dialogs.includes(ancestor)) : null;
  }
}

function isBar({ style, area }: Box): boolean {
  if (style.position === "sticky") return true;
  const atEdge = area.top <= EDGE || area.bottom >= innerHeight - EDGE;
  return style.position === "fixed" && atEdge && width(area) > 0 && size(area) > 0;
}

/** Whether there is room to scroll the box out from under the bar. */
function canLeave(box: Box, bar: Area): boolean {
  if (box.layer?.style.position === "fixed" && !box.bounds.scroller) return false;
  const scroller = box.bounds.scroller?.element ?? document.scrollingElement;
  if (!scroller) return false;
  const below = scroller.scrollHeight - scroller.clientHeight - scroller.scrollTop;
  const canRise = bar.top > EDGE && below > box.area.top - bar.top;
  return canRise || (bar.bottom < innerHeight - EDGE && scroller.scrollTop > bar.bottom - box.area.bottom);
}
