import { createDevToolsDriver } from "./drivers/devtools.js";
import type { Driver } from "./drivers/driver.js";
import { type Page, connectTo } from "./drivers/page.js";
import { importBuild } from "./engine.js";

export type { AppDriver, Point } from "./drivers/app.js";
export { type Cua, type CuaOptions, createCuaDriver } from "./drivers/cua.js";
export { type BrowserOptions, createBrowserDriver, createDesktopDriver } from "./drivers/native.js";
export type { Engine } from "./engine.js";
export { type Extracted, type ExtractOptions, type Fields, type Row, extract, toCsv } from "./extract.js";
export type { Answer, RowSource, Source } from "./generated.js";
export type { Action, Choice, Class, Element, Judgement, Outcome, Planned, Prompt } from "./generated.js";
export type { Resources, Screen, Status, Thresholds, Verdict } from "./generated.js";
export type { JevOptions } from "./jev.js";
export { engine } from "./loaded.js";
export type { OwnDecision, TaskOptions } from "./options.js";
export { type StepState, runTask, streamTask } from "./run.js";
export * from "./steps.js";
export type { Driver, Page };

/** Lets runs work in a Chromium page of Playwright or Puppeteer. Between runs the page is the caller's alone. */
export function createPageDriver(page: Page): Driver {
  const driver = createDevToolsDriver(() => importBuild("wasm"), connectTo(page));
  return {
    ...driver,
    // The caller's page is still where the run left it.
    open: (place, scope, resumed, signal) => driver.open(resumed ? "current" : place, scope, resumed, signal),
    release: driver.close,
  };
}
