// What the markup says that an element is.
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

export function ariaRole(element: Element): string {
  const role = element.getAttribute("role");
  return role ? (role.trim().toLowerCase().split(" ")[0] ?? "") : "";
}

export function isEditor(element: Element): boolean {
  if (!(element instanceof HTMLElement)) return false;
  if (!element.hasAttribute("contenteditable") && element.localName !== "body") return false;
  return element.isContentEditable && (element.localName === "body" || !element.parentElement?.isContentEditable);
}

/** The role of something that is a control by its tag or its ARIA role. */
export function controlRole(element: Element): string | undefined {
  if (element instanceof HTMLInputElement && element.type === "file") return "file";
  const aria = ariaRole(element);
  if (WIDGETS.has(aria)) return aria;
  if (aria.startsWith("menuitem")) return "menuitem";
  switch (element.localName) {
    case "a":
    case "area":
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
  const aria = ariaRole(element).replace("gridcell", "cell");
  if (STRUCTURES.has(aria)) return aria;
  return isHeading(element) ? "heading" : (TAGS[element.localName] ?? otherwise);
}

export function isDisabled(element: Element): boolean {
  return is(element, ":disabled") || closest(element, (e) => e.getAttribute("aria-disabled") === "true") !== null;
}

export function isTextField(element: Element): element is HTMLInputElement | HTMLTextAreaElement {
  if (element instanceof HTMLTextAreaElement) return true;
  return element instanceof HTMLInputElement && !/^(button|submit|reset|image|checkbox|radio|file)$/.test(element.type);
}

export const labelsOf = (element: Element): HTMLLabelElement[] => [...((element as HTMLInputElement).labels ?? [])];
