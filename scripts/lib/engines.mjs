// The three builds of the core. Each ends in dist/engine.
import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fail, root, run, runInstalled } from "./run.mjs";
import { WASM_FEATURES, WASM_TARGET, bindgenProgram, wasmEnvironment } from "./toolchain.mjs";
import { mendGlue, mendTranslation } from "./translated.mjs";

const engines = join(root, "dist/engine");
const scratch = join(root, "target/engines");

/**
 * Builds with cargo, and returns a way to ask where it put a target's file.
 * @param {string[]} args @param {NodeJS.ProcessEnv} [env]
 */
export function cargoBuild(args, env = process.env) {
  const output = run("cargo", ["build", "--message-format=json-render-diagnostics", ...args], { env, capture: true });
  /** @type {{target?: {name: string}, filenames?: string[], executable?: string | null}[]} */
  const messages = output.trim().split("\n").map((line) => JSON.parse(line));
  return (/** @type {string} */ name) => {
    const built = messages.findLast((message) => message.target?.name === name);
    const library = built?.filenames?.find((file) => /\.(so|dylib|dll|wasm)$/.test(file));
    return built?.executable ?? library ?? fail(`cargo did not build ${name}.`);
  };
}

/** @param {string} library */
export function placeAddon(library) {
  const addon = join(engines, `jev-cu.${process.platform}-${process.arch}.node`);
  mkdirSync(engines, { recursive: true });
  // Overwriting a library in place would crash a process that has it loaded.
  rmSync(addon, { force: true });
  copyFileSync(library, addon);
}

/**
 * Compiles crates/wasm, and runs `finish` on it unless the engine was already made from the same bytes.
 * @param {string} name @param {string[]} flags @param {(wasm: string, folder: string) => Promise<void>} finish
 */
async function fromWasm(name, flags, finish) {
  const wasm = cargoBuild(["-p", "jev-cu-wasm", "--target", WASM_TARGET, ...flags], wasmEnvironment())("jev_cu_wasm");
  const folder = join(scratch, name);
  const stamp = join(folder, "source.sha256");
  const inputs = [wasm, new URL(import.meta.url), new URL("translated.mjs", import.meta.url)];
  const hash = createHash("sha256").update(Buffer.concat(inputs.map((file) => readFileSync(file)))).digest("hex");
  if (existsSync(join(engines, `${name}.js`)) && existsSync(stamp) && readFileSync(stamp, "utf8") === hash) return;
  rmSync(folder, { recursive: true, force: true });
  for (const needed of [folder, engines]) mkdirSync(needed, { recursive: true });
  await finish(wasm, folder);
  writeFileSync(stamp, hash);
}

/** @param {string} profile */
export function buildWasm(profile) {
  return fromWasm("wasm", ["--profile", profile], async (wasm, folder) => {
    run(bindgenProgram(), ["web", wasm, folder, "wasm"]);
    for (const file of ["wasm_bg.wasm", "wasm.js"]) copyFileSync(join(folder, file), join(engines, file));
  });
}

/** @param {string} profile */
export function buildPlainJavaScript(profile) {
  return fromWasm("js", ["--profile", profile, "--no-default-features"], async (wasm, folder) => {
    const at = (/** @type {string} */ file) => join(folder, file);
    // wasm2js has no saturating conversion to 64 bits.
    runInstalled("binaryen/bin/wasm-opt", [wasm, "--llvm-nontrapping-fptoint-lowering", "--strip-target-features", "--strip-dwarf", "-o", at("mvp.wasm")]);
    run(bindgenProgram(), ["bundler", at("mvp.wasm"), folder, "js"]);
    console.error("Translating WebAssembly to plain JavaScript…");
    runInstalled("binaryen/bin/wasm2js", ["-O1", ...WASM_FEATURES.map((name) => `--enable-${name}`), at("js_bg.wasm"), "-o", at("translated.js")]);
    /** @type {(file: string, change: (code: string) => string) => void} */
    const edit = (file, change) => writeFileSync(at(file), change(readFileSync(at(file), "utf8")));
    edit("js.js", (code) => code.replaceAll("./js_bg.wasm", "./translated.js"));
    edit("js_bg.js", mendGlue);
    edit("translated.js", mendTranslation);
    const { build } = await import("esbuild");
    const outfile = join(engines, "js.js");
    await build({ entryPoints: [at("js.js")], outfile, bundle: true, format: "esm", minify: true, logLevel: "error" });
  });
}
