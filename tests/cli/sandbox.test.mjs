// A browser that cannot set up its sandbox, as on Ubuntu 23.10 and later. The stand-in prints what Chromium prints.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { jevCu, scratch } from "../support/cli.mjs";

const PRINTED = "[1:1:FATAL:zygote_host_impl_linux.cc(128)] No usable sandbox! If you are running on Ubuntu 23.10+ or another";

test("a missing sandbox is explained by a run and by doctor, and is not retried without", { skip: process.platform !== "linux" }, async () => {
  const [program, starts] = ["chrome", "starts"].map((name) => join(scratch(), name));
  writeFileSync(program, `#!/bin/sh\necho started >>'${starts}'\nprintf '%s\\n' '${PRINTED}' '[end of stack trace]' >&2\nexit 134\n`, { mode: 0o755 });
  const env = { CHROME_PATH: program };
  const advice = /set up its sandbox.*will not turn that off.*snap install chromium/;

  const run = await jevCu(["run", "click Save", "--url", "about:blank", "--json"], { env });
  assert.equal(run.json.status, "error");
  assert.match(run.json.message, advice);
  assert.equal(readFileSync(starts, "utf8"), "started\n");

  const { code, json } = await jevCu(["doctor", "--json"], { env });
  const browser = json.checks.find(({ name }) => name === "browser");
  assert.deepEqual([code, browser.state], [1, "broken"]);
  assert.match(browser.message, advice);
});

test("doctor says that root's browser has no sandbox, and only root's", async () => {
  const { message } = (await jevCu(["doctor", "--json"])).json.checks.find(({ name }) => name === "browser");
  assert.match(message, /starts and answers/);
  assert.equal(/no sandbox/.test(message), process.getuid?.() === 0);
});
