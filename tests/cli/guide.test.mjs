// Runs the commands of docs/guide.md in a terminal, and compares what they print with what the guide shows.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { binary, isolated, readTrace, root, scratch } from "../support/cli.mjs";

const GUIDE = readFileSync(join(root, "docs/guide.md"), "utf8").replaceAll("\r\n", "\n");
const PROMPT = "[y/N] ";
const ERASE_LINE = "\u001B[2K";

/** util-linux's `script` gives the command a terminal, so that it asks for approval. */
async function inTerminal(command, answer, cwd) {
  const env = isolated(cwd, { PATH: join(cwd, "bin") + delimiter + process.env.PATH, SHELL: "/bin/sh" });
  const child = spawn("script", ["--quiet", "--command", command, "/dev/null"], { cwd, env, timeout: 240_000 });
  let printed = "";
  child.stdout.setEncoding("utf8").on("data", (chunk) => {
    printed += chunk;
    if (printed.endsWith(PROMPT)) child.stdin.write(`${answer}\n`);
  });
  await once(child, "close");
  // A progress bar is drawn and erased again, so only what follows the last erasure stays on a line.
  return printed.replaceAll("\r", "").split("\n").map((line) => line.split(ERASE_LINE).at(-1)).join("\n");
}

/** A line of `…` stands for any lines, and `…` within a line for any text. */
function pattern(shown) {
  const literal = (text) => text.replaceAll(/[$()*+.?[\\\]^{|}]/g, "\\$&");
  const line = (text) => (text === "…" ? "(?:.*\\n)*?" : `${text.split("…").map(literal).join(".*")}\\n`);
  return new RegExp(`^${shown.trimEnd().split("\n").map(line).join("")}`);
}

test("the guide's commands do what it says", { skip: process.platform !== "linux" }, async (t) => {
  const home = scratch();
  mkdirSync(join(home, "bin"));
  symlinkSync(binary, join(home, "bin/jev-cu"));
  symlinkSync(join(root, "examples"), join(home, "examples"));
  const application = spawn(process.execPath, [/^node (examples\/\S+)$/m.exec(GUIDE)[1], "0"], { cwd: home });
  t.after(() => application.kill());
  const [greeting] = await once(createInterface(application.stdout), "line");
  const guide = GUIDE.replaceAll("127.0.0.1:4180", greeting.split("//")[1]);

  const sessions = [...guide.matchAll(/^```console\n\$ ((?:.*\\\n)*.*)\n([^]*?)^```/gm)];
  assert.equal(sessions.length, guide.match(/^\$ /gm).length);
  for (const [, command, shown] of sessions) {
    assert.match(await inTerminal(command, shown.split(PROMPT)[1]?.[0] ?? "n", home), pattern(shown), command);
  }
  const deciders = readTrace(join(home, "runs/prices/results.jsonl")).map(({ actions }) => actions.at(-1).decider);
  assert.deepEqual(deciders, ["local", "replay", "replay"]);
});
