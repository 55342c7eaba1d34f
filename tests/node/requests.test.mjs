// The second look, read-only runs and remembered secrets, on pages that a caller keeps.
import "./support/isolate.mjs";
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { createPageDriver, runTask } from "jev-cu";
import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";
import { startBrowser } from "../support/browser.mjs";
import { startSenders } from "../support/senders.mjs";

const LIBRARIES = {
  Playwright: (url) => chromium.connectOverCDP(url),
  Puppeteer: (url) => puppeteer.connect({ browserURL: url }),
};
const GO = { goal: 'Click "Go"', dryRun: false };

for (const [name, connect] of Object.entries(LIBRARIES)) {
  describe(`requests through ${name}`, () => {
    let browser, library;
    before(async () => {
      browser = await startBrowser();
      library = await connect(browser.url);
    });
    after(async () => {
      await (library.disconnect ? library.disconnect() : library.close());
      await browser.close();
    });
    /** The page is loaded, and its workers run, before the driver comes. */
    async function stage(t, path) {
      const [site, page] = [await startSenders(), await library.newPage()];
      const driver = createPageDriver(page);
      t.after(() => driver.close().then(() => page.close()).then(site.close));
      await page.goto(`${site.url}/${path}`);
      if (path === "serviceWorker") await page.waitForFunction("!ready.hidden");
      return { site, page, driver };
    }

    for (const path of ["fetch", "frame", "worker", "serviceWorker"]) {
      test(`a request from a ${path} waits for onConfirm`, async (t) => {
        const { site, driver } = await stage(t, path);
        const asked = [];
        const onConfirm = ({ planned }) => asked.push([planned.request.method, site.writes.length]) > 0;
        const { status, message } = await runTask({ ...GO, driver, onConfirm });
        assert.deepEqual([status, asked, site.writes], ["done", [["DELETE", 0]], ["DELETE /items/4"]], message);
      });
    }

    test("readOnly holds a save, and a later call approves it", async (t) => {
      const { site, driver } = await stage(t, "save");
      const held = await runTask({ ...GO, driver, readOnly: true });
      assert.deepEqual([held.status, site.writes], ["confirm", []], held.message);
      const { status, message } = await runTask({ driver, resume: held.resume, approve: held.gate.id });
      assert.deepEqual([status, site.writes], ["done", ["POST /notes/3"]], message);
    });

    test("a switch whose request was failed is put back before its action is repeated", async (t) => {
      const { site, driver } = await stage(t, "toggle");
      const held = await runTask({ ...GO, driver, url: `${site.url}/toggle` });
      const { status, message } = await runTask({ driver, resume: held.resume, approve: held.gate.id });
      const bodies = site.headers.map(({ body }) => body);
      assert.deepEqual([held.gate.class, status, bodies], ["share", "done", ['{"private":false}']], message);
    });

    test("between runs, the page's owner is not held up", async (t) => {
      const { site, page, driver } = await stage(t, "fetch");
      assert.equal((await runTask({ ...GO, driver })).status, "confirm");
      await page.evaluate("fetch('/items/5', { method: 'DELETE' }).then(() => {})");
      assert.deepEqual(site.writes, ["DELETE /items/5"]);
    });

    test("a kept driver hides the secret of an earlier run", async (t) => {
      const { page, driver } = await stage(t, "save");
      await runTask({ driver, goal: "Type the word into Title", secrets: { word: "plum-Kettle-4471" }, dryRun: false });
      assert.equal(await page.evaluate("document.querySelector('input').value"), "plum-Kettle-4471");
      await page.evaluate("document.body.append(document.querySelector('input').value)");
      let prompt;
      await runTask({ driver, goal: "Look", decide: (asked) => ((prompt = JSON.stringify(asked)), {}) });
      assert.ok(prompt.includes("[secret:word]") && !prompt.includes("Kettle"), prompt);
    });
  });
}
