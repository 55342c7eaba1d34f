// A copy of the rendered tree that holds only what a person can read. Everything else in this folder works on it.
import { attribute, childrenOf } from "../dom";
import { MASK } from "../screen";
import { isPrivate } from "../see/values";
import { isLigature, OPAQUE } from "../text";

export interface Part {
  element: Element;
  tag: string;
  parent: Part | undefined;
  /** Text is as the page has it, with its spaces. */
  children: (Part | string)[];
  block: boolean;
  bold: boolean;
  struck: boolean;
  /** How many characters of text it holds. */
  length: number;
  /** It is in navigation, a banner, a footer or a side bar. */
  aside: boolean;
  /** Text in it that only a screen reader gets. */
  spoken: string;
  /** A table that was read by itself. Its children are left out. */
  taken: boolean;
}

const MAX_DEPTH = 300;
const MAX_ELEMENTS = 1_000_000;
const ASIDE_ROLE = /^(navigation|banner|contentinfo|complementary|menu|menubar|tablist|toolbar|listbox)$/;
const ASIDE_CLASS = /(^|\s)(navbar|nav|sidebar|side-bar|sidenav|menu|breadcrumbs?|tabs|toolbar|facets?)($|\s)/i;
const PAGER_NAME = /pagin|pager|paging|page-?(nav|numbers|links)/i;
const VALUELESS_INPUT = /^(hidden|checkbox|radio|submit|button|reset|image|file)$/;

export const budget = { left: MAX_ELEMENTS, exceeded: false };

export function renewBudget(): void {
  budget.left = MAX_ELEMENTS;
  budget.exceeded = false;
}

export const isPart = (child: Part | string | undefined): child is Part => typeof child === "object";
export const partsOf = (part: Part): Part[] => part.children.filter(isPart);
export const roleOf = (part: Part): string => attribute(part.element, "role");
export const classOf = (part: Part): string => attribute(part.element, "class");
export const isField = ({ tag }: Part): boolean => tag === "input" || tag === "select" || tag === "textarea";
export const isButton = (part: Part): boolean => part.tag === "button" || roleOf(part) === "button";
export const isPager = (part: Part): boolean => PAGER_NAME.test(`${classOf(part)} ${attribute(part.element, "aria-label")} ${attribute(part.element, "id")}`);

export function headingLevel(part: Part): number {
  if (/^h[1-6]$/.test(part.tag)) return Number(part.tag[1]);
  return roleOf(part) === "heading" ? Number(attribute(part.element, "aria-level")) || 2 : 0;
}

/** What a form's field shows. Passwords and card numbers never leave the page. */
function shownIn(element: Element): string | undefined {
  if (element instanceof HTMLSelectElement) {
    // In a picker of two lists, what the second list holds is chosen, though nothing in it is selected.
    const holdsChosen = element.multiple && /^\s*(chosen|selected)\b/i.test(element.labels[0]?.textContent ?? "");
    return [...(holdsChosen ? element.options : element.selectedOptions)].flatMap((option) => (option.value ? option.label : [])).join(", ");
  }
  if (!(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)) return undefined;
  if (VALUELESS_INPUT.test(element.type)) return "";
  const label = `${element.labels?.[0]?.textContent ?? ""} ${attribute(element, "aria-label")} ${element.placeholder}`;
  return element.value && isPrivate(element, label) ? MASK : element.value;
}

/** Pages hide text from the eye, but not from screen readers, by making it tiny or moving it far away. */
function isOnlySpoken(element: Element, style: CSSStyleDeclaration): boolean {
  if (style.position !== "absolute" && style.position !== "relative") return false;
  if (style.position === "relative") return Number.parseFloat(style.left) < -3000;
  const { width, height, right } = element.getBoundingClientRect();
  const clips = style.overflow !== "visible" || style.clip !== "auto" || style.clipPath !== "none";
  return (width <= 1 && height <= 1 && clips) || right + scrollX < -3000;
}

function isAside(element: Element, tag: string, parent: Part | undefined): boolean {
  const role = attribute(element, "role");
  if (tag === "main" || role === "main") return false;
  if (tag === "nav" || tag === "aside" || parent?.aside || ASIDE_ROLE.test(role)) return true;
  if (tag === "header" || tag === "footer") return !element.closest("main,article,section,li,[role=main]");
  if (element.hasAttribute("data-sidebar")) return true;
  return tag !== "body" && ASIDE_CLASS.test(attribute(element, "class"));
}

/** `take` may read an element in its own way, and says whether it did. */
export function copy(element: Element, parent?: Part, take?: (part: Part) => boolean, depth = 0): Part | undefined {
  if (budget.left-- < 0 || depth > MAX_DEPTH) {
    budget.exceeded = true;
    return undefined;
  }
  const tag = element.localName;
  const value = shownIn(element);
  if (value === undefined && OPAQUE.has(tag)) return undefined;
  const style = getComputedStyle(element);
  const { display } = style;
  if (display === "none" || (display !== "contents" && !Element.prototype.checkVisibility.call(element))) {
    return undefined;
  }
  // A widget often hides the real field and draws its own, so a field counts however small it is.
  if (value === undefined && parent && isOnlySpoken(element, style)) {
    parent.spoken += ` ${element.textContent}`;
    return undefined;
  }
  const part: Part = {
    element,
    tag,
    parent,
    children: [],
    block: !display.startsWith("inline") && display !== "contents",
    bold: Number(style.fontWeight) >= 600,
    struck: style.textDecorationLine.includes("line-through"),
    length: 0,
    aside: isAside(element, tag, parent),
    spoken: "",
    taken: false,
  };
  if (take?.(part)) return Object.assign(part, { taken: true });
  const visible = style.visibility === "visible";
  const add = (text: string): void => {
    if (!visible) return;
    const last = part.children.length - 1;
    if (typeof part.children[last] === "string") part.children[last] += text;
    else part.children.push(text);
    part.length += text.trim().length;
  };
  if (value !== undefined) add(value);
  else if (tag !== "svg") {
    // An icon font draws a picture for a word.
    const isGlyph = isLigature(element);
    for (const node of isGlyph ? [] : childrenOf(element)) {
      if (node instanceof Text) add(node.data);
      const child = node instanceof Element ? copy(node, part, take, depth + 1) : undefined;
      if (!child) continue;
      part.children.push(child);
      part.length += child.length;
    }
  }
  return visible || part.length ? part : undefined;
}

/** The part and all that it holds, in reading order. */
export function* within(root: Part): Generator<Part> {
  const stack = [root];
  for (let part = stack.pop(); part; part = stack.pop()) {
    yield part;
    for (let at = part.children.length - 1; at >= 0; at--) {
      const child = part.children[at];
      if (isPart(child)) stack.push(child);
    }
  }
}

export function find(root: Part, test: (part: Part) => unknown): Part | undefined {
  for (const part of within(root)) if (test(part)) return part;
  return undefined;
}

/** The part itself or its nearest ancestor that passes the test. */
export function above(part: Part | undefined, test: (part: Part) => unknown): Part | undefined {
  let current = part;
  while (current && !test(current)) current = current.parent;
  return current;
}

/** The part and each descendant that holds all of its text, outermost first. */
export function wrappers(part: Part): Part[] {
  const inner = part.length ? partsOf(part).find((child) => child.length === part.length) : undefined;
  return inner ? [part, ...wrappers(inner)] : [part];
}
