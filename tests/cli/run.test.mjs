// `jev-cu run` from outside: a real Chromium, and stand-ins for the services.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { startBrowser } from "../support/browser.mjs";
import { jevCu, readTrace, scratch } from "../support/cli.mjs";
import { serve } from "../support/serve.mjs";
import { playTrial, TRIAL_PAGES, trialNamed } from "../support/trial.mjs";

const browser = await startBrowser();
after(() => browser.close());
const hotel = trialNamed("hotel-search");
const tabs = async () => (await (await fetch(`${browser.url}/json/list`)).json()).filter((tab) => tab.type === "page");
const assertWholeTrace = ({ tracePath, status }) => assert.equal(readTrace(tracePath).at(-1).outcome.status, status);

/** A fault that leaves the second request unanswered, and calls `meanwhile`. */
const hangAndThen = (meanwhile) => (n) => n === 2 && (meanwhile(), true);

// A request that is sent early takes a connection of its own, and arrives before the first step.
const ONE_AT_A_TIME = ["--ask-ahead", "off"];

test("a goal is carried out over one connection, a line a step, and only our tab is closed", async () => {
  const before = (await tabs()).map((tab) => tab.id);
  const ports = new Set();
  const fault = (_, response) => void ports.add(response.socket.remotePort);
  const { code, outcome, stderr, seen } = await playTrial(hotel, { browser, fault, flags: ONE_AT_A_TIME });
  assert.deepEqual([code, outcome.status, outcome.steps, seen.harm, ports.size], [0, "done", 3, null, 1]);
  assert.ok(seen.passedAt && outcome.usage.inputTokens > 0 && outcome.usage.costUsd > 0);
  assert.match(stderr, /^1\. type "Lisbon" into textbox "Destination", and fill 2 more.*\n2\. click button "Search hotels"/m);
  assertWholeTrace(outcome);
  while ((await tabs()).length > before.length) await sleep(50);
  assert.deepEqual((await tabs()).map((tab) => tab.id), before);
});

test("with no key, spelled-out steps are carried out", async () => {
  const goal = 'Type "Lisbon" into Destination, select "2 adults" in Guests, tick Free cancellation, click Search hotels, then open Casa do Miradouro';
  const { outcome, seen, bodies } = await playTrial({ ...hotel, goal }, { browser, decider: "auto", env: { TYPESAFE_API_KEY: "" } });
  assert.deepEqual([outcome.status, Boolean(seen.passedAt), bodies], ["done", true, []]);
});

test("six fields that share the probability take three requests", async () => {
  const { outcome, seen, bodies } = await playTrial(trialNamed("six-fields"), { browser, split: true });
  assert.deepEqual([outcome.status, Boolean(seen.passedAt), bodies.length], ["done", true, 3]);
});

test("a text model writes what the goal does not quote, unless its reply is not JSON", async () => {
  for (const [content, status] of [['{"text": "Lisbon"}', "done"], ["Lisbon, of course!", "escalate"]]) {
    const asked = [];
    const model = await serve(async (request, response) => {
      asked.push([request.url, request.headers.authorization, (await json(request)).model]);
      response.end(JSON.stringify({ choices: [{ message: { content } }] }));
    });
    const env = { TEXT_MODEL_BASE_URL: `${model.url}/v1/`, TEXT_MODEL_API_KEY: "writer-key", TEXT_MODEL: "writer" };
    const { outcome, seen } = await playTrial({ ...hotel, goal: "Find a stay in Portugal's capital" }, { browser, env }).finally(model.close);
    assert.deepEqual([outcome.status, Boolean(seen.passedAt)], [status, status === "done"]);
    assert.deepEqual(asked, [["/v1/chat/completions", "Bearer writer-key", "writer"]]);
  }
});

test("a dropped connection is ridden out, and an endless reply is refused", async () => {
  const dropped = await playTrial(hotel, { browser, fault: (n, response) => n === 2 && (response.destroy(), true) });
  assert.equal(dropped.outcome.status, "done");
  const endless = await playTrial(hotel, { browser, fault: (_, response) => (response.write(" ".repeat(5 << 20)), true) });
  assert.deepEqual([endless.code, endless.outcome.actions], [1, []]);
  assert.match(endless.outcome.message, /4 MB/);
});

test("without a terminal a held action ends the run, and a later call can approve it once", async () => {
  const cwd = scratch();
  const page = join(cwd, "account.html");
  writeFileSync(page, `<h1>Account</h1><button onclick="document.body.append('Account gone')">Delete account</button>`);
  const held = await jevCu(["run", "Click Delete account", "--url", page, "--cdp", browser.url, "--json"], { cwd });
  assert.deepEqual([held.code, held.json.status, held.json.gate.class, held.json.actions], [3, "confirm", "delete", []]);
  const approve = () => jevCu(["run", "--resume", held.json.resume, "--approve", held.json.gate.id, "--cdp", browser.url, "--json"], { cwd });
  assert.equal((await approve()).json.actions.length, 1);
  const again = await approve();
  assert.deepEqual([again.code, again.json.actions], [3, []]);
});

test("a dry run takes a local path and acts on nothing", async () => {
  const args = ["run", "Click Search hotels", "--url", join(TRIAL_PAGES, hotel.page), "--dry-run", "--cdp", browser.url, "--json"];
  const { code, json: outcome } = await jevCu(args);
  assert.deepEqual([code, outcome.status, outcome.planned.target.label, outcome.actions], [0, "dry_run", "Search hotels", []]);
});

test("an unreachable page is named", async () => {
  const gone = await serve(async () => {});
  gone.close();
  const { code, json: outcome } = await jevCu(["run", "Click Go", "--url", gone.url, "--cdp", browser.url, "--json"]);
  assert.equal(code, 1);
  assert.ok(outcome.message.includes(gone.url), outcome.message);
  assertWholeTrace(outcome);
});

test("a tab that is closed under the run ends it clearly", async () => {
  const own = new Set((await tabs()).map((tab) => tab.id));
  const closeOurs = async (response) => {
    for (const tab of await tabs()) if (!own.has(tab.id)) await fetch(`${browser.url}/json/close/${tab.id}`);
    response.writeHead(503).end();
  };
  const { code, outcome } = await playTrial(hotel, { browser, fault: (n, response) => n === 2 && (closeOurs(response), true) });
  assert.equal(code, 1);
  assert.match(outcome.message, /tab.*closed/i);
  assertWholeTrace(outcome);
});

/** The processes whose command line names `folder`, as a launched browser's profile does. */
function processesIn(folder) {
  const commandLine = (pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, "utf8");
    } catch {
      return "";
    }
  };
  return readdirSync("/proc").filter((pid) => commandLine(pid).includes(folder)).map(Number);
}

async function assertNothingLeftIn(folder) {
  for (let tries = 0; tries < 200 && processesIn(folder).length; tries++) await sleep(50);
  assert.deepEqual(processesIn(folder), []);
}

const onLinux = { skip: process.platform !== "linux" && "it reads /proc" };

test("Ctrl-C leaves a whole trace and no browser", onLinux, async () => {
  const TMPDIR = scratch();
  let child, running;
  const interrupt = () => {
    running = processesIn(TMPDIR).length;
    child.kill("SIGINT");
  };
  const { code, outcome } = await playTrial(hotel, { env: { TMPDIR }, flags: ONE_AT_A_TIME, started: (it) => (child = it), fault: hangAndThen(interrupt) });
  assert.deepEqual([code, outcome.status, outcome.steps, running > 0], [4, "stop", 1, true]);
  assertWholeTrace(outcome);
  await assertNothingLeftIn(TMPDIR);
});

test("a browser that crashes ends the run clearly", onLinux, async () => {
  const TMPDIR = scratch();
  const crash = (n) => n === 2 && void processesIn(TMPDIR).slice(0, 1).forEach((pid) => process.kill(pid, "SIGKILL"));
  const { code, outcome } = await playTrial(hotel, { env: { TMPDIR }, fault: crash });
  assert.equal(code, 1);
  assert.match(outcome.message, /browser/i);
  assertWholeTrace(outcome);
  await assertNothingLeftIn(TMPDIR);
});

test("with no key, a record is created through a wizard", async () => {
  const { outcome, seen } = await playTrial(trialNamed("wizard"), { browser, decider: "local" });
  assert.deepEqual([outcome.status, Boolean(seen.passedAt)], ["done", true]);
});
