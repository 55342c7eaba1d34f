// Makes one control of a widget's parts, and leaves out the shapes of a chart.
import { attribute, contains } from "../dom";
import { height, overlaps, size, width } from "../geometry";
import { bodyOf, boxesWith, CHOOSER_CLASS, codeEditorOf, hangsFrom, isShownField } from "./composites";
import type { Control, Controls } from "./controls";
import { pictureName } from "./icons";
import { givenName } from "./names";
import { labelsOf, TOGGLES } from "./roles";
import type { Box, Tree } from "./walk";

/** A speck is a small shape with no name. More than this many in one drawing or table are a chart, not controls. */
const MAX_SPECKS = 60;
const SPECK_SIZE = 32;
const HAIRLINE = 7;
const DOT_SIZE = 12;

function boxAround(box: Box, element: Element): Box | null {
  let around: Box | null = box;
  while (around && around.element !== element) around = around.parent;
  return around;
}

/** The parts of a custom select that do what a click on it does: its prompt, its arrow and its wrappers. */
function isMerePart({ box, declared, role }: Control, field: Box, body: Box): boolean {
  const opens = box !== field && box.element.hasAttribute("aria-haspopup") && /^(button|combobox)$/.test(role);
  if (declared && !(opens && !box.element.textContent?.trim())) return false;
  if (contains(box.element, field.element)) return height(box.area) < height(body.area) + 12;
  if (!contains(body.element, box.element) || (box.layer && hangsFrom(body.element, box.layer.element))) return false;
  const removes = /remove|clear|delete|close/i.test(`${attribute(box.element, "class")} ${pictureName(box.element)}`);
  const isArrow = body.area.right - box.area.right < 16 || box.area.left - body.area.left < 2;
  return !removes && (isArrow || Boolean(box.element.textContent?.trim()));
}

/** Whether a plain clickable element is the face of the hidden select that stands just before it. */
function standsForSelect({ box, declared, abilities }: Control): boolean {
  if (declared || !abilities.has("click")) return false;
  return [box, box.parent].some((whole) => {
    const before = whole?.element.previousElementSibling;
    if (!whole || before?.localName !== "select" || isShownField(before)) return false;
    return CHOOSER_CLASS.test(attribute(whole.element, "class")) && size(box.area) > 0.8 * size(whole.area) && box.layer === whole.layer;
  });
}

export function joinComposites(tree: Tree, controls: Controls): void {
  for (const box of tree.boxes) {
    const { element } = box;
    if (box.inert || !/^(input|textarea)$/.test(element.localName) && !element.hasAttribute("role") && !element.hasAttribute("contenteditable")) continue;
    for (const other of boxesWith(element).slice(1)) controls.delete(other);
    const around = bodyOf(element);
    const body = around && boxAround(box, around);
    if (!body?.reachable || body.faded || box.style.visibility !== "visible") continue;
    const isEditor = codeEditorOf(element) !== null;
    for (const other of controls.values()) {
      const isPart = isEditor ? !other.declared && contains(body.element, other.box.element) : isMerePart(other, box, body);
      if (isPart) controls.delete(other.box.element);
    }
    const role = isEditor ? "textbox" : "combobox";
    controls.set(element, { box, role, declared: true, face: body, abilities: new Set() });
  }
  for (const control of controls.values())
    if (standsForSelect(control)) Object.assign(control, { role: "combobox", declared: true });
}

/** Leaves one control of each checkbox, radio or switch: not also its drawing, nor a wrapper that repeats its role. */
export function joinToggles(controls: Controls): void {
  for (const { box, face, role } of controls.values()) {
    if (!TOGGLES.has(role) || box.element.localName !== "input") continue;
    const dropDrawing = (part: Box): void => {
      const isDrawing = controls.get(part.element)?.role === "item" && !part.element.textContent?.trim();
      if (isDrawing && overlaps(part.area, face.area)) controls.delete(part.element);
      part.children.forEach(dropDrawing);
    };
    let wrapper: Box | undefined;
    for (let around = box.parent, level = 0; around && level < 2; around = around.parent, level++) {
      if (size(around.area) > 3 * size(face.area)) break;
      wrapper = around;
      const losesName = givenName(around.element) && !givenName(box.element) && !labelsOf(box.element).length;
      if (TOGGLES.has(controls.get(around.element)?.role ?? "") && !losesName) controls.delete(around.element);
    }
    wrapper?.children.forEach(dropDrawing);
  }
}

/** Removes what is only drawn: thin lines, such as a column's resize handle or a selection's outline, and blank rows. */
export function dropOrnaments(controls: Controls): void {
  for (const { declared, abilities, box: { element, area } } of controls.values()) {
    const isThin = Math.min(width(area), height(area)) <= HAIRLINE;
    const isLine = isThin && element instanceof HTMLElement && !element.firstChild;
    const isBlankRow = !declared && element.localName === "tr" && !element.textContent?.trim() && !element.querySelector("img,svg,input");
    const isDot = Math.max(width(area), height(area)) <= DOT_SIZE && !element.firstChild && !abilities.has("click");
    if (!declared && (isLine || isDot || isBlankRow) && !pictureName(element)) controls.delete(element);
  }
}

/** Removes the specks of charts, and returns how many. */
export function dropSpecks(controls: Controls): number {
  const isSpeck = ({ declared, box: { element, area } }: Control): boolean =>
    !declared && width(area) <= SPECK_SIZE && height(area) <= SPECK_SIZE && !element.firstChild && !pictureName(element);
  const kinds = Map.groupBy([...controls.values()].filter(isSpeck), ({ box: { element } }) =>
    element.closest("svg,table,[role=grid]"),
  );
  // Icons of one class in the rows of a list are told apart by their rows.
  const isChart = (around: Element | null, group: Control[]): boolean =>
    around !== null && group.length > MAX_SPECKS && (around.localName === "svg" || group.length > 5 * around.querySelectorAll("tr,[role=row]").length);
  const specks = [...kinds].flatMap(([around, group]) => (isChart(around, group) ? group : []));
  for (const { box } of specks) controls.delete(box.element);
  return specks.length;
}
