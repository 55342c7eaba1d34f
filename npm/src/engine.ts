// Picks a build of the core: the addon in ordinary Node, else WebAssembly, else plain JavaScript.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { type Core, type WasmCore, messageOf } from "./core.js";
import { codeOf, environment, isNode } from "./host.js";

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
  return file;
}

type Glue = WasmCore & { initSync(options: { module: Uint8Array }): unknown; reportPanics(): void };
type Build = "wasm" | "js";

const BUILDS = { wasm: "WebAssembly build", js: "plain JavaScript build" };
const EMPTY_MODULE = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);
const started = new Set<Build>();
const load = (file: URL): unknown => createRequire(import.meta.url)(fileURLToPath(file.href));

export function loadAddon(): Addon {
  // A host that hides `process` keeps its code in one context, and an addon would run outside that.
  if (!isNode) throw new Error("This host does not load native addons.");
  const platform = `${process.platform}-${process.arch}`;
  // A build from source keeps the addon here. An install from a registry has it in a package for the platform.
  const own = fileOf(`jev-cu.${platform}.node`);
  if (existsSync(fileURLToPath(own.href))) return load(own) as Addon;
  try {
    return createRequire(import.meta.url)(`jev-cu-${platform}`) as Addon;
  } catch (error) {
    if (codeOf(error) !== "MODULE_NOT_FOUND") throw error;
    throw new Error(
      `This copy of jev-cu has no addon for ${platform}. Install it again with its optional dependencies, or run \`npm run build\` in a checkout.`,
    );
  }
}

function glueOf(build: Build) {
  // Finds out that the host refuses WebAssembly before megabytes are read.
  if (build === "wasm") void new WebAssembly.Module(EMPTY_MODULE);
  return built(`${build}.js`, BUILDS[build]);
}

function start(build: Build, glue: Glue): WasmCore {
  if (!started.has(build)) {
    if (build === "wasm") glue.initSync({ module: readFileSync(fileURLToPath(fileOf("wasm_bg.wasm").href)) });
    glue.reportPanics();
    started.add(build);
  }
  return glue;
}

export const importBuild = async (build: Build) => start(build, await import(glueOf(build).href));

function wantedEngines(): Engine[] {
  const forced = environment.JEV_CU_ENGINE?.trim().toLowerCase();
  const wanted = (["native", "wasm", "js"] as const).filter((name) => !forced || name === forced);
  if (wanted.length === 0) throw new Error(`JEV_CU_ENGINE is "${forced}". Set it to native, wasm or js, or unset it.`);
  return wanted;
}

const noEngine = (failures: string[]) => new Error(["jev-cu could not load its core.", ...failures].join("\n"));

export async function importEngine(): Promise<{ engine: Engine; core: Core }> {
  const failures = [];
  for (const engine of wantedEngines()) {
    try {
      return { engine, core: engine === "native" ? loadAddon() : await importBuild(engine) };
    } catch (error) {
      failures.push(`${engine}: ${messageOf(error)}`);
    }
  }
  throw noEngine(failures);
}

/** The same for `require("jev-cu")`, which cannot wait. */
export function requireEngine(): { engine: Engine; core: Core } {
  const failures = [];
  for (const engine of wantedEngines()) {
    try {
      return { engine, core: engine === "native" ? loadAddon() : start(engine, load(glueOf(engine)) as Glue) };
    } catch (error) {
      failures.push(`${engine}: ${messageOf(error)}`);
    }
  }
  throw noEngine(failures);
}
