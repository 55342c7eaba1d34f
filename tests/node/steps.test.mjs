// The functions that Jev-cu's users call one by one.
import { home } from "./support/isolate.mjs";
import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as jev from "jev-cu";
import { serve } from "../support/serve.mjs";
import { API_KEY, startSystemOne } from "../support/systemone.mjs";
import { fixture, sure } from "./support/cua.mjs";

const text = fixture("mac-recipes");
const question = { state: {}, questions: { done: { type: "noul", instructions: "Done?" } } };

async function service(t, options) {
  const server = await startSystemOne({ choose: () => ({ target: "i23", action: "set_value" }), ...options });
  t.after(server.close);
  return { bodies: server.bodies, endpoint: `${server.url}/v1/systemone` };
}

test("the steps chain from text to a verdict", async (t) => {
  const { endpoint, bodies } = await service(t);
  const elements = jev.parseAX(text);
  assert.deepEqual(elements[24], { index: 24, role: "button", label: "(disabled) Print", depth: 8, raw: "24 button (disabled) Print" });
  const candidates = jev.selectCandidates(elements, "find a recipe", { max: 5 });
  assert.deepEqual([candidates.length, candidates[0].index, candidates.clipped], [5, 23, true]);
  assert.ok(candidates[0].score > candidates[1].score && candidates.totalClickable > 5);
  assert.equal(jev.selectCandidates(elements, "", { max: Infinity }).clipped, false);

  const input = { goal: "find a recipe", app: "Recipes", candidates, context: jev.buildContext(text), recentActions: [..."abcdefgh"] };
  const decision = await jev.decide({ ...input, apiKey: API_KEY, endpoint });
  assert.deepEqual([decision.action, decision.targetKey, decision.targetIndex, decision.model], ["set_value", "i23", 23, "scripted"]);
  assert.ok(decision.costUsd > 0 && decision.usage.input_tokens > 0);
  const { state, questions } = JSON.parse(bodies[0]);
  assert.deepEqual(questions, jev.buildQuestions(input.goal, candidates).questions);
  assert.deepEqual([state.recent_actions.join(""), state.candidates[0].id], ["cdefgh", "i23"]);

  assert.equal(jev.evaluatePolicy({ decision, app: "Recipes" }).verdict, "confirm");
  const { verdict, minConfidence } = jev.evaluatePolicy({ decision, app: "Recipes", allowedApps: ["Recipes"] });
  assert.deepEqual([verdict, minConfidence], ["proceed", jev.DEFAULT_THRESHOLDS.minConfidence]);
});

test("an answer that is missing, out of range or not offered is null", () => {
  const answers = { target: { choice: "i9", confidence: 2 }, action: { choice: "format_disk" }, risk: { noul: "low" } };
  const nothing = { action: null, targetKey: null, targetIndex: null, targetLabel: null, done: null, risk: null, confidence: null, probabilities: {} };
  assert.deepEqual(jev.normalizeDecision(answers, { i1: "button: Go" }), nothing);
  assert.deepEqual(jev.normalizeDecision(undefined, {}), nothing);
});

test("the gate reads a label in every form that the other steps give it", () => {
  const verdict = (targetLabel, more) => jev.evaluatePolicy({ decision: { ...sure("click_element", 1), targetLabel }, app: "Calendar", ...more });
  for (const label of ["Send", "button: Send", "按钮: Description: 删除, ID: x", "button: (disabled) Description: Share, Help: Lets others see it"]) {
    assert.equal(verdict(label).kind, "sensitive", label);
  }
  assert.equal(verdict("button: Today, ID: today-button").verdict, "proceed");
  assert.equal(verdict("Today", { thresholds: { lowRiskMinConfidence: 0.95 } }).kind, "low_confidence");
  assert.equal(verdict("Today", { step: 31 }).kind, "budget");
  assert.equal(verdict("Today", { app: undefined }).verdict, "confirm");
  assert.equal(verdict("Launch", { policy: { words: { send: ["launch"] } } }).class, "send");
  assert.ok(jev.matchSensitive("Delete (all)").re.test("delete (all)"));
  assert.deepEqual([jev.LOW_RISK_APPS.length, jev.DEFAULT_ALLOWED_APPS.length, jev.sanitizeLabel(" a  https://b.example ")], [4, 7, "a"]);
});

test("ask retries a busy service, and its errors carry the status", async (t) => {
  const fault = (n, response) => n === 1 && Boolean(response.writeHead(429, { "retry-after-ms": "1" }).end());
  const { endpoint, bodies } = await service(t, { fault });
  assert.equal((await jev.ask({ ...question, apiKey: API_KEY, endpoint })).answers.done.noul, 0.02);
  assert.equal(bodies.length, 2);
  await assert.rejects(jev.ask({ ...question, apiKey: "wrong", endpoint }), { status: 401 });
  await assert.rejects(jev.ask(question), /needs a key/);
});

test("a reply that stalls or never ends is cut off", async (t) => {
  const server = await serve(async (request, response) => {
    response.writeHead(200).write("{");
    const flood = () => response.write(" ".repeat(2 ** 20), (error) => error || flood());
    if (request.url === "/flood") flood();
  });
  t.after(server.close);
  const options = { ...question, apiKey: API_KEY, maxRetries: 0 };
  await assert.rejects(jev.ask({ ...options, endpoint: server.url, timeoutMs: 100 }), /longer than 0.1 s/);
  await assert.rejects(jev.ask({ ...options, endpoint: `${server.url}/flood` }), /limit of 4 MB/);
});

test("a key is found however its file was saved", async (t) => {
  const { endpoint, bodies } = await service(t);
  const keyFile = join(home, "my key");
  const settings = `\ufeff# mine\r\n  \r\n  export TYPESAFE_API_KEY = "${API_KEY}" # note\r\n`;
  for (const saved of [API_KEY, `\ufeff "${API_KEY}"\r\n\r\n`, settings, Buffer.from(`\ufeff${API_KEY}\r\n`, "utf16le")]) {
    writeFileSync(keyFile, saved);
    assert.equal((await jev.ask({ ...question, keyFile, endpoint })).model, "scripted");
  }
  for (const saved of ["", "TYPESAFE_API_KEY=\n"]) {
    writeFileSync(keyFile, saved);
    await assert.rejects(jev.ask({ ...question, keyFile, endpoint }), /holds no key/);
  }
  await assert.rejects(jev.ask({ ...question, keyFile: API_KEY }), ({ message }) => /ENOENT/.test(message) && !message.includes(API_KEY));

  writeFileSync(".env", "TYPESAFE_API_KEY=older");
  writeFileSync(".env.local", settings);
  t.after(() => [".env", ".env.local"].forEach((file) => rmSync(file)));
  assert.equal((await jev.ask({ ...question, endpoint })).model, "scripted");
  writeFileSync(".env.local", `TYPESAFE_API_KEY=${API_KEY}\nTYPESAFE_DEFAULT_MODEL=a$b#c`);
  await jev.ask({ ...question, endpoint });
  assert.equal(JSON.parse(bodies.at(-1)).model, "a$b#c");
  writeFileSync(".env.local", Buffer.from("TYPESAFE_API_KEY=clé", "latin1"));
  await assert.rejects(async () => jev.ask({ ...question, endpoint }), /Line 1 of .*\.env\.local is not UTF-8/);
});
