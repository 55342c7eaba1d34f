// The driver for Codex's `cua`, which evens out apps and tabs, and macOS, Windows and Linux.
import type { Direction } from "../generated.js";
import type { AppDriver, Point, Target } from "./app.js";

interface Handle {
  getAXState(options: { emit: boolean; disableDiffing: boolean }): Promise<string>;
  click(target: Target, options?: object): Promise<unknown>;
  drag(from: Point, to: Point): Promise<unknown>;
  scroll(target: Target, direction: Direction, amount: number | { pixels: number }): Promise<unknown>;
  setValue(index: number, value: string): Promise<unknown>;
  performSecondaryAction(index: number, name: string): Promise<unknown>;
  /** A tab takes an index, or null, first. */
  typeText(...args: (string | null)[]): Promise<unknown>;
  pressKey(...args: (string | null)[]): Promise<unknown>;
  back?(): Promise<unknown>;
}

type Id = string | number;
type TabQuery = Id | { url: string } | { mention: string };

/** The part of Codex's `cua` that the driver uses. */
export interface Cua {
  computer?: { target?: string };
  getApp(app: string | { windowId: Id }): Promise<unknown>;
  listWindows?(): Promise<{ id: Id; app: string; title?: string }[]>;
  listApps?(options: { emit: boolean }): Promise<{ id: string; displayName?: string }[]>;
  listBrowsers?(options: { emit: boolean }): Promise<{ id: Id }[]>;
  getTab?(tab: TabQuery, options: { browser?: Id }): Promise<unknown>;
  createBrowserTab?(browser: Id, url: string): Promise<unknown>;
}

export interface CuaOptions {
  /** Works in this browser tab instead of an app: what `cua.getTab` takes, or what it returned. */
  tab?: TabQuery | { getAXState: unknown };
  /** The browser that has the tab, or that opens a run's `url`. By default the first. */
  browser?: Id;
  /** On Windows and Linux, which of the app's windows to use when it has several. */
  windowId?: Id;
}

const PIXELS_PER_PAGE = 600;

export function createCuaDriver(cua: Cua, options: CuaOptions = {}): AppDriver {
  if (typeof cua?.getApp !== "function") throw new Error("createCuaDriver needs Codex's `cua` object, which cua_repl provides.");
  const platform = cua.computer?.target ?? "mac";
  let bound: Handle | undefined;
  let isTab = false;
  let state = "";

  function handle() {
    if (!bound) throw new Error("No app or tab is bound. Pass appName or url to runTask, or a tab to createCuaDriver.");
    return bound;
  }

  function toFocus(method: "typeText" | "pressKey", text: string) {
    // Tabs of older builds take no index.
    return isTab && handle()[method].length !== 1 ? handle()[method](null, text) : handle()[method](text);
  }

  async function bind(appName?: string) {
    const { tab, browser, windowId } = options;
    if (tab !== undefined) {
      const isHandle = typeof tab === "object" && "getAXState" in tab;
      bound = (isHandle ? tab : await cua.getTab?.(tab, browser === undefined ? {} : { browser })) as Handle;
      isTab = true;
    } else if (appName !== undefined) {
      const app = platform === "mac" ? appName : { windowId: await findWindow(cua, appName, windowId) };
      bound = (await cua.getApp(app)) as Handle;
      isTab = false;
    }
    return handle();
  }

  return {
    bind,
    async openUrl(url, resumed) {
      if (resumed && isTab) return;
      if (resumed && options.tab === undefined) {
        throw new Error("This driver does not know the run's tab. Pass the same driver again, or name the tab to createCuaDriver.");
      }
      if (options.tab !== undefined) {
        const tab = (await bind()) as Handle & { goto(url: string): Promise<unknown> };
        if (!resumed) await tab.goto(url);
        return;
      }
      const browser = options.browser ?? (await cua.listBrowsers?.({ emit: false }))?.[0]?.id;
      if (browser === undefined || !cua.createBrowserTab) throw new Error("Codex has no browser to open the address in. Connect one.");
      bound = (await cua.createBrowserTab(browser, url)) as Handle;
      isTab = true;
    },
    async observe({ full = true } = {}) {
      state = await handle().getAXState({ emit: false, disableDiffing: full });
      return state;
    },
    click: async (target, how) => (how ? handle().click(target, how) : handle().click(target)),
    drag: async (from, to) => handle().drag(from, to),
    typeText: async (text) => toFocus("typeText", text),
    pressKey: async (key) => toFocus("pressKey", key),
    async setValue(index, value) {
      if (isTab || platform !== "linux") return handle().setValue(index, value);
      // Typed, these would be the keys Return and Tab, which the gate has not judged.
      if (/[\r\n\t]/.test(value)) throw new Error("On Linux, Codex cannot set text that has a line break or a tab. Give one line.");
      await handle().click(index);
      await handle().pressKey("Control_L+a");
      return value ? handle().typeText(value) : handle().pressKey("BackSpace");
    },
    async scroll(target, direction, pages = 1, at) {
      if (isTab || platform !== "windows") return handle().scroll(target, direction, pages);
      const point = Array.isArray(target) ? target : at;
      if (point) return handle().scroll(point, direction, { pixels: pages * PIXELS_PER_PAGE });
      const action = `Scroll ${direction.charAt(0).toUpperCase()}${direction.slice(1)}`;
      const isListed = new RegExp(`^\\s*${target} .*Secondary Actions: .*${action}`, "m").test(state);
      if (!isListed) throw new Error("On Windows, Codex scrolls only at a point. Pass one as resources.at: [x, y].");
      return handle().performSecondaryAction(target as number, action);
    },
    async back() {
      if (!isTab) throw new Error("Only a browser tab can go back.");
      return handle().back?.();
    },
  };
}

/** A window's title is the screen's own text, so it never decides which app is meant. */
async function findWindow(cua: Cua, appName: string, windowId?: Id): Promise<Id> {
  const plain = (name = "") => name.toLowerCase().replace(/^.*[\\/]|\.exe$/g, "");
  const windows = (await cua.listWindows?.()) ?? [];
  let own = windows.filter(({ app }) => plain(app) === plain(appName));
  if (own.length === 0) {
    const apps = (await cua.listApps?.({ emit: false })) ?? [];
    const ids = apps.filter(({ displayName }) => plain(displayName) === plain(appName)).map(({ id }) => plain(id));
    own = windows.filter(({ app }) => ids.includes(plain(app)));
  }
  const [found, ...others] = own.filter(({ id }) => windowId === undefined || id === windowId);
  if (!found) throw new Error(`${appName} has no such window. Start it, and name it as cua.listWindows() does.`);
  if (others.length === 0) return found.id;
  const ids = own.map(({ id }) => id).join(", ");
  throw new Error(`${appName} has several windows (${ids}). Choose one with createCuaDriver(cua, { windowId }).`);
}
