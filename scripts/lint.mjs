// Lints all JavaScript and TypeScript, and checks the types of each tsconfig.json.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { installDependencies, root, run, runInstalled } from "./lib/run.mjs";

installDependencies();
runInstalled("oxlint/bin/oxlint", ["--deny-warnings"]);
// The page reader has dependencies of its own, which its crate installs.
const projects = run("git", ["ls-files", "*tsconfig.json", ":!crates"], { capture: true }).split("\n").filter(Boolean);
if (!existsSync(join(root, "dist/types"))) run(process.execPath, ["scripts/build.mjs", "--dev", "types"]);
for (const project of projects) {
  runInstalled("typescript/bin/tsc", ["-p", project, "--noEmit", "--emitDeclarationOnly", "false"]);
}
