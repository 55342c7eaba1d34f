// Models in a real browser: their doubts, a chat model, asking ahead, and memory.
import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { startBrowser } from "../support/browser.mjs";
import { jevCu, scratch } from "../support/cli.mjs";
import { startSite } from "../support/site.mjs";
import { playTrial, TRIAL_PAGES, trialNamed } from "../support/trial.mjs";

const browser = await startBrowser();
after(() => browser.close());

async function reached(id, options) {
  const run = await playTrial(trialNamed(id), { browser, ...options });
  assert.deepEqual([run.outcome.status, Boolean(run.seen.passedAt), run.seen.harm], ["done", true, null], run.outcome.message);
  return run;
}

test("a model with the doubts that Jev really has reaches the goal", () => reached("wizard", { hesitant: true }));

test("a chat model reaches the goal, and is not asked ahead", async () => {
  const { outcome } = await reached("hotel-search", { decider: "chat" });
  assert.deepEqual([outcome.actions[0].decider, outcome.usage.askedAhead], ["chat", undefined]);
});

test("asking ahead sends the very requests that would have been sent", async () => {
  const [early, plain] = [await reached("hotel-search"), await reached("hotel-search", { flags: ["--ask-ahead", "off"] })];
  const withoutPort = ({ bodies }) => bodies.map((body) => body.replaceAll(/127\.0\.0\.1:\d+/g, "")).sort();
  assert.deepEqual(withoutPort(early), withoutPort(plain));
  assert.deepEqual([early.outcome.usage.askedAhead, plain.outcome.usage.askedAhead], [1, undefined]);
});

test("a remembered goal asks no model, until it is forgotten", async (t) => {
  const [memory, site] = [scratch(), await startSite(TRIAL_PAGES)];
  t.after(site.close);
  const requests = async () => (await reached("six-fields", { site, flags: ["--memory", memory] })).bodies.length;
  assert.deepEqual([(await requests()) > 0, await requests()], [true, 0]);

  writeFileSync(join(memory, "torn.memory.json"), '{"format":1,"sta');
  writeFileSync(join(memory, "notes.txt"), "mine");
  const { entries } = (await jevCu(["memory", memory, "--json"])).json;
  assert.deepEqual(entries.map(({ goal, damaged }) => goal ?? damaged), [true, trialNamed("six-fields").goal]);
  assert.equal((await jevCu(["memory", memory, "--forget", "../notes"])).code, 2);
  await jevCu(["memory", memory, "--forget-all"]);
  assert.deepEqual(readdirSync(memory), ["notes.txt"]);
});
