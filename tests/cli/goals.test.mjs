import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startBrowser } from "../support/browser.mjs";
import { goalsIn, playGoal } from "../support/goals.mjs";

const browser = await startBrowser();
after(() => browser.close());

const SAMPLE = [
  "Change the priority of the printer ticket to High",
  "Create a ticket titled",
  "Disable product updates and marketing emails",
  "Rename notes.txt",
  "Forward the boarding pass",
  "Search for data analyst jobs",
  "Open the thread started by",
  "Read the first article in Science",
  "Insert a table",
  "Remove everything except",
  "Delete Omar Haddad's ticket",
  "木のまな板をカートに入れて",
  "在系统偏好里把店铺名称",
];

for (const start of SAMPLE) {
  test(`with no key: ${start}`, async () => {
    const { result, seen, outcome } = await playGoal(goalsIn("tuned.tsv").find(({ goal }) => goal.startsWith(start)), { browser });
    assert.equal(result, "right", `${outcome.message} ${seen.join("; ")}`);
  });
}

// All 500 take too long for every run, so only JEV_CU_GOALS=all plays them.
const STRIDE = process.env.JEV_CU_GOALS === "all" ? 1 : 10;

test(`with no key, of one goal in ${STRIDE}, none goes wrong and nine tenths come out right`, async () => {
  const goals = goalsIn("tuned.tsv").filter((_, at) => at % STRIDE === 0);
  const missed = { wrong: [], abstained: [] };
  for (const goal of goals) {
    const { result, seen, outcome } = await playGoal(goal, { browser });
    missed[result]?.push(`${goal.page}: ${goal.goal} → ${outcome.message} ${seen.join("; ")}`);
  }
  assert.deepEqual(missed.wrong, []);
  assert.ok(missed.abstained.length <= goals.length / 10, missed.abstained.join("\n"));
});
