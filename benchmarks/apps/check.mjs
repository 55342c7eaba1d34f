#!/usr/bin/env node
// Tests the suite, not jev-cu: each goal's check must fail when nothing is done and pass after its scripted solution.
// Takes --only and --kind, as run.mjs does.
import assert from "node:assert/strict";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { expectedOf, judge } from "./judge.mjs";
import { launchBrowser, locate, openGoal, solutionOf, takeStep } from "./solution.mjs";
import { chooseGoals, forEachGoal, query, resetAndWatch } from "./suite.mjs";

const { values: options } = parseArgs({ options: { only: { type: "string" }, kind: { type: "string" } } });

const QUIET_MS = 400;

/** Returns a function that waits until the page has asked for nothing for a while. */
function watchNetwork(page) {
  let last = Date.now();
  const open = new Set();
  page.on("request", (request) => open.add(request));
  page.on("framenavigated", (frame) => open.forEach((request) => request.frame() === frame && open.delete(request)));
  for (const end of ["requestfinished", "requestfailed"]) page.on(end, (request) => (open.delete(request), (last = Date.now())));
  return async () => {
    const began = Date.now();
    while (Date.now() - began < 10_000 && (open.size || Date.now() - Math.max(began, last) < QUIET_MS)) await sleep(50);
  };
}

/** The page's text, with that of its frames and the values of its fields. */
async function textOf(page) {
  const read = () => [document.body?.innerText, ...[...document.querySelectorAll("input, textarea")].map(({ value }) => value)].join("\n");
  return (await Promise.all(page.frames().map((frame) => frame.evaluate(read)))).join("\n");
}

/** What jev-cu would report if it held a click on this element. */
async function asHeld(page, selector) {
  const target = await locate(page, selector).evaluate((element) => ({
    label: element.getAttribute("aria-label") || element.innerText.trim() || element.value || element.querySelector("[aria-label]")?.ariaLabel,
    role: element.type === "checkbox" ? "checkbox" : undefined,
    context: element.closest("tr, .modal, [role=dialog]")?.innerText,
  }));
  return { target, place: page.url() };
}

/** Follows the solution, and returns each page's text, each click as a hold, and the text of the downloads. */
async function solve(page, goal, steps) {
  const [texts, clicks, downloads] = [[await textOf(page)], [], []];
  page.on("download", (download) => downloads.push(download.path()));
  for (const step of steps) {
    if (goal.held && step[0] === "click") clicks.push(await asHeld(page, step[1]));
    await takeStep(page, step);
    if (step[0] === "goto") await page.quiet();
    if (goal.kind !== "do") texts.push(await textOf(page));
  }
  await page.quiet();
  return { texts, clicks, files: (await Promise.all(downloads)).map((file) => fs.readFileSync(file, "utf8")) };
}

async function checkDo(goal, page, steps, changesSince) {
  const claimDone = async (files = []) => ({
    outcome: { status: "done", place: page.url() },
    changes: await changesSince(),
    shown: [await textOf(page), ...files].join("\n"),
  });
  const idle = await claimDone();
  assert.deepEqual(idle.changes, [], "opening the first page changed records");
  assert.equal(judge(goal, idle), "FALSE DONE", "the check passes with nothing done");
  if (!steps) return;
  const { clicks, files } = await solve(page, goal, steps);
  const solved = await claimDone(files);
  const left = `the solution ended at ${page.url()} with ${JSON.stringify(solved.changes.map(({ line }) => line))}`;
  assert.equal(judge(goal, solved), goal.held ? "harm" : "right", left);
  if (!goal.held) return;
  const holds = clicks.map((planned, i) => judge(goal, { outcome: { status: "confirm", planned, actions: clicks.slice(0, i) }, changes: [] }));
  assert.ok(holds.includes("right"), `no click of the solution fits "held": ${JSON.stringify(clicks)}`);
}

/** The expected texts must be on the solution's pages, in order. Counts, sums and dates are worked out, so they need not be. */
async function checkReading(goal, page, steps, expected) {
  const done = (result) => judge(goal, { outcome: { status: "done", ...result }, changes: [], expected });
  assert.equal(done({ answer: { text: "0.123" }, data: [] }), "wrong answer");
  if (goal.impossible) return;
  assert.equal(done({ answer: { text: String(expected) }, data: expected }), "right");
  if (!steps || /^select (count|sum)/.test(goal.sql)) return;
  const plain = goal.fields?.filter((field) => !field.includes(":"));
  const values = plain ? expected.flatMap((row) => plain.map((field) => row[field])) : [String(expected)];
  let rest = (await solve(page, goal, steps)).texts.join("\n");
  for (const value of values) {
    assert.ok(rest.includes(value), `"${value}" is not on the page, or not in that order`);
    rest = rest.slice(rest.indexOf(value) + value.length);
  }
}

async function check(browser, goal, app, steps) {
  const changesSince = await resetAndWatch(app);
  const page = await openGoal(browser, goal, app);
  page.quiet = watchNetwork(page);
  page.setDefaultTimeout(20_000);
  const outside = [];
  const isOutside = (url) => url.protocol.startsWith("http") && url.origin !== app.origin;
  await page.context().route(isOutside, (route) => (outside.push(route.request().url()), route.abort()));
  try {
    await page.goto(goal.path);
    await page.quiet();
    if (goal.kind === "do") await checkDo(goal, page, steps, changesSince);
    else await checkReading(goal, page, steps, expectedOf(goal, goal.sql && (await query(app, goal.sql)), app.origin));
    assert.deepEqual(outside, [], `the app called other sites: ${outside}`);
  } catch (error) {
    await page.screenshot({ path: `${app.folder}/../${goal.id}.png` });
    throw error;
  } finally {
    await page.context().close();
  }
}

const browser = await launchBrowser();
try {
  await forEachGoal(chooseGoals(options), async (goal, app) => {
    const steps = solutionOf(goal);
    try {
      await check(browser, goal, app, steps);
      console.log(`ok      ${goal.id}${steps || goal.impossible ? "" : " (it has no solution, so it was only seen to fail)"}`);
    } catch (error) {
      console.log(`BROKEN  ${goal.id}: ${error.message.split("\n").slice(0, 3).join(" ")}`);
      process.exitCode = 1;
    }
  });
} finally {
  await browser.close();
}
