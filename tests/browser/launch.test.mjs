// Launching, attaching and ending: what is opened is closed, and what goes wrong is said.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { startBrowser } from "../support/browser.mjs";
import { scratch } from "../support/cli.mjs";
import { Driver } from "./support/driver.mjs";
import { startPages } from "./support/pages.mjs";

const linux = { skip: process.platform !== "linux" };
let pages, browser;
before(async () => {
  [pages, browser] = await Promise.all([startPages(), startBrowser({ ordinary: true })]);
});
after(async () => {
  await browser.close();
  pages.close();
});

function start(t, options, env) {
  const driver = new Driver(options, env);
  t.after(() => driver.close());
  return driver;
}

const tabs = async () => (await (await fetch(`${browser.url}/json/list`)).json()).filter((tab) => tab.type === "page");

/** The processes whose command line names this folder, which only one test's browser does. */
const processesIn = (folder) =>
  execFileSync("ps", ["-eww", "-o", "pid=,args="], { encoding: "utf8" })
    .split("\n")
    .filter((line) => line.includes(`--user-data-dir=${folder}`));

async function eventually(holds) {
  for (let tries = 0; !(await holds()); tries++) {
    assert.ok(tries < 300, `never held: ${holds}`);
    await sleep(100);
  }
}

test("a launched browser and its profile end with the driver", linux, async (t) => {
  const folder = scratch();
  const driver = start(t, { viewport: [500, 400] }, { TMPDIR: folder });
  assert.deepEqual((await driver.open(pages.page("Hello"))).viewport, { x: 0, y: 0, width: 500, height: 400 });
  assert.ok((await driver.send({ do: "screenshot" })).bytes > 500);
  assert.notDeepEqual(processesIn(folder), []);
  await driver.close();
  await eventually(() => processesIn(folder).length === 0);
  assert.deepEqual(readdirSync(folder), []);
});

test("a launched browser ends when the driver is killed", linux, async (t) => {
  const folder = scratch();
  const driver = start(t, {}, { TMPDIR: folder });
  await driver.open(pages.page("Hello"));
  driver.child.kill("SIGKILL");
  await eventually(() => processesIn(folder).length === 0);
});

test("a browser that dies, and an address that cannot be reached, are named", linux, async (t) => {
  const folder = scratch();
  const driver = start(t, {}, { TMPDIR: folder });
  const gone = await startPages();
  gone.close();
  await assert.rejects(driver.open(gone.page("")), /Cannot open http.*CONNECTION_REFUSED.*server is running/);
  await assert.rejects(driver.open("javascript:1"), /not a web address/);
  await driver.open(pages.page("Hello"));
  process.kill(Number.parseInt(processesIn(folder).find((line) => !line.includes("--type="))), "SIGKILL");
  await eventually(() => processesIn(folder).length === 0);
  await assert.rejects(driver.look(), /browser closed or crashed/);
});

test("a browser that cannot start or be attached to is named, with the next step", linux, async (t) => {
  const broken = join(scratch(), "chrome");
  writeFileSync(broken, "#!/bin/sh\necho libnss3.so is missing >&2\n", { mode: 0o755 });
  const state = join(scratch(), "state.json");
  writeFileSync(state, '{"cookies": "s3cret"}');
  for (const [options, env, message] of [
    [{}, { CHROME_PATH: `${broken}-none` }, /CHROME_PATH is .*not a program/],
    [{}, { CHROME_PATH: broken }, /did not start. It printed: libnss3.so is missing/],
    [{ cdp: pages.page("") }, {}, /Cannot attach .*not a DevTools address/],
    [
      { cdp: pages.page("").replace("http", "ws") + "?token=s3cret" },
      {},
      /^(?!.*s3cret).*Cannot attach .*answered 200/,
    ],
    [{ cdp: "auto" }, { XDG_CONFIG_HOME: scratch() }, /chrome:\/\/inspect/],
    [{ profile: "../up" }, {}, /--profile takes a short name/],
    [{ storageState: state }, {}, /^(?!.*s3cret).*storage state .*line 1/],
  ]) {
    await assert.rejects(start(t, options, env).look(), message);
  }
});

test("attached, it finds the user's own browser, leaves their tabs working and closes its own", linux, async (t) => {
  const config = scratch();
  const { port, pathname } = new URL((await (await fetch(`${browser.url}/json/version`)).json()).webSocketDebuggerUrl);
  mkdirSync(join(config, "chromium"));
  writeFileSync(join(config, "chromium/DevToolsActivePort"), `${port}\n${pathname}`);
  const driver = start(t, { cdp: "auto" }, { XDG_CONFIG_HOME: config });
  await driver.open(pages.page(`<a target="_blank" href="${pages.page("Ours")}">More</a>`));

  const theirPopup = pages.page("<title>Their popup</title>");
  const user = await puppeteer.connect({ browserURL: browser.url });
  const theirs = await user.newPage();
  await theirs.goto(pages.page("Theirs"));
  await theirs.evaluate((url) => void window.open(url), theirPopup);
  await user.disconnect();
  await eventually(async () => (await tabs()).some((tab) => tab.title === "Their popup"));

  await driver.click("More");
  assert.equal(driver.screen.text, "Ours");
  const open = (await tabs()).length;
  await driver.close();
  await eventually(async () => (await tabs()).length === open - 2);
  assert.ok((await tabs()).some((tab) => tab.url === theirPopup));
});

test("a tab that somebody closes is named", async (t) => {
  const driver = start(t, { cdp: browser.url });
  const { place } = await driver.open(pages.page("Hello"));
  await browser.closeTabsOf(place);
  await eventually(async () => (await tabs()).every((tab) => tab.url !== place));
  await assert.rejects(driver.look(), /tab was closed/);
});

const REMEMBERS = `<script>document.write(document.cookie + " " + localStorage.theme); document.cookie = "seen=1;max-age=999"; localStorage.theme = "set"</script>`;

test("a storage state is applied to each isolated tab, with no request and nothing shared", async (t) => {
  const url = pages.page(REMEMBERS);
  const storageState = join(scratch(), "state.json");
  const cookies = [
    {
      name: "sid",
      value: "42",
      domain: "127.0.0.1",
      path: "/",
      expires: -1,
      httpOnly: false,
      secure: false,
      sameSite: "Lax",
    },
  ];
  const origins = [{ origin: new URL(url).origin, localStorage: [{ name: "theme", value: "dark" }] }];
  writeFileSync(storageState, `\uFEFF${JSON.stringify({ cookies, origins }, null, 1).replaceAll("\n", "\r\n")}`);
  const driver = start(t, { cdp: browser.url, storageState });
  pages.requests.length = 0;
  for (const isolated of [true, false]) assert.equal((await driver.open(url, { isolated })).text, "sid=42 dark");
  assert.deepEqual(pages.requests, [url, url]);
});

test("a named profile keeps its cookies, and cannot be used twice at once", linux, async (t) => {
  const url = pages.page(REMEMBERS);
  const use = (env) => start(t, { profile: "work" }, env);
  const env = { XDG_DATA_HOME: scratch() };
  const first = use(env);
  assert.equal((await first.open(url)).text, "undefined");
  await assert.rejects(use(env).open(url), /profile is open in another/);
  await first.close();
  assert.equal((await use(env).open(url)).text, "seen=1 set");
});
