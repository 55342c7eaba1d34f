// The UI as a person finds their way in it, in either home.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { readTrace } from "../../support/cli.mjs";

export const PATIENCE_MS = 60_000;

export const launchOptions = () => ({
  executablePath: process.env.CHROME_PATH ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  headless: true,
  chromiumSandbox: process.getuid?.() !== 0,
});

export async function eventually(holds) {
  for (const end = Date.now() + PATIENCE_MS; !(await holds()); await sleep(25)) assert.ok(Date.now() < end, `It never held: ${holds}`);
}

/** Any script error or breach of the page's content policy fails the test. */
export function operate(t, page) {
  const errors = [];
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && errors.push(message.text()));
  t.after(() => assert.deepEqual(errors, []));
  const button = (name) => page.getByRole("button", { name, exact: true });
  const result = page.locator(".result");
  return {
    page,
    button,
    result,
    goal: page.locator("#goal"),
    held: page.getByRole("alertdialog"),
    steps: page.getByRole("listbox").getByRole("option"),
    press: (name) => button(name).click(),
    async run(goal, how = "Run automatically") {
      await this.goal.fill(goal);
      await this.press(how);
    },
    async endsAs(status) {
      const heading = result.locator("section:not(.next) h2");
      assert.equal(await heading.textContent(), status, await result.textContent());
    },
    async pausesBefore(action) {
      await result.locator(".next", { hasText: action }).waitFor({ state: "attached" });
      assert.equal(await page.locator(".phase").textContent(), "Paused");
    },
    async addValue(name, text, { isSecret = false } = {}) {
      await this.press("Add a value");
      await page.getByLabel("Name", { exact: true }).last().fill(name);
      await page.getByLabel("Text", { exact: true }).last().fill(text);
      if (isSecret) await page.getByRole("button", { name: /^Secret/ }).last().click();
    },
    async savedTrace() {
      return readTrace(await (await this.download(button("Save trace"))).path());
    },
    async download(control) {
      const [download] = await Promise.all([page.waitForEvent("download"), control.click()]);
      return download;
    },
  };
}

/** Runs in a page of the extension. The test's own client is attached to every tab, so only a command can tell. */
export async function countAttachedTabs() {
  const tries = (await chrome.tabs.query({})).map(({ id }) => chrome.debugger.sendCommand({ tabId: id }, "Page.getNavigationHistory"));
  return (await Promise.allSettled(tries)).filter(({ status }) => status === "fulfilled").length;
}

export async function assertNothingInjected(page) {
  assert.deepEqual(await page.evaluate(() => [window.injected, document.querySelectorAll('#injected, img[src="x"]').length]), [undefined, 0]);
}
