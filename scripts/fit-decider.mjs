// Fits the embedded decider's weights: fit-decider.mjs FOLDER… [--write]
// Each FOLDER holds runs of benchmarks/apps/run.mjs, or of benchmarks/goals.mjs with --runs.
// It needs `cargo build -p jev-cu-local --example weigh`. docs/deciders.md explains the labels.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";

const WEIGHTS = "crates/local/data/weights.txt";
const HOLD_OUT = "roundcube";
/** How strongly each weight is drawn toward its prior. The runs are few, and were chosen by those priors. */
const PULL = 12;

const { values: options, positionals: folders } = parseArgs({ options: { write: { type: "boolean" } }, allowPositionals: true });
if (!folders.length) throw new Error("Name at least one folder of runs.");

/** The turns of a run, each with the action that was decided on. */
function turnsOf(trace) {
  const events = readFileSync(trace, "utf8").trim().split("\n").map((line) => JSON.parse(line));
  const [{ goal, known, ts }] = events;
  const [turns, history] = [[], []];
  for (const event of events) {
    if (event.event === "action") history.push(event.action);
    if (event.event === "evidence" && history.length) history.push({ ...history.pop(), evidence: event.evidence });
    if (event.event !== "step" || event.decider !== "local") continue;
    const turn = { goal, known, screen: event.screen, history: [...history], today: Math.floor(Date.parse(ts) / 864e5) };
    turns.push({ turn, decision: event.decision });
  }
  for (const past of turns.flatMap(({ turn }) => turn.history)) {
    past.memo ??= events.findLast((event) => event.event === "step" && event.step === past.step)?.decision?.memo;
  }
  return turns;
}

function weigh(turns) {
  const input = turns.map(({ turn }) => JSON.stringify(turn)).join("\n");
  const output = execFileSync("target/debug/examples/weigh", { input, encoding: "utf8", maxBuffer: 1 << 28 });
  return output.trim().split("\n").map((line) => JSON.parse(line).candidates);
}

/** In a run that was judged right, a candidate is right if the run took it on that page and did not have to go back. */
function labelled(turns, at, candidates) {
  const here = turns[at].turn.screen.place;
  const taken = turns.filter(({ turn }, step) => step >= at && turn.screen.place === here && turns[step + 1]?.decision.operation !== "go_back");
  const isTaken = ({ operation, target }) => taken.some(({ decision }) => decision.operation === operation && (decision.target ?? null) === target);
  return candidates.filter(({ operation }) => operation).map((candidate) => ({ features: candidate.features, right: isTaken(candidate) }));
}

function readSteps() {
  const runs = folders.flatMap((folder) => readdirSync(folder).map((name) => join(folder, name))).filter((run) => existsSync(join(run, "verdict.json")));
  return runs.flatMap((run) => {
    const { app, verdict } = JSON.parse(readFileSync(join(run, "verdict.json"), "utf8"));
    if (app === HOLD_OUT || verdict !== "right" || !existsSync(join(run, "trace.jsonl"))) return [];
    const turns = turnsOf(join(run, "trace.jsonl"));
    // A goal that is rightly given up has no right steps to learn from.
    if (!turns.length || turns.at(-1).decision.operation === "blocked") return [];
    const steps = weigh(turns).map((candidates, at) => ({ app, candidates: labelled(turns, at, candidates) }));
    return steps.filter(({ candidates }) => candidates.length && candidates[0].features[0][0] !== "follow");
  });
}

const probability = (weights, features) => 1 / (1 + Math.exp(-features.reduce((sum, [name, value]) => sum + weights[name] * value, 0)));

/** Logistic regression by gradient descent, with a step for each weight that suits how often its feature occurs. */
function fit(steps, prior) {
  const examples = steps.flatMap(({ candidates }) => candidates);
  const weights = { ...prior };
  const curvature = Object.fromEntries(Object.keys(prior).map((name) => [name, PULL]));
  for (const { features } of examples) for (const [name, value] of features) curvature[name] += (value * value * features.length) / 4;
  for (let round = 0; round < 400; round++) {
    const slope = Object.fromEntries(Object.keys(prior).map((name) => [name, PULL * (weights[name] - prior[name])]));
    for (const { features, right } of examples) {
      const error = probability(weights, features) - Number(right);
      for (const [name, value] of features) slope[name] += error * value;
    }
    for (const name in weights) weights[name] -= slope[name] / curvature[name];
  }
  return weights;
}

function judge(steps, weights) {
  const best = ({ candidates }) => candidates.map((it) => ({ ...it, p: probability(weights, it.features) })).reduce((a, b) => (b.p > a.p ? b : a));
  const chosen = steps.map(best);
  const sure = chosen.filter(({ p }) => p >= 0.9);
  const right = (list) => list.filter((it) => it.right).length;
  return { steps: chosen.length, right: right(chosen), "rated 0.9": sure.length, "of those right": right(sure) };
}

const lines = readFileSync(WEIGHTS, "utf8").split("\n");
const isEntry = (line) => line && !line.startsWith("#");
const prior = Object.fromEntries(lines.filter(isEntry).map((line) => line.split(" ")).map(([name, , weight]) => [name, Number(weight)]));
const steps = readSteps();
const unknown = steps.flatMap(({ candidates }) => candidates).flatMap(({ features }) => features).find(([name]) => !(name in prior));
if (unknown) throw new Error(`${WEIGHTS} has no line for the feature ${unknown[0]}.`);

const leftOut = (app) => judge(steps.filter((step) => step.app === app), fit(steps.filter((step) => step.app !== app), prior));
console.log("The best candidate of each step, with its application left out of the fit:");
console.table(Object.fromEntries([...new Set(steps.map(({ app }) => app))].map((app) => [app, leftOut(app)])));
if (options.write) {
  const weights = fit(steps, prior);
  const entry = (name) => `${name} ${weights[name].toFixed(2)} ${prior[name]}`;
  writeFileSync(WEIGHTS, lines.map((line) => (isEntry(line) ? entry(line.split(" ")[0]) : line)).join("\n"));
}
