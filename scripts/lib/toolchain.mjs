// Finds or installs what the WebAssembly builds need: a Rust with the wasm32 target, and wasm-bindgen's generator.
// JEV_CU_TOOLS lists folders of ready tools, as PATH does. What is installed goes to JEV_CU_CACHE, for every clone.
import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { fail, probe, root, run } from "./run.mjs";

export const WASM_TARGET = "wasm32-unknown-unknown";
/** What Rust's prebuilt standard library uses beyond the first WebAssembly, and wasm2js can translate. */
export const WASM_FEATURES = ["mutable-globals", "bulk-memory", "sign-ext"];
/** Every native build and test selects the same packages and features, so that no dependency is compiled twice. */
export const SELECTION = ["--workspace", "--features", "jev-cu-engine/ts"];
const CONDA_RUST = "1.96.0";

const userCache = process.env.XDG_CACHE_HOME || process.env.LOCALAPPDATA || join(homedir(), ".cache");
export const cache = process.env.JEV_CU_CACHE || join(userCache, "jev-cu", "tools");
const conda = join(cache, `rust-${CONDA_RUST}`);

/** @param {string[]} folders @param {NodeJS.ProcessEnv} env @returns {NodeJS.ProcessEnv} */
function withPath(folders, env) {
  const name = Object.keys(env).find((key) => key.toUpperCase() === "PATH") ?? "PATH";
  return { ...env, [name]: [...folders, env[name]].filter(Boolean).join(delimiter) };
}

/** @param {NodeJS.ProcessEnv} env */
function hasWasmTarget(env) {
  const folder = probe("rustc", ["--print", "target-libdir", "--target", WASM_TARGET], { env });
  return folder !== undefined && existsSync(folder);
}

export function requireRust() {
  if (!probe("cargo", ["--version"])) fail("Building jev-cu needs Rust. Install it from https://rustup.rs and try again.");
}

function findWasmRust() {
  const given = withPath(process.env.JEV_CU_TOOLS?.split(delimiter) ?? [], process.env);
  const cached = withPath([join(conda, "bin"), join(conda, "Library", "bin")], given);
  const ready = [given, cached].find(hasWasmTarget);
  if (ready) return ready;

  console.error(`Adding Rust's ${WASM_TARGET} target…`);
  if (probe("rustup", ["target", "add", WASM_TARGET], { env: given }) !== undefined && hasWasmTarget(given)) return given;
  const packages = [`rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`];
  probe("micromamba", ["create", "-qy", "-p", conda, "--override-channels", "-c", "conda-forge", ...packages]);
  if (hasWasmTarget(cached)) return cached;
  return fail(
    `This Rust has no ${WASM_TARGET} target, and it could not be added.\n` +
      `Install Rust from https://rustup.rs and run \`rustup target add ${WASM_TARGET}\`,\n` +
      "or install micromamba, or set JEV_CU_TOOLS to the bin folder of a Rust that has the target.",
  );
}

/** The path of the program in scripts/bindgen, which is compiled once for each version of its sources. */
export function bindgenProgram() {
  const sources = ["Cargo.toml", "Cargo.lock", "src/main.rs"].map((file) => readFileSync(join(root, "scripts/bindgen", file)));
  const folder = join(cache, `bindgen-${createHash("sha256").update(Buffer.concat(sources)).digest("hex").slice(0, 12)}`);
  const program = join(folder, "bin", process.platform === "win32" ? "jev-cu-bindgen.exe" : "jev-cu-bindgen");
  if (!existsSync(program)) {
    console.error(`Compiling wasm-bindgen into ${folder}. This happens once…`);
    // An optimized build would take several times as long, to save a second or two in each use.
    const flags = ["--locked", "--debug", "--target-dir", join(root, "target/bindgen"), "--root", folder];
    run("cargo", ["install", "--path", "scripts/bindgen", ...flags]);
  }
  return program;
}

/** The environment in which cargo builds for wasm32. */
export function wasmEnvironment() {
  // wasm2js cannot translate newer features. Every wasm32 build has the same flags, so they share their dependencies.
  // The prebuilt standard library declares more than it uses, and wasm-bindgen goes by what a module declares.
  const declared = [...WASM_FEATURES, "bulk-memory-opt", "call-indirect-overlong", "nontrapping-fptoint"].join(",");
  const flags = ["-Ctarget-cpu=mvp", "-Clink-arg=--no-check-features", `-Clink-arg=--features=${declared}`];
  // CI compiles native code with Clippy, which optimizes less than the compiler that users have.
  return { ...findWasmRust(), CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f"), RUSTC_WORKSPACE_WRAPPER: undefined };
}
