// Writes hook.js, reader.js and pdf.js into the current folder. build.rs runs this on a copy of the package.
import { buildSync } from "esbuild";

buildSync({
  entryPoints: { hook: "src/hook/main.ts", reader: "src/main.ts", pdf: "src/pdf/main.ts" },
  outdir: ".",
  bundle: true,
  minify: true,
  target: "chrome120",
  define: { "import.meta.url": "undefined" },
});
