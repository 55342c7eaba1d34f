/** dist/engine/wasm.js, which build.mjs supplies. The rest of it is `WasmCore`. */
declare module "jev-cu-wasm" {
  export default function initialize(): Promise<unknown>;
  export function reportPanics(): void;
}
