// Times cold builds of two commits: builds.mjs BEFORE [AFTER] [--only git,cargo,ci]
// Each job gets a new clone, target folder and tool cache. Downloads of crates and npm packages stay cached, and the
// system's packages stay installed, so the network counts for little. It takes over an hour on 2 cores.
import { execFileSync, spawnSync } from "node:child_process";
import { closeSync, mkdirSync, mkdtempSync, openSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { fail, root } from "../scripts/lib/run.mjs";

const git = (cwd, ...args) => execFileSync("git", args, { cwd, encoding: "utf8" }).trim();

/** Each job gives the folder to run in, and the command. */
const JOBS = {
  git(folder, clone, commit) {
    const project = join(folder, "project");
    mkdirSync(project);
    writeFileSync(join(project, "package.json"), "{}");
    return [project, "npm", ["install", "--no-audit", "--foreground-scripts", `git+${pathToFileURL(clone)}#${commit}`]];
  },
  cargo: (folder, clone) => [clone, "cargo", ["install", "--locked", "--path", "crates/cli", "--root", join(folder, "installed")]],
  ci: (_, clone) => [clone, "bash", [".ci/run"]],
};

const { values, positionals } = parseArgs({ options: { only: { type: "string", default: "git,cargo,ci" } }, allowPositionals: true });
const jobs = values.only.split(",");
if (positionals.length === 0 || positionals.length > 2 || jobs.some((job) => !Object.hasOwn(JOBS, job))) {
  fail("Usage: builds.mjs BEFORE [AFTER] [--only git,cargo,ci]");
}
const commits = [positionals[0], positionals[1] ?? "HEAD"].map((name) => git(root, "rev-parse", "--verify", `${name}^{commit}`));
const logs = mkdtempSync(join(tmpdir(), "jev-cu-build-logs-"));

function secondsOf(job, commit) {
  const folder = mkdtempSync(join(tmpdir(), "jev-cu-build-"));
  const clone = join(folder, "clone");
  git(folder, "clone", "--quiet", "--no-checkout", root, clone);
  git(clone, "checkout", "--quiet", "-B", "measured", commit);
  const [cwd, program, args] = JOBS[job](folder, clone, commit);
  const inherited = Object.entries(process.env).filter(([name]) => !/^(JEV_CU_|CARGO_TARGET_DIR$|RUSTC_WRAPPER$)/.test(name));
  const env = { ...Object.fromEntries(inherited), JEV_CU_CACHE: join(folder, "tools") };

  const log = join(logs, `${job}-${commit.slice(0, 7)}.log`);
  const output = openSync(log, "w");
  const began = performance.now();
  const { status } = spawnSync(program, args, { cwd, env, stdio: ["ignore", output, output] });
  const seconds = Math.round((performance.now() - began) / 1000);
  closeSync(output);
  rmSync(folder, { recursive: true, force: true });
  if (status !== 0) fail(`${job} failed at ${commit} after ${seconds} s. Its output is in ${log}.`);
  console.error(`${job} at ${commit.slice(0, 7)}: ${seconds} s`);
  return seconds;
}

const rows = jobs.map((job) => {
  const [before, after] = commits.map((commit) => secondsOf(job, commit));
  return [job, { "before s": before, "after s": after, ratio: +(after / before).toFixed(2) }];
});
console.table(Object.fromEntries(rows));
console.log(`${availableParallelism()} cores. The logs are in ${logs}.`);
