// Picks the controls out of the measured tree: those whose markup makes them one, and those that only behave like one.
import { listening } from "../ask";
import { Listens } from "../channel";
import { alike, attribute, contains, is, isRepeated, referenced } from "../dom";
import { fillsViewport, height, isSolid, areaOf, width } from "../geometry";
import type { Ability } from "../screen";
import { textOf, tidy } from "../text";
import { SHEET_CELLS } from "./columns";
import { chosenListIn, hangsFrom, isReplaced } from "./composites";
import { reactsToHover } from "./hover";
import { ariaRole, controlRole, FIELDS, isEditor, labelsOf, plainRole, TOGGLES } from "./roles";
import { type Box, type Distant, measureDistant, type Tree } from "./walk";

/** An element that may be listed on the screen. */
export interface Control {
  box: Box;
  role: string;
  /** Its markup makes it a control, so it has an accessible name. */
  declared: boolean;
  /** What a person points at: the box itself, or the label that stands for a hidden input. */
  face: Box;
  /** What it can do beyond what its markup says. */
  abilities: Set<Ability>;
}

export class Controls extends Map<Element, Control> {
  /** Adds an ability to an element, and lists the element if it is not yet. */
  grant(box: Box, ability: Ability, role = "item"): Control {
    const control = this.get(box.element) ?? {
      box,
      role: plainRole(box.element, role),
      declared: false,
      face: box,
      abilities: new Set(),
    };
    control.abilities.add(ability);
    this.set(box.element, control);
    return control;
  }
}

/** Counts of what a box's descendants hold. */
interface Inside {
  controls: number;
  fields: number;
  /** Characters of text outside any control. */
  freeText: number;
}

const ACTION_ATTRIBUTES =
  "[onclick],[data-action],[data-toggle],[data-bs-toggle],[data-href],[jsaction*=click],[hx-get],[hx-post]";
const CONTAINERS =
  /^(tabpanel|region|dialog|alertdialog|group|listbox|menu|menubar|tablist|tree|grid|treegrid|radiogroup|toolbar|main|document|application|log|feed)$/;
const GRIDS = "[role=grid],[role=treegrid]";
const MAX_WRAPPED_CONTROLS = 8;
const MAX_CARD_HEIGHT = 480;

const isPointer = (box: Box | null): boolean => box?.style.cursor === "pointer";

class Finder {
  controls = new Controls();
  labels = new Map<Element, Box>();

  constructor(boxes: Box[]) {
    for (const box of boxes) if (box.element.localName === "label") this.labels.set(box.element, box);
  }

  /** `owner` is the declared control or label around the box. `heard`: an ancestor listens for presses. */
  visit(box: Box, owner: Box | null, heard: boolean): Inside {
    const { element } = box;
    const role = box.inert ? undefined : controlRole(element);
    const declared = role !== undefined && !isTwin(box, owner) && this.declare(box, role);
    const inside = { controls: 0, fields: 0, freeText: box.ownText };
    if (!declared || !isEditor(element)) {
      const ownsChildren = declared || (element instanceof HTMLLabelElement && element.control !== null);
      for (const child of box.children) {
        // A dropdown may hold its open menu. The menu's entries are separate controls.
        const hangs = (declared || isPointer(box)) && child.layer === child && hangsFrom(element, child.element);
        const around = hangs ? null : ownsChildren ? box : owner;
        const below = this.visit(child, around, heard || (box.listens & Listens.press) !== 0);
        if (hangs && below.controls) continue;
        inside.controls += below.controls;
        inside.fields += below.fields;
        inside.freeText += below.freeText;
      }
    }
    if (declared && role === "combobox" && inside.fields) this.controls.delete(element);
    if (declared || (!role && this.claim(box, owner, heard, inside))) {
      return { controls: inside.controls + 1, fields: inside.fields + (FIELDS.has(role ?? "") ? 1 : 0), freeText: 0 };
    }
    return element instanceof HTMLLabelElement && element.control ? { ...inside, freeText: 0 } : inside;
  }

  declare(box: Box, role: string): boolean {
    const face = this.faceOf(box, role);
    if (face) this.controls.set(box.element, { box, role, declared: true, face, abilities: new Set() });
    return face !== undefined;
  }

  faceOf(box: Box, role: string): Box | undefined {
    const { element } = box;
    const styled = element instanceof HTMLInputElement && (TOGGLES.has(role) || /^(file|checkbox)$/.test(element.type));
    if (box.reachable && !box.faded && box.style.clip === "auto") return box;
    if (styled) {
      const shown = (face: Box | null | undefined): face is Box => face?.reachable === true && !face.faded;
      const label = labelsOf(element)
        .map((label) => this.labels.get(label))
        .find(shown);
      if (label) return label;
      if (shown(box.parent) && (role === "file" || (!box.reachable && drawsToggle(box.parent)))) return box.parent;
    }
    if (!box.reachable) {
      if (isSolid(box.area)) return undefined;
      return box.children.find((child) => child.reachable && !child.faded) ?? stretchedOver(box);
    }
    // Two invisible controls still count: a transparent field over its drawing, and a button that shows on hover.
    if (element.getAttribute("aria-hidden") === "true" || box.style.clip !== "auto" || isReplaced(element)) return undefined;
    if (FIELDS.has(role) && !box.parent?.faded) return box;
    return showsOnHover(box) ? box : undefined;
  }

  /** Lists an element with no control role, or the items in it, if a person would click there. */
  claim(box: Box, owner: Box | null, heard: boolean, inside: Inside): boolean {
    const { element, parent } = box;
    if (!parent || !box.reachable || box.inert || element === document.body) return false;
    if (element instanceof HTMLLabelElement && element.control) return false;
    const listens = (box.listens & Listens.press) !== 0 || box.delegates.some((selector) => is(element, selector));
    if (owner) {
      // Inside a control, only a small part with its own listener counts, such as a tab's close icon or a tree's arrow.
      const apart = listens && inside.freeText <= 2 && width(box.area) < width(owner.area) / 2;
      return apart && !/^(a|button|label)$/.test(owner.element.localName) && this.offer(box);
    }
    if (box.faded && !showsOnHover(box)) return false;
    const pointer = isPointer(box) && !isPointer(parent);
    const role = ariaRole(element);
    if (heard && isGridPart(element, role, inside)) return this.offer(box);
    if (inside.controls) {
      const isCard =
        inside.freeText > 0 && inside.controls <= MAX_WRAPPED_CONTROLS && height(box.area) <= MAX_CARD_HEIGHT;
      const invites =
        pointer || (listens && isRepeated(element)) || (role === "row" && element.hasAttribute("aria-selected"));
      return isCard && invites && (!inside.fields || element.localName === "tr" || pointer) && this.offer(box);
    }
    if (listens || pointer || is(element, ACTION_ATTRIBUTES)) {
      const items = pointer && isRepeated(element) ? [] : itemsIn(box, pointer);
      if (items.length) return items.filter((item) => this.offer(item)).length > 0;
      return !fillsViewport(box.area, 0.5) && !CONTAINERS.test(role) && !box.scrolls && this.offer(box);
    }
    if (box.scrolls || CONTAINERS.test(role) || inside.freeText > 200) return false;
    const focusable = Number.parseInt(attribute(element, "tabindex"), 10) >= (role === "gridcell" ? -1 : 0);
    if (heard && inside.freeText > 0 && takesTurnsWithFocus(element)) return this.offer(box);
    if (focusable && (heard || box.listens & Listens.key)) return this.offer(box);
    // The listener is on a distant ancestor. A hover style, or a place in a floating list, shows that this item uses it.
    if (!heard || !inside.freeText || isPointer(parent)) return false;
    return (reactsToHover(element) || isFloatingItem(box)) && this.offer(box);
  }

  offer(box: Box): boolean {
    if (box.reachable) this.controls.grant(box, "click");
    return box.reachable;
  }
}

/** In a list that is walked with the arrow keys, only one item at a time is marked as a control. */
function takesTurnsWithFocus(element: Element): boolean {
  const list = attribute(element, "tabindex") === "-1" ? element.closest("ul,ol") : null;
  const marked = list?.querySelector("[tabindex='0']");
  return marked?.localName === element.localName && marked.className !== "" && marked.className === element.className;
}

/** A row of a grid that can be unfolded or takes the focus, or a cell with nothing else to press. */
function isGridPart(element: Element, role: string, inside: Inside): boolean {
  if (role === "row" || element.localName === "tr") {
    const takesFocus = element.hasAttribute("tabindex") && inside.freeText > 0 && !inside.controls;
    return (element.hasAttribute("aria-expanded") || takesFocus) && element.closest(GRIDS) !== null;
  }
  if (inside.controls || (role !== "gridcell" && element.localName !== "td")) return false;
  const grid = element.closest(`table,${GRIDS}`);
  if (!grid || (!inside.freeText && !element.hasAttribute("tabindex"))) return false;
  if (is(grid, GRIDS) && element.hasAttribute("tabindex")) return true;
  if (is(element, SHEET_CELLS) && listening(document).bits & Listens.doubleClick) return true;
  // A table that listens for double clicks usually edits its cells that way.
  const hearers = [grid, element.closest("tbody,[role=rowgroup]")];
  return hearers.some((around) => around && listening(around).bits & Listens.doubleClick);
}

/** A small wrapper with no text, which draws the hidden checkbox in it and takes its clicks. */
function drawsToggle(wrapper: Box): boolean {
  const isSmall = width(wrapper.area) <= 80 && height(wrapper.area) <= 48 && !hasText(wrapper);
  return isSmall && (wrapper.listens & Listens.press) !== 0 && wrapper.element.querySelectorAll("input,a,button").length === 1;
}

/** The card that an empty link covers with a pseudo-element. */
function stretchedOver({ element, parent, style, faded }: Box): Box | undefined {
  const stretches = (pseudo: string): boolean => getComputedStyle(element, pseudo).position === "absolute";
  if (faded || style.visibility !== "visible" || !["::before", "::after"].some(stretches)) return undefined;
  let card = parent;
  while (card && card.style.position === "static") card = card.parent;
  return card?.reachable ? card : undefined;
}

/** Whether the element only repeats its owner, as a link does that fills a tab or a menu item. */
function isTwin({ element }: Box, owner: Box | null): boolean {
  // The part of a custom select that shows its value is also the same control.
  if (owner && is(element, "[role=combobox] [role=textbox]:not(input,textarea,[contenteditable])")) return true;
  if (ariaRole(element) === "option" && chosenListIn(element)?.contains(element)) return true;
  if (!owner || owner.element.localName === "label" || !/^(a|button)$/.test(element.localName)) return false;
  const text = element.textContent?.trim();
  return Boolean(text) && text === owner.element.textContent?.trim();
}

function showsOnHover(box: Box): boolean {
  let faded = box;
  while (faded.parent?.faded) faded = faded.parent;
  const row = faded.parent?.element.closest("tr,li,[role=row],[role=listitem]") ?? faded.parent?.element;
  return row !== undefined && height(faded.area) < 80 && reactsToHover(faded.element, true) && isSolid(areaOf(row));
}

function isFloatingItem({ element, parent, layer, area }: Box): boolean {
  if (!parent || !layer || (layer !== parent && layer !== parent.parent)) return false;
  const floats =
    layer.style.position !== "sticky" &&
    width(layer.area) < innerWidth * 0.8 &&
    height(area) < 80 &&
    width(area) > width(parent.area) * 0.8;
  return (
    floats && /^(li|div)$/.test(element.localName) && parent.children.every((other) => alike(element, other.element))
  );
}

/** The items of a list, a table or a drawing that has one listener for all of them. */
export function itemsIn(box: Box, pointer: boolean, depth = 0): Box[] {
  const children = box.children.filter((child) => child.reachable || child.children.length);
  const [first] = children;
  if (!first || box.ownText || depth > 4) return [];
  const tag = box.element.localName;
  if (tag === "tr") return depth && children.every(isDayCell) ? children.filter(hasText) : [];
  if (tag === "table") return children.filter(isBody).flatMap((body) => itemsIn(body, pointer, depth + 1));
  if (tag === "svg") return !pointer && width(box.area) > 64 ? children : [];
  const isList = /^(li|tr)$/.test(first.element.localName);
  const items = children.filter((child) => (isList || isRepeated(child.element)) && child.style.display !== "contents");
  const classed = items.every((item) => item.element.classList.length > 0);
  if (isList || (items.length >= (pointer ? 3 : 2) && items.length >= children.length - 2 && (classed || !pointer))) {
    return items.flatMap((item) => {
      const cells = item.children.length > 2 && item.children.every(isDayCell) ? item.children.filter(hasText) : [];
      return cells.length ? cells : [item];
    });
  }
  return children.length === 1 || !pointer ? children.flatMap((child) => itemsIn(child, pointer, depth + 1)) : [];
}

const hasText = ({ element }: Box): boolean => Boolean(element.textContent?.trim());
const isDayCell = ({ element }: Box): boolean => (element.textContent?.trim().length ?? 0) <= 3;
const isBody = ({ element }: Box): boolean => element.localName === "tbody";

/** A custom field's label, or a wrapper around it, listens for clicks only to pass them on. */
function dropLabels({ controls, labels }: Finder): void {
  for (const label of labels.values()) {
    const { control, textContent } = label.element as HTMLLabelElement;
    if (!control || !controls.has(control)) continue;
    for (let around = label.parent, level = 0; around && level < 3; around = around.parent, level++) {
      const isWrapper = controls.get(around.element)?.role === "item" && !contains(around.element, control);
      if (isWrapper && textOf(around.element, 200) === tidy(textContent ?? "")) controls.delete(around.element);
    }
  }
  for (const { box, role } of controls.values()) {
    if (!FIELDS.has(role) || TOGGLES.has(role)) continue;
    for (const label of referenced(box.element, "aria-labelledby"))
      if (!controls.get(label)?.declared) controls.delete(label);
  }
}

export function findControls(tree: Tree): Controls {
  const finder = new Finder(tree.boxes);
  const heard = [window, document].some((target) => listening(target).bits & Listens.press);
  if (tree.boxes[0]) finder.visit(tree.boxes[0], null, heard);
  // A label also stands for an input that lies in a hidden part of the page.
  const byLabel = [...finder.labels.values()].flatMap((label) => {
    const element = (label.element as HTMLLabelElement).control;
    const hidden = element && is(element, "[type=file],[type=checkbox],[type=radio]") && !element.checkVisibility();
    return hidden ? { ...label, element, parent: label } : [];
  });
  for (const hidden of [...byLabel, ...tree.unrendered]) {
    const box = measureDistant(hidden);
    if (!box.inert) finder.declare(box, controlRole(box.element) ?? "checkbox");
  }
  dropLabels(finder);
  for (const box of tree.boxes)
    if (box.scrolls && !box.inert && !box.faded) finder.controls.grant(box, "scroll", "region");
  return finder.controls;
}

export function distantControl(distant: Distant): Control | undefined {
  const box = measureDistant(distant);
  const role = controlRole(box.element);
  const [label] = box.reachable ? [] : labelsOf(box.element);
  const face = label ? measureDistant({ ...distant, element: label }) : box;
  if (!face.reachable || box.inert) return undefined;
  const abilities = new Set<Ability>(role ? [] : ["click"]);
  return { box, role: role ?? plainRole(box.element, "item"), declared: role !== undefined, face, abilities };
}
