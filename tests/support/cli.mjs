// Runs the built binary as a user would, cut off from the settings and state of this machine.
import { spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const binary = resolve(root, process.env.JEV_CU_BIN ?? "target/debug/jev-cu");
const TIME_LIMIT_MS = 120_000;

const scratchRoot = mkdtempSync(join(tmpdir(), "jev-cu-test-"));
process.on("exit", () => rmSync(scratchRoot, { recursive: true, force: true, maxRetries: 10 }));

/** A new folder that is removed when the tests end. */
export const scratch = () => mkdtempSync(join(scratchRoot, "s-"));

/** The environment without any key, with its state in `home` and no sentence model. */
export function isolated(home, env = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(TYPESAFE|OPENROUTER|TEXT_MODEL)/.test(name));
  return { ...Object.fromEntries(inherited), XDG_STATE_HOME: home, JEV_CU_MODEL_DIR: join(home, "no-model"), ...env };
}

/** Starts the binary. `ended` gives `{code, stdout, stderr, json}`, where `json` is the output if it parses. */
export function start(args, { cwd = scratch(), env, input = "" } = {}) {
  const child = spawn(binary, args, { cwd, env: isolated(cwd, env), timeout: TIME_LIMIT_MS, killSignal: "SIGKILL" });
  child.stdin.on("error", () => {}).end(input);
  const exited = new Promise((done, fail) => child.on("exit", done).on("error", fail));
  const ended = Promise.all([exited, text(child.stdout), text(child.stderr)]).then(([code, stdout, stderr]) => {
    try {
      return { code, stdout, stderr, json: JSON.parse(stdout) };
    } catch {
      return { code, stdout, stderr, json: undefined };
    }
  });
  return { child, ended };
}

export const jevCu = (args, options) => start(args, options).ended;

export const readTrace = (path) => readFileSync(path, "utf8").trim().split("\n").map((line) => JSON.parse(line));
