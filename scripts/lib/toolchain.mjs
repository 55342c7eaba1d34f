// Finds or installs what the WebAssembly builds need: a Rust with the wasm32 target, wasm-bindgen and wasm-pack.
// JEV_CU_TOOLS lists folders of ready tools, as PATH does. What is installed goes to JEV_CU_CACHE, for every clone.
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { fail, probe, root, run } from "./run.mjs";

export const WASM_TARGET = "wasm32-unknown-unknown";
/** What Rust's prebuilt standard library uses beyond the first WebAssembly, and wasm2js can translate. */
export const WASM_FEATURES = ["mutable-globals", "bulk-memory", "sign-ext"];
/** Every dev build and test selects the same packages and features, so that no dependency is compiled twice. */
export const DEV_SELECTION = ["--workspace", "--features", "jev-cu-engine/ts"];
const CONDA_RUST = "1.96.0";
const WASM_PACK = "0.14.0";

const userCache = process.env.XDG_CACHE_HOME || process.env.LOCALAPPDATA || join(homedir(), ".cache");
const cache = process.env.JEV_CU_CACHE || join(userCache, "jev-cu", "tools");
const conda = join(cache, `rust-${CONDA_RUST}`);
const condaFolders = (/** @type {string} */ prefix) => [join(prefix, "bin"), join(prefix, "Library", "bin")];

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

/** Does nothing where micromamba is missing. @param {string} prefix @param {string[]} packages */
function condaInstall(prefix, packages) {
  probe("micromamba", ["create", "-qy", "-p", prefix, "--override-channels", "-c", "conda-forge", ...packages]);
}

function findWasmRust() {
  const given = withPath(process.env.JEV_CU_TOOLS?.split(delimiter) ?? [], process.env);
  const cached = withPath(condaFolders(conda), given);
  const ready = [given, cached].find(hasWasmTarget);
  if (ready) return ready;

  console.error(`Adding Rust's ${WASM_TARGET} target…`);
  if (probe("rustup", ["target", "add", WASM_TARGET], { env: given }) !== undefined && hasWasmTarget(given)) return given;
  condaInstall(conda, [`rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`]);
  if (hasWasmTarget(cached)) return cached;
  return fail(
    `This Rust has no ${WASM_TARGET} target, and it could not be added.\n` +
      `Install Rust from https://rustup.rs and run \`rustup target add ${WASM_TARGET}\`,\n` +
      "or install micromamba, or set JEV_CU_TOOLS to the bin folder of a Rust that has the target.",
  );
}

/** @param {string} crate @param {string} version @param {string} folder */
function cargoInstall(crate, version, folder) {
  console.error(`Installing ${crate} ${version} into ${folder}. This happens once, and takes a few minutes…`);
  // An optimized build would take several times as long, to save a second or two in each use.
  const env = { ...process.env, CARGO_PROFILE_DEV_DEBUG: "false", CARGO_INCREMENTAL: "0" };
  run("cargo", ["install", crate, "--version", version, "--debug", "--root", folder], { env });
}

/** The environment in which cargo builds for wasm32, with the wasm-bindgen that matches the lock file. */
export function wasmEnvironment() {
  const lock = readFileSync(join(root, "Cargo.lock"), "utf8");
  const version = /name = "wasm-bindgen"\s+version = "(.+)"/.exec(lock)?.[1] ?? fail("Cargo.lock lacks wasm-bindgen.");
  const folder = join(cache, `wasm-bindgen-${version}`);
  const env = withPath([join(folder, "bin")], findWasmRust());
  if (probe("wasm-bindgen", ["--version"], { env }) !== `wasm-bindgen ${version}`) cargoInstall("wasm-bindgen-cli", version, folder);

  // wasm2js cannot translate newer features. Every wasm32 build has the same flags, so they share their dependencies.
  // The prebuilt standard library declares more than it uses, and wasm-bindgen goes by what a module declares.
  const declared = [...WASM_FEATURES, "bulk-memory-opt", "call-indirect-overlong", "nontrapping-fptoint"].join(",");
  const flags = ["-Ctarget-cpu=mvp", "-Clink-arg=--no-check-features", `-Clink-arg=--features=${declared}`];
  return { ...env, CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") };
}

export function wasmPackEnvironment() {
  const folder = join(cache, `wasm-pack-${WASM_PACK}`);
  const env = withPath(condaFolders(folder), wasmEnvironment());
  const isFound = () => probe("wasm-pack", ["--version"], { env }) !== undefined;
  // A ready build takes seconds, and compiling one takes minutes.
  if (!isFound()) condaInstall(folder, ["--no-deps", `wasm-pack=${WASM_PACK}`]);
  if (!isFound()) cargoInstall("wasm-pack", WASM_PACK, folder);
  return env;
}
