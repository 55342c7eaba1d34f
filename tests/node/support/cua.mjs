// A stand-in for Codex's `cua`. It refuses the calls that each platform is reported to lack, and logs the rest.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

export const fixture = (name) => readFileSync(new URL(`../../../fixtures/ax/${name}.txt`, import.meta.url), "utf8");

const window = (app, lines) => [`Window: "${app}", App: ${app}.`, `0 standard window ${app}`, ...lines.map((line) => `\t${line}`)].join("\n");

export function calculator() {
  let display = "";
  const digits = Array.from({ length: 10 }, (_, digit) => `${10 + digit} button Description: ${digit}`);
  return { read: () => window("Calculator", [`1 text \u200e${display || 0}`, ...digits]), click: (index) => (display += index - 10) };
}

export function calendar() {
  const app = {
    month: 2,
    event: "Dentist",
    read() {
      const title = new Date(2031, app.month).toLocaleString("en", { month: "long", year: "numeric" });
      const row = app.event ? ["4 row (selectable)", `\t5 text ${app.event}`, "\t6 button Delete Event"] : [];
      return window("Calendar", ["1 button previous month", "2 button next month", `3 text Value: ${title}, ID: title`, ...row]);
    },
    click(index) {
      if (index === 6) app.event = null;
      if (index <= 2) app.month += index === 1 ? -1 : 1;
    },
  };
  return app;
}

export function editor() {
  const lines = ["1 scroll area Secondary Actions: Scroll Up, Scroll Down", "2 search text field (settable) Find", "3 button Bold", "4 list"];
  return { read: () => `${window("TextEdit", lines)}\n\nThe focused UI element is 2 search text field` };
}

export function createCua({ target = "mac", apps = { Calculator: calculator(), Calendar: calendar(), TextEdit: editor() }, windows } = {}) {
  const calls = [];
  windows ??= Object.keys(apps).map((name, at) => ({ id: 100 + at, app: target === "windows" ? `${name}App.exe` : name }));

  function handle(app, isTab) {
    const logged = (name, check = () => {}) => async (...args) => {
      check(...args);
      calls.push([name, ...args]);
      return app[name]?.(...args);
    };
    const toFocus = (...args) => assert.deepEqual(args.map((arg) => typeof arg), isTab ? ["object", "string"] : ["string"]);
    return {
      async getAXState({ emit }) {
        assert.equal(emit, false, "the state would be printed");
        return app.read();
      },
      click: logged("click"),
      drag: logged("drag"),
      goto: logged("goto"),
      performSecondaryAction: logged("performSecondaryAction"),
      typeText: logged("typeText", toFocus),
      pressKey: logged("pressKey", toFocus),
      setValue: logged("setValue", () => assert.ok(isTab || target !== "linux", "Linux lacks setValue")),
      scroll: logged("scroll", (at, _, amount) => assert.ok(isTab || target !== "windows" || (Array.isArray(at) && amount.pixels))),
    };
  }

  const tab = (...call) => (calls.push(call), handle({ read: () => fixture("tab-library") }, true));
  return {
    calls,
    apps,
    computer: { target },
    async getApp(which) {
      assert.equal(typeof which, target === "mac" ? "string" : "object");
      calls.push(["getApp", which]);
      const name = target === "mac" ? which : windows.find(({ id }) => id === which.windowId).app.replace("App.exe", "");
      return handle(apps[name] ?? assert.fail(`There is no app ${name}`), false);
    },
    listWindows: async () => windows,
    listApps: async () => Object.keys(apps).map((name) => ({ id: `${name}App.exe`, displayName: name })),
    listBrowsers: async () => [{ id: "iab" }],
    getTab: async (which) => tab("getTab", which),
    createBrowserTab: async (browser, url) => tab("createBrowserTab", browser, url),
  };
}

export const sure = (action, targetIndex) => ({ action, targetIndex, confidence: 0.9, risk: 0, done: 0 });
export const DONE = { ...sure("wait"), done: 1 };

/** A decider that gives these decisions in turn, and then says done. */
export const playing = (...decisions) => ({ recentActions }) => decisions[recentActions.length] ?? DONE;
