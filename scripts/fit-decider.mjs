// Fits the embedded decider's weights: fit-decider.mjs FOLDER… [--write]
// Each FOLDER holds runs of benchmarks/apps/run.mjs, or of benchmarks/goals.mjs with --runs.
// It needs `cargo build -p jev-cu-local --example weigh`. docs/deciders.md explains the labels.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";

/**
 * @typedef {Record<string, number>} Weights
 * @typedef {[name: string, value: number][]} Features
 * @typedef {{ operation: string | null, target?: number | null }} Action
 * @typedef {{ turn: { screen: { place: string }, history: any[] }, decision: Action }} Turn
 * @typedef {{ features: Features, right: boolean }} Labelled
 * @typedef {{ app: string, candidates: Labelled[] }} Step
 */

const WEIGHTS = "crates/local/data/weights.txt";
const HOLD_OUT = "ihatemoney";
/** How strongly each weight is drawn toward its prior. The runs are few, and were chosen by those priors. */
const PULL = 30;
/** An application with more steps than this counts for no more. */
const MOST_STEPS = 60;
/** The score below which the decider takes not even a look: LEAST_FOR_LOOK in records/mod.rs, as log odds. */
const ABSTAINING = Math.log(0.2 / 0.8);

const { values: options, positionals: folders } = parseArgs({ options: { write: { type: "boolean" } }, allowPositionals: true });
if (!folders.length) throw new Error("Name at least one folder of runs.");

/**
 * The turns of a run, each with the action that was decided on.
 * @type {(trace: string) => Turn[]}
 */
function turnsOf(trace) {
  const events = readFileSync(trace, "utf8").trim().split("\n").map((line) => JSON.parse(line));
  const [{ goal, known, ts }] = events;
  /** @type {Turn[]} */
  const turns = [];
  /** @type {object[]} */
  const history = [];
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

/** @type {(turns: Turn[]) => (Action & { features: Features })[][]} */
function weigh(turns) {
  const input = turns.map(({ turn }) => JSON.stringify(turn)).join("\n");
  const output = execFileSync("target/debug/examples/weigh", { input, encoding: "utf8", maxBuffer: 1 << 28 });
  return output.trim().split("\n").map((line) => JSON.parse(line).candidates);
}

/**
 * In a run that was judged right, a candidate is right if the run took it on that page and did not have to go back.
 * @type {(turns: Turn[], at: number, candidates: (Action & { features: Features })[]) => Labelled[]}
 */
function labelled(turns, at, candidates) {
  const here = turns[at]?.turn.screen.place;
  const taken = turns.filter(({ turn }, step) => step >= at && turn.screen.place === here && turns[step + 1]?.decision.operation !== "go_back");
  const isTaken = (/** @type {Action} */ { operation, target }) => taken.some(({ decision }) => decision.operation === operation && (decision.target ?? null) === target);
  return candidates.filter(({ operation }) => operation).map((candidate) => ({ features: candidate.features, right: isTaken(candidate) }));
}

/**
 * In a run that did something wrong, only its last action is known to be no right step.
 * @type {(turns: Turn[]) => Labelled[]}
 */
function lastMistake(turns) {
  const last = turns.findLast(({ decision }) => decision.target != null);
  if (!last) return [];
  const isTaken = (/** @type {Action} */ { operation, target }) => operation === last.decision.operation && target === last.decision.target;
  return weigh([last]).flat().filter(isTaken).map(({ features }) => ({ features, right: false }));
}

/** @type {() => Step[]} */
function readSteps() {
  const runs = folders.flatMap((folder) => readdirSync(folder).map((name) => join(folder, name))).filter((run) => existsSync(join(run, "verdict.json")));
  return runs.flatMap((run) => {
    const { app, verdict } = JSON.parse(readFileSync(join(run, "verdict.json"), "utf8"));
    if (app === HOLD_OUT || ["abstained", "error"].includes(verdict) || !existsSync(join(run, "trace.jsonl"))) return [];
    const turns = turnsOf(join(run, "trace.jsonl"));
    if (verdict !== "right") return [{ app, candidates: lastMistake(turns) }].filter(({ candidates }) => candidates.length);
    if (!turns.length) return [];
    const steps = weigh(turns).map((candidates, at) => ({ app, candidates: labelled(turns, at, candidates) }));
    // Of a goal that was rightly given up, only the last step teaches anything: to take no candidate.
    if (turns.at(-1)?.decision.operation === "blocked") return steps.slice(-1).filter(({ candidates }) => candidates.length);
    return steps.filter(({ candidates }) => candidates.some(({ right }) => right) && candidates[0]?.features[0]?.[0] !== "follow");
  });
}

/** @type {(weights: Weights, features: Features) => number} */
const score = (weights, features) => features.reduce((sum, [name, value]) => sum + (weights[name] ?? 0) * value, 0);
/** @type {(numbers: number[]) => number} */
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/**
 * Gradient descent on the chance that a right candidate wins its step. Abstaining is one more candidate.
 * @type {(steps: Step[], prior: Weights) => Weights}
 */
function fit(steps, prior) {
  /** @type {Record<string, number>} */
  const sizes = {};
  for (const { app } of steps) sizes[app] = (sizes[app] ?? 0) + 1;
  const share = (/** @type {Step} */ { app }) => Math.min(1, MOST_STEPS / (sizes[app] ?? 1));
  const weights = { ...prior };
  for (let round = 0; round < 300; round++) {
    const slope = Object.fromEntries(Object.entries(prior).map(([name, start]) => [name, PULL * ((weights[name] ?? start) - start)]));
    for (const step of steps) {
      const abstaining = { features: [], right: !step.candidates.some(({ right }) => right) };
      const all = [...step.candidates, abstaining].map((it) => ({ ...it, odds: Math.exp(it === abstaining ? ABSTAINING : score(weights, it.features)) }));
      const [total = 1, ofRight = 1] = [all, all.filter(({ right }) => right)].map((list) => sum(list.map(({ odds }) => odds)));
      for (const { features, right, odds } of all) {
        const error = odds / total - (right ? odds / ofRight : 0);
        for (const [name, value] of features) slope[name] = (slope[name] ?? 0) + share(step) * error * value;
      }
    }
    for (const [name, weight] of Object.entries(weights)) weights[name] = weight - (slope[name] ?? 0) / 200;
  }
  return weights;
}

/** @type {(steps: Step[], weights: Weights) => Record<string, number>} */
function judge(steps, weights) {
  const choose = (/** @type {Step} */ { candidates }) => {
    const best = candidates.map((it) => ({ ...it, score: score(weights, it.features) })).reduce((a, b) => (b.score > a.score ? b : a));
    return best.score >= ABSTAINING ? best : { score: ABSTAINING, right: !candidates.some(({ right }) => right) };
  };
  const chosen = steps.map(choose);
  const sure = chosen.filter(({ score }) => score >= Math.log(0.9 / 0.1));
  const right = (/** @type {{ right: boolean }[]} */ list) => list.filter((it) => it.right).length;
  return { steps: chosen.length, right: right(chosen), "rated 0.9": sure.length, "of those right": right(sure) };
}

const lines = readFileSync(WEIGHTS, "utf8").split("\n");
const isEntry = (/** @type {string} */ line) => line && !line.startsWith("#");
const prior = Object.fromEntries(lines.filter(isEntry).map((line) => line.split(" ")).map(([name, , weight]) => [name, Number(weight)]));
const steps = readSteps();
const unknown = steps.flatMap(({ candidates }) => candidates).flatMap(({ features }) => features).find(([name]) => !(name in prior));
if (unknown) throw new Error(`${WEIGHTS} has no line for the feature ${unknown[0]}.`);

const leftOut = (/** @type {string} */ app) => judge(steps.filter((step) => step.app === app), fit(steps.filter((step) => step.app !== app), prior));
console.log("The best candidate of each step, with its application left out of the fit:");
const table = Object.fromEntries([...new Set(steps.map(({ app }) => app))].map((app) => [app, leftOut(app)]));
const total = (/** @type {string} */ column) => [column, sum(Object.values(table).map((row) => row[column] ?? 0))];
console.table({ ...table, all: Object.fromEntries(["steps", "right", "rated 0.9", "of those right"].map(total)) });
const weights = fit(steps, prior);
console.log("With the priors alone:", judge(steps, prior));
console.log("With every application in the fit:", judge(steps, weights));
if (options.write) {
  const entry = (/** @type {string} */ name) => `${name} ${weights[name]?.toFixed(2)} ${prior[name]}`;
  writeFileSync(WEIGHTS, lines.map((line) => (isEntry(line) ? entry(line.slice(0, line.indexOf(" "))) : line)).join("\n"));
}
