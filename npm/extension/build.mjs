// Writes dist/, ready for "Load unpacked", and a zip of it. scripts/build.mjs calls this once the WebAssembly is built.
import { copyFileSync, cpSync, existsSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { zipSync } from "fflate";
import { fail, root } from "../../scripts/lib/run.mjs";

const here = join(root, "npm/extension");
const dist = join(here, "dist");
const engines = join(root, "dist/engine");

/** @param {string} path */
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

export async function buildExtension() {
  if (!existsSync(join(engines, "wasm.js"))) fail("The extension needs the WebAssembly build. Run: npm run build -- wasm extension");
  rmSync(dist, { recursive: true, force: true });
  cpSync(join(here, "public"), dist, { recursive: true });
  const manifest = { ...readJson(join(dist, "manifest.json")), version: readJson(join(root, "package.json")).version };
  writeFileSync(join(dist, "manifest.json"), JSON.stringify(manifest, null, 2));
  copyFileSync(join(engines, "wasm_bg.wasm"), join(dist, "wasm_bg.wasm"));
  copyFileSync(join(root, "fixtures/demo/index.html"), join(dist, "demo.txt"));
  copyFileSync(join(root, "LICENSE"), join(dist, "LICENSE"));
  await build({
    absWorkingDir: root,
    entryPoints: ["panel.tsx", "options.tsx", "worker.ts"].map((file) => join(here, "src", file)),
    outdir: dist,
    bundle: true,
    format: "esm",
    target: `chrome${manifest.minimum_chrome_version}`,
    // Packages resolve from the root, so that there is one Preact even where npm/inspector has its own installed.
    alias: { "jev-cu-wasm": "./dist/engine/wasm.js", preact: "preact" },
    loader: { ".woff2": "file" },
    logLevel: "warning",
  });
  const files = Object.fromEntries(readdirSync(dist).map((name) => [name, readFileSync(join(dist, name))]));
  writeFileSync(join(here, "jev-cu-extension.zip"), zipSync(files));
}
