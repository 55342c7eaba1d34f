// Where a value stands, as a CSS path. ` >>> ` steps into a shadow root.

let paths = new WeakMap<Element, string>();
let positions = new WeakMap<Element, number>();

export function forgetPaths(): void {
  paths = new WeakMap();
  positions = new WeakMap();
}

function positionOf(element: Element): number {
  const uncounted = [];
  let sibling: Element | null = element;
  for (; sibling && !positions.has(sibling); sibling = previousOf.call(sibling)) uncounted.push(sibling);
  let position = (sibling && positions.get(sibling)) ?? 0;
  for (const counted of uncounted.reverse()) positions.set(counted, ++position);
  return position;
}

// A form's fields can hide its properties, so these are taken from the prototypes.
const previousOf = Object.getOwnPropertyDescriptor(Element.prototype, "previousElementSibling")?.get as () => Element | null;
const parentOf = Object.getOwnPropertyDescriptor(Node.prototype, "parentNode")?.get as () => ParentNode | null;

export function pathOf(element: Element): string {
  const known = paths.get(element);
  if (known) return known;
  const parent = parentOf.call(element);
  const step = `${CSS.escape(element.localName)}:nth-child(${positionOf(element)})`;
  let path = element === document.body ? "body" : ":root";
  if (parent instanceof ShadowRoot) path = `${pathOf(parent.host)} >>> :host>${step}`;
  else if (parent instanceof Element && element !== document.body) path = `${pathOf(parent)}>${step}`;
  paths.set(element, path);
  return path;
}
