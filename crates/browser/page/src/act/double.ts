// When a click becomes a double click.
import { hearsEverything, listening } from "../ask";
import { Listens } from "../channel";
import { attribute, closest, focusedElement, is } from "../dom";
import { calm, reshaped } from "../look";
import { lastLook, type Seen } from "../registry";
import { SHEET_CELLS } from "../see/columns";
import { takesText } from "../see/values";

/** The cell that was just clicked, and whether its row was selected before. */
let clicked: { element: Element; selection: string; place: string } | undefined;
/** The cell that is to get a double click next. */
let doubled: Element | undefined;

function selectionOf(cell: Element): string {
  const row = cell.closest("tr,[role=row]") ?? cell;
  return `${attribute(row, "aria-selected")} ${/selected/i.test(attribute(row, "class"))}`;
}

function hearsDoubleClicks(element: Element): boolean {
  const { bits } = listening(element);
  return (bits & Listens.doubleClick) !== 0 && !hearsEverything(bits);
}

/** `twice`: one click does nothing to the item or has already selected it. `again`: ask `wantsDoubleClick` after one. */
export function planClicks({ element, declared, described }: Seen): { twice: boolean; again: boolean } {
  const second = doubled === element;
  doubled = clicked = undefined;
  if (second || (declared && !/^(option|treeitem)$/.test(described.role))) return { twice: second, again: false };
  const { bits } = listening(element);
  const twice = (bits & Listens.doubleClick) !== 0 && (!(bits & Listens.click) || described.states.selected === true);
  // A spreadsheet may time two presses itself, or listen for double clicks on the document.
  const mayEdit = (): boolean => is(element, SHEET_CELLS) || closest(element, hearsDoubleClicks) !== null;
  const again = !twice && described.role === "cell" && mayEdit();
  if (again) clicked = { element, selection: selectionOf(element), place: location.href };
  return { twice, again };
}

/** Whether a click did no more than focus a grid's cell, so that a double click is what opens its editor. */
export async function wantsDoubleClick(id: number): Promise<boolean> {
  await calm(false);
  const cell = lastLook.seen.get(id)?.element;
  if (!cell?.isConnected || cell !== clicked?.element || location.href !== clicked.place || reshaped()) return false;
  const focused = focusedElement();
  if (focused && takesText(focused) && cell.contains(focused)) return false;
  // A data grid also numbers its cells in ARIA, and there a click that selects the row has done its job.
  const inSheet = is(cell, SHEET_CELLS) && !cell.hasAttribute("aria-colindex");
  const editable = inSheet || /editable/i.test(attribute(cell, "class")) || attribute(cell, "aria-readonly") === "false";
  if (attribute(cell, "aria-readonly") === "true" || (!editable && selectionOf(cell) !== clicked.selection)) return false;
  doubled = cell;
  return true;
}
