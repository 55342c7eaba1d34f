import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { jevCu, scratch } from "../support/cli.mjs";
import { findingScenarios } from "./support/findings.mjs";
import { inspectorHome, startInspect } from "./support/inspector.mjs";
import { sharedScenarios } from "./support/scenarios.mjs";
import { MARKUP, clicks, openAt, startJev, startPages } from "./support/stage.mjs";
import { steeringScenarios } from "./support/steering.mjs";
import { assertNothingInjected } from "./support/ui.mjs";

let home;
before(async () => (home = await inspectorHome()));
after(() => home.close());

sharedScenarios(() => home);
steeringScenarios(() => home);
findingScenarios(() => home);

test("a reloaded page finds its run, and a goal with no address goes on from the last", async (t) => {
  const { url, deeds, visits } = await startPages(t);
  const ui = await home.open(t);
  await ui.run("Click Red lamp");
  assert.match(await ui.page.getByRole("alert").textContent(), /Nothing is open yet/);
  await ui.page.getByLabel("Address").fill(`${url}/lamps`);
  await ui.press("Choose next");
  await ui.pausesBefore("Red lamp");
  await ui.page.reload();
  await ui.press("Execute");
  assert.equal(await ui.goal.inputValue(), "Click Red lamp");
  await ui.endsAs("Done");
  assert.equal(await ui.page.getByLabel("Address").inputValue(), `${url}/lamps`);
  await ui.page.getByLabel("Address").clear();
  await ui.run("Click Blue lamp");
  await ui.steps.filter({ hasText: "Blue lamp" }).waitFor();
  await ui.endsAs("Done");
  assert.deepEqual([deeds, visits.length], [["red", "blue"], 1]);
});

test("a second window shows the goal of the run that it shows", async (t) => {
  const { ui: first, url } = await openAt(home, t, "/lamps");
  await first.run("Click Red lamp");
  await first.endsAs("Done");
  const second = await home.visit(t, first.server.address);
  await second.endsAs("Done");
  await first.page.getByLabel("Address").fill(`${url}/account`);
  await first.run("Click Delete account");
  await second.held.waitFor();
  assert.deepEqual([await second.goal.inputValue(), await second.page.getByLabel("Address").inputValue()], ["Click Delete account", `${url}/account`]);
});

test("during a network cut the page says so in the person's language, and afterwards asks again", async (t) => {
  const { ui, deeds } = await openAt(home, t, "/account");
  await ui.run("Click Delete account");
  await ui.held.waitFor();
  await ui.page.route("**/*", (route) => route.abort());
  await ui.press("Approve");
  assert.match(await ui.page.getByRole("alert").textContent(), /cannot be reached/);
  assert.deepEqual([await ui.page.locator(".phase").textContent(), await ui.result.textContent()], ["Not connected", ""]);
  await ui.press("日本語");
  assert.match(await ui.page.getByRole("alert").textContent(), /接続できません/);
  await ui.page.unroute("**/*");
  await ui.held.waitFor();
  assert.deepEqual([await ui.page.getByRole("alert").count(), deeds], [0, []]);
  await ui.press("承認");
  await ui.endsAs("完了");
  assert.deepEqual(deeds, ["delete"]);
});

test("--read-only cannot be turned off in the page", async (t) => {
  const { url, deeds } = await startPages(t);
  const ui = await home.visit(t, (await startInspect(t, ["--read-only", "--url", `${url}/lamps`])).address);
  await ui.page.locator(".switches :checked:disabled").waitFor();
  await ui.run("Click Red lamp");
  assert.match(await ui.held.textContent(), /read-only/);
  assert.deepEqual(deeds, []);
});

test("Ctrl-C ends a waiting run with a whole trace, and the page says that the server is gone", async (t) => {
  const { url, deeds } = await startPages(t);
  const ui = await home.open(t, { url: `${url}/account` });
  await ui.run("Click Delete account");
  await ui.held.waitFor();
  const { code, stderr } = await ui.server.stop();
  const last = JSON.parse(readFileSync(/^trace: (.+)$/m.exec(stderr)[1], "utf8").trim().split("\n").at(-1));
  assert.deepEqual([code, last.outcome.status, deeds], [0, "stop", []]);
  assert.match(await ui.page.getByRole("alert").textContent(), /no longer running/);
  assert.equal(await ui.held.count(), 0);
});

test("an export is its owner's alone, shows HTML from a page as text, and loads nothing", async (t) => {
  const { url } = await startPages(t);
  const live = await home.open(t, { url: `${url}/markup`, jev: await startJev(t, clicks("Delete")) });
  await live.run(`Delete <!-- ${MARKUP}`);
  await live.press("Reject");
  await live.endsAs("Not approved");
  const [trace, fromPage, fromPast, fromCommand] = ["run.jsonl", "page.html", "past.html", "command.html"].map((name) => join(scratch(), name));
  await (await live.download(live.button("Save trace"))).saveAs(trace);
  await (await live.download(live.page.getByRole("link", { name: "Export HTML" }))).saveAs(fromPage);
  await live.server.stop();
  const past = await home.visit(t, (await startInspect(t, [trace])).address);
  await (await past.download(past.page.getByRole("link", { name: "Export HTML" }))).saveAs(fromPast);
  writeFileSync(fromCommand, "an earlier export", { mode: 0o644 });
  assert.equal((await jevCu(["inspect", trace, "--export", fromCommand])).code, 0);
  if (process.platform !== "win32") assert.equal(statSync(fromCommand).mode & 0o777, 0o600);

  for (const file of [fromPage, fromPast, fromCommand]) {
    const ui = await home.visit(t, pathToFileURL(file).href, { offline: true });
    await ui.endsAs("Not approved");
    assert.equal(await ui.page.locator(".stage .bar strong").textContent(), MARKUP);
    assert.equal(await ui.page.locator(".goal").textContent(), `Delete <!-- ${MARKUP}`);
    assert.ok(await ui.page.locator(".picture img").evaluate((image) => image.decode().then(() => image.naturalWidth > 0)));
    assert.equal(await ui.button("Run automatically").or(ui.page.getByRole("link")).count(), 0);
    await assertNothingInjected(ui.page);
  }
});

test("the export of an extraction opens at its table, and saves the CSV that the command prints", async (t) => {
  const { url } = await startPages(t);
  const [trace, file] = ["run.jsonl", "run.html"].map((name) => join(scratch(), name));
  const { stdout } = await jevCu(["extract", "--url", `${url}/books`, "--csv", "--trace", trace]);
  await jevCu(["inspect", trace, "--export", file]);
  const ui = await home.visit(t, pathToFileURL(file).href, { offline: true });
  assert.match(stdout, /Jazz/);
  assert.equal(readFileSync(await (await ui.download(ui.button("Save as CSV"))).path(), "utf8"), stdout);
});

test("a recorded run plays back at its own pace, and one that was cut off still opens", async (t) => {
  const { url } = await startPages(t);
  const trace = join(scratch(), "run.jsonl");
  await jevCu(["run", "Click Red lamp, then click Blue lamp", "--url", `${url}/lamps`, "--record", "--trace", trace]);
  const lines = readFileSync(trace, "utf8").trim().split("\n");
  const [first, second] = lines.map((line) => JSON.parse(line)).filter(({ event }) => event === "frame").map(({ ts }) => Date.parse(ts));

  const whole = await home.visit(t, (await startInspect(t, [trace])).address);
  await whole.page.clock.install({ time: 0 });
  await whole.page.clock.pauseAt(60_000);
  await whole.press("Play at real speed");
  await whole.button("Pause playback").waitFor();
  const position = () => whole.page.getByRole("slider").inputValue();
  await whole.page.clock.runFor(second - first - 1);
  assert.equal(await position(), "0");
  await whole.page.clock.runFor(1);
  assert.equal(await position(), "1");

  // Without its frames, and ending in the middle of a line.
  const kept = lines.filter((line) => JSON.parse(line).event !== "frame");
  writeFileSync(trace, `\uFEFF${kept.slice(0, 3).join("\r\n")}\r\n${kept[3].slice(0, 200)}`);
  const cut = await home.visit(t, (await startInspect(t, [trace])).address);
  await cut.endsAs("Cut off");
  assert.equal(await cut.steps.count(), 1);
  assert.match(await cut.page.locator(".picture .box.chosen").textContent(), /Red lamp/);
});
