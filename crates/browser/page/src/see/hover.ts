// What shows more when the pointer rests on it, from the page's style sheets and listeners.
import { hearsEverything } from "../ask";
import { Listens } from "../channel";
import { closest, is, isRendered } from "../dom";
import { fillsViewport, height } from "../geometry";
import type { Controls } from "./controls";
import { FIELDS } from "./roles";
import type { Box, Tree } from "./walk";

/** Selectors taken from the `:hover` rules. */
interface Rules {
  /** Elements that change their own look. */
  lit: string[];
  /** Elements that reveal another. */
  hosts: string[];
  /** What those reveal. */
  revealed: string[];
}

const REVEALS = "display visibility opacity max-height height left position transform pointer-events".split(" ");
const MAX_RULES = 30_000;

const parsed = new WeakMap<CSSStyleSheet, { length: number; rules: Rules }>();
let joined = new Map<Node, Record<keyof Rules, string>>();

function addRules(list: CSSRuleList, rules: Rules, outer?: string): void {
  for (const rule of [...list].slice(0, MAX_RULES)) {
    if (!(rule instanceof CSSStyleRule)) {
      if (rule instanceof CSSGroupingRule) addRules(rule.cssRules, rules, outer);
      continue;
    }
    const text = outer ? rule.selectorText.replaceAll("&", `:is(${outer})`) : rule.selectorText;
    if (rule.cssRules?.length) addRules(rule.cssRules, rules, text);
    if (!text.includes(":hover")) continue;
    for (const selector of text.split(/,(?![^(]*\))/)) {
      const [, host, rest] = /^(.*?[^\s>+~(\\]):hover(.*)$/.exec(selector.trim()) ?? [];
      if (!host || rest === undefined || rest.includes("::")) continue;
      const plain = host + rest;
      if (!/[\s>+~)]/.test(rest)) rules.lit.push(plain);
      else if (REVEALS.some((property) => rule.style.getPropertyValue(property))) {
        rules.revealed.push(plain);
        // Utility classes put the host inside :is() or :where().
        rules.hosts.push(host.replace(/^.*:is\((?=(:where\([^()]*\)|[^()])*$)/, ""));
      }
    }
  }
}

function rulesOf(sheet: CSSStyleSheet): Rules {
  const rules: Rules = { lit: [], hosts: [], revealed: [] };
  try {
    const known = parsed.get(sheet);
    if (known?.length === sheet.cssRules.length) return known.rules;
    addRules(sheet.cssRules, rules);
    parsed.set(sheet, { length: sheet.cssRules.length, rules });
  } catch {
    // A sheet from another origin cannot be read. `hidesMenu` finds the usual menus without it.
  }
  return rules;
}

function matches(element: Element, kind: keyof Rules): boolean {
  const root = element.getRootNode() as Document | ShadowRoot;
  let selectors = joined.get(root);
  if (!selectors) {
    const all = [...root.styleSheets, ...root.adoptedStyleSheets].map(rulesOf);
    const join = (part: keyof Rules): string => {
      const balanced = all
        .flatMap((rules) => rules[part])
        .filter((text) => text.split("(").length === text.split(")").length);
      // :is() forgives a selector that it cannot parse.
      return balanced.length ? `:is(${balanced.join()})` : "";
    };
    selectors = { lit: join("lit"), hosts: join("hosts"), revealed: join("revealed") };
    joined.set(root, selectors);
  }
  return selectors[kind] !== "" && is(element, selectors[kind]);
}

/** Style sheets may have changed since the last look. */
export function forgetHoverRules(): void {
  joined = new Map();
}

/** Whether the element lights up under the pointer or, with `revealed`, is shown by hovering over another. */
export const reactsToHover = (element: Element, revealed = false): boolean =>
  matches(element, revealed ? "revealed" : "lit");

function isHidden(element: Element): boolean {
  if (!isRendered(element)) return true;
  const { height, right } = element.getBoundingClientRect();
  return height < 2 || right < 0 || getComputedStyle(element).opacity === "0";
}

function hidesMenu({ element }: Box): boolean {
  if (element.localName !== "li" || element.childElementCount < 2 || element.querySelector("[aria-expanded]"))
    return false;
  const menu = element.lastElementChild;
  return menu !== null && menu.querySelector("a[href],[role=menuitem]") !== null && isHidden(menu);
}

function revealsByStyle({ element }: Box): boolean {
  if (!matches(element, "hosts")) return false;
  const near = [...element.querySelectorAll("*"), element.nextElementSibling].slice(-200);
  return near.some((other) => other && matches(other, "revealed") && isHidden(other));
}

function firstLink(box: Box, controls: Controls): Box | undefined {
  if (controls.get(box.element)?.role === "link" && box.reachable && !box.faded && box.element.textContent?.trim()) return box;
  for (const child of box.children) {
    const link = firstLink(child, controls);
    if (link) return link;
  }
  return undefined;
}

/** The control that makes up the visible face of a box, such as the link of a menu's item. */
function faceControl(box: Box, controls: Controls): Box | undefined {
  if (controls.has(box.element)) return box;
  // A row often starts with a checkbox, but is known by its title.
  if (box.element.localName === "tr") return firstLink(box, controls);
  if (box.ownText) return undefined;
  const first = box.children.find((child) => child.reachable && !child.faded);
  return first && faceControl(first, controls);
}

/** These roles use hover listeners only for highlighting. */
const isInput = (role: string): boolean => FIELDS.has(role) || role === "option" || role === "tab";

export function findHovers(tree: Tree, controls: Controls): void {
  for (const box of tree.boxes) {
    if (!box.reachable || box.faded || box.inert || !box.parent) continue;
    const { element } = box;
    const control = controls.get(element);
    const popup = control && /^(true|menu)$/.test(element.getAttribute("aria-haspopup") ?? "");
    const hears = (box.listens & Listens.hover) !== 0 && !hearsEverything(box.listens);
    const listens = hears && height(box.area) < 200 && !isInput(control?.role ?? "");
    if (listens && box.style.cursor.endsWith("resize")) continue;
    if (!popup && !listens && !hidesMenu(box) && !revealsByStyle(box)) continue;
    if (fillsViewport(box.area, 0.5) || /^(menu|listbox)$/.test(element.getAttribute("role") ?? "")) continue;
    // A tooltip inside a link or a button is that control's.
    const outer = !control && listens && closest(element, (around) => controls.get(around)?.declared);
    controls.grant((outer && controls.get(outer)?.box) || faceControl(box, controls) || box, "hover");
  }
}
