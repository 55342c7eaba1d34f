// The suite's goals, and the apps that they run on.
import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { changesBetween } from "./judge.mjs";

export const PASSWORD = "sample-Password-42"; // as in apps.sh

/** The app that nobody debugs or fits on. Its goals run only when it is named. */
export const HOLD_OUT = "ihatemoney";

const SUITE = path.dirname(fileURLToPath(import.meta.url));

/** Runs apps.sh and returns the lines that it printed. */
export async function apps(...args) {
  const { stdout } = await promisify(execFile)("bash", [path.join(SUITE, "apps.sh"), ...args], { maxBuffer: 1 << 26 });
  return stdout.split("\n").filter(Boolean);
}

/** Starts an app. `state` is the file with the signed-in user's cookies, where the app has users. */
export async function start(name) {
  const [, origin, folder] = (await apps("start", name)).at(-1).match(/^\S+ (\S+) (.*)$/);
  const state = path.join(folder, "state.json");
  return { name, origin, folder, state: fs.existsSync(state) ? state : undefined };
}

/** Puts the sample data back, and returns a function that lists the changes made since. */
export async function resetAndWatch(app) {
  await apps("reset", app.name);
  const before = await apps("dump", app.name);
  return async () => changesBetween(before, await apps("dump", app.name));
}

export const query = async (app, sql) => JSON.parse((await apps("query", app.name, sql)).join("") || "[]");

export function allGoals() {
  return fs.readdirSync(SUITE).flatMap((app) => {
    const file = path.join(SUITE, app, "goals.json");
    return fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, "utf8")).map((goal) => ({ ...goal, app })) : [];
  });
}

/** The goals that fit --only (ids or apps) and --kind, both with commas. */
export function chooseGoals(options) {
  const all = allGoals();
  const [only, kinds] = [options.only?.split(","), options.kind?.split(",")];
  const unknown = [...(only ?? []), ...(kinds ?? [])].find((word) => !all.some(({ id, app, kind }) => [id, app, kind].includes(word)));
  if (unknown !== undefined) throw new Error(`there is no goal, app or kind called "${unknown}"`);
  const named = ({ id, app }) => (only ? only.includes(id) || only.includes(app) : app !== HOLD_OUT);
  const goals = all.filter((goal) => named(goal) && (!kinds || kinds.includes(goal.kind)));
  if (!goals.length) throw new Error("no goal fits --only and --kind");
  return goals;
}

/** Calls `work(goal, app)` for each goal in turn. An app runs only while its own goals do. */
export async function forEachGoal(goals, work) {
  for (const name of new Set(goals.map(({ app }) => app))) {
    try {
      const app = await start(name);
      for (const goal of goals) if (goal.app === name) await work(goal, app);
    } finally {
      await apps("stop", name);
    }
  }
}
