// The extension exactly as it is built, in the browser's real side panel. Playwright cannot see that panel.
import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { DIST } from "./support/extension.mjs";
import { startPages } from "./support/stage.mjs";
import { PATIENCE_MS, countAttachedTabs, eventually, launchOptions } from "./support/ui.mjs";

test("the side panel acts in a background tab, detaches when it is closed, and says so when it is opened again", async (t) => {
  const { executablePath, chromiumSandbox } = launchOptions();
  const browser = await puppeteer.launch({
    executablePath,
    pipe: true,
    enableExtensions: true,
    defaultViewport: null,
    timeout: PATIENCE_MS,
    args: [`--load-extension=${DIST}`, "--window-size=1400,1000", ...(chromiumSandbox ? [] : ["--no-sandbox"])],
    // A person's browser slows its background tabs.
    ignoreDefaultArgs: ["--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows", "--disable-renderer-backgrounding"],
  });
  t.after(() => browser.close());
  const target = (isMeant) => browser.waitForTarget(isMeant, { timeout: PATIENCE_MS });
  const worker = await target((target) => target.type() === "service_worker");
  const [options] = await browser.pages();
  await options.goto(new URL("options.html", worker.url()).href);

  async function openPanel() {
    await options.evaluate(async () => chrome.sidePanel.open({ windowId: (await chrome.windows.getCurrent()).id }));
    const panel = await (await target((target) => target.url().endsWith("panel.html"))).asPage();
    panel.setDefaultTimeout(PATIENCE_MS);
    return panel;
  }

  const { url, deeds } = await startPages(t);
  await (await browser.newPage()).goto(`${url}/lamps`);
  const panel = await openPanel();
  const press = (name) => panel.locator(`button::-p-text(${name})`).click();
  await press("Allow");
  await panel.waitForSelector(".allow", { hidden: true });
  await panel.type("#goal", "Click Red lamp, then click Green lamp");
  await press("Choose next");
  await panel.waitForSelector(".next ::-p-text(Red lamp)");
  await options.bringToFront();
  await press("Execute");
  await panel.waitForSelector(".next ::-p-text(Green lamp)");
  assert.deepEqual([deeds, await options.evaluate(countAttachedTabs)], [["red"], 1]);

  await panel.evaluate(() => void setTimeout(close));
  await eventually(() => !browser.targets().some((target) => target.url().endsWith("panel.html")));
  await eventually(async () => (await options.evaluate(countAttachedTabs)) === 0);
  const next = await openPanel();
  await next.waitForSelector("[role=alert]::-p-text(panel was closed)");
  assert.match(await next.$eval(".timeline", (timeline) => timeline.textContent), /Red lamp.*Green lamp/);
  assert.deepEqual(deeds, ["red"]);
});
