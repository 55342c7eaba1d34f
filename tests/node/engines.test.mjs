import assert from "node:assert/strict";
import { test } from "node:test";
import { root } from "../support/cli.mjs";
import { node } from "./support/node.mjs";

const cases = (engine) => node([`${root}tests/node/support/cases.mjs`], { env: { JEV_CU_ENGINE: engine } });

test("all three engines give the same results", async () => {
  const printed = await Promise.all(["native", "wasm", "js"].map(cases));
  const [native, wasm, js] = printed.map(({ stdout, stderr }) => (stdout ? JSON.parse(stdout) : assert.fail(stderr)));
  assert.deepEqual([native.engine, wasm.engine, js.engine], ["native", "wasm", "js"]);
  assert.deepEqual(wasm.results, native.results);
  assert.deepEqual(js.results, native.results);

  const { results } = native;
  assert.deepEqual(results.labels.slice(0, 7), ["delete", null, null, "payment", "send", "delete", "auth"]);
  assert.deepEqual(new Set(results.verdicts.map(({ verdict }) => verdict)), new Set(["proceed", "confirm", "escalate", "stop", "done"]));
  assert.deepEqual([results.embedded.status, results.jev.status, results.held.status], ["done", "done", "confirm"]);
  assert.equal(results.large.label, "Größe 29999");
  const errors = Object.entries(results).filter(([, result]) => result.isError);
  assert.deepEqual(errors.map(([name]) => name), ["too large", "wrong type", "misspelt policy"]);
});

test("an engine that does not exist is refused by name", async () => {
  assert.match((await cases("gpu")).stderr, /JEV_CU_ENGINE is "gpu"\. Set it to native, wasm or js/);
});
