// Prints what the engine named by JEV_CU_ENGINE makes of a fixed set of cases, without times and random ids.
import { readdirSync } from "node:fs";
import * as jev from "jev-cu";
import { createCua, fixture, playing, sure } from "./cua.mjs";

const results = {};
const attempt = async (name, work) => (results[name] = await (async () => work())().catch((error) => ({ thrown: error.message, isError: error instanceof Error })));

for (const file of readdirSync(new URL("../../../fixtures/ax", import.meta.url))) {
  const text = fixture(file.replace(".txt", ""));
  await attempt(`read ${file}`, () => {
    const candidates = jev.selectCandidates(jev.parseAX(text), "rename the soups, 削除 or 찾기", { max: 8 });
    return [jev.parseAX(text), jev.buildContext(text), candidates, candidates.totalClickable, jev.buildQuestions("goal", candidates)];
  });
}

const LABELS = ["Delete event", "Today", "Postcode", "Place order", "Ｓｅｎｄ", "De\u200blete", "Sign in", "Shared with me", "支付", "ゴミ箱を空にする"];
LABELS.push("삭제", "Konto löschen", "Envoyer", "Comprar ahora", "Удалить", "Installa", "half an emoji \ud83d", "");
await attempt("labels", () => LABELS.map((label) => jev.matchSensitive(label)?.id ?? null));
await attempt("verdicts", () => {
  const numbers = [0, 0.2, 0.35, 0.45, 0.9, 1.5, NaN];
  const grid = numbers.flatMap((confidence) => numbers.flatMap((risk) => [0, 0.9].map((done) => ({ confidence, risk, done }))));
  return ["Calendar", "Google Chrome", "Mail"].flatMap((app) =>
    grid.flatMap((numbers, at) => {
      const decisions = ["Today", LABELS[at % LABELS.length]].map((targetLabel) => ({ ...sure("click_element", 1), targetLabel, ...numbers }));
      return decisions.map((decision) => jev.evaluatePolicy({ app, decision }));
    }),
  );
});

// It makes the plain JavaScript engine's memory grow several times.
await attempt("large", () => jev.parseAX(Array.from({ length: 30_000 }, (_, n) => `${n} button Größe ${n}`).join("\n")).at(-1));
await attempt("too large", () => jev.parseAX(" ".repeat(2 ** 24 + 1)));
await attempt("wrong type", () => jev.parseAX(7));
await attempt("misspelt policy", () => jev.matchSensitive("Go", { policy: { exeptions: [] } }));

async function run(options) {
  const cua = createCua();
  const { status, message, steps, verified, actions, decision, planned, gate, usage } = await jev.runTask({
    driver: jev.createCuaDriver(cua),
    dryRun: false,
    traceDir: null,
    ...options,
  });
  return { status, message, steps, verified, actions, decision, planned, gate: { ...gate, id: undefined }, usage, calls: cua.calls };
}
const answers = { target: { choice: "i2", confidence: 0.8 }, action: { choice: "click_element" }, done: { noul: 0.1 }, risk: { noul: 0.01 } };
const jevOptions = { apiKey: "key", fetchImpl: async () => Response.json({ answers, usage: { input_tokens: 1234 } }) };
await attempt("embedded", () => run({ appName: "Calculator", goal: "click 4, then click 2", verify: (text) => text.includes("42") }));
await attempt("jev", () => run({ appName: "Calendar", goal: "show May", expect: "May 2031", jevOptions }));
await attempt("held", () => run({ appName: "Calendar", goal: "tidy up", decide: playing(sure("click_element", 6)) }));

console.log(JSON.stringify({ engine: jev.engine, results }));
