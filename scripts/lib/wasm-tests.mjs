// Runs the #[wasm_bindgen_test] functions of crates/wasm under Node, as wasm-bindgen-test-runner would.
import { mkdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { cargoBuild } from "./engines.mjs";
import { fail, root, run } from "./run.mjs";
import { WASM_TARGET, bindgenProgram, wasmEnvironment } from "./toolchain.mjs";

const TEST_PREFIX = "__wbgt_";

export async function runWasmTests() {
  const selection = ["-p", "jev-cu-wasm", "--tests", "--profile", "wasm-quick", "--target", WASM_TARGET];
  const wasm = cargoBuild(selection, wasmEnvironment())("jev_cu_wasm");
  const folder = join(root, "target/engines/tests");
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  run(bindgenProgram(), ["test", wasm, folder, "tests"]);

  const module = new WebAssembly.Module(readFileSync(join(folder, "tests_bg.wasm")));
  const names = WebAssembly.Module.exports(module).map(({ name }) => name).filter((name) => name.startsWith(TEST_PREFIX));
  if (names.length === 0) fail(`${wasm} exports no test. Update scripts/lib/wasm-tests.mjs for this version of wasm-bindgen.`);

  // The harness inside the module calls these two.
  Object.assign(globalThis, { __wbg_test_invoke: (/** @type {() => void} */ test) => test(), __wbgtest_og_console_log: console.log });
  const glue = await import(pathToFileURL(join(folder, "tests.js")).href);
  const passed = await new glue.WasmBindgenTestContext(false).run(names.map((name) => glue.__wasm[name]));
  if (!passed) fail("The WebAssembly tests failed.");
}
