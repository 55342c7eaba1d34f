// Sets up what is missing and runs tests: test.mjs [cargo] [wasm] [node] [model]
// With no suite named it runs all but `model`, which downloads the sentence model.
import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { ensureBrowser } from "./lib/browser.mjs";
import { cargoBuild } from "./lib/engines.mjs";
import { fail, installDependencies, root, run } from "./lib/run.mjs";
import { SELECTION, cache, requireRust } from "./lib/toolchain.mjs";
import { runWasmTests } from "./lib/wasm-tests.mjs";

// Results must not depend on whether this machine has pulled the sentence model.
process.env.JEV_CU_MODEL_DIR = join(root, "target/no-model");

function reporters() {
  const mustRunAll = process.env.CI && process.platform === "linux";
  const names = mustRunAll ? ["spec", "./scripts/lib/skip-reporter.mjs"] : ["spec"];
  return names.flatMap((name) => [`--test-reporter=${name}`, "--test-reporter-destination=stdout"]);
}

/** @type {Record<string, () => unknown>} */
const SUITES = {
  cargo: () => run("cargo", ["test", ...SELECTION, "--no-fail-fast"]),
  wasm: runWasmTests,
  async node() {
    run(process.execPath, ["scripts/build.mjs", "--dev"]);
    await ensureBrowser(process.env.JEV_CU_BIN ?? join(root, "target/debug/jev-cu"));
    const files = readdirSync(join(root, "tests"), { recursive: true, encoding: "utf8" });
    const tests = files.filter((file) => file.endsWith(".test.mjs") && !file.includes("node_modules"));
    // These tests spend much of their time waiting for a browser, so there are more at once than there are cores.
    const flags = ["--test", ...reporters(), `--test-concurrency=${2 * availableParallelism()}`];
    run(process.execPath, [...flags, ...tests.sort().map((file) => join("tests", file))]);
  },
  model() {
    const env = { ...process.env, JEV_CU_MODEL_DIR: join(cache, "model") };
    run(cargoBuild([...SELECTION, "--bins", "--examples"])("jev-cu"), ["model", "pull"], { env });
    const test = ["--ignored", "--exact", "model::tests::the_real_model_gives_the_reference_values", "--nocapture"];
    const output = run("cargo", ["test", ...SELECTION, "--tests", "--", ...test], { env, capture: true });
    console.log(/^test result: ok\. 1 passed.*/m.exec(output)?.[0] ?? fail("The model's test did not run. Was it renamed?"));
  },
};

const named = process.argv.slice(2);
const unknown = named.find((name) => !Object.hasOwn(SUITES, name));
if (unknown) fail(`There is no suite "${unknown}". Name any of: ${Object.keys(SUITES).join(", ")}.`);

requireRust();
installDependencies();
for (const name of named.length > 0 ? named : ["cargo", "wasm", "node"]) {
  console.error(`\nRunning the ${name} tests…`);
  await SUITES[name]?.();
}
