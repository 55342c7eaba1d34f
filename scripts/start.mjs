// Builds what is missing and runs a goal on the bundled page, with no key. Arguments go on to `jev-cu run`.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { ensureBrowser } from "./lib/browser.mjs";
import { cargoBuild } from "./lib/engines.mjs";
import { root } from "./lib/run.mjs";
import { SELECTION, requireRust } from "./lib/toolchain.mjs";

const GOAL = 'Type "Norway" into Destination, select "4 guests" in Guests, check Sauna, click Search cabins, then open Fjord Lookout';

requireRust();
const binary = cargoBuild([...SELECTION, "--bin", "jev-cu"])("jev-cu");
await ensureBrowser(binary);

const hasDisplay = process.platform !== "linux" || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
const watched = hasDisplay && process.stdout.isTTY && !process.env.CI ? ["--headed", "--keep-open"] : [];
const demo = ["--url", join(root, "fixtures/demo/index.html"), "--decider", "local", "--expect", "Red boards"];
console.error(`\nGoal: ${GOAL}\n`);
process.exit(spawnSync(binary, ["run", GOAL, ...demo, ...watched, ...process.argv.slice(2)], { stdio: "inherit" }).status ?? 1);
