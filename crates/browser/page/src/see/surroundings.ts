// What the gate reads around a button: the prose beside it, the headings over it, and the request that it sends.
import { attribute, childrenOf, is, parentOf } from "../dom";
import { clip, hasWords, linesOf, textOf, tidy } from "../text";
import { BUTTON_SELECTOR, FIELDS, isEditor, TOGGLES } from "./roles";
import { headingAbove } from "./walk";

const MAX_NEARBY = 400;
const MAX_OUTLINE = 300;
const MAX_CAPTION = 60;
/** How many nodes on each side of a button are read. */
const REACH = 12;

const LIMITS = "body,main,nav,[role=main],[role=navigation]";
const SCRIPTED_LINK = "[href^='#'],[href^='javascript:' i],[data-method],[data-turbo-method],[data-url],[class*=btn],[class*=button]";
const TELLING = /danger|destructive|filter|facet|chip|cookie|consent|(^|[\s_-])(tag|pill|badge)s?($|[\s_-])/i;
const NAVIGATION = "nav,aside,[role=navigation],[role=doc-toc],#toc,.toc,[class*=table-of-contents],.sidebar,#sidebar,[data-sidebar]";

const isNotProse = (element: Element): boolean => is(element, BUTTON_SELECTOR) || isEditor(element);

export const isNavigation = (element: Element, role: string): boolean =>
  role === "link" && element.closest(NAVIGATION) !== null;

export function methodOf(element: Element): string {
  const said = ["data-turbo-method", "data-method"].map((name) => attribute(element, name)).find(Boolean);
  const verb = ["delete", "put", "patch", "post"].find((name) => element.hasAttribute(`hx-${name}`));
  const { form, type } = element as HTMLButtonElement;
  const submits = form instanceof HTMLFormElement && /^(submit|image)$/.test(type);
  const override = submits ? form.querySelector<HTMLInputElement>("input[name=_method i]")?.value : "";
  return clip((said || verb || override || attribute(element, "formmethod")).toLowerCase(), 10);
}

/** Reads for one look, and each shared part only once. */
export class Surroundings {
  #lines = new Map<Node, string[]>();
  #children = new Map<Element, Node[]>();
  #marks = new Map<Element, string[]>();
  #headings = new Map<Element, string[]>();

  of(element: Element, role: string, heading: Element | null, clicks: boolean): Record<string, string> {
    const toggles = TOGGLES.has(role);
    const acts = clicks && !FIELDS.has(role) && role !== "option" && (role !== "link" || is(element, SCRIPTED_LINK));
    if (!acts && !toggles) return {};
    const outline = [...this.#headingsOver(heading), ...this.#marksAround(parentOf(element))];
    return {
      nearby: acts ? this.#nearby(element) : "",
      outline: clip(outline.join("\n"), MAX_OUTLINE),
      method: methodOf(element),
    };
  }

  #linesIn(node: Node): string[] {
    let lines = this.#lines.get(node);
    if (!lines) {
      const readable = node instanceof Element && !isNotProse(node) && !is(node, "script,style,select,textarea");
      if (node instanceof Text) lines = [tidy(node.data)].filter(hasWords);
      else lines = readable && node.checkVisibility() ? linesOf(node, MAX_NEARBY * 2, isNotProse) : [];
      this.#lines.set(node, lines);
    }
    return lines;
  }

  /** The prose of the nearest ancestor that has any, from the button outward. */
  #nearby(element: Element): string {
    for (let from = element, around = parentOf(from); around; from = around, around = parentOf(from)) {
      const siblings = this.#children.get(around) ?? childrenOf(around).filter(mayHoldText);
      this.#children.set(around, siblings);
      const at = siblings.indexOf(from);
      let [earlier, later] = ["", ""];
      for (let step = 1; step <= REACH && earlier.length + later.length < MAX_NEARBY; step++) {
        const [left, right] = [siblings[at - step], siblings[at + step]];
        if (left) earlier = [...this.#linesIn(left), earlier].filter(Boolean).join("\n");
        if (right) later = [later, ...this.#linesIn(right)].filter(Boolean).join("\n");
      }
      earlier = earlier.slice(-(MAX_NEARBY - Math.min(later.length, MAX_NEARBY / 4)));
      if (earlier || later) return clip([earlier, later].filter(Boolean).join("\n"), MAX_NEARBY);
      if (is(around, LIMITS)) break;
    }
    return "";
  }

  #headingsOver(heading: Element | null): string[] {
    const above = heading && headingAbove(heading);
    if (!above) return [];
    const texts = this.#headings.get(above) ?? [textOf(above, 80), ...this.#headingsOver(above)];
    this.#headings.set(above, texts);
    return texts;
  }

  #marksAround(around: Element | null): string[] {
    if (!around || around === document.body) return [];
    let marks = this.#marks.get(around);
    if (!marks) {
      const caption = captionOf(around);
      const code = `${attribute(around, "id")} ${attribute(around, "class")}`;
      const telling = TELLING.test(code) ? code.split(/\s+/).filter((word) => TELLING.test(word)) : [];
      marks = [...(caption ? [caption] : []), ...telling, ...this.#marksAround(parentOf(around))];
      this.#marks.set(around, marks);
    }
    return marks;
  }
}

/** What heads a box without being a heading: a legend, a summary, or a few words alone in its first child. */
function captionOf(box: Element): string {
  const marked = is(box, "fieldset,details") ? box.querySelector(":scope > legend,:scope > summary") : null;
  if (marked) return textOf(marked, 80);
  const first = box.firstElementChild;
  if (!first?.nextElementSibling || first.childElementCount > 2 || is(box, LIMITS)) return "";
  const text = first.textContent ?? "";
  const isCaption = text.length <= MAX_CAPTION && is(first, "div,p,span,b,strong,header") && !first.querySelector("a,button,input");
  const isSentence = /[.。]\s*$/.test(text);
  return isCaption && !isSentence && !isNotProse(first) && first.checkVisibility() ? tidy(text) : "";
}

const mayHoldText = (node: Node): boolean => node instanceof Element || (node instanceof Text && hasWords(node.data));
