// What the project's scripts share: running programs, and failing with a message instead of a stack.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, lstatSync, readFileSync, statSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** @typedef {{env?: NodeJS.ProcessEnv, cwd?: string}} Where */

/** @param {string} message @returns {never} */
export function fail(message) {
  console.error(`\n${message}`);
  process.exit(1);
}

/**
 * Runs a program in view of the user, and ends the script if it fails.
 * @param {string} program @param {string[]} args @param {Where & {capture?: boolean}} [options]
 * @returns {string} its output, with `capture`
 */
export function run(program, args, { capture, ...where } = {}) {
  // Output goes to standard error, because `npm pack` prints its own result on standard output.
  const result = spawnSync(program, args, {
    cwd: root,
    ...where,
    stdio: ["ignore", capture ? "pipe" : 2, 2],
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  if (result.error) fail(`Could not run ${program}: ${result.error.message}. Install it, or put it on PATH.`);
  if (result.status !== 0) fail(`Failed: ${[program, ...args].join(" ")}`);
  return result.stdout ?? "";
}

/** Runs scripts of the project side by side. Once all have ended, it ends this one if any failed. @param {string[][]} commands */
export async function runScriptsTogether(commands) {
  const children = commands.map((args) => spawn(process.execPath, args, { cwd: root, stdio: ["ignore", 2, 2] }));
  const exits = await Promise.all(children.map((child) => once(child, "exit")));
  const failed = commands.find((_, at) => exits[at]?.[0] !== 0);
  if (failed) fail(`Failed: node ${failed.join(" ")}`);
}

/**
 * The output of a program, or undefined if it is missing or fails.
 * @param {string} program @param {string[]} args @param {Where} [where]
 */
export function probe(program, args, where) {
  const result = spawnSync(program, args, { cwd: root, ...where, encoding: "utf8" });
  return result.status === 0 ? result.stdout.trim() : undefined;
}

/** Runs a script of a development dependency. @param {string} path @param {string[]} args */
export function runInstalled(path, args) {
  run(process.execPath, [join(root, "node_modules", path), ...args]);
}

/** @param {string[]} args @param {Where & {capture?: boolean}} [options] */
export function npm(args, options) {
  // On Windows `npm` is a batch file, which only a shell can start.
  return process.platform === "win32" ? run("cmd.exe", ["/d", "/c", "npm", ...args], options) : run("npm", args, options);
}

/** Installs a folder's dependencies unless they are as new as the lock file. */
export function installDependencies(cwd = root) {
  const installed = join(cwd, "node_modules/.package-lock.json");
  const lock = join(cwd, "package-lock.json");
  const isFresh = existsSync(installed) && statSync(installed).mtimeMs >= statSync(lock).mtimeMs;
  const { devDependencies = {} } = JSON.parse(readFileSync(join(cwd, "package.json"), "utf8"));
  if (isFresh && Object.keys(devDependencies).every((name) => existsSync(join(cwd, "node_modules", name)))) return;
  // npm would follow a link and empty the folder behind it, which other checkouts may share.
  if (lstatSync(join(cwd, "node_modules"), { throwIfNoEntry: false })?.isSymbolicLink()) unlinkSync(join(cwd, "node_modules"));
  npm(["ci", "--ignore-scripts", "--include=dev", "--no-global", "--no-dry-run", "--no-audit", "--no-fund"], { cwd });
}
