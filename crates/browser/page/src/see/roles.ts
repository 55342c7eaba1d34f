// What the markup says that an element is.
import { internal } from "../ask";
import { attribute, closest, is } from "../dom";

const words = (text: string): Set<string> => new Set(text.split(" "));

const WIDGETS = words(
  "button link checkbox radio switch textbox searchbox combobox spinbutton slider option tab treeitem",
);
const STRUCTURES = words("listbox menu row cell columnheader list listitem heading dialog group region");
export const FIELDS = words("textbox searchbox combobox spinbutton slider checkbox radio switch file listbox");
export const TOGGLES = words("checkbox radio switch");

const INPUTS: Record<string, string | undefined> = {
  button: "button",
  submit: "button",
  reset: "button",
  image: "button",
  checkbox: "checkbox",
  radio: "radio",
  range: "slider",
  number: "spinbutton",
  search: "searchbox",
  file: "file",
};

const TAGS: Record<string, string | undefined> = {
  a: "link",
  tr: "row",
  td: "cell",
  th: "columnheader",
  li: "listitem",
  ul: "list",
  ol: "list",
  img: "image",
};

export const FIELD_SELECTOR =
  "input:not([type=hidden],[type=submit],[type=button],[type=reset],[type=image]),select,textarea";
export const BUTTON_SELECTOR = "button,[role=button],input:is([type=submit],[type=button],[type=reset],[type=image])";
/** Every element for which `controlRole` might answer. */
export const CONTROL_SELECTOR = "a[href],button,input,select,textarea,summary,[role],[contenteditable]";

/** An ARIA attribute, by its name without `aria-`. A custom element may hold it in its internals. */
export const aria = (element: Element, name: string): string =>
  element.getAttribute(`aria-${name}`) ?? internal(element, name);

export function ariaRole(element: Element): string {
  const role = element.getAttribute("role") ?? internal(element, "role");
  return role ? (role.trim().toLowerCase().split(" ")[0] ?? "") : "";
}

export function isEditor(element: Element): boolean {
  if (!(element instanceof HTMLElement)) return false;
  if (!element.hasAttribute("contenteditable") && element.localName !== "body") return false;
  return element.isContentEditable && (element.localName === "body" || !element.parentElement?.isContentEditable);
}

/** Some libraries give a dropdown's face the role of the list that it opens. */
const opensItself = (element: Element): boolean =>
  is(element, "[aria-expanded]:is([aria-haspopup],[tabindex='0'].dropdown):not(select)");

const TAKEN_OUT = ":is(select,input)[tabindex='-1']";

/** Older libraries draw a select as a script link in a box, beside the field that they have taken out of use. */
export const standsInForSelect = (link: Element): boolean =>
  is(link, `[class*=select]:has(+ ${TAKEN_OUT}) > a[href^='javascript:']:first-child`);

/** The role of something that is a control by its tag or its ARIA role. */
export function controlRole(element: Element): string | undefined {
  if (element instanceof HTMLInputElement && element.type === "file") return "file";
  const said = ariaRole(element);
  const isButton = said === "button" || (!said && element.localName === "button");
  if (isButton && element.getAttribute("aria-haspopup") === "listbox") return "combobox";
  if (WIDGETS.has(said)) return said;
  if (said.startsWith("menuitem")) return "menuitem";
  if ((said === "menu" || said === "listbox") && opensItself(element)) return said === "menu" ? "button" : "combobox";
  switch (element.localName) {
    case "a":
    case "area":
      if (standsInForSelect(element)) return "combobox";
      return element.hasAttribute("href") || element.hasAttribute("xlink:href") ? "link" : undefined;
    case "button":
    case "summary":
      return "button";
    case "textarea":
      return "textbox";
    case "select": {
      const { multiple, size } = element as HTMLSelectElement;
      return multiple || size > 1 ? "listbox" : "combobox";
    }
    case "input": {
      const { type, list } = element as HTMLInputElement;
      return type === "hidden" ? undefined : (INPUTS[type] ?? (list ? "combobox" : "textbox"));
    }
  }
  if (isEditor(element)) return "textbox";
  return element.hasAttribute("tabindex") && /slider\S*(handle|thumb)/i.test(attribute(element, "class"))
    ? "slider"
    : undefined;
}

export const isHeading = (element: Element): boolean =>
  /^h[1-6]$/.test(element.localName) || element.getAttribute("role") === "heading";

/** The role of something that is offered for what it does, not for what it is. */
export function plainRole(element: Element, otherwise: string): string {
  const said = ariaRole(element).replace(/^(gridcell|rowheader)$/, "cell");
  if (STRUCTURES.has(said)) return said;
  return isHeading(element) ? "heading" : (TAGS[element.localName] ?? otherwise);
}

const DISABLED_CLASS = /(^|\s)(is-|ui-state-)?disabled($|\s)/;
const DISABLED_PART = /[-_](disabled|unavailable|blocked)($|\s)|[a-z]Disabled($|\s)/;

/** Calendars, pagers and menus often mark what cannot be chosen by a class alone. */
function looksDisabled(element: Element): boolean {
  if (is(element, "input,select,textarea")) return false;
  if (is(element, "[data-disabled]:is([data-disabled=''],[data-disabled=true])")) return true;
  const classes = attribute(element, "class");
  if (DISABLED_CLASS.test(classes)) return true;
  if (!DISABLED_PART.test(classes)) return false;
  // The class may be about something else, as `ripple-disabled` is.
  const { cursor, pointerEvents } = getComputedStyle(element);
  return cursor === "not-allowed" || pointerEvents === "none" || /^\s*\d{1,2}\s*$/.test(element.textContent ?? "");
}

export function isDisabled(element: Element): boolean {
  if (is(element, ":disabled") || internal(element, "disabled") === "true" || looksDisabled(element)) return true;
  const parent = element.parentElement;
  if (parent?.childElementCount === 1 && is(parent, "li,td,[role=gridcell]") && looksDisabled(parent)) return true;
  return closest(element, (around) => around.getAttribute("aria-disabled") === "true") !== null;
}

export function isTextField(element: Element): element is HTMLInputElement | HTMLTextAreaElement {
  if (element instanceof HTMLTextAreaElement) return true;
  return element instanceof HTMLInputElement && !/^(button|submit|reset|image|checkbox|radio|file)$/.test(element.type);
}

export function labelsOf(element: Element): HTMLLabelElement[] {
  const { labels } = element as HTMLInputElement;
  if (labels || !element.localName.includes("-")) return [...(labels ?? [])];
  // A custom element's labels are known only to its internals.
  const root = element.getRootNode() as Document | ShadowRoot;
  const tied = element.id ? root.querySelectorAll<HTMLLabelElement>(`label[for="${CSS.escape(element.id)}"]`) : [];
  return [...new Set([...tied, element.closest("label")])].filter(
    (label): label is HTMLLabelElement => label?.control === element,
  );
}
