// The tarball, installed into an empty folder.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { root, scratch } from "../support/cli.mjs";
import { startSite } from "../support/site.mjs";
import { TRIAL_PAGES } from "../support/trial.mjs";
import { execute, node } from "./support/node.mjs";

const cwd = scratch();
const script = (code) => node(["--input-type=module", "-e", `import * as jev from "jev-cu"; ${code}`], { cwd });
const cli = (...args) => execute(join(cwd, "node_modules/.bin/jev-cu"), args, { cwd });

async function succeeds(running) {
  const { code, stdout, stderr } = await running;
  assert.equal(code, 0, stdout + stderr);
  return stdout.trim();
}

before(async () => {
  writeFileSync(join(cwd, "package.json"), "{}");
  const tarball = await succeeds(execute("npm", ["pack", "--silent", root], { cwd, env: { JEV_CU_PREBUILT: "1" } }));
  await succeeds(execute("npm", ["install", "--offline", "--no-audit", `./${tarball}`], { cwd }));
});

test("it carries out a goal with no key", async (t) => {
  const site = await startSite(TRIAL_PAGES);
  t.after(site.close);
  const goal = 'Type "Lisbon" into Destination, select "2 adults" in Guests, tick Free cancellation, click Search hotels, then open Casa do Miradouro';
  const task = JSON.stringify({ url: `${site.url}/hotel-search.html`, goal, dryRun: false });
  assert.equal(await succeeds(script(`console.log(jev.engine, (await jev.runTask(${task})).status)`)), "native done");
  assert.ok(site.seen.passedAt);
});

test("it is the whole command line, with its exit codes", async () => {
  const { elements } = JSON.parse(await succeeds(cli("observe", "--ax", `${root}fixtures/ax/tab-library.txt`, "--json")));
  assert.ok(elements.some(({ label }) => label === "Renew"));
  assert.equal((await cli("run")).code, 2);
});

test("a strict TypeScript program compiles against it", async () => {
  copyFileSync(`${root}tests/node/support/consumer.mts`, join(cwd, "consumer.mts"));
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"];
  await succeeds(node([`${root}node_modules/typescript/bin/tsc`, ...flags, "consumer.mts"], { cwd }));
});

test("it can be required, on each engine", async () => {
  const code = 'const jev = require("jev-cu"); console.log(jev.engine, jev.sanitizeLabel(" a "))';
  for (const engine of ["native", "wasm", "js"]) {
    assert.equal(await succeeds(node(["-e", code], { cwd, env: { JEV_CU_ENGINE: engine } })), `${engine} a`);
  }
});

test("packed for a registry, it takes the addon from its platform's package and has nothing to build", async () => {
  const options = { cwd: scratch() };
  const tarballs = (await succeeds(node([`${root}scripts/pack.mjs`, options.cwd]))).split("\n");
  writeFileSync(join(options.cwd, "package.json"), "{}");
  await succeeds(execute("npm", ["install", "--offline", "--no-audit", ...tarballs], options));
  const installed = join(options.cwd, "node_modules/jev-cu");
  const { version, scripts, optionalDependencies } = JSON.parse(readFileSync(join(installed, "package.json"), "utf8"));
  assert.deepEqual(optionalDependencies, { [`jev-cu-${process.platform}-${process.arch}`]: version });
  assert.deepEqual(Object.keys(scripts), ["install-skill", "uninstall-skill"]);
  assert.deepEqual(readdirSync(join(installed, "dist/engine")).filter((file) => file.endsWith(".node")), []);
  assert.equal(await succeeds(node(["-p", 'require("jev-cu").engine'], options)), "native");
  assert.equal(await succeeds(execute(join(options.cwd, "node_modules/.bin/jev-cu"), ["--version"], options)), `jev-cu ${version}`);
});

test("without an addon it falls back to WebAssembly, and says what needs one", async () => {
  const engines = join(cwd, "node_modules/jev-cu/dist/engine");
  for (const file of readdirSync(engines)) if (file.endsWith(".node")) rmSync(join(engines, file));
  assert.equal(await succeeds(script('console.log(jev.engine, jev.matchSensitive("Delete").id)')), "wasm delete");
  assert.match((await script('await jev.runTask({ url: "about:blank", goal: "wait" })')).stderr, /no addon for .*createPageDriver/);
  assert.match((await cli("doctor")).stderr, /no addon for .*command line needs it/s);
});
