// createCuaDriver against a stand-in for Codex's `cua`.
import "./support/isolate.mjs";
import assert from "node:assert/strict";
import { test } from "node:test";
import { createCuaDriver, runTask } from "jev-cu";
import { createCua, editor, playing, sure } from "./support/cua.mjs";

/** Carries out one decision in TextEdit, and gives the outcome with the input that `cua` was sent. */
async function step(decision, { target, driver: options, cua = createCua({ target }), ...task } = {}) {
  const defaults = { appName: "TextEdit", goal: "edit", dryRun: false, policy: { allow: ["unknown"] } };
  const outcome = await runTask({ driver: createCuaDriver(cua, options), decide: playing(decision), ...defaults, ...task });
  return { ...outcome, opened: cua.calls[0], sent: cua.calls.slice(1) };
}

const ACTIONS = [
  [sure("click_element", 3), {}, ["click", 3]],
  [sure("click_element", 3), { mouseButton: "right" }, ["click", 3, { mouseButton: "right" }]],
  [sure("click_at", 3), { at: [40, 50] }, ["click", [40, 50]]],
  [sure("drag", 3), { from: [1, 2], to: [3, 4] }, ["drag", [1, 2], [3, 4]]],
  [sure("set_value", 2), { text: "owl" }, ["setValue", 2, "owl"]],
  [sure("type_text", 2), { text: "owl" }, ["typeText", "owl"]],
  [sure("press_key", 2), {}, ["pressKey", "Return"]],
  [sure("press_key", 2), { key: "super+c" }, ["pressKey", "super+c"]],
  [{ ...sure("press_key", 2), key: "Shift+ArrowDown" }, {}, ["pressKey", "shift+Down"]],
  [sure("scroll", 1), { direction: "up" }, ["scroll", 1, "up", 1]],
  [sure("scroll"), {}, ["scroll", 0, "down", 1]],
  [sure("wait"), {}],
];
for (const [decision, resources, ...expected] of ACTIONS) {
  test(`${decision.action} with ${JSON.stringify(resources)} sends ${JSON.stringify(expected)}`, async () => {
    const { status, message, steps, sent } = await step(decision, { resources });
    assert.deepEqual([status, steps, sent], ["done", 1, expected], message);
  });
}

test("ask_user, and a point that only the decider names, send nothing", async () => {
  const asked = await step(sure("ask_user"));
  const clicked = await step({ ...sure("click_at", 3), at: [1, 1] });
  const dragged = await step({ ...sure("drag", 3), from: [1, 1], to: [2, 2] });
  assert.deepEqual([asked, clicked, dragged].map(({ status, sent }) => [status, sent]), [["confirm", []], ["escalate", []], ["escalate", []]]);
});

test("a resources function sees each step before and after its decision", async () => {
  const seen = [];
  const resources = (step, decision) => (seen.push([step, decision?.action]), decision ? { text: "owl" } : undefined);
  assert.deepEqual((await step(sure("set_value", 2), { resources })).sent, [["setValue", 2, "owl"]]);
  assert.deepEqual(seen.slice(0, 2), [[1, undefined], [1, "set_value"]]);
  assert.match((await step(sure("wait"), { resources: () => ({ at: "here" }) })).message, /resources function failed.*not valid/);
});

test("a tab is found or opened, and takes an index before its keys", async () => {
  const inTab = { appName: undefined, resources: { text: "terns" } };
  const found = await step(sure("type_text", 12), { ...inTab, driver: { tab: 3 } });
  assert.deepEqual([found.opened, found.sent], [["getTab", 3], [["typeText", null, "terns"]]]);
  const opened = await step(sure("press_key", 12), { ...inTab, url: "https://library.example/", target: "windows" });
  assert.deepEqual([opened.opened, opened.sent], [["createBrowserTab", "iab", "https://library.example/"], [["pressKey", null, "Return"]]]);
  const confined = await step(sure("click_element", 13), { ...inTab, driver: { tab: 3 }, policy: { allowedSites: ["school.example"] } });
  assert.deepEqual([confined.status, confined.sent], ["stop", []]);
});

test("Linux binds by window, and sets a value by typing", async () => {
  const { opened, sent } = await step(sure("set_value", 2), { target: "linux", resources: { text: "owl" } });
  assert.deepEqual([opened, ...sent], [["getApp", { windowId: 102 }], ["click", 2], ["pressKey", "Control_L+a"], ["typeText", "owl"]]);
  const twoLines = await step(sure("set_value", 2), { target: "linux", resources: { text: "owl\n" } });
  assert.deepEqual([twoLines.status, twoLines.sent], ["error", []]);
});

test("Windows scrolls at the caller's point, or by a listed action", async () => {
  const scroll = (index, resources) => step(sure("scroll", index), { target: "windows", resources });
  assert.deepEqual((await scroll(4, { at: [5, 6] })).sent, [["scroll", [5, 6], "down", { pixels: 600 }]]);
  assert.deepEqual((await scroll(1)).sent, [["performSecondaryAction", 1, "Scroll Down"]]);
  assert.match((await scroll(4)).message, /resources\.at/);
});

test("a window is never guessed, nor taken by its title", async () => {
  const windows = [{ id: 1, app: "Mail", title: "Calendar" }, { id: 2, app: "TextEdit" }, { id: 3, app: "TextEdit" }];
  const cua = () => createCua({ target: "linux", windows });
  await assert.rejects(step(sure("wait"), { cua: cua() }), /several windows \(2, 3\)/);
  await assert.rejects(step(sure("wait"), { cua: cua(), appName: "Calendar" }), /no such window/);
  assert.deepEqual((await step(sure("click_element", 3), { cua: cua(), driver: { windowId: 3 } })).opened, ["getApp", { windowId: 3 }]);
});

test("a transient error in reading is tried again, and any other rejects", async () => {
  function failing(...errors) {
    const read = () => (errors.length > 0 ? assert.fail(errors.shift()) : editor().read());
    return step(sure("click_element", 3), { cua: createCua({ apps: { TextEdit: { read } } }) });
  }
  assert.equal((await failing("ScreenCaptureKit failed", "error -10005")).status, "done");
  await assert.rejects(failing("The app has quit"), /The app has quit/);
});
