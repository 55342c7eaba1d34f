#!/usr/bin/env node
// Times `jev-cu replay` beside a Playwright script of the same steps: replay.mjs [--runs 5] [--only ID,…]
//
// Both attach to one running browser, open a tab, take the steps and wait for the result, so starting a program or a
// browser is not counted. They take turns, each on fresh data, and the application's database judges every run.
import assert from "node:assert/strict";
import path from "node:path";
import { parseArgs } from "node:util";
import { readFileSync } from "node:fs";
import { chromium } from "playwright-core";
import { startBrowser } from "../../tests/support/browser.mjs";
import { jevCu, scratch } from "../../tests/support/cli.mjs";
import { judge } from "./judge.mjs";
import { takeStep } from "./solution.mjs";
import { chooseGoals, forEachGoal, resetAndWatch } from "./suite.mjs";

const saved = [["click", 'role=button[name="Save"]'], ["see", ".messagelist .success"]];

// For each goal: the steps in words, from which the trace is recorded, and the same steps for Playwright.
const JOBS = {
  "dj-price": ['Click Emma, then type "12.99" into Price, then click "Save"', [["click", 'role=link[name="Emma"]'], ["fill", "#id_price", "12.99"], ...saved]],
  "dj-add-customer": [
    'Click Add customer, then type "Ivo Tester" into Name, then type "ivo@example.com" into Email, then type "Derby" into City, then click "Save"',
    [["click", ".object-tools .addlink"], ["fill", "#id_name", "Ivo Tester"], ["fill", "#id_email", "ivo@example.com"], ["fill", "#id_city", "Derby"], ...saved],
  ],
  "dj-city": [
    'Click Customers, then click Omar Example, then type "Bristol" into City, then click "Save"',
    [["click", 'role=link[name="Customers"]'], ["click", 'role=link[name="Omar Example"]'], ["fill", "#id_city", "Bristol"], ...saved],
  ],
  "ds-open": ["Click parks", [["click", 'role=link[name="parks"]'], ["see", "text=Mill Meadow"]]],
  "gt-close": [
    "Click Add dark mode, then click Close Issue",
    [["click", 'role=link[name="Add dark mode"]'], ["click", "#status-button"], ["see", "#status-button:has-text(\"Reopen\")"]],
  ],
  "gt-profile": [
    'Type "Maya Sample" into Full Name, then type "Leeds" into Location, then click Update Profile',
    [["fill", "#full_name", "Maya Sample"], ["fill", "#location", "Leeds"], ["click", 'role=button[name="Update Profile"]'], ["see", ".flash-success"]],
  ],
};

const { values: options } = parseArgs({ options: { runs: { type: "string", default: "5" }, only: { type: "string" } } });
const runs = Number(options.runs);
assert.ok(Number.isInteger(runs) && runs > 0, "--runs takes a whole number above zero");
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

const browser = await startBrowser({ ordinary: true });

/** Playwright stays attached only while it works, because it would slow the other's tabs down. */
async function withPlaywright(use) {
  const attached = await chromium.connectOverCDP(browser.url);
  return use(attached.contexts()[0]).finally(() => attached.close());
}

async function byScript(url, steps) {
  return withPlaywright(async (context) => {
    const began = performance.now();
    const page = await context.newPage();
    for (const step of [["goto", url], ...steps]) await takeStep(page, step);
    const outcome = { status: "done", place: page.url(), elapsedMs: performance.now() - began };
    await page.close();
    return outcome;
  });
}

async function byJevCu(...args) {
  const { json, stderr } = await jevCu([...args, "--cdp", browser.url, "--json"]);
  return json ?? assert.fail(stderr);
}

async function judged(goal, app, work) {
  const changesSince = await resetAndWatch(app);
  const outcome = await work();
  assert.equal(judge(goal, { outcome, changes: await changesSince(), shown: "" }), "right", `${goal.id}: ${outcome.message}`);
  return outcome.elapsedMs;
}

const times = {};
try {
  await forEachGoal(chooseGoals({ only: options.only ?? Object.keys(JOBS).join() }), async (goal, app) => {
    const [[words, steps], url, trace] = [JOBS[goal.id], app.origin + goal.path, path.join(scratch(), "trace.jsonl")];
    if (app.state) await withPlaywright((context) => context.addCookies(JSON.parse(readFileSync(app.state, "utf8")).cookies));
    await judged(goal, app, () => byJevCu("run", words, "--url", url, "--decider", "local", "--trace", trace));
    const [replays, scripts] = [[], []];
    for (let run = 0; run < runs; run++) {
      scripts.push(await judged(goal, app, () => byScript(url, steps)));
      replays.push(await judged(goal, app, () => byJevCu("replay", trace)));
    }
    times[goal.id] = [median(replays), median(scripts)];
  });
} finally {
  await browser.close();
}
times.all = Object.values(times).reduce((sum, pair) => sum.map((ms, i) => ms + pair[i]));
const row = ([replay, script]) => ({ "replay, ms": Math.round(replay), "Playwright, ms": Math.round(script), ratio: +(replay / script).toFixed(2) });
console.table(Object.fromEntries(Object.entries(times).map(([id, pair]) => [id, row(pair)])));
