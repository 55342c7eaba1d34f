// What else tells a control's purpose.
import { attribute, referenced } from "../dom";
import { clip, hasWords, textOf, tidy } from "../text";
import { boxesWith } from "./composites";
import { tooltipOf } from "./icons";
import { placeholderOf, shownText } from "./names";
import { FIELDS, isEditor } from "./roles";
import { holdsCardNumber } from "./values";

const MAX_HINT = 120;
const MAX_HREF = 500;

const fileName = (url: string): string =>
  url.startsWith("data:") ? "" : (/([^/#?]+?)(\.\w+)?(\?.*)?$/.exec(url)?.[1] ?? "");

function codeWords(element: Element): string[] {
  const style = getComputedStyle(element);
  const pictures = [
    ...`${style.content} ${style.backgroundImage} ${style.maskImage}`.matchAll(/url\("([^"]{1,500})"\)/g),
  ];
  const data = [...element.attributes].filter(
    ({ name, value }) => /^data-(icon|testid|action|color|colou?r|name|type)$/.test(name) && value.length < 40,
  );
  const shape = element instanceof SVGGeometryElement && element.localName !== "path";
  return [
    ...["id", "name", "class", "icon"].map((name) => attribute(element, name)),
    ...data.map(({ value }) => value),
    ...[attribute(element, "src"), ...pictures.map((match) => match[1] ?? "")].map(fileName),
    element.localName === "use" ? fileName(attribute(element, "href") || attribute(element, "xlink:href")) : "",
    shape ? `${element.localName} ${attribute(element, "fill")}` : "",
  ];
}

/** The programmer's words for an element and for the icon in it. */
function codeOf(element: Element, ownOnly: boolean): string {
  const parts = ownOnly
    ? ["id", "name", "class"].map((name) => attribute(element, name))
    : [element, ...[...element.querySelectorAll("*")].slice(0, 4)].flatMap(codeWords);
  const words = [...new Set(parts.join(" ").split(/\s+/))];
  // Utility and generated classes would crowd out the words that say something.
  return clip(
    tidy(words.filter((word) => !/[:[]|^(css|sc|jsx)-|-\d+$/.test(word) || words.length < 6).join(" ")),
    MAX_HINT,
  );
}

export function hrefOf(element: Element): string {
  const link = element.closest("a[href],area[href]") ?? element.querySelector(":scope > a[href]:only-of-type");
  return link instanceof HTMLAnchorElement || link instanceof HTMLAreaElement ? clip(link.href, MAX_HREF) : "";
}

export function hintsOf(element: Element, role: string, label: string): Record<string, string> {
  const isField = FIELDS.has(role);
  const described = referenced(element, "aria-describedby").map((other) => textOf(other, MAX_HINT));
  const boxes = isField ? boxesWith(element).length : 0;
  const help = tooltipOf(element) || attribute(element, "aria-description") || described.join(" ");
  const title = clip(tidy(boxes ? `Takes the whole code of ${boxes} characters. ${help}` : help), MAX_HINT);
  const hasContent = !isField && !isEditor(element) && !/^(region|list|menu)$/.test(role);
  const shown = hasContent && element.childNodes.length ? shownText(element) : "";
  const wordless = !hasWords(shown) && !(element instanceof HTMLInputElement && label);
  const completes = holdsCardNumber(element) ? "cc-number" : attribute(element, "autocomplete").toLowerCase();
  return {
    title: title === label ? "" : title,
    shown: label.includes(shown) ? "" : clip(shown, MAX_HINT),
    placeholder: isField ? clip(placeholderOf(element), MAX_HINT) : "",
    code: isField || wordless ? codeOf(element, !hasContent) : "",
    input: element instanceof HTMLInputElement ? element.type : "",
    autocomplete: isField ? clip(completes, MAX_HINT) : "",
    href: hrefOf(element),
  };
}
