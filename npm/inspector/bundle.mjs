// Writes inspector.js and inspector.css into the current folder. crates/cli/build.rs runs this on a copy of the package.
import { buildSync } from "esbuild";

buildSync({
  entryPoints: { inspector: "src/main.tsx" },
  outdir: ".",
  bundle: true,
  minify: true,
  target: ["chrome123", "firefox120", "safari17.5"],
  loader: { ".woff2": "dataurl" },
  tsconfigRaw: { compilerOptions: { jsx: "react-jsx", jsxImportSource: "preact" } },
});
