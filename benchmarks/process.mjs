// Runs the binary for a benchmark, and follows its memory and the machine's load. Both need Linux.
import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { text } from "node:stream/consumers";

// The release build is the one that is measured, unless another is named.
process.env.JEV_CU_BIN ??= "target/release/jev-cu";
const { binary, isolated, scratch } = await import("../tests/support/cli.mjs");

export { scratch };

function ticks() {
  const times = cpus().map((cpu) => cpu.times);
  const sum = (pick) => times.reduce((all, time) => all + pick(time), 0);
  return { idle: sum((time) => time.idle), all: sum((time) => time.user + time.nice + time.sys + time.irq + time.idle) };
}

/** `peakMb` holds the process's own peak memory so far, every 20 ms. Its browser is not counted. */
export function watched(args, { cwd, env }) {
  const [began, before, peakMb] = [performance.now(), ticks(), []];
  const child = spawn(binary, args, { cwd, env: isolated(cwd, env), stdio: ["ignore", "pipe", "ignore"] });
  const timer = setInterval(() => {
    const kb = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))?.[1];
    if (kb) peakMb.push(kb / 1000);
  }, 20);
  const exited = new Promise((done, fail) => child.on("exit", done).on("error", fail)).finally(() => clearInterval(timer));
  const ended = Promise.all([text(child.stdout), exited]).then(([stdout]) => {
    const [after, seconds] = [ticks(), (performance.now() - began) / 1000];
    const busy = 1 - (after.idle - before.idle) / (after.all - before.all);
    return { json: stdout ? JSON.parse(stdout) : undefined, seconds, busy, peakMb };
  });
  return { child, ended };
}
