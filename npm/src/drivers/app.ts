// Lets a run use a driver that reads accessibility text: createCuaDriver's, or a caller's own of the same shape.
import type { Action, Direction } from "../generated.js";
import type { Driver } from "./driver.js";

export type Point = [x: number, y: number];
/** An element's index, or a point. */
export type Target = number | Point;

/** These methods are not gated: only a run puts the gate before them. */
export interface AppDriver {
  bind(appName?: string): Promise<unknown>;
  observe(options?: { full?: boolean }): Promise<string>;
  click(target: Target, options?: { mouseButton?: string; clickCount?: number }): Promise<unknown>;
  drag(from: Point, to: Point): Promise<unknown>;
  setValue(index: number, value: string): Promise<unknown>;
  typeText(text: string): Promise<unknown>;
  /** Keys have xdotool's names: `Return`, `super+c`. */
  pressKey(key: string): Promise<unknown>;
  /** `at` is the caller's point, for a host that cannot scroll by index. */
  scroll(target: Target, direction: Direction, pages?: number, at?: Point): Promise<unknown>;
  /** Opens an address in a browser tab, and binds that. */
  openUrl?(url: string, resumed: boolean): Promise<unknown>;
  back?(): Promise<unknown>;
}

const WAIT_MS = 500;
const XDOTOOL_NAMES = new Map([
  ["Enter", "Return"],
  ["Backspace", "BackSpace"],
  ["Space", "space"],
  [" ", "space"],
  ["ArrowUp", "Up"],
  ["ArrowDown", "Down"],
  ["ArrowLeft", "Left"],
  ["ArrowRight", "Right"],
  ["PageUp", "Page_Up"],
  ["PageDown", "Page_Down"],
  ["Shift", "shift"],
  ["Control", "ctrl"],
  ["Alt", "alt"],
  ["Meta", "super"],
]);

/** `point` gives the caller's latest `resources.at`. */
export function fromAppDriver(app: AppDriver, point: () => Point | undefined): Driver & { failedToRead(): boolean } {
  let root = 0;
  let isReading = false;

  function send(action: Action): Promise<unknown> {
    switch (action.kind) {
      case "click":
      case "click_at": {
        const target = action.kind === "click" ? action.target : action.at;
        return action.button ? app.click(target, { mouseButton: action.button }) : app.click(target);
      }
      case "drag_at":
        return app.drag(action.from, action.to);
      case "type_text":
        return app.setValue(action.target, action.text.value);
      case "type_at_focus":
        return app.typeText(action.text.value);
      case "press_key":
        return app.pressKey(action.key.replace(/[^+]+/g, (key) => XDOTOOL_NAMES.get(key) ?? key));
      case "scroll": {
        const [target, at] = [action.target ?? root, point()];
        return at ? app.scroll(target, action.direction, 1, at) : app.scroll(target, action.direction, 1);
      }
      case "wait":
        return new Promise((resolve) => setTimeout(resolve, WAIT_MS));
      default:
        if (action.kind === "go_back" && app.back) return app.back();
        throw new Error(`This driver cannot carry out "${action.kind}". Do that step yourself, then run again.`);
    }
  }

  return {
    async open(place, _scope, resumed) {
      isReading = true;
      if (place === "current") await app.bind();
      else if ("app" in place) await app.bind(place.app);
      else if (app.openUrl) await app.openUrl(place.url, resumed);
      else throw new Error("This driver cannot open an address. Pass appName instead of url.");
      isReading = false;
    },
    async observe() {
      isReading = true;
      // A diff would save nothing, since the text is never printed, and it does not say where a new element goes.
      const text = await app.observe({ full: true });
      if (typeof text !== "string") throw new Error("The driver's observe() must return the accessibility text.");
      root = Number(/^[ \t]*(\d+) /m.exec(text)?.[1] ?? root);
      isReading = false;
      return text;
    },
    async act(action) {
      await send(action);
      return { result: "done", reshaped: true };
    },
    close: async () => {},
    failedToRead: () => isReading,
  };
}
