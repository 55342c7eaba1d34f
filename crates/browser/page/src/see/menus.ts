// What has a menu of its own on the right button.
import { hearsEverything, listening } from "../ask";
import { Listens } from "../channel";
import { contains, is, isRepeated } from "../dom";
import { fillsViewport, height } from "../geometry";
import { type Control, type Controls, itemsIn } from "./controls";
import { FIELDS } from "./roles";
import type { Box, Tree } from "./walk";

const MAX_ITEM_HEIGHT = 120;

const isUsable = (box: Box): boolean => box.reachable && !box.faded && !box.inert;

/** A row, a card or a node of a tree, as opposed to a button. */
const isRecord = ({ declared, role, abilities }: Control): boolean =>
  declared ? role === "treeitem" : abilities.has("click") || abilities.has("drag");

/** A `contextmenu` listener that opens no menu: a button uses it to end its ripple, and a field has the browser's menu. */
function merelyListens(control: Control | undefined, box: Box): boolean {
  if (!control?.declared) return box.element.querySelector(":scope > input") !== null && !box.element.textContent?.trim();
  return FIELDS.has(control.role) || (control.role !== "treeitem" && (box.listens & Listens.down) !== 0);
}

/** The boxes whose right clicks `host` handles. A null host stands for the document and the window. */
function servedBy(host: Box | null, tree: Tree, controls: Controls): Box[] {
  const { menus } = listening(host?.element ?? document);
  const under = (box: Box): boolean => !host || (box !== host && contains(host.element, box.element));
  if (menus.length) return tree.boxes.filter((box) => is(box.element, menus.join()) && under(box));
  if (host && (controls.get(host.element)?.abilities.has("click") || controls.get(host.element)?.declared)) return [host];
  if (host && isRepeated(host.element) && height(host.area) <= MAX_ITEM_HEIGHT) return [host];
  const records = [...controls.values()].filter((control) => isRecord(control) && under(control.box));
  if (records.length || !host || is(host.element, "html,body")) return records.map(({ box }) => box);
  const items = itemsIn(host, false);
  return items.length || fillsViewport(host.area, 0.8) ? items : [host];
}

export function findMenus(tree: Tree, controls: Controls): void {
  const hears = (bits: number): boolean => (bits & Listens.menu) !== 0 && !hearsEverything(bits);
  const hosts: (Box | null)[] = tree.boxes.filter(
    (box) => hears(box.listens) && !merelyListens(controls.get(box.element), box),
  );
  if ([window, document].some((target) => hears(listening(target).bits))) hosts.push(null);
  for (const box of hosts.flatMap((host) => servedBy(host, tree, controls))) {
    if (isUsable(box) && !box.element.closest("[role=menu],.context-menu-list")) controls.grant(box, "right_click");
  }
}
