// Names for controls that show no text: from their picture, their tooltip, or the name of their icon.
import { attribute, childrenOf, isRendered } from "../dom";
import { codeWords, tidy } from "../text";

const TOOLTIPS = [
  "title",
  "data-tooltip",
  "data-tooltip-content",
  "data-original-title",
  "data-bs-original-title",
  "data-bs-title",
  "data-tippy-content",
  "data-tip",
  "mattooltip",
  "uib-tooltip",
];
const ICON_SETS =
  /^(octicon|fa|bi|mdi|glyphicon|lucide|ti|pi|ri|ph|la|anticon|dashicons|feather|icon-tabler|tabler-icon|oo-ui-icon|el-icon|ion)-([a-z][a-z\d-]*)$/i;
/** These classes of an icon set give a size or a style. */
const MODIFIER = /^(fw|xs|sm|lg|xl|solid|regular|light|thin|bold|brands|duotone|spin|pulse|icon|before|stack|inverse|rotate-.*|flip-.*)$/;

/** Some pages keep only the key of a tooltip in its attribute. */
const GENERATED_ID = /^(?=.*[a-z])(?=.+[A-Z])[\w-]{20,}$/;

export function tooltipOf(element: Element): string {
  const texts = TOOLTIPS.map((name) => attribute(element, name));
  return tidy(texts.find((text) => text && text !== "true" && !text.startsWith("<") && !GENERATED_ID.test(text)) ?? "");
}

/** The name of a picture inside the element, also behind a shadow root. */
export function pictureName(element: Element, depth = 0): string {
  if (element.localName === "title") return tidy(element.textContent ?? "");
  if (depth && !isRendered(element)) return "";
  const own = tidy(attribute(element, "aria-label") || attribute(element, "alt")) || tooltipOf(element);
  if (own) return own;
  const children = depth < 5 ? childrenOf(element).slice(0, 8) : [];
  for (const child of children) {
    const name = child instanceof Element && pictureName(child, depth + 1);
    if (name) return name;
  }
  return "";
}

function ownIcon(element: Element): string | undefined {
  const named = [...element.classList].map((name) => ICON_SETS.exec(name)?.[2]);
  return (
    named.find((name) => name && !MODIFIER.test(name)) ??
    /^(\w+)Icon$/.exec(attribute(element, "data-testid"))?.[1] ??
    (element.localName === "svg" ? element.getAttribute("data-icon") : undefined) ??
    undefined
  );
}

const PURPOSE = /(?:^| )(prev|previous|next|close|clear|remove|delete|edit|expand|collapse|menu(?= ))(?: (?:icon|btn|button|arrow|toggle))?$/;

const TESTED_AS = /\b(add|create|edit|rename|delete|remove|copy|download|refresh|search)\b/;

/** What an icon does: it unfolds the tree item after it, or a class or a test id says so, as `calendar-next-btn` does. */
function purposeOf(element: Element): string {
  const unfolds = element.nextElementSibling?.closest("[role=treeitem]")?.getAttribute("aria-expanded");
  if (unfolds && !element.previousElementSibling) return unfolds === "true" ? "collapse" : "expand";
  const codes = [attribute(element, "data-action"), ...element.classList];
  const purpose = codes.map((code) => PURPOSE.exec(codeWords(code))?.[1]).find(Boolean)?.replace(/^prev$/, "previous");
  const tested = element.localName === "button" ? TESTED_AS.exec(codeWords(attribute(element, "data-testid")))?.[1] : "";
  return purpose ?? tested ?? "";
}

/** Three level lines are the sign of a menu in every icon set. */
function isHamburger(element: Element): boolean {
  const lines = [...element.querySelectorAll("svg > *")];
  const isLevel = (line: Element): boolean => line.localName === "line" && attribute(line, "y1") === attribute(line, "y2");
  return lines.length === 3 && lines.every(isLevel) && new Set(lines.map((line) => attribute(line, "x1"))).size === 1;
}

/** What a well-known icon set calls the element's icon, such as "trash" for `fa-trash`, or else its class's purpose. */
export function iconName(element: Element): string {
  const parts = [element, ...[...element.querySelectorAll("*")].slice(0, 5)];
  const name = parts.filter((part) => part === element || isRendered(part)).map(ownIcon).find(Boolean) ?? "";
  return codeWords(name).replace(/ (fill(ed)?|outlined?|line|alt|o|\d+)$/, "") || purposeOf(element) || (isHamburger(element) ? "menu" : "");
}
