// Tells the reader what an element listens for.
import { Listens, MENU_MARK, Message } from "../channel";
import { answer, on } from "./bus";

/** From the DevTools command line, which is in scope only while this script first runs. */
declare const getEventListeners: (target: EventTarget) => Record<string, unknown>;

type JQueryEvents = Record<string, { selector?: string }[] | undefined>;
declare const jQuery: { _data?: (target: EventTarget, key: "events") => JQueryEvents | undefined } | undefined;

const CLICK = Listens.press | Listens.click;
const DOWN = CLICK | Listens.down;
const BITS: Record<string, number | undefined> = {
  click: CLICK,
  dblclick: Listens.press | Listens.doubleClick,
  doubleclick: Listens.press | Listens.doubleClick,
  mouseup: CLICK,
  pointerup: CLICK,
  mousedown: DOWN,
  pointerdown: DOWN,
  mousemove: Listens.move,
  pointermove: Listens.move,
  mouseenter: Listens.hover,
  mouseover: Listens.hover,
  pointerenter: Listens.hover,
  pointerover: Listens.hover,
  keydown: Listens.key,
  keypress: Listens.key,
  keyup: Listens.key,
  drop: Listens.drop,
  dragover: Listens.drop,
  wheel: Listens.wheel,
  contextmenu: Listens.menu,
};

const { keys } = Object;

/** React listens at its root, and keeps each element's handlers in a property of that element. */
function reactBits(target: EventTarget): number {
  let bits = 0;
  for (const key of keys(target)) {
    if (!key.startsWith("__reactProps$")) continue;
    const props = (target as unknown as Record<string, Record<string, unknown>>)[key] ?? {};
    for (const name of keys(props)) {
      if (name.startsWith("on") && props[name]) bits |= BITS[name.slice(2).toLowerCase()] ?? 0;
    }
  }
  return bits;
}

export function reportListeners(): void {
  if (typeof getEventListeners !== "function") return;
  const listenersOf = getEventListeners;
  on(Message.listeners, (event) => {
    const target = (event as FocusEvent).relatedTarget;
    if (!target) return;
    let bits = 0;
    let delegates = "";
    try {
      for (const type of keys(listenersOf(target))) {
        const bit = BITS[type] ?? 0;
        const delegable = bit & (Listens.press | Listens.menu);
        const handlers = delegable && typeof jQuery === "function" && jQueryHandlers(target, type);
        if (!handlers) bits |= bit;
        for (const { selector } of handlers || []) {
          if (!selector || bit === Listens.menu) bits |= bit;
          if (selector && selector !== "*") delegates += `${bit === Listens.menu ? MENU_MARK : ""}${selector}\n`;
        }
      }
      bits |= reactBits(target);
    } catch {
      // The page broke a built-in. What was found so far still holds, and its error handlers must not hear of us.
    }
    if (bits || delegates) answer(`${bits} ${delegates}`);
  });
}

function jQueryHandlers(target: EventTarget, type: string): JQueryEvents[string] {
  return jQuery?._data?.(target, "events")?.[type];
}
