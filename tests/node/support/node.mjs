import { execFile } from "node:child_process";
import { isolated, scratch } from "../../support/cli.mjs";

/** Runs a program in a folder of its own, without this machine's keys. Gives `{code, stdout, stderr}`. */
export function execute(program, args, { cwd = scratch(), env } = {}) {
  const options = { cwd, env: isolated(scratch(), env), timeout: 180_000, maxBuffer: 2 ** 26 };
  return new Promise((resolve) => {
    execFile(program, args, options, (error, stdout, stderr) => resolve({ code: error ? (error.code ?? error.signal) : 0, stdout, stderr }));
  });
}

export const node = (args, options) => execute(process.execPath, args, options);
