// The embedded decider's time on 200 controls, as a share of Jev's median round trip.
// Usage: node benchmarks/decider.mjs [MODEL_FOLDER]   (the folder defaults to JEV_CU_MODEL_DIR)
import { execFileSync } from "node:child_process";

const JEV_MS = 178;
const folder = process.argv[2] ?? process.env.JEV_CU_MODEL_DIR;
const example = ["run", "--quiet", "--release", "-p", "jev-cu-local", "--features", "model", "--example", "decide"];
const output = execFileSync("cargo", [...example, "--", ...(folder ? [folder] : [])], {
  cwd: new URL("..", import.meta.url),
  encoding: "utf8",
  stdio: ["ignore", "pipe", "inherit"],
});
const { controls, words, model } = JSON.parse(output);

/** @type {(name: string, ms: number) => void} */
const row = (name, ms) => console.log(`${name.padEnd(42)} ${ms.toFixed(2).padStart(8)} ms ${(ms / JEV_MS).toFixed(3).padStart(7)}`);

console.log(`One decision on ${controls} controls, and its ratio to ${JEV_MS} ms`);
row("words, first in the process", words.firstMs);
row("words, warm (target: under 0.02)", words.warmMs);
row("words, warm, slowest of the goals", words.slowestGoalMs);
console.log(`peak memory by words: ${words.peakMb ?? "unknown"} MB`);
if (model) {
  row("model, load", model.loadMs);
  row("model, first look at the screen", model.firstMs);
  row("model, warm, new goal (target: under 0.5)", model.warmMs);
  console.log(`peak memory with the model: ${model.peakMb ?? "unknown"} MB`);
} else {
  console.log("Give the folder that `jev-cu model pull` names to time the model too.");
}
