// What a screen says besides its controls: messages, what is new or changed, and what stands around a button.
import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "./support/pages.mjs";

const bench = useBrowser();
const messages = ({ screen }) => (screen.messages ?? []).map(({ kind, text }) => `${kind} ${text}`);
const having = ({ screen }, state) => screen.elements.filter((e) => e.states?.[state]).map((e) => e.label);

test("messages are found by role, class and colour, each with its kind", async () => {
  const driver = await bench.open(`<html lang="pt-BR"><ul class="messagelist"><li class="success">Saved it</li><li class="warning">Low stock</li></ul>
    <div class="ui negative message"><b>Refused.</b> <p>Try later</p><button>Close</button></div>
    <div aria-live="polite"><div class="Toastify__toast--error"><div role="alert">No room</div></div></div>
    <p role="status">Draft kept</p><p role="alert" style="color:#c00">Too late</p><p>No matching parcels found.</p>
    <div class="field has-error"><label>Age <input></label><span class="text-red-500">Too young</span></div>
    <div><label>Town <input aria-invalid="true" aria-describedby="n"></label><p id="n">Unknown place</p></div>`);
  assert.equal(driver.screen.language, "pt-BR");
  assert.deepEqual(messages(driver), [
    "success Saved it",
    "warning Low stock",
    "error Refused. Try later",
    "error No room",
    "info Draft kept",
    "error Too late",
    "error Age: Too young",
    "error Town: Unknown place",
    "empty No matching parcels found.",
  ]);
});

test("chats, badges, values, hidden notes and required marks are no messages", async () => {
  const driver = await bench.open(`<div class="message">Hello Ann</div><span class="badge badge-danger">Overdue</span>
    <table><tr><td class="error">Failed</td></tr></table><button class="btn-danger">Erase</button><p class="text-danger">-4 kg</p>
    <p class="error" hidden>Old</p><p role="alert" style="position:absolute;width:1px;height:1px;overflow:hidden">Page two</p>
    <div><label>Name <span class="text-danger">*</span><input required></label></div><p class="empty-list">No milestone</p>`);
  assert.deepEqual(messages(driver), []);
});

test("the browser's own refusal of a form, and an error far out of view, are messages", async () => {
  const driver = await bench.open(`<form><label>Mail <input required></label><button>Send</button></form>
    ${"<p>filler</p>".repeat(900)}<div><p class="error">Quota reached</p></div>`);
  assert.deepEqual(messages(driver), ["error Quota reached"]);
  await driver.click("Send");
  assert.match(messages(driver)[1], /^error Mail: \S/);
});

test("what the last action brought up is fresh until the next action, and what was only drawn again is not", async () => {
  const driver = await bench.open(`<button onclick="$('ul').hidden = false; $('p').innerHTML += ''">Open</button>
    <ul hidden><li><a href="#a">Oslo</a><li><a href="#b">Bern</a></ul><p><button>Stay</button></p>`);
  assert.deepEqual(having(driver, "fresh"), []);
  await driver.click("Open");
  await driver.look();
  assert.deepEqual(having(driver, "fresh"), ["Oslo", "Bern"]);
  await driver.click("Stay");
  assert.deepEqual(having(driver, "fresh"), []);
});

test("a changed field is marked, stays listed far out of view, and is remembered behind a dialog", async () => {
  const others = Array.from({ length: 150 }, (_, n) => `<p><input aria-label="Note ${n}"></p>`).join("");
  const driver = await bench.open(`<label><input type="checkbox"> Owner</label><input aria-label="City">${others}
    <button type="button" onclick="this.onclick = () => confirm('Sure?')">Keep</button><script>$$("input")[1].value = "Graz"</script>`);
  await driver.type("City", "Linz");
  await driver.type("City", "Graz");
  await driver.click("Owner");
  await driver.click("Keep");
  assert.deepEqual(having(driver, "changed"), ["Owner"]);
  const { index } = driver.find("Owner");
  await driver.click("Keep");
  assert.deepEqual([driver.screen.dialog.native, driver.screen.edited], ["confirm", [index]]);
  await driver.click("Cancel");
});

test("a button knows its column, the prose and headings around it, and its method", async () => {
  const driver = await bench.open(`<nav><a href="/a">Home</a></nav><h2>Danger zone</h2><div class="box box-danger"><h5>Hand over</h5>
    <div><p>You lose access.</p><p>For good.</p><form><input type="hidden" name="_method" value="DELETE"><button>Go on</button></form></div></div>
    <table><thead><tr><th colspan="2">Item</th><th>Active</th></thead><tr><td>1<td>Tea<td><input type="checkbox" aria-label="On"></table>`);
  const { nearby, outline, method } = driver.find("Go on").hints;
  assert.deepEqual([nearby, outline, method], ["You lose access.\nFor good.", "Danger zone\nbox-danger", "delete"]);
  assert.equal(driver.find("On").context.column, "Active");
  assert.deepEqual(having(driver, "navigation"), ["Home"]);
});
