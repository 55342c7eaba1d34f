// In both homes, the UI does what a person meant, and says what happened.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openAt } from "./stage.mjs";
import { eventually } from "./ui.mjs";

const LAMPS = "Click Red lamp, then click Green lamp, then click Blue lamp";

/** The first half of a double click. It gives the second half, to be made once the run has moved on. */
async function beginDoubleClick({ page }, button) {
  await button.click();
  return async () => {
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
  };
}

const focusOf = (page) => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent.trim());

/** Runs in the page. For each area of a JPEG, how far apart its darkest and its lightest pixel are. */
async function contrastsIn([jpeg, areas]) {
  const image = Object.assign(new Image(), { src: `data:image/jpeg;base64,${jpeg}` });
  await image.decode();
  const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
  canvas.drawImage(image, 0, 0);
  const greensOf = (area) => canvas.getImageData(...area).data.filter((_, at) => at % 4 === 1);
  return areas.map(greensOf).map((greens) => Math.max(...greens) - Math.min(...greens));
}

export function steeringScenarios(home) {
  test("a double click on Execute takes one step, Escape clears the filter, and a stopped step is not carried out", async (t) => {
    const { ui, deeds } = await openAt(home(), t, "/lamps");
    await ui.run(LAMPS, "Choose next");
    await ui.pausesBefore("Red lamp");
    const secondClick = await beginDoubleClick(ui, ui.button("Execute"));
    await ui.pausesBefore("Green lamp");
    await ui.button("Execute").click({ trial: true });
    await secondClick();

    const filter = ui.page.getByLabel("Filter");
    await filter.fill("blue");
    await filter.press("Escape");
    await filter.press("Escape");
    assert.equal(await filter.inputValue(), "");

    // A key that is held down counts once too.
    await ui.button("Execute").focus();
    await ui.page.keyboard.down("Enter");
    await ui.pausesBefore("Blue lamp");
    await ui.page.keyboard.down("Enter");
    await ui.page.keyboard.up("Enter");
    await ui.press("Stop");
    await ui.endsAs("Stopped");
    assert.deepEqual(deeds, ["red", "green"]);
    assert.deepEqual((await ui.steps.allTextContents()).map((step) => step.includes("Not carried out")), [false, false, true, false]);
  });

  test("a double click on Run starts one run, and a notice follows the language and goes once it is untrue", async (t) => {
    const { ui, deeds } = await openAt(home(), t, "/lamps");
    const notice = ui.page.getByRole("alert");
    await ui.press("Run automatically");
    assert.equal(await notice.textContent(), "Write a goal first.");
    await ui.press("日本語");
    assert.equal(await notice.textContent(), "先に目標を入力してください。");
    await ui.press("English");
    await ui.goal.fill("Click Red lamp");
    assert.equal(await notice.count(), 0);
    await ui.button("Run automatically").dblclick();
    await ui.endsAs("Done");
    assert.deepEqual([deeds, await notice.count()], [["red"], 0]);
  });

  test("when a total changes before its approval, the next card says what changed", async (t) => {
    const { ui, deeds, visits, setTotal } = await openAt(home(), t, "/checkout");
    await ui.run("Click Pay now");
    await ui.held.waitFor();
    assert.match(await ui.page.locator(".gauges").textContent(), /RiskNot rated/);
    setTotal("€400");
    await eventually(() => visits.some((visit) => visit.endsWith("/shown")));
    await ui.press("Approve");
    assert.deepEqual([await ui.held.locator("del").textContent(), await ui.held.locator("ins").textContent(), deeds], ["Total: €40", "Total: €400", []]);
    await ui.press("Approve");
    await ui.endsAs("Done");
    assert.deepEqual([deeds, await focusOf(ui.page)], [["paid"], "Run controls"]);
  });

  test("a secret in an ordinary field is covered in screenshots, also where it is echoed and behind a dialog", async (t) => {
    const word = "quince-4417";
    const steps = [{ op: "TYPE_TEXT", target: ["Nickname"], text: "Ottoline" }, { op: "TYPE_TEXT", target: ["Locker word"], text: word }, { op: "CLICK", target: ["Help"] }];
    const { ui } = await openAt(home(), t, "/locker", { steps, secrets: { locker: word } });
    await ui.addValue("locker", word, { isSecret: true });
    await ui.run('Fill in "Ottoline" and my locker word, then open the help');
    await ui.endsAs("Done");
    const frames = (await ui.savedTrace()).filter(({ event }) => event === "frame").slice(-2);
    assert.equal(frames.length, 2);
    for (const { jpeg } of frames) {
      const areas = [0, 50, 100].map((top) => [8, top + 8, 160, 24]);
      const [nickname, field, echo] = await ui.page.evaluate(contrastsIn, [jpeg, areas]);
      assert.ok(nickname > 150 && field < 40 && echo < 40, `${[nickname, field, echo]}`);
    }
  });

  test("a reload keeps the form but for its secrets, and adding or removing a value keeps the focus", async (t) => {
    const ui = await home().open(t);
    await ui.press("Add a value");
    assert.equal(await focusOf(ui.page), "Name");
    await ui.press("Remove this value");
    assert.equal(await focusOf(ui.page), "Add a value");

    await ui.goal.fill("Open locker quince-4417");
    await ui.addValue("nickname", "Ottoline");
    await ui.addValue("locker", "quince-4417", { isSecret: true });
    await ui.page.getByText("More", { exact: true }).click();
    await ui.page.getByLabel("Decider").selectOption("local");
    await ui.page.getByLabel("The last screen must show").fill("Opened");
    const form = () => ui.page.locator(".composer :is(input, textarea, select)").evaluateAll((fields) => fields.map(({ type, value }) => `${type} ${value}`));
    const before = await form();
    await ui.page.reload();
    await ui.goal.waitFor();
    assert.deepEqual(await form(), before.map((field) => field.replace("password quince-4417", "password ").replace("quince-4417", "[secret:locker]")));
    assert.doesNotMatch(await ui.page.evaluate(() => JSON.stringify([{ ...sessionStorage }, { ...localStorage }])), /quince/);
  });

  test("in one column, Tab goes down the page", async (t) => {
    const { ui } = await openAt(home(), t, "/account");
    await ui.page.setViewportSize({ width: 380, height: 2400 });
    await ui.run("Click Delete account");
    await ui.held.waitFor();
    await ui.goal.focus();
    const stops = [];
    do {
      stops.push(await ui.page.evaluate(() => document.activeElement.getBoundingClientRect().toJSON()));
      await ui.page.keyboard.press("Tab");
    } while ((await focusOf(ui.page)) !== "Elements" && stops.length < 40);
    assert.ok(stops.length > 10 && stops.length < 40, `${stops.length}`);
    assert.deepEqual(stops.filter(({ bottom }, at) => at > 0 && bottom <= stops[at - 1].top), []);
  });
}
