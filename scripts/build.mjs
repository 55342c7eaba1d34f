// Builds the npm package into dist/: build.mjs [--quick | --dev] [js] [wasm] [native] [types] [bundle] [extension]
// With no part named it builds them all. docs/install.md says what each part and flag is for.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bundle } from "./lib/bundle.mjs";
import { buildPlainJavaScript, buildWasm, cargoBuild, placeAddon } from "./lib/engines.mjs";
import { fail, installDependencies, root, run, runInstalled, runScriptsTogether } from "./lib/run.mjs";
import { SELECTION, requireRust } from "./lib/toolchain.mjs";

const FLAGS = ["--quick", "--dev"];
const flags = process.argv.slice(2).filter((word) => FLAGS.includes(word));
const named = process.argv.slice(2).filter((word) => !FLAGS.includes(word));
const nativeProfile = flags.length > 0 ? "quick" : "release";
const wasmProfile = flags.length > 0 ? "wasm-quick" : "wasm";

/** @type {ReturnType<typeof cargoBuild> | undefined} */
let built;
/** One build makes the addon, the binary and the generator of the types. The tests also use the examples. */
const nativeBuild = () => (built ??= cargoBuild([...SELECTION, "--lib", "--bins", flags.includes("--dev") ? "--examples" : `--profile=${nativeProfile}`]));

/** @type {Record<string, () => unknown>} */
const PARTS = {
  js: () => buildPlainJavaScript(wasmProfile),
  wasm: () => buildWasm(wasmProfile),
  extension: async () => (await import("../npm/extension/build.mjs")).buildExtension(),
  native: () => placeAddon(nativeBuild()("jev_cu_node")),
  types() {
    writeFileSync(join(root, "npm/src/generated.ts"), run(nativeBuild()("jev-cu-types"), [], { capture: true }));
    rmSync(join(root, "dist/types"), { recursive: true, force: true });
    runInstalled("typescript/bin/tsc", ["-p", "tsconfig.json"]);
  },
  bundle,
};
/** The parts of a lane are built in order. The lanes run side by side, since each has stretches that use one core. */
const LANES = [
  ["js", "wasm", "extension"],
  ["native", "types", "bundle"],
];

const unknown = named.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) fail(`There is no part "${unknown}" to build. Name any of: ${Object.keys(PARTS).join(", ")}.`);
const isWanted = (/** @type {string} */ name) => named.length === 0 || named.includes(name);
const lanes = LANES.map((lane) => lane.filter(isWanted)).filter((lane) => lane.length > 0);

requireRust();
installDependencies();
mkdirSync(join(root, "dist"), { recursive: true });
if (lanes.length > 1) {
  await runScriptsTogether(lanes.map((lane) => ["scripts/build.mjs", ...flags, ...lane]));
} else {
  for (const name of lanes.flat()) {
    console.error(`Building ${name}…`);
    await PARTS[name]?.();
  }
}
