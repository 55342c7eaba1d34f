// One pass over the rendered tree. It measures what is in view and near it, and only skims the rest.
import { watch } from "../activity";
import { DEAF, listening } from "../ask";
import { Listens } from "../channel";
import { childrenOf, is, shadowOf } from "../dom";
import { type Area, areaOf, EVERYWHERE, height, intersect, isSolid, NOWHERE, overlaps, viewport } from "../geometry";
import { isLigature, OPAQUE } from "../text";
import { Lines } from "./lines";
import { ariaRole, CONTROL_SELECTOR, controlRole, isHeading } from "./roles";
import { isSecret } from "./values";

/** The limits that an element's ancestors put on where it can be seen. */
interface Bounds {
  /** The part of the viewport in which it can show now. */
  clip: Area;
  /** Where it must lie to be brought into view by scrolling. */
  reach: Area;
  scroller: Box | null;
}

/** A rendered element. */
export interface Box {
  element: Element;
  parent: Box | null;
  children: Box[];
  /** Its place in reading order. */
  order: number;
  area: Area;
  style: CSSStyleDeclaration;
  bounds: Bounds;
  /** It has a size, is not hidden, and is in view or can be scrolled to. */
  reachable: boolean;
  inView: boolean;
  /** It or an ancestor is fully transparent. */
  faded: boolean;
  inert: boolean;
  scrolls: boolean;
  /** The nearest box, itself included, that is out of the flow. */
  layer: Box | null;
  heading: Element | null;
  /** `Listens` bits. */
  listens: number;
  /** The selectors of its ancestors' delegated click handlers, as in jQuery's `on("click", selector)`. */
  delegates: string[];
  /** The length of its own text nodes. */
  ownText: number;
  /** How many lines of text come before it. */
  line: number;
}

/** A control far out of view, which has not been measured. */
export interface Distant {
  element: Element;
  parent: Box;
  order: number;
  heading: Element | null;
}

export interface Tree {
  /** In reading order. */
  boxes: Box[];
  distant: Distant[];
  /** File inputs that are not rendered, which a label or a button stands for. Likewise checkboxes. */
  unrendered: Distant[];
  shadowRoots: ShadowRoot[];
  /** The roots of the parts that were not measured. */
  skimmed: Set<Element>;
  lines: Lines;
  cutShort: boolean;
}

/** How many elements out of view are measured before the rest is skimmed. */
const NEAR_BUDGET = 700;
const MAX_BOXES = 30_000;
const MAX_DEPTH = 400;
/** More controls than this are not ranked, so that a look at any page ends in seconds. */
const MAX_DISTANT = 100_000;
/** A heading's container up to this height is a title bar. A taller one is the heading's whole section. */
const MAX_TITLE_BAR = 160;

const SECTIONS = new Set("section article aside nav header footer main form fieldset dialog li tr details".split(" "));
const LIVE_SELECTOR = "[role=status],[role=alert],[aria-live=polite],[aria-live=assertive],output";
/** What may be pinned to the viewport although its parent is far away. */
const PINNED_SELECTOR = "dialog,iframe,[popover],[aria-live],[role],[style*=fixed],button,input";
const SKIM_SELECTOR = `${CONTROL_SELECTOR},[onclick],h1,h2,h3,h4,h5,h6`;

const headingsAbove = new WeakMap<Element, Element | null>();
const levelOf = (heading: Element): number => Number(heading.getAttribute("aria-level") ?? heading.localName[1]) || 2;

/** The heading of a higher level under which a heading stands. */
export const headingAbove = (heading: Element): Element | null => headingsAbove.get(heading) ?? null;

function boundsInside(box: Box, display: string): Bounds {
  const { element, style, area, bounds } = box;
  if (style.clip !== "auto" && /^rect\((\s*[01]px,?){4}\)$/.test(style.clip))
    return { ...bounds, clip: NOWHERE, reach: NOWHERE };
  if (style.overflow === "visible" || display === "inline" || display === "contents") return bounds;
  // The overflow of these two belongs to the viewport.
  if (element === document.documentElement) return bounds;
  if (element === document.body && getComputedStyle(document.documentElement).overflow === "visible") return bounds;
  const allows = (overflow: string): boolean =>
    overflow === "auto" || overflow === "scroll" || (overflow === "hidden" && (box.listens & Listens.wheel) !== 0);
  const down = allows(style.overflowY) && element.scrollHeight > element.clientHeight + 2;
  const across = allows(style.overflowX) && element.scrollWidth > element.clientWidth + 2;
  const edges = { ...area };
  if (style.overflowX === "visible") Object.assign(edges, { left: -Infinity, right: Infinity });
  if (style.overflowY === "visible") Object.assign(edges, { top: -Infinity, bottom: Infinity });
  const reach = intersect(bounds.reach, edges);
  box.scrolls = down && box.reachable;
  if (box.scrolls) Object.assign(reach, { top: -Infinity, bottom: Infinity });
  if (across && box.reachable) Object.assign(reach, { left: -Infinity, right: Infinity });
  return { clip: intersect(bounds.clip, edges), reach, scroller: box.scrolls ? box : bounds.scroller };
}

class Walker {
  tree: Tree = { boxes: [], distant: [], unrendered: [], shadowRoots: [], skimmed: new Set(), lines: new Lines(), cutShort: false };
  order = 0;
  near = NEAR_BUDGET;
  heading: Element | null = null;
  pinned: Bounds;
  delegates = [window, document].flatMap((target) => listening(target).delegates);

  constructor(view: Area) {
    this.pinned = { clip: view, reach: viewport(), scroller: null };
  }

  /** `flow` bounds the element, or `positioned` does if it is absolutely positioned. */
  visit(element: Element, parent: Box | null, flow: Bounds, positioned: Bounds, live: boolean, depth: number): void {
    if (depth > MAX_DEPTH || this.tree.boxes.length >= MAX_BOXES) {
      this.tree.cutShort = true;
      return;
    }
    const area = areaOf(element);
    if (parent && isSolid(area) && !overlaps(area, this.pinned.clip) && --this.near < 0 && this.skim(element, parent))
      return;
    const style = getComputedStyle(element);
    // A region of an image map is drawn by its picture.
    const display = element.localName === "area" && isSolid(area) ? "inline" : style.display;
    if (display === "none" || (display !== "contents" && !isSolid(area) && !element.checkVisibility())) {
      if (parent && element instanceof HTMLInputElement && /^(file|checkbox|radio)$/.test(element.type)) {
        this.tree.unrendered.push({ element, parent, order: this.order++, heading: this.heading });
      }
      return;
    }
    const { position } = style;
    const bounds =
      position === "fixed" ? this.fixedBounds(element, positioned) : position === "absolute" ? positioned : flow;
    const box = measure({ element, parent, order: this.order++, heading: this.heading }, area, style, bounds);
    if (position === "fixed" || position === "absolute" || position === "sticky") box.layer = box;
    if (!parent) box.delegates = [...this.delegates, ...box.delegates];
    box.line = this.tree.lines.count;
    parent?.children.push(box);
    this.tree.boxes.push(box);

    const inside = boundsInside(box, display);
    const outerHeading = this.heading;
    const speaks = live || is(element, LIVE_SELECTOR);
    const gap = this.tree.lines.open(box, display);
    if (!OPAQUE.has(element.localName) && !isSecret(element) && style.contentVisibility !== "hidden") {
      const anchors = position === "static" && style.transform === "none" ? positioned : inside;
      this.visitChildren(box, inside, anchors, speaks, display === "contents", depth);
    }
    this.tree.lines.close(box, gap);
    if (isHeading(element) && !box.faded) this.enter(element);
    else if (box.layer === box || this.endsSection(box)) this.heading = outerHeading;
  }

  enter(heading: Element): void {
    let above = this.heading;
    while (above && levelOf(above) >= levelOf(heading)) above = headingAbove(above);
    headingsAbove.set(heading, above);
    this.heading = heading;
  }

  /** A page's or an article's own header holds the heading of what follows it. */
  endsSection({ element, area }: Box): boolean {
    if (height(area) > MAX_TITLE_BAR && this.heading?.localName !== "h1") return true;
    if (element.localName === "header") return element.parentElement === document.body;
    return SECTIONS.has(element.localName) || /^(dialog|region|tabpanel|listitem|row)$/.test(ariaRole(element));
  }

  /** Inside a transformed ancestor, `fixed` behaves as `absolute`. */
  fixedBounds(element: Element, positioned: Bounds): Bounds {
    const anchor = (element as HTMLElement).offsetParent;
    return anchor && anchor !== document.body ? positioned : this.pinned;
  }

  visitChildren(box: Box, flow: Bounds, positioned: Bounds, live: boolean, boxless: boolean, depth: number): void {
    const { element } = box;
    const root = shadowOf(element);
    if (root) {
      watch(root);
      this.tree.shadowRoots.push(root);
    }
    const folded = element instanceof HTMLDetailsElement && !element.open;
    for (const node of childrenOf(element)) {
      if (node instanceof Element) {
        if (!folded || node.localName === "summary") this.visit(node, box, flow, positioned, live, depth + 1);
      } else if (node instanceof Text && !folded) {
        const { data } = node;
        const length = data.trim().length;
        box.ownText += length;
        if (!length) this.tree.lines.space();
        else if (!box.faded && !isLigature(element) && this.shows(node, box, flow, live, boxless)) this.tree.lines.add(data, box.style);
      }
    }
  }

  shows(node: Text, box: Box, flow: Bounds, live: boolean, boxless: boolean): boolean {
    // A status message is read wherever it appears.
    if (live && box.reachable && isSolid(flow.reach)) return true;
    // Measuring the text itself costs more, and is needed only where its box is tall or cuts it off.
    if (!boxless && flow === box.bounds && isSolid(box.area) && height(box.area) < 200) return box.inView;
    const range = new Range();
    range.selectNode(node);
    return box.style.visibility === "visible" && overlaps(areaOf(range), flow.clip);
  }

  /** Notes the controls under a distant element. False if part of it is in view after all. */
  skim(root: Element, parent: Box): boolean {
    if (this.tree.distant.length >= MAX_DISTANT) {
      this.tree.cutShort = true;
      return true;
    }
    const found: Element[] = [];
    const collect = (element: Element): void => {
      if (is(element, SKIM_SELECTOR)) found.push(element);
      const shadow = shadowOf(element);
      for (let child = shadow?.firstElementChild; child; child = child.nextElementSibling) collect(child);
      for (let child = element.firstElementChild; child; child = child.nextElementSibling) collect(child);
    };
    collect(root);
    const isPinned = (element: Element): boolean =>
      element !== root && is(element, PINNED_SELECTOR) && overlaps(areaOf(element), this.pinned.clip);
    if (is(root, LIVE_SELECTOR) || root.localName === "iframe" || found.some(isPinned)) return false;
    this.tree.skimmed.add(root);
    for (const element of found) {
      if (isHeading(element)) this.enter(element);
      else if (controlRole(element) || element.hasAttribute("onclick")) {
        this.tree.distant.push({ element, parent, order: this.order++, heading: this.heading });
      }
    }
    return true;
  }
}

function measure(
  { element, parent, order, heading }: Omit<Distant, "parent"> & { parent: Box | null },
  area: Area,
  style: CSSStyleDeclaration,
  bounds: Bounds,
): Box {
  const reachable = overlaps(area, bounds.reach) && style.visibility === "visible";
  const inView = reachable && overlaps(area, bounds.clip);
  // Asking is costly, and a link out of view is offered whatever it listens for.
  const { bits, delegates } = !inView && is(element, "a[href]") ? DEAF : listening(element);
  const inherited = parent?.delegates ?? [];
  return {
    element,
    parent,
    children: [],
    order,
    area,
    style,
    bounds,
    reachable,
    inView,
    faded: parent?.faded || style.opacity === "0",
    // A modal dialog escapes an inert ancestor.
    inert: element.hasAttribute("inert") || (parent?.inert === true && !is(element, ":modal")),
    scrolls: false,
    layer: parent?.layer ?? null,
    heading,
    listens: bits,
    delegates: delegates.length ? [...inherited, ...delegates] : inherited,
    ownText: 0,
    line: 0,
  };
}

/** Measures a control that the walk passed over. */
export function measureDistant(distant: Distant): Box {
  const { element, parent } = distant;
  const bounds = { clip: NOWHERE, reach: EVERYWHERE, scroller: parent.scrolls ? parent : parent.bounds.scroller };
  const box = measure(distant, areaOf(element), getComputedStyle(element), bounds);
  box.reachable &&= element.checkVisibility();
  box.inert ||= element.closest("[inert]") !== null;
  return box;
}

/** The viewport takes its overflow from the root, or else from the body. */
export function pageOverflow(axis: "overflowX" | "overflowY"): string {
  const root = getComputedStyle(document.documentElement)[axis];
  return root === "visible" && document.body ? getComputedStyle(document.body)[axis] : root;
}

/** `view` is the part of this frame's viewport that shows in the tab. */
export function walk(view: Area): Tree {
  const walker = new Walker(view);
  const rightToLeft = getComputedStyle(document.body ?? document.documentElement).direction === "rtl";
  const reach = { ...EVERYWHERE, top: -scrollY, left: rightToLeft ? -Infinity : -scrollX };
  if (/hidden|clip/.test(pageOverflow("overflowX"))) Object.assign(reach, { left: 0, right: innerWidth });
  const page = { clip: view, reach, scroller: null };
  walker.visit(document.documentElement, null, page, page, false, 0);
  return walker.tree;
}
