// runTask and streamTask: approvals, budgets, cancelling, traces and bad options.
import { home } from "./support/isolate.mjs";
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createCuaDriver, runTask, streamTask } from "jev-cu";
import { readTrace } from "../support/cli.mjs";
import { createCua, playing, sure } from "./support/cua.mjs";

function setUp(appName, ...clicks) {
  const cua = createCua();
  const decide = playing(...clicks.map((index) => sure("click_element", index)));
  const task = { driver: createCuaDriver(cua), appName, goal: "do it", dryRun: false, decide };
  return { cua, task, clicked: () => cua.calls.filter(([name]) => name === "click").map(([, index]) => index) };
}

test("a run previews unless told otherwise", async () => {
  const { task, clicked } = setUp("Calendar", 1);
  const { status, planned } = await runTask({ ...task, dryRun: undefined });
  assert.deepEqual([status, planned.action, planned.targetIndex, clicked()], ["dry_run", "click_element", 1, []]);
});

test("onConfirm is shown the action, and only true approves", async () => {
  for (const [answer, status, clicks] of [[true, "done", [6]], [false, "confirm", []], ["no", "confirm", []]]) {
    const { task, clicked } = setUp("Calendar", 6);
    const asked = [];
    const outcome = await runTask({ ...task, onConfirm: ({ planned, gate }) => (asked.push([planned.target.context.row, gate.class]), answer) });
    assert.deepEqual([outcome.status, clicked(), asked], [status, clicks, [["Dentist", "delete"]]]);
  }
});

test("an approval works once, in a later call", async () => {
  const { cua, task, clicked } = setUp("Calendar", 6);
  const { status, resume, gate } = await runTask(task);
  assert.deepEqual([status, clicked()], ["confirm", []]);
  const again = (approve) => runTask({ driver: task.driver, decide: task.decide, resume, approve });
  assert.deepEqual([(await again("another id")).status, clicked()], ["confirm", []]);
  assert.deepEqual([(await again(gate.id)).status, clicked()], ["done", [6]]);
  cua.apps.Calendar.event = "Dentist";
  assert.deepEqual([(await again(gate.id)).status, clicked()], ["confirm", [6]]);
});

test("an approval lapses when its target has changed", async () => {
  const { cua, task, clicked } = setUp("Calendar", 6);
  const { resume, gate } = await runTask(task);
  cua.apps.Calendar.event = "Wedding";
  const outcome = await runTask({ ...task, resume, approve: gate.id });
  assert.deepEqual([outcome.status, outcome.planned.target.context.row, clicked()], ["confirm", "Wedding", []]);
});

test("a policy can approve a class, and hold further words", async () => {
  assert.equal((await runTask({ ...setUp("Calendar", 6).task, policy: { allow: ["delete"] } })).status, "done");
  assert.equal((await runTask({ ...setUp("Calendar", 2).task, policy: { words: { send: ["next month"] } } })).gate.class, "send");
});

test("a run that is out of time goes on in the next call, in the same trace", async () => {
  const { task, clicked } = setUp("Calculator", 14, 12);
  const stalling = (prompt) => (prompt.recentActions.length === 0 ? task.decide(prompt) : new Promise(() => {}));
  const first = await runTask({ ...task, decide: stalling, timeoutMs: 1_500 });
  assert.equal(first.status, "stop");
  const second = await runTask({ ...task, resume: first.resume, timeoutMs: Infinity, verify: (text) => text.includes("42") });
  assert.deepEqual([second.status, second.verified, second.steps, clicked()], ["done", true, 2, [14, 12]]);
  assert.equal(readTrace(second.tracePath).filter(({ event }) => event === "start").length, 2);
});

test("a signal stops a run, before it begins or while it waits", async () => {
  const { cua, task } = setUp("Calendar", 1);
  assert.deepEqual([(await runTask({ ...task, signal: AbortSignal.abort() })).status, cua.calls], ["stop", []]);
  const controller = new AbortController();
  const outcome = await runTask({ ...task, signal: controller.signal, decide: () => new Promise(() => controller.abort("enough")) });
  assert.match(outcome.message, /cancelled: enough/);
  assert.equal(readTrace(outcome.tracePath).at(-1).event, "finish");
});

test("streamTask yields each step before its action, and stops when the loop is left", async () => {
  const whole = setUp("Calculator", 14, 12);
  const seen = [];
  for await (const state of streamTask(whole.task)) seen.push([state.status, whole.clicked().length]);
  assert.deepEqual(seen, [["running", 0], ["running", 1], ["running", 2], ["done", 2]]);

  const left = setUp("Calculator", 14, 12);
  for await (const state of streamTask({ ...left.task, traceDir: home, traceId: "left" })) if (state.step === 2) break;
  assert.deepEqual([left.clicked(), readTrace(join(home, "left.jsonl")).at(-1).outcome.status], [[14], "stop"]);
});

test("a decider that throws ends in an error", async () => {
  const { status, step, message, tracePath } = await runTask({ ...setUp("Calendar").task, decide: () => assert.fail("no credit") });
  assert.deepEqual([status, step, message], ["error", 1, "no credit"]);
  assert.ok(readTrace(tracePath).some(({ event }) => event === "decide_error"));
});

test("neither a trace that cannot be written nor a failing emit stops a run", async () => {
  writeFileSync("a file", "");
  const lines = [];
  const outcome = await runTask({ ...setUp("Calendar", 1).task, traceDir: "a file", emit: (line) => assert.fail(lines.push(line)) });
  assert.deepEqual([outcome.status, outcome.tracePath], ["done", null]);
  assert.equal(lines.filter((line) => line.startsWith("No trace is kept")).length, 1);
});

test("a secret is typed, and is in no prompt, outcome or trace", async () => {
  const cua = createCua();
  const prompts = [];
  const decide = (prompt) => (prompts.push(prompt), playing(sure("set_value", 2))(prompt));
  const secrets = { Find: "plover-8841" };
  const outcome = await runTask({ driver: createCuaDriver(cua), appName: "TextEdit", goal: "look it up", dryRun: false, decide, secrets });
  assert.deepEqual(cua.calls.at(-1), ["setValue", 2, secrets.Find]);
  assert.ok(!(JSON.stringify([prompts, outcome]) + readFileSync(outcome.tracePath, "utf8")).includes(secrets.Find));
});

test("options that cannot be used are refused by name, before anything is opened", async () => {
  const { cua, task } = setUp("Calendar", 1);
  for (const [options, message] of [
    [{ dryrun: true }, /no option `dryrun`/],
    [{ dryRun: "false" }, /`dryRun` is not valid/],
    [{ goal: " " }, /goal is empty/],
    [{ maxSteps: 1_001 }, /1,000/],
    [{ maxSteps: NaN }, /`maxSteps`/],
    [{ policy: { allowedSite: [] } }, /unknown field `allowedSite`/],
    [{ thresholds: { riskConfirm: 2 } }, /from 0 to 1/],
    [{ jevOptions: { apikey: "k" } }, /no option `apikey`/],
    [{ secrets: { pin: undefined } }, /`secrets` must map/],
    [{ files: { cv: "missing.pdf" } }, /"cv" is not at/],
    [{ url: "https://a.example" }, /not both/],
    [{ resume: "jev1.cut" }, /resume value is cut short/],
    [{ traceId: "../out" }, /no slash/],
    [{ verify: "Saved" }, /`verify` must be a function/],
    [{ driver: cua }, /`driver` is not/],
    [{ driver: undefined, appName: undefined }, /nowhere to work/],
  ]) {
    await assert.rejects(runTask({ ...task, ...options }), message);
  }
  assert.deepEqual(cua.calls, []);
});
