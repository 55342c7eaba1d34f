// The reader's side of the channel to the hook.
import { Listens, MENU_MARK, Message } from "./channel";

let answer = "";
performance.addEventListener(Message.answer, (event) => {
  answer = String((event as CustomEvent).detail);
});

function ask(question: Event): string {
  answer = "";
  performance.dispatchEvent(question);
  return answer;
}

export interface Listening {
  /** `Listens` bits. */
  bits: number;
  /** The selectors of the descendants for which it takes presses. */
  delegates: string[];
  /** Likewise for the right button. */
  menus: string[];
}

export const DEAF: Listening = { bits: 0, delegates: [], menus: [] };

export function listening(target: EventTarget): Listening {
  const text = ask(new FocusEvent(Message.listeners, { relatedTarget: target }));
  if (!text) return DEAF;
  const selectors = text.slice(text.indexOf(" ") + 1).split("\n");
  const menus = selectors.filter((line) => line.startsWith(MENU_MARK)).map((line) => line.slice(1));
  return { bits: Number.parseInt(text, 10), delegates: selectors.filter(isSelector), menus: menus.filter(isSelector) };
}

const EVERY_EVENT = Listens.wheel | Listens.drop | Listens.key | Listens.move | Listens.doubleClick | Listens.menu;

/** A framework's root listens for everything, whatever its page does. */
export const hearsEverything = (bits: number): boolean => (bits & EVERY_EVENT) === EVERY_EVENT;

const withoutInternals = new WeakSet<Element>();

/** `role`, or the part of an ARIA attribute after `aria-`, as a custom element gives it to itself. */
export function internal(element: Element, name: string): string {
  if (!element.localName.includes("-") || withoutInternals.has(element)) return "";
  const lines = ask(new FocusEvent(Message.internals, { relatedTarget: element })).split("\n");
  if (lines.length < 2 && element.matches(":defined")) withoutInternals.add(element);
  return lines.find((line) => line.startsWith(`${name}=`))?.slice(name.length + 1) ?? "";
}

/** All that a code editor holds, if its library is known. It draws only the lines in view. */
export function editorText(editor: Element): string | undefined {
  const text = ask(new FocusEvent(Message.editorText, { relatedTarget: editor }));
  return text ? text.slice(1) : undefined;
}

/** Libraries add selectors of their own, such as `:visible`. */
function isSelector(text: string): boolean {
  return text.split(",").every((part) => CSS.supports(`selector(${part})`));
}

/** The shortest delay among the timers that the last action set off and that have yet to run. */
export const shortestTimer = (): number => Number(ask(new Event(Message.timers)) || Infinity);

export function forgetTimers(): void {
  ask(new Event(Message.begin));
}
