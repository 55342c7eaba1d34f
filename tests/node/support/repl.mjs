// Runs cells under the rules reported for Codex's cua_repl, and prints what they wrote and what `cua` was asked:
// node --experimental-vm-modules repl.mjs CELL...
// There is no WebAssembly, eval or process; only ES modules load, and local ones load afresh in every cell.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import vm from "node:vm";
import { createCua } from "./cua.mjs";

const PRESENT = ["fetch", "Headers", "Request", "Response", "AbortController", "AbortSignal", "URL", "TextEncoder", "TextDecoder"];
PRESENT.push("Buffer", "crypto", "performance", "structuredClone", "atob", "btoa", "setTimeout", "clearTimeout", "queueMicrotask");

const written = [];
const cua = createCua();
const nodeRepl = { write: (value) => written.push(value), cwd: process.cwd(), homeDir: null, tmpDir: process.cwd(), env: {} };
const globals = { ...Object.fromEntries(PRESENT.map((name) => [name, globalThis[name]])), cua, nodeRepl };
const context = vm.createContext(globals, { codeGeneration: { strings: false, wasm: false } });

async function compile(address) {
  assert.match(address, /^node:(?!process)|^file:.*\.m?js$/);
  if (address.startsWith("file:")) {
    const initializeImportMeta = (meta) => void (meta.url = address);
    return new vm.SourceTextModule(readFileSync(new URL(address), "utf8"), { context, initializeImportMeta, importModuleDynamically });
  }
  const builtin = Object.entries(await import(address));
  const module = new vm.SyntheticModule(builtin.map(([name]) => name), () => builtin.forEach((entry) => module.setExport(...entry)), { context });
  return module;
}

async function importModuleDynamically(address) {
  const module = await compile(address);
  await module.link(compile);
  await module.evaluate();
  return module;
}

for (const cell of process.argv.slice(2)) {
  // Without `var`, an assignment makes a binding that later cells see.
  await new vm.Script(`(async () => {${cell.replace(/^var /gm, "")}\n})()`, { importModuleDynamically }).runInContext(context);
}
console.log(JSON.stringify({ written, calls: cua.calls }));
