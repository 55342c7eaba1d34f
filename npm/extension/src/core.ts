import initialize, * as wasm from "jev-cu-wasm";
import type { WasmCore } from "../../src/core.js";

/** The run, the gate, the embedded decider and the browser driver. */
export const loadedCore: Promise<WasmCore> = initialize().then(() => {
  wasm.reportPanics();
  return wasm as unknown as WasmCore;
});
