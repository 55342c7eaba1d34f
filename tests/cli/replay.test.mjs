import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { startBrowser } from "../support/browser.mjs";
import { jevCu, root, scratch } from "../support/cli.mjs";
import { startSite } from "../support/site.mjs";
import { playTrial, TRIAL_PAGES, trialNamed } from "../support/trial.mjs";

const browser = await startBrowser();
after(() => browser.close());

async function replay(trace, page, { pages = TRIAL_PAGES, flags = [], env } = {}) {
  const site = await startSite(pages);
  const args = ["replay", trace, "--url", `${site.url}/${page}`, "--cdp", browser.url, "--json", ...flags];
  const { code, json: outcome } = await jevCu(args, { env }).finally(site.close);
  return { code, outcome, passed: Boolean(site.seen.passedAt) };
}

test("a trace of format 1 still replays, with no request", async () => {
  const { outcome, passed } = await replay(join(root, "fixtures/traces/format-1.jsonl"), "hotel-search.html");
  assert.deepEqual([outcome.status, passed, outcome.usage.requests], ["done", true, 0]);
});

test("a replay asks for its secrets again", async () => {
  const trial = trialNamed("secret-password");
  const { tracePath } = (await playTrial(trial, { browser })).outcome;
  const without = await replay(tracePath, trial.page);
  assert.deepEqual([without.code, without.passed], [2, false]);
  assert.match(without.outcome.message, /secret password/);
  const { outcome, passed } = await replay(tracePath, trial.page, { env: trial.secrets });
  assert.deepEqual([outcome.status, passed], ["done", true]);
});

test("drift stops a replay, and a decider mends it into a new trace", async () => {
  const trial = trialNamed("six-fields");
  const { tracePath } = (await playTrial(trial, { browser })).outcome;
  const pages = scratch();
  cpSync(TRIAL_PAGES, pages, { recursive: true });
  const page = join(pages, trial.page);
  writeFileSync(page, readFileSync(page, "utf8").replace("Save address", "Save this address"));

  const stopped = await replay(tracePath, trial.page, { pages });
  assert.deepEqual([stopped.code, stopped.passed], [4, false]);
  assert.match(stopped.outcome.message, /step 2.*Save address/);
  const mended = await replay(tracePath, trial.page, { pages, flags: ["--decider", "local"] });
  assert.deepEqual([mended.outcome.status, mended.passed], ["done", true]);
  const again = await replay(mended.outcome.tracePath, trial.page, { pages });
  assert.deepEqual([again.outcome.status, again.passed], ["done", true]);
});
