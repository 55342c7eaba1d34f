// Bundles npm/src. Each entry is one file, because Codex reads every module again in each call.
import { join } from "node:path";
import { root } from "./run.mjs";

/** @type {import("esbuild").Plugin} */
const withoutAwait = {
  name: "without-await",
  setup: (build) => build.onResolve({ filter: /\/loaded\.js$/ }, () => ({ path: join(root, "npm/src/required.ts") })),
};

export async function bundle() {
  const { build } = await import("esbuild");
  const shared = /** @type {const} */ ({ absWorkingDir: root, bundle: true, platform: "node", target: "node20" });
  await build({ ...shared, entryPoints: ["npm/src/index.ts", "npm/src/cli.ts"], outdir: "dist", format: "esm" });
  await build({
    ...shared,
    entryPoints: ["npm/src/index.ts"],
    outfile: "dist/index.cjs",
    format: "cjs",
    plugins: [withoutAwait],
    define: { "import.meta.url": "moduleUrl" },
    banner: { js: '"use strict";\nconst moduleUrl = require("node:url").pathToFileURL(__filename).href;' },
  });
}
