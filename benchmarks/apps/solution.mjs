// Carries out a goal's scripted solution with Playwright. APP/solutions.json maps a goal's id to its steps:
//
//   ["goto", PATH]  ["click" | "rightclick" | "hover" | "see", SELECTOR]
//   ["fill" | "type" | "select" | "press" | "answer", SELECTOR, TEXT]
//
// "see" waits for the element. "type" presses one key after another, for widgets that suggest as you type.
// "answer" clicks the element, and gives the text to the browser's prompt that this opens.
// "FRAME >>> SELECTOR" looks inside a frame, and the text $PASSWORD stands for the sample password.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { chromium } from "playwright-core";
import { PASSWORD } from "./suite.mjs";

export function solutionOf(goal) {
  const file = new URL(`${goal.app}/solutions.json`, import.meta.url);
  return fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, "utf8"))[goal.id] : undefined;
}

export const chromiumPath = () => process.env.CHROME_PATH ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();

export const launchBrowser = () => chromium.launch({ executablePath: chromiumPath() });

const promptAnswers = new WeakMap();

export async function openGoal(browser, goal, app) {
  const context = await browser.newContext({
    baseURL: app.origin,
    storageState: goal.signedOut ? undefined : app.state,
    viewport: { width: 1280, height: 900 },
  });
  const page = await context.newPage();
  page.on("dialog", (dialog) => dialog.accept(promptAnswers.get(page)));
  return page;
}

export function locate(page, selector) {
  const [inner, frame] = selector.split(" >>> ").reverse();
  return (frame ? page.frameLocator(frame) : page).locator(inner).filter({ visible: true }).first();
}

const STEPS = {
  click: (target) => target.click(),
  rightclick: (target) => target.click({ button: "right" }),
  answer: (target, text) => {
    promptAnswers.set(target.page(), text);
    return target.click();
  },
  hover: (target) => target.hover(),
  see: (target) => target.waitFor(),
  fill: (target, text) => target.fill(text),
  type: (target, text) => target.pressSequentially(text),
  select: (target, label) => target.selectOption(label),
  press: (target, key) => target.press(key),
};

export async function takeStep(page, [verb, selector, text]) {
  if (verb === "goto") await page.goto(selector);
  else await STEPS[verb](locate(page, selector), text === "$PASSWORD" ? PASSWORD : text);
  await page.waitForLoadState();
}
