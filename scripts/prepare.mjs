// npm runs this before it packs the package, which is also how it installs a git URL.
// It runs it too after `npm install` in a checkout, where nobody asked for a build of several minutes.
import { realpathSync } from "node:fs";
import { join, sep } from "node:path";
import { root, run } from "./lib/run.mjs";

const { npm_command: command = "", INIT_CWD: startedIn = root } = process.env;
const isInCheckout = join(realpathSync(startedIn), sep).startsWith(join(realpathSync(root), sep));
const setsUpCheckout = isInCheckout && !["pack", "publish", "run-script", "run"].includes(command);
// A release gathers the addons of several machines into dist/ before it packs.
if (!setsUpCheckout && !process.env.JEV_CU_PREBUILT) run(process.execPath, ["scripts/build.mjs", "--quick", "js", "wasm", "native", "types", "bundle"]);
