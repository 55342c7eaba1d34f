// Finds the browser that jev-cu would launch, or installs one, and names it in CHROME_PATH.
import { spawnSync } from "node:child_process";
import { fail, installDependencies, probe, run, runInstalled } from "./run.mjs";

/** @param {string} binary @returns {{browser: string | null, checks: {name: string, state: string, message: string}[]}} */
function doctor(binary) {
  return JSON.parse(spawnSync(binary, ["doctor", "--json"], { encoding: "utf8" }).stdout);
}

async function install() {
  const isRoot = process.getuid?.() === 0;
  if (!isRoot && probe("grep", ["-qx", "1", "/proc/sys/kernel/apparmor_restrict_unprivileged_userns"]) !== undefined) {
    fail(
      "No Chrome, Chromium or Edge was found. This system allows a browser's sandbox only to browsers from a package,\n" +
        "so a downloaded one would not start. Install Google Chrome's .deb or run `sudo snap install chromium`, and try again.",
    );
  }
  console.error("No Chrome, Chromium or Edge was found, so Chromium will be installed.");
  // Debian's package brings the system libraries with it. Ubuntu has no such package, only a snap.
  if (isRoot && probe("grep", ["-qx", "ID=debian", "/etc/os-release"]) !== undefined) {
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
  let findings = doctor(binary);
  if (!findings.browser && !process.env.CHROME_PATH) {
    await install();
    findings = doctor(binary);
  }
  const broken = findings.checks.find(({ name, state }) => name === "browser" && state === "broken");
  if (broken) fail(broken.message);
  process.env.CHROME_PATH = findings.browser ?? fail("No browser was found. Install Chrome, Chromium or Edge, or set CHROME_PATH to one.");
}
