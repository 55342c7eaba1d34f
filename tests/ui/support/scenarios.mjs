// What must hold in both homes of the UI.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { jevCu } from "../../support/cli.mjs";
import { API_KEY } from "../../support/systemone.mjs";
import { MARKUP, clicks, openAt } from "./stage.mjs";
import { assertNothingInjected, eventually } from "./ui.mjs";

const LAMPS = "Click Red lamp, then click Green lamp, then click Blue lamp";

/** `home()` gives the running home. */
export function sharedScenarios(home) {
  test("the demo needs no key, and its boxes, rows and steps are linked", async (t) => {
    const ui = await home().open(t);
    await ui.page.getByRole("button", { name: "Find a cabin" }).click();
    await ui.endsAs("Done");
    assert.match(await ui.page.locator(".stage .bar").textContent(), /Fjord Lookout/);

    await ui.steps.filter({ hasText: "Click “Search cabins”" }).click();
    const row = ui.page.getByRole("row", { name: "Dogs welcome" });
    await row.hover();
    await ui.page.locator('.box.lit[title="Dogs welcome"]').waitFor();
    assert.equal(await ui.page.locator(".box.lit span").textContent(), await row.locator(".tag").textContent());
    await ui.page.locator(".picture .box.chosen").click();
    await ui.page.locator("tr.lit", { hasText: "Search cabins" }).waitFor();
    // The chosen box lies on the demo's rust-red button.
    const [red, green, blue] = await ui.page.locator(".picture").evaluate(async (picture) => {
      const [image, box] = [picture.querySelector("img"), picture.querySelector(".chosen")];
      await image.decode();
      const canvas = new OffscreenCanvas(picture.clientWidth, picture.clientHeight).getContext("2d");
      canvas.drawImage(image, 0, 0, picture.clientWidth, picture.clientHeight);
      return [...canvas.getImageData(box.offsetLeft + box.offsetWidth / 12, box.offsetTop + box.offsetHeight / 2, 1, 1).data];
    });
    assert.ok(red > 150 && green < 130 && blue < 100, `${[red, green, blue]}`);

    await ui.page.getByRole("listbox").press("Home");
    await ui.page.locator(".decision .headline", { hasText: "Type “Norway”" }).waitFor();
    await ui.press("Play at real speed");
    await ui.page.getByRole("option", { name: /^Done/, selected: true }).waitFor();
  });

  test("the second demo ends at a held payment, and Escape stops it there", async (t) => {
    const ui = await home().open(t);
    await ui.page.getByRole("button", { name: "Meet the gate" }).click();
    assert.match(await ui.held.textContent(), /Payment.*Pay and book/);
    await ui.page.keyboard.press("Escape");
    await ui.endsAs("Stopped");
    await ui.page.getByRole("row", { name: "Pay and book" }).waitFor();
  });

  test("with Jev it shows probabilities, tokens and cost, and sends no screenshot", async (t) => {
    const { ui, deeds, jev } = await openAt(home(), t, "/lamps", clicks("Green lamp"));
    await ui.run("Make it look like spring");
    await ui.endsAs("Done");
    assert.deepEqual(deeds, ["green"]);
    await ui.steps.first().click();
    assert.match(await ui.steps.first().textContent(), /Click “Green lamp”.*\d m?s · [\d,]+ tokens · \$0\.0+[1-9]/);
    const bars = (name) => ui.page.getByRole("list", { name }).getByRole("listitem").allTextContents();
    assert.equal((await bars("Operation"))[0], "CLICK96%");
    assert.match((await bars("Target")).join("|"), /^\d+Green lamp96%\|\d+\w+ lamp1%\|/);
    assert.match(await ui.page.locator(".verdict").textContent(), /Proceed/);

    const saved = await (await ui.download(ui.button("Save trace"))).path();
    assert.equal((await jevCu(["inspect", saved, "--export", "run.html"])).code, 0);
    const trace = readFileSync(saved, "utf8");
    const records = trace.trim().split("\n").map((line) => JSON.parse(line));
    assert.deepEqual(records.map(({ event }) => event), ["start", "frame", "step", "action", "evidence", "frame", "step", "finish"]);
    assert.ok(jev.bodies.every((body) => !body.includes(records[1].jpeg.slice(0, 40))));
    assert.ok(!trace.includes(API_KEY) && !(await ui.page.content()).includes(API_KEY));
  });

  test("step by step, nothing happens before Execute, and the run can go on by itself", async (t) => {
    const { ui, deeds } = await openAt(home(), t, "/lamps");
    await ui.run(LAMPS, "Choose next");
    await ui.pausesBefore("Red lamp");
    assert.deepEqual(deeds, []);
    await ui.button("Execute").press("Enter");
    await ui.pausesBefore("Green lamp");
    assert.deepEqual(deeds, ["red"]);
    assert.ok(await ui.button("Execute").evaluate((button) => button === document.activeElement));
    await ui.press("Run automatically");
    await ui.endsAs("Done");
    assert.deepEqual(deeds, ["red", "green", "blue"]);
  });

  test("a held action does not happen when it is rejected, and happens once when it is approved", async (t) => {
    const { ui, deeds } = await openAt(home(), t, "/account", clicks("Delete account"));
    await ui.run("Delete my account", "Choose next");
    assert.match(await ui.held.textContent(), /Deletion.*Click “Delete account”.*would delete something/);
    // Neither a stray key nor a change of pace is an approval.
    await ui.page.keyboard.press("Enter");
    await ui.press("Run automatically");
    await ui.press("Reject");
    await ui.endsAs("Not approved");
    assert.deepEqual(deeds, []);

    await ui.press("Choose next");
    await ui.button("Approve").dblclick();
    await ui.endsAs("Done");
    assert.deepEqual(deeds, ["delete"]);
  });

  test("Stop ends a run in the middle, and abandons its request", async (t) => {
    let unanswered;
    const fault = (number, response) => number === 2 && (unanswered = response);
    const { ui, deeds, jev } = await openAt(home(), t, "/lamps", clicks("Red lamp", "Green lamp"), { fault });
    await ui.run("Light two lamps");
    await eventually(() => unanswered);
    await ui.press("Stop");
    await ui.endsAs("Stopped");
    await eventually(() => unanswered.destroyed);
    assert.deepEqual([deeds, jev.bodies.length], [["red"], 2]);
  });

  test("named values are typed, and a secret one reaches neither the model nor the trace", async (t) => {
    const [nickname, word] = ["Ottoline", "quince-4417"];
    const steps = [{ op: "TYPE_TEXT", target: ["Nickname"], text: nickname }, { op: "TYPE_TEXT", target: ["Locker word"], text: word }];
    const { ui, deeds, jev } = await openAt(home(), t, "/profile", { steps, secrets: { locker: word } });
    for (const [name, text] of [["nickname", nickname], ["nickname", word]]) {
      await ui.press("Add a value");
      await ui.page.getByLabel("Name", { exact: true }).last().fill(name);
      await ui.page.getByLabel("Text", { exact: true }).last().fill(text);
    }
    await ui.page.getByRole("button", { name: /^Secret/ }).last().click();
    await ui.run("Fill in my profile");
    assert.match(await ui.page.getByRole("alert").textContent(), /Two values are named “nickname”/);
    await ui.page.getByLabel("Name", { exact: true }).last().fill("locker");
    await ui.press("Run automatically");
    await ui.endsAs("Done");
    assert.ok(deeds.includes(nickname) && deeds.includes(word), `${deeds}`);
    const trace = readFileSync(await (await ui.download(ui.button("Save trace"))).path(), "utf8");
    assert.ok(![trace, ...jev.bodies].some((text) => text.includes(word)));
  });

  test("a page whose title and labels are HTML shows as text", async (t) => {
    const { ui } = await openAt(home(), t, "/markup", clicks("Delete"));
    await ui.run("Delete it");
    await ui.held.waitFor();
    for (const part of [".approval .headline", ".stage .bar strong", "td.col-name", ".timeline .what", ".bars .name"]) {
      assert.ok((await ui.page.locator(part).allTextContents()).some((text) => text.includes(MARKUP)), part);
    }
    await assertNothingInjected(ui.page);
  });

  test("in Japanese, Enter during composition starts no run and the next Enter does", async (t) => {
    const { ui, deeds } = await openAt(home(), t, "/lamps");
    await ui.press("日本語");
    await ui.page.getByLabel("目標", { exact: true }).fill("「Blue lamp」を");
    const session = await ui.page.context().newCDPSession(ui.page);
    await session.send("Input.imeSetComposition", { text: "くりっく", selectionStart: 4, selectionEnd: 4 });
    await session.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 13 });
    await session.send("Input.insertText", { text: "クリック" });
    // Safari sends this after the composition has ended.
    await session.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
    await ui.page.keyboard.insertText("する");
    await ui.page.keyboard.press("Enter");
    await ui.endsAs("完了");
    assert.match(await ui.steps.first().textContent(), /「Blue lamp」をクリック/);
    const trace = readFileSync(await (await ui.download(ui.button("トレースを保存"))).path(), "utf8");
    assert.deepEqual([JSON.parse(trace.split("\n")[0]).goal, deeds], ["「Blue lamp」をクリックする", ["blue"]]);

    await ui.page.setViewportSize({ width: 320, height: 700 });
    assert.ok(await ui.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  });
}
