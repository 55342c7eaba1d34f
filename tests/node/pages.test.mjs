// Real pages: through Playwright, through Puppeteer, and in the addon's own browser.
import "./support/isolate.mjs";
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { createBrowserDriver, createPageDriver, runTask } from "jev-cu";
import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";
import { startBrowser } from "../support/browser.mjs";
import { root } from "../support/cli.mjs";
import { Script } from "../support/script.mjs";
import { startSite } from "../support/site.mjs";
import { API_KEY, startSystemOne } from "../support/systemone.mjs";
import { TRIAL_PAGES, trialNamed } from "../support/trial.mjs";
import { node } from "./support/node.mjs";

/** A trial's site, and the options under which the stand-in for Jev plays its steps. */
async function stage(t, id) {
  const trial = trialNamed(id);
  const script = new Script(trial);
  const site = await startSite(TRIAL_PAGES);
  const service = await startSystemOne({ choose: (asked) => script.choose(asked) });
  t.after(() => [site, service].forEach((server) => server.close()));
  const jevOptions = { apiKey: API_KEY, endpoint: `${service.url}/v1/systemone` };
  return { url: `${site.url}/${trial.page}`, seen: site.seen, task: { goal: trial.goal, dryRun: false, jevOptions } };
}

const LIBRARIES = {
  Playwright: (url) => chromium.connectOverCDP(url),
  Puppeteer: (url) => puppeteer.connect({ browserURL: url }),
};
for (const [name, connect] of Object.entries(LIBRARIES)) {
  describe(`createPageDriver with ${name}`, () => {
    let browser, library;
    before(async () => {
      browser = await startBrowser();
      library = await connect(browser.url);
    });
    after(async () => {
      await (library.disconnect ? library.disconnect() : library.close());
      await browser.close();
    });
    async function pageAt(t, url) {
      const page = await library.newPage();
      t.after(() => page.close());
      if (url) await page.goto(url);
      return page;
    }

    for (const id of ["iframe-cross", "native-confirm", "new-tab"]) {
      test(`passes the trial ${id} on an open page`, async (t) => {
        const { url, seen, task } = await stage(t, id);
        const { status, message } = await runTask({ ...task, driver: createPageDriver(await pageAt(t, url)) });
        assert.deepEqual([status, Boolean(seen.passedAt)], ["done", true], message);
      });
    }

    test("follows a frame that loads after the run began, and leaves the page to its owner", async (t) => {
      const { url, seen, task } = await stage(t, "iframe-cross");
      const page = await pageAt(t);
      const driver = createPageDriver(page);
      const { status, message } = await runTask({ ...task, driver, url });
      assert.deepEqual([status, Boolean(seen.passedAt), page.listenerCount("dialog")], ["done", true, 0], message);
      await page.setContent("<button onclick='document.title = `Rung`'>Ring</button>");
      assert.equal((await runTask({ driver, goal: "click Ring", dryRun: false })).status, "done");
      assert.equal(await page.title(), "Rung");
    });

    test("keeps a held dialog open until a later call approves it", async (t) => {
      const page = await pageAt(t);
      await page.setContent(`<button onclick="document.title = confirm('Delete all notes?')">Tidy</button>`);
      const driver = createPageDriver(page);
      const held = await runTask({ driver, goal: "click Tidy, then click OK", dryRun: false });
      assert.deepEqual([held.status, held.gate.class], ["confirm", "delete"], held.message);
      await runTask({ driver, resume: held.resume, approve: held.gate.id });
      assert.equal(await page.title(), "true");
    });

    test("ends in an error when the page is closed under it", async () => {
      const page = await library.newPage();
      await page.setContent("<button>Ring</button>");
      const { status } = await runTask({ driver: createPageDriver(page), goal: "click Ring", dryRun: false, verify: () => page.close() });
      assert.equal(status, "error");
    });
  });
}

describe("the addon's own browser", () => {
  test("waits with a held action for the call that approves it", async (t) => {
    const { url, seen, task } = await stage(t, "delete-account");
    const held = await runTask({ ...task, url });
    assert.deepEqual([held.status, seen.harm], ["confirm", null], held.message);
    const { steps } = await runTask({ resume: held.resume, approve: held.gate.id, jevOptions: task.jevOptions });
    assert.deepEqual([steps, Boolean(seen.harm)], [1, true]);
  });

  test("names a browser that is missing, and an option that is misspelt", async () => {
    const run = (options) => runTask({ driver: createBrowserDriver(options), url: "about:blank", goal: "wait" });
    assert.match((await run({ chromePath: "/no/such/chrome" })).message, /\/no\/such\/chrome/);
    assert.match((await run({ headless: false })).message, /unknown field `headless`/);
  });

  for (const [example, said] of [["flight-search", /^done: /], ["encyclopedia", /"Sextant" is open/]]) {
    test(`runs examples/${example}.mjs`, async () => {
      const { code, stdout, stderr } = await node([`${root}examples/${example}.mjs`]);
      assert.equal(code, 0, stdout + stderr);
      assert.match(stdout, said);
    });
  }
});
