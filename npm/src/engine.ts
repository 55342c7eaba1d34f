// Picks a build of the core: the addon in ordinary Node, else WebAssembly, else plain JavaScript.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { type Core, type WasmCore, messageOf } from "./core.js";
import { environment, isNode } from "./host.js";

export type Engine = "native" | "wasm" | "js";

/** crates/node is the other side. */
export interface Addon extends Core {
  NativeDriver: new (options: string) => { call(call: string): Promise<string>; abandon(): void };
  cli(args: string[]): number;
}

const fileOf = (name: string) => new URL(`./engine/${name}`, import.meta.url);

function built(name: string, what: string) {
  const file = fileOf(name);
  if (!existsSync(fileURLToPath(file.href))) throw new Error(`This copy of jev-cu has no ${what}. \`npm run build\` in a checkout builds it.`);
  return file.href;
}

let addon: Addon | undefined;
let wasm: Promise<WasmCore> | undefined;

export function loadAddon(): Addon {
  // A host that hides `process` keeps its code in one context, and an addon would run outside that.
  if (!isNode) throw new Error("This host does not load native addons.");
  const platform = `${process.platform}-${process.arch}`;
  addon ??= createRequire(import.meta.url)(fileURLToPath(built(`jev-cu.${platform}.node`, `addon for ${platform}`))) as Addon;
  return addon;
}

export function loadWasm(): Promise<WasmCore> {
  wasm ??= (async () => {
    const EMPTY_MODULE = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);
    // Finds out that the host refuses WebAssembly before megabytes are read.
    await WebAssembly.compile(EMPTY_MODULE);
    const core = await import(built("wasm.js", "WebAssembly build"));
    core.initSync({ module: readFileSync(fileURLToPath(fileOf("wasm_bg.wasm").href)) });
    core.reportPanics();
    return core as WasmCore;
  })();
  return wasm;
}

async function loadPlainJavaScript(): Promise<Core> {
  const core = await import(built("js.js", "plain JavaScript build"));
  core.reportPanics();
  return core as Core;
}

export async function loadEngine(): Promise<{ engine: Engine; core: Core }> {
  const loaders = Object.entries({ native: loadAddon, wasm: loadWasm, js: loadPlainJavaScript });
  const forced = environment.JEV_CU_ENGINE?.trim().toLowerCase();
  const wanted = loaders.filter(([name]) => !forced || name === forced);
  if (wanted.length === 0) throw new Error(`JEV_CU_ENGINE is "${forced}". Set it to native, wasm or js, or unset it.`);
  const failures = [];
  for (const [name, load] of wanted) {
    try {
      return { engine: name as Engine, core: await load() };
    } catch (error) {
      failures.push(`${name}: ${messageOf(error)}`);
    }
  }
  throw new Error(`jev-cu could not load its core.\n${failures.join("\n")}`);
}
