// The skill: its installer, and its samples under the rules of Codex's cua_repl.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root, scratch } from "../support/cli.mjs";
import { node } from "./support/node.mjs";

function newHome() {
  const home = join(scratch(), `Zoë's "home" $& 100%`);
  const script = (command) => node([`${root}scripts/skill.mjs`, command, "--no-build"], { env: { HOME: home, USERPROFILE: home } });
  return { folder: join(home, ".agents/skills/jev-cu"), script };
}

const installed = newHome();
await installed.script("install");
const samples = (page) => [...readFileSync(join(installed.folder, page), "utf8").matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);
const [setUp, ...steps] = samples("SKILL.md");

async function inCodex(...cells) {
  const { stdout, stderr } = await node(["--experimental-vm-modules", `${root}tests/node/support/repl.mjs`, setUp, ...cells]);
  const { written, calls } = stdout ? JSON.parse(stdout) : assert.fail(stderr);
  return { said: written.join("\n"), clicked: calls.filter(([name]) => name === "click").map(([, index]) => index) };
}

test("SKILL.md previews, then acts, on the plain JavaScript engine", async () => {
  const { said, clicked } = await inCodex(...steps, "nodeRepl.write(jev.engine)");
  assert.match(said, /embedded decider.*dry_run: Would click button "7".*done, verified true.*\njs$/s);
  assert.deepEqual(clicked, [17]);
});

test("runtime.md resumes, approves and reads a tab", async () => {
  const { said, clicked } = await inCodex(...samples("references/runtime.md"));
  assert.match(said, /done after 2 steps.*confirm: Held for approval.*Would type "owls"/s);
  assert.deepEqual(clicked, [11, 12, 6]);
});

test("calendar-demo.md reaches the previous month", async () => {
  const { said, clicked } = await inCodex(...samples("references/calendar-demo.md"));
  assert.match(said, /Would click button "previous month"\..*done, verified true/s);
  assert.deepEqual(clicked, [1]);
});

test("a sandbox that refuses the network is named as the likely cause", async () => {
  const { said } = await inCodex(`
    fetch = async () => { throw new TypeError("fetch failed", { cause: new Error("connect EPERM") }); };
    nodeRepl.write((await jev.runTask({ ...task, appName: "Calendar", goal: "go", jevOptions: { apiKey: "k", maxRetries: 0 } })).message);`);
  assert.match(said, /connect EPERM.*sandbox may refuse the network/);
});

test("the installer replaces and removes only its own files", async () => {
  const { folder, script } = newHome();
  assert.equal((await script("install")).code, 0);
  writeFileSync(join(folder, "notes.md"), "mine");
  assert.equal((await script("install")).code, 0);
  assert.doesNotMatch(readFileSync(join(folder, "SKILL.md"), "utf8"), /\{\{/);
  assert.equal((await script("uninstall")).code, 0);
  assert.deepEqual(readdirSync(folder), ["notes.md"]);
});

test("a folder that the installer did not write is left alone", async () => {
  const { folder, script } = newHome();
  await script("install");
  await script("uninstall");
  assert.equal(existsSync(folder), false);
  mkdirSync(folder);
  writeFileSync(join(folder, "SKILL.md"), "theirs");
  for (const command of ["install", "uninstall"]) assert.match((await script(command)).stderr, /was not written by this script/);
  assert.deepEqual([readdirSync(folder), readFileSync(join(folder, "SKILL.md"), "utf8")], [["SKILL.md"], "theirs"]);
});
