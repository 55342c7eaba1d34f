// Builds the npm package into dist/: build.mjs [--dev] [js] [wasm] [native] [types] [bundle] [extension]
// With no part named it builds them all. --dev leaves the addon unoptimized, and builds the dev binary with it.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bundle } from "./lib/bundle.mjs";
import { buildPlainJavaScript, buildWasm, cargoBuild, placeAddon } from "./lib/engines.mjs";
import { fail, installDependencies, root, run, runInstalled } from "./lib/run.mjs";
import { DEV_SELECTION, requireRust } from "./lib/toolchain.mjs";

const isDev = process.argv.includes("--dev");
/** @type {ReturnType<typeof cargoBuild> | undefined} */
let devBuild;

/** One dev build serves every part. The tests across hosts use its binary and examples. @param {string[]} args */
function nativeBuild(args) {
  return isDev ? (devBuild ??= cargoBuild([...DEV_SELECTION, "--lib", "--bins", "--examples"])) : cargoBuild(args);
}

/** @type {Record<string, () => unknown>} */
const PARTS = {
  js: buildPlainJavaScript,
  wasm: buildWasm,
  native() {
    placeAddon(nativeBuild(["--release", "-p", "jev-cu-node"])("jev_cu_node"));
  },
  types() {
    const generator = nativeBuild(["-p", "jev-cu-engine", "--features", "ts"])("jev-cu-types");
    writeFileSync(join(root, "npm/src/generated.ts"), run(generator, [], { capture: true }));
    rmSync(join(root, "dist/types"), { recursive: true, force: true });
    runInstalled("typescript/bin/tsc", ["-p", "tsconfig.json"]);
  },
  bundle,
  extension: async () => (await import("../npm/extension/build.mjs")).buildExtension(),
};

const named = process.argv.slice(2).filter((word) => word !== "--dev");
const unknown = named.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) fail(`There is no part "${unknown}" to build. Name any of: ${Object.keys(PARTS).join(", ")}.`);

requireRust();
installDependencies();
mkdirSync(join(root, "dist"), { recursive: true });
for (const [name, build] of Object.entries(PARTS)) {
  if (named.length > 0 && !named.includes(name)) continue;
  console.error(`Building ${name}…`);
  await build();
}
