// What the sentence model adds to a decision on 200 controls, beside Jev's median round trip. It needs `jev-cu model pull`.
// The times are those that `jev-cu eval` reports. No goal shares a word with a control, so words settle none.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratch, watched } from "./process.mjs";

const JEV_MS = 178;
const VERBS = "Edit Share Print Rename Archive Export Compare Review Copy Pin".split(" ");
const THINGS = `invoice, project plan, team calendar, photo, contact list, report, budget, note, playlist, order history,
  map, draft, ticket, recipe, lesson, timesheet, survey, contract, backup, profile`.split(/,\s+/);
const GOALS = ["duplicate", "modify", "retitle", "inspect", "put away"].flatMap((verb) =>
  ["the bill", "the picture", "the questionnaire", "the agreement"].map((thing) => `${verb} ${thing}`),
);

const cwd = scratch();
const save = (name, labels) => {
  const lines = labels.map((label, at) => `\t${at + 1} button ${label}\n`);
  writeFileSync(join(cwd, name), `Window: "Desk", App: Desk.\n0 standard window Desk\n${lines.join("")}`);
};
save("small.txt", ["Zoom", "Help"]);
save("large.txt", VERBS.flatMap((verb) => THINGS.map((thing) => `${verb} ${thing}`)));
const ask = (axFile) => (goal) => ({ goal, axFile, expectedIndex: null });
const cases = [...["magnify", "enlarge"].map(ask("small.txt")), ...GOALS.map(ask("large.txt"))];
writeFileSync(join(cwd, "cases.json"), JSON.stringify(cases));

const evaluate = (env) => watched(["eval", "cases.json", "--decider", "local", "--json"], { cwd, env }).ended;
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
const rounds = [];
for (let round = 0; round < 5; round++) {
  const { json, peakMb } = await evaluate({ JEV_CU_MODEL_DIR: process.env.JEV_CU_MODEL_DIR ?? "" });
  assert.ok(json.sentenceModel, "Run `jev-cu model pull` first.");
  const [first, second, cold, ...warm] = json.cases.map((one) => one.latencyMs);
  const chosen = json.cases.slice(2).filter((one) => one.targetIndex !== null).length;
  rounds.push({ load: first - second, cold, warm: median(warm), peak: peakMb.at(-1), chosen });
}
const byWords = (await evaluate({})).json.cases.slice(2).filter((one) => one.targetIndex !== null).length;

const of = (name) => median(rounds.map((round) => round[name]));
const row = (ms) => ({ ms: +ms.toFixed(1), [`of Jev's ${JEV_MS} ms`]: +(ms / JEV_MS).toFixed(3) });
console.table({
  "loading the model": row(of("load")),
  "first sight of 200 controls": row(of("cold")),
  "warm: a new goal on those controls": row(of("warm")),
});
console.log(`peak memory ${Math.round(of("peak"))} MB; of ${GOALS.length} goals, ${of("chosen")} chose a control with the model and ${byWords} without`);
