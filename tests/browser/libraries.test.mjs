// Ways in which widget libraries build their controls, each cut down to the markup that matters.
import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "./support/pages.mjs";

const bench = useBrowser();
const listed = ({ screen }) => screen.elements.map(({ role, label, value }) => [role, label, value].filter(Boolean).join(" | "));
const field = (caption, html) => `<div><label>${caption}</label><div>${html}</div></div>`;
const CLIPPED = "position:absolute;width:1px;height:1px;overflow:hidden;clip:rect(0,0,0,0)";

test("a caption wins over a library's default name, and a name that the page chose stays", async () => {
  const boxes = [1, 2, 3, 4].map((n) => `<input maxlength="1" size="1" aria-label="Digit ${n}">`).join("");
  const driver = await bench.open(
    field("Port", `<div role="combobox" tabindex="0" aria-label="Combobox">Oslo</div>`) +
      field("Locker", boxes) +
      field("Story", `<textarea hidden></textarea><div contenteditable aria-label="Rich Text Editor. Press Alt+0 for help">Once</div>`) +
      field("Leaving", `<input aria-label="Use the arrow keys to pick a date">`) +
      field("Extras", `<input aria-label="Allergies">`),
  );
  assert.deepEqual(listed(driver), [
    "combobox | Port | Oslo",
    "textbox | Locker (Digit 1)",
    "textbox | Story (Rich Text Editor) | Once",
    "textbox | Leaving",
    "textbox | Allergies",
  ]);
});

test("an editor in a frame takes the label of the textarea that it replaced", async () => {
  const driver = await bench.open(`<label for="t">Reply</label><textarea id="t" hidden></textarea>
    <div><iframe srcdoc="<body contenteditable aria-label='Rich Text Area'>Hi"></iframe></div>`);
  assert.deepEqual(listed(driver), ["textbox | Reply (Rich Text Area) | Hi"]);
});

test("a select is one control, whether it is a button, hides its input or keeps a transparent select", async () => {
  const driver = await bench.open(
    `<p>12 results <button aria-haspopup="listbox">Sort</button></p>` +
      field("Deck", `<button aria-haspopup="listbox">Upper</button>`) +
      field("Meal", `<div class="x-dropdown" style="border:1px solid;display:inline-flex;cursor:pointer"><div style="${CLIPPED}"><input readonly></div>
        <span>Fish</span><div role="button" aria-haspopup="listbox" aria-label="Open" style="width:20px"></div></div>`) +
      field("Cabin", `<div role="combobox" tabindex="0"><select tabindex="-1" style="opacity:0"><option>Twin</select>
        <div role="listbox"><div role="option" aria-selected="true">Twin</div></div><div role="listbox" hidden></div></div>`),
  );
  assert.deepEqual(listed(driver), ["combobox | Sort", "combobox | Deck | Upper", "combobox | Meal | Fish", "combobox | Cabin | Twin"]);
});

test("a plain element after a hidden select is a select, and an editor's caption is found above its toolbar", async () => {
  const driver = await bench.open(
    field("Berth", `<select hidden><option>Aft</select><div class="fancy-select" onclick="0">Aft</div>`) +
      field("Log", `<div class="toolbar" style="height:70px"></div><div contenteditable>Calm</div><div>4 characters</div>`),
  );
  assert.deepEqual(listed(driver), ["combobox | Berth | Aft", "textbox | Log | Calm"]);
});

test("a switch is one control, also with no label element or with a wrapper that repeats its role", async () => {
  const track = `<span style="display:block;width:40px;height:20px;cursor:pointer"></span>`;
  const driver = await bench.open(
    field("Pets", `<div style="width:40px" onclick="this.firstChild.checked ^= 1"><input type="checkbox" role="switch"
      style="position:absolute;width:0;height:0;opacity:0">${track}</div>`) +
      field("Bike", `<div role="checkbox" style="width:40px;position:relative"><input type="checkbox" role="switch"
        style="position:absolute;width:40px;height:20px;margin:0;opacity:0">${track}</div>`),
  );
  assert.deepEqual(listed(driver), ["switch | Pets", "switch | Bike"]);
  await driver.click("Pets");
  assert.equal(driver.find("Pets").states.checked, true);
});

test("a menu's button that is a transparent checkbox is offered once, and can be pressed", async () => {
  const driver = await bench.open(`<div style="position:relative;width:80px;cursor:pointer"><input type="checkbox" id="m" role="button"
    onchange="say('open')" style="position:absolute;inset:0;width:100%;margin:0;opacity:0"><label for="m">More</label></div>`);
  assert.deepEqual(listed(driver), ["button | More"]);
  await driver.click("More");
  assert.equal(driver.screen.title, "open");
});

test("a name holds neither the syntax of alternative text nor a hint that comes with the pointer", async () => {
  const driver = await bench.open(`<style>i::before{content:"\\f054" / ""} b::before{content:"★" / "Star"}
    u:hover::after{content:"Press to pick";position:absolute}</style>
    <a href="#">Onward <i></i></a> <button><b></b></button> <button onclick="say('picked')"><u>Tea</u></button>
    <span class="cal-prev-btn" style="display:inline-block;width:20px;height:20px" onclick="0"></span>
    <span style="display:inline-block;width:4px;height:30px" onmousedown="0"></span>`);
  assert.deepEqual(listed(driver), ["link | Onward", "button | Star", "button | Tea", "item | previous"]);
  await driver.click("Tea");
  assert.equal(driver.screen.title, "picked");
});

test("a row's actions that wait off the page are reached by hovering over its title", async () => {
  const driver = await bench.open(`<style>.more{position:relative;left:-9999em} tr:hover .more{position:static}</style>
    <table style="margin:60px"><tr><td><input type="checkbox" aria-label="Pick"><td><a href="#">Spring sale</a><div class="more"><a href="#e">Edit</a></div></table>`);
  assert.deepEqual(driver.all("Edit"), []);
  await driver.hover("Spring sale");
  assert.match(driver.find("Edit").context.row, /Spring sale/);
});

test("a spreadsheet's cell opens on two presses, and its editor is named by the column", async () => {
  const driver = await bench.open(`<table role="grid"><thead><tr><th>Hours<th>Day</thead>
    <tr><td role="gridcell" aria-colindex="1" tabindex="-1">8<td>Mon</table><div><textarea hidden style="position:absolute;width:40px"></textarea></div>
    <script>$("table").onmousedown = (e) => { const { x, y } = e.target.getBoundingClientRect();
      Object.assign($("textarea").style, { left: x + "px", top: y + "px" }); $("textarea").hidden = e.detail < 2; }</script>`);
  await driver.click("8");
  assert.equal(driver.find("Hours").role, "textbox");
});

test("a stray class makes neither a success an error nor a finished panel busy", async () => {
  const driver = await bench.open(`<div class="notice notice-success form-error">Kept.</div><div class="panel loading">Nothing to report.</div><button>Go</button>`);
  assert.deepEqual([driver.screen.messages.map(({ kind }) => kind), driver.screen.busy], [["success"], undefined]);
});
