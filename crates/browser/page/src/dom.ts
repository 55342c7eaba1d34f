// The flat tree: elements as they are rendered, through shadow roots and slots.

export const ON_MAC = navigator.platform.startsWith("Mac");

const closedRoots = new WeakMap<Element, ShadowRoot>();

export function addClosedRoot(root: ShadowRoot): void {
  closedRoots.set(root.host, root);
}

export const shadowOf = (element: Element): ShadowRoot | undefined => element.shadowRoot ?? closedRoots.get(element);

// A form's fields hide its properties by their names: with <input name="parentNode">, form.parentNode is that input.
function getter<T>(prototype: object, name: string): (node: Node) => T {
  const get = Object.getOwnPropertyDescriptor(prototype, name)?.get;
  return (node) => get?.call(node);
}
const parentNodeOf = getter<ParentNode | null>(Node.prototype, "parentNode");
const firstChildOf = getter<ChildNode | null>(Node.prototype, "firstChild");

const { matches } = Element.prototype;
export const is = (element: Element, selector: string): boolean => matches.call(element, selector);

export function childrenOf(element: Element): Node[] {
  if (element instanceof HTMLSlotElement) {
    const assigned = element.assignedNodes();
    if (assigned.length) return assigned;
  }
  const children = [];
  for (let node = firstChildOf(shadowOf(element) ?? element); node; node = node.nextSibling) children.push(node);
  return children;
}

export function parentOf(node: Element | Text): Element | null {
  const parent = parentNodeOf(node);
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return null;
  const closed = closedRoots.get(parent);
  // `assignedSlot` does not tell of a slot in a closed root.
  if (closed) return [...closed.querySelectorAll("slot")].find((slot) => slot.assignedNodes().includes(node)) ?? parent;
  return node.assignedSlot ?? parent;
}

/** The element itself or its nearest ancestor that passes the test. */
export function closest(element: Element | null, test: (element: Element) => unknown): Element | null {
  let current = element;
  while (current && !test(current)) current = parentOf(current);
  return current;
}

export const contains = (outer: Element, inner: Element | null): boolean =>
  closest(inner, (element) => element === outer) !== null;

export function commonAncestor(elements: Element[]): Element | null {
  return closest(elements[0] ?? null, (ancestor) => elements.every((element) => contains(ancestor, element)));
}

export function focusedElement(): Element | null {
  let focused = document.activeElement;
  for (let inner = focused; inner; inner = shadowOf(inner)?.activeElement ?? null) focused = inner;
  return focused === document.body && !document.body?.isContentEditable ? null : focused;
}

export function elementAt(x: number, y: number): Element | null {
  let hit = document.elementFromPoint(x, y);
  for (let root = hit && shadowOf(hit); root; root = hit && shadowOf(hit)) {
    let inner = root.elementFromPoint(x, y);
    // Slotted text answers with its host, which hides the shadow element that shows the text.
    if (inner === hit) inner = root.elementsFromPoint(x, y).find((element) => element.getRootNode() === root) ?? null;
    if (!inner || inner === hit) break;
    hit = inner;
  }
  return hit;
}

export const attribute = (element: Element, name: string): string => element.getAttribute(name) ?? "";

/** The elements that an attribute such as `aria-describedby` names. */
export function referenced(element: Element, name: string): Element[] {
  const root = element.getRootNode() as Document | ShadowRoot;
  return attribute(element, name)
    .split(/\s+/)
    .flatMap((id) => (id && root.getElementById(id)) || []);
}

export function isRendered(element: Element): boolean {
  return element.checkVisibility({ visibilityProperty: true }) || getComputedStyle(element).display === "contents";
}

/** Whether two elements look like items of one list. */
export function alike(a: Element, b: Element | null): boolean {
  if (b === null || a.localName !== b.localName) return false;
  if (a.classList[0] !== b.classList[0]) return areRestyled(a, b);
  // Semantic UI starts every class list with this word.
  return a.classList[0] !== "ui" || a.classList[1] === b.classList[1];
}

/** A library that generates its classes gives the selected item another one, so only the same parts show the likeness. */
function areRestyled(a: Element, b: Element): boolean {
  const isGenerated = ({ classList }: Element): boolean => classList[0]?.startsWith("css-") === true;
  const parts = ({ children }: Element): string => [...children].map((child) => child.localName).join();
  const isLinkedRow = a.childElementCount > 2 && isGenerated(a) && a.querySelector(":scope > a") !== null;
  return isLinkedRow && isGenerated(b) && parts(a) === parts(b);
}

export const isRepeated = (element: Element): boolean =>
  alike(element, element.previousElementSibling) || alike(element, element.nextElementSibling);
