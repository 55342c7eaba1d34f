import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { jevCu, root, scratch } from "../support/cli.mjs";
import { API_KEY, startSystemOne } from "../support/systemone.mjs";

const SCREEN = 'Window: "May", App: Calendar.\n0 standard window May\n\t1 button Week\n\t2 button Year, ID: whole\n\t3 button Today\n';

/** A folder laid out as Jev-cu's repository is, and a Jev that picks what a goal names after `->`. */
async function setUp(t, cases, fault) {
  const cwd = scratch();
  for (const folder of ["p0", "ax"]) mkdirSync(join(cwd, "fixtures", folder), { recursive: true });
  writeFileSync(join(cwd, "fixtures/ax/may.txt"), SCREEN);
  const list = cases.map((one) => ({ app: "Calendar", axFile: "fixtures/ax/may.txt", ...one }));
  writeFileSync(join(cwd, "fixtures/p0/cases.json"), `\ufeff${JSON.stringify(list)}\r\n`);
  const choose = ({ state }) => ({ action: "click_element", target: state.goal.split("-> ")[1] });
  const jev = await startSystemOne({ choose, fault });
  t.after(jev.close);
  const env = { TYPESAFE_API_KEY: API_KEY, TYPESAFE_BASE_URL: jev.url };
  return { jev, cwd, env, evaluate: (...args) => jevCu(["eval", ...args], { cwd, env }) };
}

test("each case is scored by what the decider chose", async (t) => {
  const { evaluate, cwd, env } = await setUp(t, [
    { name: "by index", goal: "year -> i2", expectedIndex: 2, tags: ["easy"] },
    { goal: "year -> i2", expectedLabelIncludes: "id: WHOLE", tags: ["easy"] },
    { goal: "either -> i3", expectedIndex: [1, 3] },
    { goal: "year -> i1", expectedIndex: 2 },
    { goal: "week today -> i2", expectedIndex: 2, max: 2 },
    { goal: "print -> none", expectedIndex: null },
    { goal: "print -> i1", expectedIndex: null },
  ]);
  const { code, json } = await evaluate("--json");
  assert.equal(code, 0);
  assert.deepEqual(json.cases.map((one) => one.result), ["right", "right", "right", "wrong", "abstained", "right", "wrong"]);
  assert.deepEqual(json.cases.map((one) => one.offered), [true, true, true, true, false, null, null]);
  assert.deepEqual([json.decider, json.total.usage.requests, json.byTag.easy.right], ["jev", 7, 2]);
  assert.ok(json.total.usage.costUsd > 0 && json.total.medianMs > 0);

  assert.match((await evaluate()).stdout, /^ +7 +4 +2 +1 +0 +4\/5 .* all$/m);
  assert.equal((await evaluate("--need", "58")).code, 4);
  assert.equal((await evaluate("--need", "57", "--max-wrong", "28")).code, 4);
  const elsewhere = await jevCu(["eval", join(cwd, "fixtures/p0/cases.json"), "--only", "easy", "--need", "100"], { env });
  assert.equal(elsewhere.code, 0, elsewhere.stderr);
});

test("a broken case is named before any request", async (t) => {
  for (const [broken, cause] of [
    [{ expectedIndex: 9 }, /no element 9/],
    [{ expectedLabelIncludes: "Month" }, /No label/],
    [{ expectedIndx: 1 }, /Give it expectedIndex/],
    [{ expectedIndex: 1, axFile: "gone.txt" }, /gone\.txt does not exist/],
  ]) {
    const { jev, evaluate } = await setUp(t, [{ goal: "week", expectedIndex: 1 }, { name: "odd", goal: "go", ...broken }]);
    const { code, stderr } = await evaluate();
    assert.deepEqual([code, jev.bodies.length], [1, 0]);
    assert.match(stderr, /Case "odd"/);
    assert.match(stderr, cause);
  }
});

test("a service's failure is never scored as a right abstention", async (t) => {
  const { evaluate } = await setUp(t, [{ goal: "print", expectedIndex: null }], (_, response) => response.writeHead(401).end());
  const { code, json } = await evaluate("--json");
  assert.deepEqual([code, json.total.right, json.total.errors], [1, 0, 1]);
});

test("the project's cases load, offer every right element, and get few wrong answers by words alone", async () => {
  const { code, json } = await jevCu(["eval", join(root, "fixtures/eval/cases.json"), "--json", "--max-wrong", "10"]);
  assert.equal(code, 0, JSON.stringify(json.total ?? json));
  assert.deepEqual([json.decider, json.sentenceModel, json.total.offered], ["local", false, json.total.answerable]);
  assert.ok(json.total.cases >= 60 && json.byTag.words.right >= 0.75 * json.byTag.words.cases, JSON.stringify(json.byTag.words));
});
