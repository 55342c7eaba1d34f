// In both homes, the UI shows what a run found out, and lets a person take over.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { startChat } from "../../support/chat.mjs";
import { Script, UNSURE } from "../../support/script.mjs";
import { startSystemOne } from "../../support/systemone.mjs";
import { clicks, openAt, startPages } from "./stage.mjs";

const evidenceOf = (ui) => ui.page.getByRole("list", { name: "What it did" }).getByRole("listitem").allTextContents();

export function findingScenarios(home) {
  test("a goal that was handed back goes on with a picked control, which the gate still holds", async (t) => {
    const { ui, deeds, jev } = await openAt(home(), t, "/account", clicks("Delete account"));
    jev.giveUp = true;
    await ui.run("Make me disappear");
    await ui.endsAs("Handed back");
    jev.giveUp = false;
    const asked = jev.bodies.length;
    await ui.page.getByRole("row", { name: "Delete account" }).click();
    await ui.press("Continue");
    assert.match(await ui.held.textContent(), /Deletion.*Click “Delete account”/);
    assert.deepEqual([deeds, jev.bodies.length], [[], asked]);
    await ui.press("Approve");
    await ui.endsAs("Done");
    assert.deepEqual([deeds, await ui.button("Continue").count()], [["delete"], 0]);
    const starts = (await ui.savedTrace()).filter(({ event }) => event === "start");
    assert.deepEqual(starts.map(({ runId, resumed }) => [runId, resumed]), [[starts[0].runId, false], [starts[0].runId, true]]);
  });

  test("a picked field takes a text, or a secret by its name", async (t) => {
    const { ui, deeds, jev } = await openAt(home(), t, "/profile", clicks());
    jev.giveUp = true;
    await ui.addValue("locker", "quince-4417", { isSecret: true });
    await ui.run("Fill in my profile");
    await ui.page.getByRole("row", { name: "Nickname" }).click();
    await ui.page.getByLabel("Text to type").fill("Ottoline");
    await ui.press("Continue");
    await ui.steps.filter({ hasText: "Type “Ottoline”" }).waitFor();
    await ui.endsAs("Handed back");
    await ui.page.getByRole("row", { name: "Locker word" }).click();
    await ui.page.getByLabel("What to type").selectOption("locker");
    await ui.press("Continue");
    await ui.steps.filter({ hasText: "[secret:locker]" }).waitFor();
    await ui.endsAs("Handed back");
    assert.ok(deeds.includes("Ottoline") && deeds.includes("quince-4417"), `${deeds}`);
    assert.doesNotMatch(JSON.stringify([await ui.savedTrace(), jev.bodies]), /quince/);
  });

  test("a secret and the read-only switch count when they are set after a hand-back, and a password needs a secret", async (t) => {
    const { ui, deeds, jev } = await openAt(home(), t, "/door", clicks());
    jev.giveUp = true;
    await ui.run("Let me in");
    await ui.page.getByRole("row", { name: "Door code" }).click();
    await ui.page.getByText("A password is typed only from a secret.").waitFor();
    assert.deepEqual([await ui.page.getByLabel("Text to type").count(), await ui.button("Continue").isDisabled()], [0, true]);
    await ui.addValue("door", "quince-4417", { isSecret: true });
    await ui.page.getByLabel("Read-only").check();
    await ui.press("Continue");
    assert.match(await ui.held.locator(".request").textContent(), /^POST \/did\//);
    assert.deepEqual(deeds, []);
    await ui.press("Approve");
    await ui.endsAs("Handed back");
    assert.ok(deeds.includes("quince-4417"), `${deeds}`);
    assert.doesNotMatch(JSON.stringify([await ui.savedTrace(), jev.bodies]), /quince/);
  });

  test("a refused write shows on its step, and so does the claim of done that it overrules", async (t) => {
    const { ui } = await openAt(home(), t, "/note", clicks("Save"));
    await ui.run("Save the note");
    await ui.endsAs("Handed back");
    assert.match((await ui.steps.allTextContents()).join("|"), /Click “Save”422 POST \/refuse.*\|.*Overruled: /);
    await ui.steps.first().click();
    assert.deepEqual(await evidenceOf(ui), ["422 POST /refuse", "Error The note is too short."]);
  });

  test("read-only holds a request: rejected it never arrives, and approved it arrives once", async (t) => {
    const { ui, deeds } = await openAt(home(), t, "/lamps");
    await ui.page.getByLabel("Read-only").check();
    await ui.run("Click Red lamp");
    assert.match(await ui.held.locator(".request").textContent(), /^POST \/did\/red/);
    assert.match(await ui.steps.first().textContent(), /Its request is waiting for you/);
    assert.deepEqual((await ui.page.locator(".verdict").allTextContents()).map((verdict) => verdict.trim().split(" ")[0]), ["Proceed", "Held"]);
    await ui.press("Reject");
    await ui.endsAs("Not approved");
    assert.deepEqual(deeds, []);
    assert.match(await ui.steps.first().textContent(), /Its request was not sent/);

    await ui.run("Click Blue lamp");
    await ui.press("Approve");
    await ui.endsAs("Done");
    assert.deepEqual(deeds, ["blue"]);
    assert.match(await ui.result.textContent(), /The server accepted/);
    await ui.steps.filter({ hasText: "Held, then approved" }).click();
    assert.deepEqual((await evidenceOf(ui)).slice(0, 2), ["Approved POST /did/blue", "200 POST /did/blue"]);
  });

  test("a question gets its answer, and an extraction a table with downloads", async (t) => {
    const { ui } = await openAt(home(), t, "/books");
    await ui.run("What is the price of Jazz?");
    await ui.endsAs("Done");
    assert.match(await ui.page.locator(".answer").textContent(), /12\.50/);

    await ui.page.getByLabel("Extract a table").check();
    await ui.page.getByLabel(/^Fields/).fill("title, price:number,");
    await ui.page.getByLabel("Pages").fill("some");
    await ui.run("");
    assert.match(await ui.page.getByRole("alert").textContent(), /Pages must be a number/);
    await ui.page.getByLabel("Pages").fill(" All ");
    await ui.press("Run automatically");
    const cells = ui.page.locator(".data td");
    await cells.first().waitFor();
    assert.deepEqual(await cells.allTextContents(), ["Jazz", "12.5", "=1+1", "8", "<b>Emma</b>", "20"]);
    const saved = async (format) => readFileSync(await (await ui.download(ui.button(`Save as ${format}`))).path(), "utf8");
    assert.deepEqual(JSON.parse(await saved("JSON"))[1], { title: "=1+1", price: 8 });
    assert.match(await saved("CSV"), /title,price\r?\nJazz,12\.5\r?\n"?'=1\+1/);
  });

  test("an extraction names a bad field, says when the list goes on, and marks a list that was cut short", async (t) => {
    const { ui } = await openAt(home(), t, "/shelf");
    const titles = () => ui.page.locator(".data td:first-child").allTextContents();
    await ui.page.getByLabel("Extract a table").check();
    await ui.page.getByLabel(/^Fields/).fill("copies:integer");
    await ui.press("Run automatically");
    assert.match(await ui.page.getByRole("alert").textContent(), /"integer" is no kind of field/);

    await ui.page.getByLabel(/^Fields/).clear();
    await ui.press("Run automatically");
    await ui.endsAs("Done");
    assert.match(await ui.result.textContent(), /2 rows were read\. The list may go on/);
    assert.deepEqual([await titles(), await ui.page.locator(".data .pill").count()], [["Jazz", "Emma"], 0]);

    await ui.page.getByLabel("Pages").fill("all");
    await ui.press("Run automatically");
    await ui.page.locator(".data").getByText("Incomplete").waitFor();
    await ui.endsAs("Handed back");
    assert.deepEqual(await titles(), ["Jazz", "Emma", "Ulysses", "Beloved"]);
    await ui.steps.first().click();
    assert.deepEqual(await ui.page.locator(".gauges dd").allTextContents(), ["Not rated", "Not rated", "Not rated"]);
  });

  test("a follow-up shows on its step, and a remembered goal is repeated with no model", async (t) => {
    const { url, deeds } = await startPages(t);
    const script = new Script(clicks("Lamp 3"));
    const jev = await startSystemOne({ choose: (asked) => ({ ...script.choose(asked), [UNSURE]: true }) });
    t.after(jev.close);
    const ui = await home().open(t, { url: `${url}/many`, jev });
    await ui.page.getByText("More", { exact: true }).click();
    await ui.page.getByLabel("Use memory").check();
    await ui.run("Light the lamp by the door");
    await ui.endsAs("Done");
    assert.match(await ui.steps.first().textContent(), /asked twice/);
    assert.match(await ui.result.textContent(), /It is remembered/);

    const asked = jev.bodies.length;
    await ui.tab?.reload();
    await ui.press("Run automatically");
    await ui.result.getByText("It followed a remembered run.").waitFor();
    assert.deepEqual([deeds, jev.bodies.length], [["3", "3"], asked]);
  });

  test("a chat model's plan is shown, and no confidence is made up for it", async (t) => {
    const { url, deeds } = await startPages(t);
    const script = new Script(clicks("Green lamp"));
    const chat = await startChat({ choose: (asked) => script.choose(asked), plan: ["Click Green lamp", "Check that it is lit"] });
    t.after(chat.close);
    const ui = await home().open(t, { url: `${url}/lamps`, chat });
    await ui.page.getByText("More", { exact: true }).click();
    await ui.page.getByLabel("Plan first").check();
    await ui.run("Make it look like spring");
    assert.match(await ui.page.getByRole("alert").textContent(), /“Plan first” needs a model/);
    await ui.page.getByLabel("Decider").selectOption("chat");
    await ui.press("Run automatically");
    await ui.endsAs("Done");
    assert.deepEqual(await ui.page.getByRole("list", { name: "Plan" }).getByRole("listitem").allTextContents(), ["Click Green lamp", "Check that it is lit"]);
    await ui.steps.first().click();
    assert.deepEqual([await ui.page.locator(".gauges dd").allTextContents(), deeds], [["Unknown", "No", "No"], ["green"]]);
    assert.doesNotMatch(await ui.page.locator(".decision").textContent(), /\d%/);
  });
}
