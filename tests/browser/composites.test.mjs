// Widgets that a page builds from plain elements, and the noise around them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "./support/pages.mjs";

const bench = useBrowser();
const labels = ({ screen }) => screen.elements.map((element) => element.label);
const able = ({ screen }, ability) => screen.elements.filter((e) => e.abilities.includes(ability)).map((e) => e.label);
const UNSEEN = "position:absolute;width:1px;height:1px;overflow:hidden;clip:rect(0,0,0,0)";

test("a custom select is one control, called by its caption, with what is chosen as its value", async () => {
  const driver = await bench.open(`<div><label>Guests</label><div><span aria-live="polite" style="${UNSEEN}">Ann, selected</span>
      <div class="x-control" style="border:1px solid;display:flex;width:300px" onmousedown="say('open')"><div>Ann</div><div>Bo</div>
        <input role="combobox" style="border:0;width:1px;opacity:0;padding:0"><div style="width:20px;margin-left:auto" onmousedown="0"></div></div></div></div>
    <p><label for="s">Payer</label><select id="s" aria-hidden="true" style="${UNSEEN}"><option>Cy</select>
      <span role="combobox" tabindex="0" aria-labelledby="v"><span id="v" role="textbox" aria-readonly="true">Cy</span></span></p>`);
  assert.deepEqual(
    driver.screen.elements.map(({ role, label, value }) => [role, label, value]),
    [
      ["combobox", "Guests", "Ann, Bo"],
      ["combobox", "Payer", "Cy"],
    ],
  );
  assert.equal(driver.screen.elements[0].states.chips, true);
  await driver.click("Guests");
  assert.equal(driver.screen.title, "open");
});

test("a script link that stands in for a hidden select is that select", async () => {
  const driver = await bench.open(`<div class="my-select"><a href="javascript:void(0)">Cy</a><label for="f" style="${UNSEEN}">Payer</label>
    <input id="f" style="${UNSEEN}"></div><select tabindex="-1" hidden><option>Cy</select><p><a href="javascript:void(0)">Help</a></p>`);
  assert.deepEqual(
    driver.screen.elements.map(({ role, label, value }) => [role, label, value ?? ""]),
    [
      ["combobox", "Payer", "Cy"],
      ["link", "Help", ""],
    ],
  );
});

test("a picker keeps its own name while it is open, and gives it to its entries", async () => {
  const picker = (name, role, chosen) => `<div><div role="${role}" aria-haspopup="" aria-expanded="false" tabindex="0"
    style="position:relative;cursor:pointer;user-select:none" onmousedown="0" onclick="this.ariaExpanded = true; this.lastChild.hidden = false">${name}<div
    hidden style="position:absolute;top:100%;background:#fff"><input placeholder="Filter"><a href="#">Kim</a></div></div><ul><li>${chosen}</ul></div>`;
  const driver = await bench.open(
    `${picker("Boards", "menu", "No board")}${picker("Owners", "combobox", "Nobody")}<script>document.onmousemove = () => {}</script>`,
  );
  assert.deepEqual([able(driver, "click"), able(driver, "drop")], [["Boards", "Owners"], []]);
  assert.equal(driver.find("Owners").context.row, "Nobody");
  await driver.click("Owners");
  assert.equal(driver.find("Owners").states.expanded, true);
  assert.equal(driver.find("Kim").context.section, "Owners");
});

test("an editor with a hidden textarea is one field, and is pasted into", async () => {
  const driver = await bench.open(`<label for="t">Script</label><textarea id="t" hidden></textarea>
    <div class="my-editor" style="font-family:monospace;height:90px;position:relative"><textarea style="opacity:0;position:absolute;width:1px;height:1px"></textarea><pre>old()</pre></div>
    <script>let all; const input = $$("textarea")[1];
    input.onkeydown = (e) => { all = e.ctrlKey && e.key === "a"; if (e.key === "(") $("pre").textContent += ")"; };
    input.onpaste = (e) => { e.preventDefault(); $("pre").textContent = (all ? "" : $("pre").textContent) + e.clipboardData.getData("text/plain"); }</script>`);
  assert.deepEqual([labels(driver), driver.find("Script").value], [["Script"], "old()"]);
  await driver.type("Script", "if (a) {\n  b();\n}");
  assert.equal(driver.find("Script").value, "if (a) {\n  b();\n}");
});

test("a code's boxes are one field, also where the page does not move the focus, and small fields are not", async () => {
  const box = (more = "") => `<input style="width:30px;height:30px" ${more}>`;
  const driver = await bench.open(`<label>Backup code</label><div>${box().repeat(6)}</div>
    <div>${["S", "M", "L", "XL"].map((size) => box(`aria-label="${size}"`)).join("")}</div>`);
  assert.deepEqual(labels(driver), ["Backup code", "S", "M", "L", "XL"]);
  await driver.type("Backup code", "482 913");
  assert.equal(driver.find("Backup code").value, "482913");
  assert.match((await driver.act(driver.typing("Backup code", "12345678"))).reason, /6 boxes/);
  await driver.type("Backup code", "770011", true);
  assert.equal(driver.find("Backup code").value, "••••••");
});

test("what has a menu of its own takes a right click, and the rest does not", async () => {
  const driver = await bench.open(`<ul oncontextmenu="say(event.target.textContent); return false"><li>a.txt<li>b.txt</ul>
    <button oncontextmenu="0" onmousedown="0">Ripple</button><a href="#">Plain</a>`);
  assert.deepEqual(able(driver, "right_click"), ["a.txt", "b.txt"]);
  await driver.step({ kind: "click", button: "right", target: driver.find("b.txt").index });
  assert.equal(driver.screen.title, "b.txt");
});

test("a grid's cell is double-clicked when one click brings nothing up, and a treegrid's rows are offered", async () => {
  const driver = await bench.open(`<table ondblclick="event.target.innerHTML = '<input>'"><tr><th>Item<th>Stock<tr><td>Tea<td>12</table>
    <table role="grid" onclick="event.target.parentNode.ariaSelected = true" ondblclick="say('opened')"><tr><td>Pick me</table>
    <table role="treegrid" onclick="say('row')"><tr aria-expanded="false" tabindex="0"><td>Archive<td>4 MB<tr tabindex="-1"><td>Notes<td>1 MB</table>`);
  await driver.click("12");
  assert.equal(driver.find("Stock", { can: "type" }).context.row, "Tea");
  await driver.click("Pick me");
  assert.equal(driver.find("Archive 4 MB").states.expanded, false);
  await driver.click("Notes 1 MB");
  assert.equal(driver.screen.title, "row");
});

test("a custom element has the role, name and state of its internals", async () => {
  const driver = await bench.open(`<label><x-flip style="display:inline-block;width:30px;height:20px"></x-flip> Night mode</label><script>
    customElements.define("x-flip", class extends HTMLElement { static formAssociated = true; constructor() { super();
      const own = Object.assign(this.attachInternals(), { role: "switch", ariaChecked: "false" });
      this.onclick = () => (own.ariaChecked = "true"); } })</script>`);
  assert.deepEqual([driver.find("Night mode").role, driver.find("Night mode").states.checked], ["switch", false]);
  await driver.click("Night mode");
  assert.equal(driver.find("Night mode").states.checked, true);
});

test("names are said once, and come from a tooltip, an icon or a column", async () => {
  const driver = await bench.open(`<style>b::before{content:attr(data-text);visibility:hidden;display:block;height:0}</style>
    <a href="#"><b data-text="Wiki">Wiki</b></a> <a href="#"><img alt="Ann" width="9" height="9"> Ann</a> <a href="#">Bora Bora</a>
    <button data-bs-title="Print it"><i>&#xf02f;</i></button><button><i class="fa-solid fa-lg fa-trash-can">&#xf2ed;</i></button>
    <table><tr><th>Dish<th>Remove?<tr><td><select><option>Soup<option selected>Stew</select><td><input type="checkbox"></table>`);
  assert.deepEqual(labels(driver), ["Wiki", "Ann", "Bora Bora", "Print it", "trash can", "Dish", "Remove?"]);
  assert.equal(driver.find("trash can").states.icon, true);
  assert.equal(driver.find("Remove?").context.row, "Stew");
});

test("days that only a class disables cannot be chosen", async () => {
  const driver = await bench.open(`<div onclick="0"><span class="day cal-disabled">1</span> <span class="day disabled">2</span>
    <span class="day">3</span></div><button class="ripple-disabled disabled:opacity-50">Book</button>`);
  assert.deepEqual(able(driver, "click"), ["3", "Book"]);
});

test("a chart's nameless shapes are left out, and a class alone does not make a page busy", async () => {
  const squares = Array.from({ length: 90 }, (_, n) => `<rect x="${n * 9}" width="8" height="8" onclick="0"/>`);
  const driver = await bench.open(
    `<svg width="900" height="20">${squares.join("")}</svg><i class="loading-icon-small">o</i><button>New</button>`,
  );
  assert.deepEqual([labels(driver), driver.screen.busy], [["New"], undefined]);
  assert.match(driver.screen.leftOut[0], /^90 small shapes/);
});

test("of a very long select, the option that the goal names is listed and the rest is counted", async () => {
  const options = Array.from({ length: 5600 }, (_, n) => `<option>${n === 5500 ? "Ystad" : `Town ${n}`}`).join("");
  const driver = await bench.open(`<select aria-label="Town" onchange="say(this.value)">${options}</select>`, {
    goal: "Set the town to Ystad",
  });
  assert.match(driver.screen.leftOut[0], /^600 options of "Town"/);
  await driver.select("Town", "Ystad");
  assert.equal(driver.screen.title, "Ystad");
});

test("a menu item opens a menu if the link that fills it says so, and a class does not make that button selected", async () => {
  const driver = await bench.open(`<ul role="menu"><li role="menuitem"><a role="button" href="#" aria-haspopup="true"
    aria-expanded="false">Mark</a></li></ul><a role="button" href="#" class="active" aria-haspopup="true">Options</a>`);
  assert.deepEqual(
    driver.screen.elements.map(({ label, states }) => [label, states]),
    [
      ["Mark", { expanded: false, popup: true }],
      ["Options", { popup: true }],
    ],
  );
});

test("a selected row with generated classes is still a row, and its icons go by their test ids", async () => {
  const row = (code, name) => `<div class="css-${code}"><input type="checkbox"><a href="/${name}">${name}</a>
    <button data-testid="rename-list-button" style="width:20px;height:20px"></button></div>`;
  const driver = await bench.open(`<div>${row("a1", "Work")}${row("b2", "Home")}</div>`);
  const buttons = driver.screen.elements.filter(({ role }) => role === "button");
  assert.deepEqual(buttons.map(({ label, context }) => `${label} ${context.row}`), ["rename Work", "rename Home"]);
});

test("an icon font's word names a control that has no other text, and is no part of any text", async () => {
  const icon = (word) => `<i class="material-icons">${word}</i>`;
  const driver = await bench.open(`<p>${icon("info")} Ready</p><button>${icon("rss_feed")} Feeds</button><button>${icon("more_vert")}</button>`);
  assert.deepEqual([labels(driver), driver.screen.text], [["Feeds", "more vert"], "Ready\nFeeds"]);
});

test("a side bar's folded submenu and its three-line icon are read as menus", async () => {
  const line = (y) => `<line x1="3" x2="21" y1="${y}" y2="${y}" stroke="black"/>`;
  const driver = await bench.open(`<button><svg width="24" height="24">${[6, 12, 18].map(line).join("")}</svg></button>
    <nav><a href="#">Reports</a><ul style="max-height:0;overflow:hidden"><li><a href="/sales">Sales</a></ul></nav>`);
  assert.equal(labels(driver)[0], "menu");
  const { states, hints } = driver.find("Reports");
  assert.deepEqual([states.expanded, hints.entries], [false, "Sales"]);
});

test("a script link before a hidden list of links is a closed menu, and one before a dialog is not", async () => {
  const links = `<a href="/pin">Pin</a> <a href="/lock">Lock</a>`;
  const driver = await bench.open(`<div><a href="#">Moderate</a></div><div hidden>${links}</div>
    <p><a href="/me" data-related=".own">maya</a></p><div class="own" hidden>${links}</div>
    <a href="javascript:void(0)">Help</a><div role="dialog" hidden>${links}</div>`);
  assert.deepEqual(["Moderate", "maya", "Help"].map((label) => driver.find(label).hints?.entries), ["Pin\nLock", "Pin\nLock", undefined]);
});

test("a list item that hides a list of links is a closed menu, and a resting link is no spinner", async () => {
  const driver = await bench.open(`<style>li:hover > ul { display: block !important }</style>
    <ul><li style="cursor:pointer">Directory<ul style="display:none"><li><a href="/contacts">Contacts</a></ul></ul>
    <a href="/" class="spinner" aria-label="Refresh" style="display:block;width:20px;height:20px"></a>`);
  assert.deepEqual([driver.find("Directory").hints?.entries, Boolean(driver.screen.busy)], ["Contacts", false]);
});

test("a field in a table of one row has the caption beside that table, and a blank button is not called Submit", async () => {
  const driver = await bench.open(`<form style="display:flex"><div>Job title</div>
    <div><table><tr><td><input><td><input type="submit" value=" " title="Add another"></table></div></form>`);
  assert.deepEqual(labels(driver), ["Job title", "Add another"]);
});

test("a badge in a cell is no part of the record's name", async () => {
  const driver = await bench.open(`<table><thead><tr><th>Name<th></thead>
    <tr><td>Ferry times <span class="badge">Travel</span><td><a href="/edit/1">Edit</a></table>`);
  assert.equal(driver.find("Edit").hints.cells.split("\n")[0], "Name\tFerry times\tTravel");
});
