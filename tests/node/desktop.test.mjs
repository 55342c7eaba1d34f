import assert from "node:assert/strict";
import { test } from "node:test";
import { startDesktop, whyNot } from "../desktop/desktop.mjs";
import { root } from "../support/cli.mjs";
import { node } from "./support/node.mjs";

test("the addon's desktop driver works a real calculator", { skip: whyNot() }, async (t) => {
  const desktop = await startDesktop();
  t.after(desktop.stop);
  await desktop.open("gnome-calculator");
  const task = { appName: "gnome-calculator", allowedApps: ["gnome-calculator"], goal: "click 4, then click 2", expect: "42", dryRun: false };
  const code = `const { runTask, createDesktopDriver } = require(${JSON.stringify(`${root}dist/index.cjs`)});
    runTask({ driver: createDesktopDriver(), ...${JSON.stringify(task)} }).then((outcome) => console.log(outcome.status, outcome.verified, outcome.message));`;
  const { stdout, stderr } = await node(["-e", code], { env: desktop.env });
  assert.match(stdout, /^done true/, stdout + stderr);
});
