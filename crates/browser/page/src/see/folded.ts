// Menus that no ARIA attribute announces: a control that leads nowhere, and the hidden list of links that it opens.
import { attribute, is } from "../dom";

const SCRIPTED = "a:is([href='#'],[href='#!'],[href^='javascript:' i]),button:not([type=submit])";
const POINTERS = ["data-target", "data-bs-target", "data-related", "data-toggle", "data-dropdown", "data-activates"];
const NO_MENUS = "[role*=dialog],dialog,[class*=modal i],[role=tabpanel],table";
const FIELDS = "input:not([type=hidden]),select,textarea";

/** A page folds a menu by hiding it, or by giving it no height. */
function isFoldedMenu(list: Element | null): list is Element {
  if (!list || is(list, NO_MENUS) || list.querySelectorAll("a[href]").length < (list.localName === "ul" ? 1 : 2)) return false;
  const isHidden = !list.checkVisibility({ visibilityProperty: true }) || (list.clientHeight === 0 && !list.getBoundingClientRect().height);
  return isHidden && (list.localName === "ul" || !list.querySelector(FIELDS));
}

/** What an attribute names by its id or its class. */
function pointedAt(opener: Element): (Element | null)[] {
  return POINTERS.map((name) => {
    const [, sign, word] = /^([#.]?)([\w-]+)$/.exec(attribute(opener, name)) ?? [];
    if (!word) return null;
    const ofClass = sign === "." ? document.getElementsByClassName(word) : null;
    return ofClass ? (ofClass.length === 1 ? ofClass.item(0) : null) : document.getElementById(word);
  });
}

export function foldedMenuOf(opener: Element): Element | undefined {
  if (is(opener, "li")) return [opener.querySelector(":scope > ul")].find(isFoldedMenu);
  if (!is(opener, "a,button")) return undefined;
  const wrapper = opener.parentElement;
  const next = wrapper?.childElementCount === 1 && is(wrapper, "div,span") ? wrapper.nextElementSibling : opener.nextElementSibling;
  const submits = opener instanceof HTMLButtonElement && opener.form !== null && opener.type === "submit";
  return [...pointedAt(opener), is(opener, SCRIPTED) && !submits ? next : null].find(isFoldedMenu);
}
