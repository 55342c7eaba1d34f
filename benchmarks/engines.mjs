// The cost of each engine as a share of Jev's round trip: node benchmarks/engines.mjs [native] [wasm] [js]
// Needs `npm run build`. A step is one dry run of runTask on accessibility text: parse, rank, ask, normalize, gate
// and record, with a fetch that answers at once. Every figure is a median.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const ROUND_TRIP_MS = 178;
const ELEMENTS = 350;
const IMPORTS = 9;
const [WARM_UPS, STEPS] = [30, 41];

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/** A music library, with the mix of links, texts, images and long addresses that such an app shows. */
function library(count) {
  const lines = ['Window: "Library", App: Music.', "0 standard window Library, Secondary Actions: Raise"];
  const shapes = [
    (n) => `\t${n} container`,
    (n) => `\t\t${n} heading 精选歌单 ${n}, Value: 3`,
    (n) => `\t\t${n} link Evening playlist ${n}, Value: https://library.example/index.html?width=1470&height=956#/list/?id=${n}`,
    (n) => `\t\t${n} image`,
    (n) => `\t\t${n} text ${n} songs, updated on Friday`,
    (n) => `\t\t${n} button Description: Play, Help: Play playlist ${n}, ID: play-${n}`,
  ];
  for (let n = 1; n < count; n++) lines.push(shapes[(n - 1) % shapes.length](n));
  return lines.join("\n");
}

async function timeSteps({ runTask }) {
  const answers = {
    target: { choice: "i9", confidence: 0.9 },
    action: { choice: "click_element", confidence: 0.9 },
    done: { noul: 0.02 },
    risk: { noul: 0.02 },
  };
  const jevOptions = { apiKey: "none", fetchImpl: async () => new Response(JSON.stringify({ answers })) };
  async function step(text) {
    const driver = { bind: async () => {}, observe: async () => text };
    const began = performance.now();
    const task = { driver, appName: "Music", allowedApps: ["Music"], goal: "open evening playlist 9", traceDir: null };
    const { status, message } = await runTask({ ...task, jevOptions });
    if (status !== "dry_run") throw new Error(message);
    return performance.now() - began;
  }
  const texts = [library(ELEMENTS), library(10 * ELEMENTS)];
  const times = [[], []];
  for (let round = 0; round < WARM_UPS + STEPS; round++) {
    for (const [size, text] of texts.entries()) times[size].push(await step(text));
  }
  return times.map((all) => median(all.slice(WARM_UPS)));
}

function inChild(engine, task) {
  const env = { ...process.env, JEV_CU_ENGINE: engine };
  return JSON.parse(execFileSync(process.execPath, [fileURLToPath(import.meta.url), task], { env, encoding: "utf8" }));
}

const args = process.argv.slice(2);
if (args[0] === "--import") {
  const began = performance.now();
  await import("jev-cu");
  console.log(performance.now() - began);
} else if (args[0] === "--steps") {
  console.log(JSON.stringify(await timeSteps(await import("jev-cu"))));
} else {
  const share = (ms) => `${(ms / ROUND_TRIP_MS).toFixed(3)} (${ms.toFixed(1)} ms)`;
  console.log(`| engine | import | warm step, ${ELEMENTS} elements | ten times the elements |\n|---|---|---|---|`);
  for (const engine of args.length > 0 ? args : ["native", "wasm", "js"]) {
    const load = median(Array.from({ length: IMPORTS }, () => inChild(engine, "--import")));
    const [step, tenfold] = inChild(engine, "--steps");
    console.log(`| ${engine} | ${share(load)} | ${share(step)} | ${(tenfold / step).toFixed(1)} times |`);
  }
}
