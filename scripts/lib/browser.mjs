// Finds the browser that jev-cu would launch, or installs one, and names it in CHROME_PATH.
import { spawnSync } from "node:child_process";
import { fail, installDependencies, probe, run, runInstalled } from "./run.mjs";

/** @param {string} binary @returns {string | null} */
function found(binary) {
  return JSON.parse(spawnSync(binary, ["doctor", "--json"], { encoding: "utf8" }).stdout).browser ?? null;
}

async function install() {
  console.error("No Chrome, Chromium or Edge was found, so Chromium will be installed.");
  // Debian's package brings the system libraries with it. Ubuntu has no such package, only a snap.
  if (process.getuid?.() === 0 && probe("grep", ["-qx", "ID=debian", "/etc/os-release"]) !== undefined) {
    const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
    run("apt-get", ["update", "-qq"], { env });
    run("apt-get", ["install", "-qqy", "--no-install-recommends", "chromium", "fonts-liberation"], { env });
    return;
  }
  installDependencies();
  runInstalled("playwright-core/cli.js", ["install", "--no-shell", "chromium"]);
  process.env.CHROME_PATH = (await import("playwright-core")).chromium.executablePath();
}

/** @param {string} binary the built `jev-cu` */
export async function ensureBrowser(binary) {
  let browser = found(binary);
  if (!browser && !process.env.CHROME_PATH) {
    await install();
    browser = found(binary);
  }
  process.env.CHROME_PATH = browser ?? fail("No browser was found. Install Chrome, Chromium or Edge, or set CHROME_PATH to one.");
}
