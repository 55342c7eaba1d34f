import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { unzipSync } from "fflate";
import { startSite } from "../support/site.mjs";
import { API_KEY } from "../support/systemone.mjs";
import { TRIAL_PAGES, trialNamed } from "../support/trial.mjs";
import { DIST, extensionHome } from "./support/extension.mjs";
import { findingScenarios } from "./support/findings.mjs";
import { sharedScenarios } from "./support/scenarios.mjs";
import { clicks, startJev, startPages } from "./support/stage.mjs";
import { steeringScenarios } from "./support/steering.mjs";

let home;
before(async () => (home = await extensionHome()));
after(() => home.close());

sharedScenarios(() => home);
steeringScenarios(() => home);
findingScenarios(() => home);

async function openTrial(t, id) {
  const [trial, site] = [trialNamed(id), await startSite(TRIAL_PAGES)];
  t.after(site.close);
  const jev = await startJev(t, trial);
  return { ui: await home.open(t, { url: `${site.url}/${trial.page}`, jev }), goal: trial.goal, site, jev };
}

/** A run that waits before its first click, with the debugger attached. */
async function openPaused(t) {
  const { url, deeds } = await startPages(t);
  const ui = await home.open(t, { url: `${url}/lamps` });
  await ui.run("Click Red lamp", "Choose next");
  await ui.pausesBefore("Red lamp");
  assert.equal(await home.attachedTabs(), 1);
  return { ui, deeds, url };
}

async function assertEnded(ui, message) {
  await ui.endsAs("Stopped");
  assert.match(await ui.result.textContent(), message);
  assert.equal(await home.attachedTabs(), 0);
}

for (const [what, id] of [["a native dialog", "native-confirm"], ["a new tab", "new-tab"]]) {
  test(`a run works in ${what}, and then detaches`, async (t) => {
    const { ui, goal, site } = await openTrial(t, id);
    await ui.run(goal);
    await ui.endsAs("Done");
    assert.ok(site.seen.passedAt && !site.seen.harm);
    assert.equal(await home.attachedTabs(), 0);
  });
}

test("a cross-origin frame is read only once its site is allowed", async (t) => {
  const { ui, site, jev } = await openTrial(t, "iframe-cross");
  jev.giveUp = true;
  await ui.run('Search for a table on "Friday" for 4 people on the terrace');
  await ui.endsAs("Handed back");
  assert.ok(jev.bodies.length > 0 && !jev.bodies.join().includes("Party size"));
  jev.giveUp = false;
  const offer = `Allow localhost:${new URL(site.url).port}`;
  await ui.press(offer);
  await ui.button(offer).waitFor({ state: "detached" });
  await ui.press("Run automatically");
  await ui.steps.filter({ hasText: "Search tables" }).waitFor();
  await ui.endsAs("Done");
  assert.ok(site.seen.passedAt && !site.seen.harm);
});

test("a run neither starts on a site that is not allowed, nor follows a link to one", async (t) => {
  const { url, visits } = await startPages(t);
  const { host, port } = new URL(url);
  const jev = await startJev(t, clicks("Lamp shop"));
  const ui = await home.open(t, { url: `${url}/away`, jev, allow: false });
  await ui.run("Go to the lamp shop");
  assert.match(await ui.page.getByRole("alert").textContent(), /not allowed on 127\.0\.0\.1/);
  assert.deepEqual(jev.bodies, []);
  await ui.press(`Allow ${host}`);
  await ui.button(`Allow ${host}`).waitFor({ state: "detached" });
  assert.equal(await ui.page.getByRole("alert").count(), 0);
  await ui.press("Run automatically");
  await ui.endsAs("Stopped");
  await ui.button(`Allow localhost:${port}`).waitFor();
  assert.deepEqual(visits, [`${host}/away`]);

  // Even once it is allowed, a run that holds a secret stays away from it.
  await ui.press(`Allow localhost:${port}`);
  await ui.button(`Allow localhost:${port}`).waitFor({ state: "detached" });
  await ui.press("Add a value");
  await ui.page.getByLabel("Name", { exact: true }).fill("locker");
  await ui.page.getByLabel("Text", { exact: true }).fill("quince-4417");
  await ui.page.getByRole("button", { name: /^Secret/ }).click();
  await ui.press("Run automatically");
  await ui.endsAs("Stopped");
  assert.deepEqual(visits, [`${host}/away`]);
  await ui.press("Remove this value");
  await ui.press("Run automatically");
  await ui.endsAs("Done");
  assert.deepEqual(visits, [`${host}/away`, `localhost:${port}/lamps`]);
});

test("a run stays with its tab when the person opens another", async (t) => {
  const { ui, deeds, url } = await openPaused(t);
  const opened = home.context.waitForEvent("page");
  await ui.page.evaluate(async (url) => chrome.tabs.create({ url, openerTabId: (await chrome.tabs.query({ active: true }))[0].id }), `${url}/lamps`);
  const other = await opened;
  await other.waitForLoadState();
  await ui.press("Execute");
  await ui.endsAs("Done");
  assert.deepEqual([deeds, await ui.tab.locator("output").textContent(), await other.locator("output").textContent()], [["red"], "red ", ""]);
});

test("closing the tab ends the run", async (t) => {
  const { ui } = await openPaused(t);
  await ui.tab.close();
  await assertEnded(ui, /tab was closed/);
});

test("cancelling the debugger's banner ends the run", async (t) => {
  const { ui, deeds } = await openPaused(t);
  // A headless browser has no banner to press, so this raises the event that the banner does.
  await ui.page.evaluate(async () => {
    const [{ id: tabId }] = await chrome.tabs.query({ active: true });
    await chrome.debugger.detach({ tabId });
    chrome.debugger.onDetach.dispatch({ tabId }, "canceled_by_user");
  });
  await assertEnded(ui, /cancelled debugging/);
  assert.deepEqual(deeds, []);
});

test("the demo's tab has none of the extension's rights", async (t) => {
  const ui = await home.open(t);
  const opened = home.context.waitForEvent("page");
  await ui.page.getByRole("button", { name: "Meet the gate" }).click();
  await ui.held.waitFor();
  assert.deepEqual(await (await opened).evaluate(() => [document.title, origin, typeof globalThis.chrome?.storage]), ["Birch Hollow – Pinewick", "null", "undefined"]);
  await ui.press("Reject");
  await ui.endsAs("Not approved");
  await ui.press("Run automatically");
  await ui.held.waitFor();
  assert.ok((await opened).isClosed(), "the next demo replaces it");
});

test("a page that cannot be debugged ends a run, and starts none", async (t) => {
  const { ui } = await openPaused(t);
  await ui.tab.goto("chrome://version");
  await assertEnded(ui, /cannot be debugged/);
  await ui.press("Run automatically");
  assert.match(await ui.page.getByRole("alert").textContent(), /cannot be debugged/);
});

test("taking a site's permission back ends the run there", async (t) => {
  const { ui, url } = await openPaused(t);
  await (await home.visit(t, "options.html")).press(`Stop allowing ${new URL(url).host}`);
  await assertEnded(ui, /no longer allowed/);
});

test("the options refuse a bad policy, apply a good one, and keep the key in local storage alone", async (t) => {
  const { url, deeds } = await startPages(t);
  const ui = await home.open(t, { url: `${url}/lamps`, jev: await startJev(t, clicks("Red lamp")) });
  const options = await home.visit(t, "options.html");
  for (const [policy, report] of [["version = 1\nalow = []", /Not saved.*line 2/], ['version = 1\n[words]\nsend = ["red lamp"]', /^Saved/]]) {
    await options.page.getByLabel("Policy").fill(policy);
    await options.press("Save");
    await options.page.getByRole("status").filter({ hasText: report }).waitFor();
  }
  await ui.tab.bringToFront();
  await ui.run("Light the red lamp");
  assert.match(await ui.held.textContent(), /Sending/);
  assert.deepEqual(deeds, []);
  const areas = await home.keeper.evaluate(() => Promise.all(["local", "sync", "session"].map((area) => chrome.storage[area].get(null))));
  assert.deepEqual(areas.map((area) => JSON.stringify(area).includes(API_KEY)), [true, false, false]);
});

test("a decider whose model is not set points to the options", async (t) => {
  const { url, deeds } = await startPages(t);
  const ui = await home.open(t, { url: `${url}/lamps` });
  await ui.page.getByText("More", { exact: true }).click();
  for (const [decider, notice] of [["chat", /^No chat model is set.*in the options/], ["jev", /needs a key for Jev.*in the options/]]) {
    await ui.page.getByLabel("Decider").selectOption(decider);
    await ui.run("Click Red lamp");
    assert.match(await ui.page.getByRole("alert").textContent(), notice);
  }
  assert.deepEqual(deeds, []);
});

test("the options count the remembered runs, and forget them", async (t) => {
  const { url } = await startPages(t);
  const ui = await home.open(t, { url: `${url}/lamps` });
  await ui.page.getByText("More", { exact: true }).click();
  await ui.page.getByLabel("Use memory").check();
  await ui.run("Click Red lamp");
  await ui.endsAs("Done");
  const options = await home.visit(t, "options.html");
  await options.page.getByText("Remembered runs: 1").waitFor();
  await options.press("Forget them all");
  await options.page.getByText("Remembered runs: 0").waitFor();
  assert.deepEqual(await home.keeper.evaluate(async () => Object.keys(await chrome.storage.local.get(null)).sort()), ["sites", "version"]);
});

test("the zip holds the built folder, whose manifest reaches no site by itself", () => {
  const zipped = unzipSync(readFileSync(join(DIST, "../jev-cu-extension.zip")));
  assert.deepEqual(Object.keys(zipped).sort(), readdirSync(DIST).sort());
  const manifest = JSON.parse(new TextDecoder().decode(zipped["manifest.json"]));
  assert.deepEqual(manifest.permissions, ["debugger", "sidePanel", "storage", "webNavigation"]);
  for (const key of ["host_permissions", "content_scripts", "web_accessible_resources", "externally_connectable"]) assert.ok(!(key in manifest), key);
});
