// The embedded decider's time on 200 controls, as a share of Jev's median round trip.
// It decides by words alone; model.mjs times the sentence model.
import { execFileSync } from "node:child_process";

const JEV_MS = 178;
const example = ["run", "--quiet", "--release", "-p", "jev-cu-local", "--example", "decide"];
const output = execFileSync("cargo", example, {
  cwd: new URL("..", import.meta.url),
  encoding: "utf8",
  stdio: ["ignore", "pipe", "inherit"],
});
const { controls, words } = JSON.parse(output);

/** @type {(name: string, ms: number) => void} */
const row = (name, ms) => console.log(`${name.padEnd(42)} ${ms.toFixed(2).padStart(8)} ms ${(ms / JEV_MS).toFixed(3).padStart(7)}`);

console.log(`One decision on ${controls} controls, and its ratio to ${JEV_MS} ms`);
row("words, first in the process", words.firstMs);
row("words, warm (target: under 0.02)", words.warmMs);
row("words, warm, slowest of the goals", words.slowestGoalMs);
console.log(`peak memory by words: ${words.peakMb ?? "unknown"} MB`);
