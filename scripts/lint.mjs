// Lints all JavaScript and TypeScript, checks the types of each tsconfig.json, and lints crates/wasm, which
// is empty for a native `cargo clippy`.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { installDependencies, root, run, runInstalled } from "./lib/run.mjs";
import { WASM_TARGET, wasmEnvironment } from "./lib/toolchain.mjs";

installDependencies();
runInstalled("oxlint/bin/oxlint", ["--deny-warnings"]);
const projects = run("git", ["ls-files", "*tsconfig.json"], { capture: true }).split("\n").filter(Boolean);
if (!existsSync(join(root, "dist/types"))) run(process.execPath, ["scripts/build.mjs", "--dev", "types"]);
for (const project of projects) {
  const folder = join(root, dirname(project));
  if (existsSync(join(folder, "package-lock.json"))) installDependencies(folder);
  runInstalled("typescript/bin/tsc", ["-p", project, "--noEmit", "--emitDeclarationOnly", "false"]);
}
const selection = ["-p", "jev-cu-wasm", "--no-deps", "--all-targets", "--profile", "wasm-quick", "--target", WASM_TARGET];
run("cargo", ["clippy", ...selection, "--", "-D", "warnings"], { env: wasmEnvironment() });
