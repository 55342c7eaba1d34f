// Writes hook.js and reader.js into the current folder. build.rs runs this on a copy of the package.
import { buildSync } from "esbuild";

buildSync({
  entryPoints: { hook: "src/hook/main.ts", reader: "src/main.ts" },
  outdir: ".",
  bundle: true,
  minify: true,
  target: "chrome120",
});
