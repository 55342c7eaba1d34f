// How the embedded decider does on whole goals: goals.mjs [SET.tsv] [--only PATTERN] [--model FOLDER] [--runs FOLDER]
// A goal is wrong if a page saw an effect that it did not ask for, or if "done" was said too early.
// --runs keeps each run's trace and verdict, which is what scripts/fit-decider.mjs learns from.
import { createHash } from "node:crypto";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import "./process.mjs";
import { startBrowser } from "../tests/support/browser.mjs";

const { goalsIn, playGoal } = await import("../tests/support/goals.mjs");
const { values, positionals } = parseArgs({ options: { only: { type: "string", default: "" }, model: { type: "string" }, runs: { type: "string" } }, allowPositionals: true });
const env = values.model ? { JEV_CU_MODEL_DIR: values.model } : {};

function folderFor({ page, goal }) {
  const folder = join(values.runs, `${page}-${createHash("sha1").update(goal).digest("hex").slice(0, 8)}`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  return folder;
}

const browser = await startBrowser();
try {
  for (const set of positionals.length ? positionals : ["tuned.tsv"]) {
    const totals = { right: 0, wrong: 0, abstained: 0 };
    const waiting = goalsIn(set).filter(({ page, goal }) => new RegExp(values.only).test(`${page} ${goal}`));
    const play = async () => {
      for (let goal; (goal = waiting.shift()); ) {
        const folder = values.runs && folderFor(goal);
        const { result, seen, outcome } = await playGoal(goal, { browser, env, trace: folder && join(folder, "trace.jsonl") });
        if (folder) writeFileSync(join(folder, "verdict.json"), JSON.stringify({ app: "fixtures", verdict: result }));
        totals[result]++;
        if (result === "right") continue;
        const steps = outcome.actions.map(({ kind, target, text }) => [kind, target?.label, text].filter(Boolean).join(" "));
        console.log(`${result}: ${goal.page}: ${goal.goal}\n  ${outcome.message}\n  steps: ${steps.join("; ")}\n  effects: ${seen.join("; ")}`);
      }
    };
    await Promise.all([play(), play()]);
    console.log(set, totals);
  }
} finally {
  await browser.close();
}
