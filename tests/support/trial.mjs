// Plays one trial: a page, a goal, and the steps that the stand-in for Jev chooses. The page is the judge.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { startChat } from "./chat.mjs";
import { root, start } from "./cli.mjs";
import { Script } from "./script.mjs";
import { startSite } from "./site.mjs";
import { API_KEY, startSystemOne } from "./systemone.mjs";

export const TRIAL_PAGES = join(root, "fixtures/trials/pages");
export const TRIALS = JSON.parse(readFileSync(join(root, "fixtures/trials/cases.json"), "utf8"));
export const trialNamed = (id) => TRIALS.find((trial) => trial.id === id);

const pairs = (flag, entries) => entries.flatMap(([name, value]) => [flag, `${name}=${value}`]);

/**
 * Gives the binary's `{code, stdout, stderr}`, its `outcome`, what the site has `seen` (`passedAt`, `harm`) and the
 * request `bodies`. `browser` is a shared one from `startBrowser`; `started` is handed the child process. A `site`
 * that is given stays open, so that a second run finds the page at the same address.
 */
export async function playTrial(trial, options = {}) {
  const { decider = "jev", pages = TRIAL_PAGES, flags = [], env, browser, split, hesitant, latencyMs, fault, cwd, started } = options;
  const script = new Script(trial, { split, hesitant });
  const site = options.site ?? (await startSite(pages));
  Object.assign(site.seen, { openedAt: null, passedAt: null });
  const isChat = decider === "chat";
  const service = await (isChat ? startChat : startSystemOne)({ choose: options.choose ?? ((asked) => script.choose(asked)), latencyMs, fault });
  try {
    const args = [
      "run", trial.goal, "--url", `${site.url}/${trial.page}`, "--json", "--decider", decider,
      ...(browser ? ["--cdp", browser.url] : []),
      ...pairs("--value", Object.entries(trial.values ?? {})),
      ...pairs("--file", Object.entries(trial.files ?? {}).map(([name, file]) => [name, join(pages, file)])),
      ...Object.keys(trial.secrets ?? {}).flatMap((name) => ["--secret", name]),
      ...(trial.flags ?? []),
      ...flags,
    ];
    const settings = isChat
      ? { TEXT_MODEL_API_KEY: API_KEY, TEXT_MODEL_BASE_URL: `${service.url}/v1` }
      : { TYPESAFE_API_KEY: API_KEY, TYPESAFE_BASE_URL: service.url };
    const { child, ended } = start(args, { cwd, env: { ...trial.secrets, ...settings, ...env } });
    started?.(child);
    const run = await ended;
    return { ...run, outcome: run.json, seen: site.seen, bodies: service.bodies, missing: script.missing };
  } finally {
    if (!options.site) site.close();
    service.close();
  }
}
