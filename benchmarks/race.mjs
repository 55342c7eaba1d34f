// Races a run, and a second one from memory, against jev-ra on the basic trials, turn and turn about: race.mjs [--rounds 3]
// JEV_RA_BIN names jev-ra 0.2.8. Every agent gets the same browser, pages and stand-in for Jev.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { parseArgs, promisify } from "node:util";
import { scratch } from "./process.mjs";
import { startBrowser } from "../tests/support/browser.mjs";
import { Script } from "../tests/support/script.mjs";
import { startSite } from "../tests/support/site.mjs";
import { API_KEY, startSystemOne } from "../tests/support/systemone.mjs";

const { playTrial, TRIAL_PAGES, TRIALS } = await import("../tests/support/trial.mjs");

const JEV_MS = 178;
const { values } = parseArgs({ options: { rounds: { type: "string", default: "3" } } });
const browser = await startBrowser({ ordinary: true });
const peerHome = scratch();

/** The clock runs from the page's first request until the agent exits. */
function measured({ seen, bodies = [], outcome }) {
  assert.deepEqual([outcome.status, Boolean(seen.passedAt), seen.harm], ["done", true, null]);
  return { ms: performance.now() - seen.openedAt, requests: bodies.length, bytes: Buffer.byteLength(bodies.join("\n")), outcome };
}

async function onSite(trial, agent) {
  const site = await startSite(TRIAL_PAGES);
  try {
    return measured({ seen: site.seen, ...(await agent(`${site.url}/${trial.page}`)) });
  } finally {
    await browser.closeTabsOf(site.url);
    site.close();
  }
}

async function peer(trial, url) {
  const script = new Script(trial, {});
  const service = await startSystemOne({ choose: (asked) => script.choose(asked), latencyMs: JEV_MS });
  // It takes no text from a goal, so it is handed every text.
  const texts = trial.steps.filter(({ op }) => op === "TYPE_TEXT").map(({ text }) => text);
  const nameOf = (text, at) => Object.keys(trial.values ?? {}).find((name) => trial.values[name] === text) ?? `text${at}`;
  const args = ["run", url, trial.goal, "--json", ...texts.flatMap((text, at) => ["--value", `${nameOf(text, at)}=${text}`])];
  const env = {
    ...process.env,
    JEV_RA_API_KEY: API_KEY, JEV_RA_ENDPOINT: `${service.url}/v1/systemone`, BU_CDP_URL: browser.url,
    XDG_STATE_HOME: peerHome, BH_HOME: peerHome, BH_RUNTIME_DIR: peerHome, BH_TELEMETRY: "0", BH_UPDATE_CHECK: "0",
  };
  const { stdout } = await promisify(execFile)(process.env.JEV_RA_BIN ?? "jev-ra", args, { cwd: peerHome, env }).finally(service.close);
  return { outcome: JSON.parse(stdout), bodies: service.bodies };
}

async function round(trial) {
  const [site, flags] = [await startSite(TRIAL_PAGES), ["--memory", scratch()]];
  const play = async () => measured(await playTrial(trial, { browser, site, flags, latencyMs: JEV_MS }));
  const [run, replay] = [await play(), await play()];
  site.close();
  assert.equal(replay.requests, 0);
  const cascade = measured(await playTrial(trial, { browser, latencyMs: JEV_MS, decider: "cascade" }));
  return { run, replay, cascade, peer: await onSite(trial, (url) => peer(trial, url)) };
}

const rows = [];
try {
  for (const trial of TRIALS.filter(({ group }) => group === "basic")) {
    const rounds = [];
    while (rounds.length < Number(values.rounds)) rounds.push(await round(trial));
    const median = (agent, figure) => Math.round(rounds.map((one) => one[agent][figure]).sort((a, b) => a - b)[rounds.length >> 1]);
    rows.push({
      trial: trial.id, ms: median("run", "ms"), requests: median("run", "requests"), askedAhead: rounds[0].run.outcome.usage.askedAhead ?? 0,
      bytes: median("run", "bytes"), replayMs: median("replay", "ms"), cascadeRequests: median("cascade", "requests"),
      peerMs: median("peer", "ms"), peerRequests: median("peer", "requests"), peerBytes: median("peer", "bytes"),
    });
  }
} finally {
  await browser.close();
}
console.table(rows);
const ratio = (ours, theirs) => Math.exp(rows.reduce((sum, row) => sum + Math.log(row[ours] / row[theirs]), 0) / rows.length).toFixed(2);
const total = (figure) => rows.reduce((sum, row) => sum + row[figure], 0);
console.log(`of jev-ra: time ${ratio("ms", "peerMs")}, bytes ${ratio("bytes", "peerBytes")}, replay ${ratio("replayMs", "peerMs")}`);
console.log(`requests: ${total("cascadeRequests")} in a cascade, ${total("requests")} with Jev alone`);
