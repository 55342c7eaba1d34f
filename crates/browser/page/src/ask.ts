// The reader's side of the channel to the hook.
import { Message } from "./channel";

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
}

export const DEAF: Listening = { bits: 0, delegates: [] };

export function listening(target: EventTarget): Listening {
  const text = ask(new FocusEvent(Message.listeners, { relatedTarget: target }));
  if (!text) return DEAF;
  const selectors = text.slice(text.indexOf(" ") + 1).split("\n");
  return { bits: Number.parseInt(text, 10), delegates: selectors.filter(isSelector) };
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
