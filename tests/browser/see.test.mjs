// What a look offers, and under which names.
import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "./support/pages.mjs";

const bench = useBrowser();
const labels = ({ screen }) => screen.elements.map((element) => element.label);

test("the text is what shows, a line to a block and a tab between cells", async () => {
  const { screen } = await bench.open(`<h1>Fahrplan</h1><p>Ab <b>heu</b>te<br>gültig</p><p hidden>nein</p>
    <span style="position:absolute;width:1px;height:1px;overflow:hidden">nur vorgelesen</span><p style="opacity:0">weg</p>
    <table><tr><td>Ulm</td><td><div>9:04</div></td></tr></table><details><summary>Mehr</summary>zu</details>
    <p style="margin-top:3000px">weit unten</p><p role="status">Gespeichert</p>`);
  assert.equal(screen.text, "Fahrplan\nAb heute\ngültig\nUlm\t9:04\nMehr\nGespeichert");
  assert.deepEqual(screen.scroll, { up: false, down: true, offset: 0 });
});

test("hidden, collapsed, inert and parked controls are left out, and disabled ones can do nothing", async () => {
  const driver = await bench.open(`<button style="visibility:hidden">a</button><div inert><button>b</button></div>
    <div style="height:0;overflow:hidden"><button>c</button></div><a href="#" style="position:absolute;left:-9999px">d</a>
    <div style="position:fixed;left:100%;top:0"><button>e</button></div><div style="opacity:0"><button>f</button></div>
    <details><summary>Open</summary><button>g</button></details><fieldset disabled><button>Off</button></fieldset>
    <div style="height:0;overflow:hidden"><button style="position:fixed;top:300px">Escapes</button></div>`);
  assert.deepEqual(labels(driver), ["Open", "Off", "Escapes"]);
  assert.deepEqual(driver.find("Off").abilities, []);
});

test("elements with no role are found by listener, cursor or delegation, and plain text is not", async () => {
  const driver = await bench.open(`<style>.pill{cursor:pointer} .hit:hover{background:#eee}</style><p>Plain words</p>
    <span id="a">Listens</span> <span class="pill"><b>Points</b> at</span> <span id="b">Property</span>
    <ul id="list"><li>東京</li><li>大阪</li></ul><div><div class="hit">Lit row</div></div>
    <svg width="200" height="60" id="art"><circle cx="30" cy="30" r="20" fill="red"/><rect x="80" width="40" height="40" fill="blue"/></svg>
    <i class="icon icon-trash" style="display:inline-block;width:16px;height:16px" onclick="say('bin')"></i>
    <script>$("#a").addEventListener("mousedown", () => say("a")); $("#b").onclick = () => say("b");
      $("#list").onclick = (e) => say(e.target.textContent); $("#art").onclick = (e) => say(e.target.localName);
      document.addEventListener("click", (e) => e.target.matches(".hit") && say("lit"))</script>`);
  assert.deepEqual(labels(driver), ["Listens", "Points at", "Property", "東京", "大阪", "Lit row", "", "", ""]);
  for (const label of ["Listens", "大阪", "Lit row"]) await driver.click(label);
  for (const code of ["rect blue", "icon-trash"]) {
    await driver.step({
      kind: "click",
      target: driver.screen.elements.find((e) => e.hints?.code?.includes(code)).index,
    });
  }
  assert.equal(driver.screen.title, "a|大阪|lit|rect|bin");
});

test("a field with no label takes the text beside it", async () => {
  const driver =
    await bench.open(`<h2>Dirección</h2><p><label>Calle</label><input></p><div><span>Ciudad:</span><div><input></div></div>
    <table><tr><td>País</td><td><select><option>Perú</select></td></tr></table><p><input type="checkbox"> Acepto <input type="checkbox"> Avisos</p>
    <p><span>Barrio</span> <input placeholder="p. ej. Centro"></p><h3>Otros</h3><input placeholder="Buscar">
    <table><tr><th>Artículo</th><th>Cantidad</th></tr><tr><td>Té</td><td><input></td></tr></table>`);
  assert.deepEqual(labels(driver), [
    "Calle",
    "Ciudad",
    "País",
    "Acepto",
    "Avisos",
    "Barrio (p. ej. Centro)",
    "Buscar",
    "Cantidad",
  ]);
  assert.equal(driver.find("Cantidad").context.row, "Té");
});

test("namesakes are told apart by row, card, legend or whatever stands beside them", async () => {
  const driver =
    await bench.open(`<div class="card"><h3>Basique</h3><div class="foot"><button>Choisir</button></div></div>
    <div class="card"><h3>Pro</h3><div class="foot"><button onclick="say('pro')">Choisir</button></div></div>
    <fieldset><legend>Livraison</legend><label>Ville <input></label></fieldset>
    <fieldset><legend>Facturation</legend><label>Ville <input></label></fieldset>
    <div><span>Lundi</span><span><button>Réserver</button></span></div><div><span>Mardi</span><span><button onclick="say('mardi')">Réserver</button></span></div>`);
  assert.deepEqual(
    driver.all("Ville").map((e) => e.context.section),
    ["Livraison", "Facturation"],
  );
  await driver.click("Choisir", "Pro");
  await driver.click("Réserver", "Mardi");
  assert.equal(driver.screen.title, "pro|mardi");
});

test("an input that is not drawn is worked through its label", async () => {
  const driver =
    await bench.open(`<label><input type="checkbox" hidden><a href="#t" onclick="say('terms')">Read these long terms and conditions</a> ok</label>
    <input type="radio" id="r" style="position:absolute;left:-9999px"><label for="r">Экспресс</label>
    <span style="position:relative"><input type="checkbox" aria-label="Dark" style="opacity:0;position:absolute;inset:0;margin:0">◯</span>`);
  for (const label of [/conditions ok$/, "Экспресс", "Dark"]) {
    await driver.click(label);
    assert.equal(driver.find(label).states.checked, true);
  }
  assert.equal(driver.screen.title, "");
});

test("closed shadow roots are read: nested, declarative, slotted, and with their listeners", async () => {
  const driver =
    await bench.open(`<div><template shadowrootmode="closed"><button onclick="say('declared')">Declared</button></template></div>
    <x-outer><b slot="s">Slotted</b></x-outer><script>
    const outer = $("x-outer").attachShadow({ mode: "closed" });
    outer.innerHTML = '<button><slot name="s"></slot></button><x-inner style="display:block"></x-inner>';
    outer.firstChild.onclick = () => say("slotted");
    const inner = outer.lastChild.attachShadow({ mode: "closed" });
    inner.innerHTML = "<label>Code <input></label><span>Bare</span>";
    inner.lastChild.addEventListener("click", () => say(inner.querySelector("input").value))</script>`);
  await driver.type("Code", "x1");
  for (const label of ["Declared", "Slotted", "Bare"]) await driver.click(label);
  assert.equal(driver.screen.title, "declared|slotted|x1");
});

test("a modal shuts off the page, also one that is only a box over a backdrop", async () => {
  const page = `<button>Behind</button><button style="display:block;margin-top:2000px">Far</button>`;
  const content = `<p>Alle Fotos löschen?</p><button>Abbrechen</button><button>OK</button>`;
  for (const modal of [
    `<dialog>${content}</dialog><script>$("dialog").showModal()</script>`,
    `<div style="position:fixed;inset:0;background:#0008"></div><div style="position:fixed;top:30%;left:30%;background:#fff">${content}</div>`,
    `<div style="position:fixed;inset:0;display:grid;place-items:center"><div>${content}</div></div>`,
  ]) {
    const driver = await bench.open(page + modal);
    assert.deepEqual(labels(driver), ["Abbrechen", "OK"]);
    assert.deepEqual(driver.screen.dialog, { title: "Alle Fotos löschen?", text: "Alle Fotos löschen?", modal: true });
    assert.equal(driver.find("OK").context.dialog, "Alle Fotos löschen?");
  }
});

test("an app that is laid out with a fixed shell is no modal", async () => {
  const driver = await bench.open(`<div style="position:fixed;inset:0;display:flex"><nav><a href="#">Inbox</a></nav>
    <main style="flex:1;overflow:auto"><button style="margin-top:2000px" onclick="say('end')">End</button></main></div>`);
  assert.equal(driver.screen.dialog, undefined);
  await driver.click("End");
  assert.equal(driver.screen.title, "end");
});

test("fields belong with their button, with no form around them and far out of view", async () => {
  const driver = await bench.open(`<nav><a href="#">Home</a><button>Menu</button></nav><main><div><p>Total 96 €</p>
    <div><input aria-label="Número" autocomplete="cc-number" value="4242424242424242"><button>Escanear</button></div>
    <div style="height:3000px"></div><input aria-label="CVC" value="123"><button>Seguir</button></div></main>`);
  const forms = ["Número", "CVC", "Seguir", "Menu"].map((label) => driver.find(label).form);
  assert.deepEqual(forms, [1, 1, 1, undefined]);
  assert.equal(driver.screen.forms[0].text, "Total 96 €");
  assert.doesNotMatch(JSON.stringify(driver.screen), /4242|"123"/);
});

test("passwords and typed secrets stay masked, also once they are shown", async () => {
  const driver = await bench.open(`<label id="l">Passwort <input type="password" value="hunter22"></label>
    <button aria-labelledby="l" onclick="$('input').type='text'">o</button><input aria-label="Token"><div contenteditable aria-label="Notiz"></div>`);
  await driver.step({ kind: "click", target: driver.screen.elements[1].index });
  await driver.type("Token", "tok-9911", true);
  await driver.type("Notiz", "tok-7722", true);
  assert.equal(driver.find("Token").value, "••••••");
  assert.doesNotMatch(JSON.stringify(driver.screen), /hunter22|tok-9911|tok-7722/);
});

test("on a huge page, the control that the goal names is offered at once, also by its row", async () => {
  const rows = Array.from(
    { length: 4000 },
    (_, n) => `<tr><td>${n === 3700 ? "渡辺 花子" : `社員 ${n}`}</td><td><button>編集</button></td></tr>`,
  );
  const html = `<table onclick="say(event.target.closest('tr').rowIndex)">${rows.join("")}</table>
    <footer><div style="position:fixed;top:0;right:0"><button>閉じる</button></div></footer>`;
  const driver = await bench.open(html, { goal: "渡辺花子の行を編集する" });
  assert.ok(driver.screen.elements.length < 300 && /more controls/.test(driver.screen.leftOut[0]));
  assert.equal(driver.find("閉じる").states?.offscreen, undefined);
  await driver.click("編集", "渡辺 花子");
  assert.equal(driver.screen.title, "3700");
});

test("an element keeps its index, and a new one gets a higher one", async () => {
  const driver = await bench.open(
    `<button onclick="this.before(Object.assign(document.createElement('button'), { textContent: 'New' }))">Add</button>`,
  );
  const { index } = driver.find("Add");
  await driver.click("Add");
  assert.deepEqual(
    driver.screen.elements.map((e) => e.index),
    [index + 1, index],
  );
});

test("a page that breaks built-ins, shadows properties and holds broken text is still read and worked", async () => {
  const driver =
    await bench.open(`<form onsubmit="say('sent'); return false"><input name="children" aria-label="Kinder"><input name="parentNode" hidden>
    <input name="matches" hidden><input name="style" hidden><input name="id" hidden><button>Los</button></form><img name="jevCu"><p id="p"></p><script>
    $("#p").textContent = "a\\ud800b"; console.log("\\ud800");
    JSON.stringify = JSON.parse = Array.prototype.map = Object.keys = Element.prototype.getBoundingClientRect = document.elementFromPoint =
      window.setTimeout = window.getComputedStyle = EventTarget.prototype.dispatchEvent = () => { throw new Error("no"); };</script>`);
  await driver.type("Kinder", "2");
  await driver.click("Los");
  assert.equal(driver.screen.title, "sent");
});

test("a closed menu says what it holds, and an open one need not", async () => {
  const driver = await bench.open(`<nav><a href="#" data-toggle="dropdown">Stock</a>
    <ul class="dropdown-menu" hidden><li><a href="/plants">Plants</a><li><a href="/pots">Pots</a></ul>
    <button aria-expanded="false" aria-controls="tools">Tools</button> <button aria-expanded="true" aria-controls="tools">Open</button></nav>
    <div id="tools" hidden><button>Export</button><button aria-label="Print"></button></div>`);
  const entries = ["Stock", "Tools", "Open"].map((label) => driver.find(label).hints?.entries);
  assert.deepEqual(entries, ["Plants\nPots", "Export\n…", undefined]);
});

test("a menu in a bar holds its own entries, and not its neighbour's", async () => {
  const menu = (name, entry) => `<li role="menuitem" aria-haspopup="true" class="menuitem"><a href="#" style="display:block"
    onclick="say('${name}')">${name}</a><ul hidden><li><a href="/${entry}">${entry}</a></ul>`;
  const driver = await bench.open(`<ul role="menu">${menu("Stock", "Plants")}${menu("Staff", "Shifts")}</ul>`);
  const menus = driver.screen.elements.filter(({ role }) => role === "menuitem");
  assert.deepEqual(menus.map(({ hints }) => hints.entries), ["Plants", "Shifts"]);
  await driver.step({ kind: "click", target: menus[1].index });
  assert.equal(driver.screen.title, "Staff");
});

test("the controls of a table's row share a number, and the first has the row's cells", async () => {
  const driver = await bench.open(`<table><thead><tr><th><input type="checkbox" aria-label="All"><th>Name<th>Hardy<th></thead>
    <tr><td><input type="checkbox" aria-label="Pick"><td>Fern<td><img alt="Yes" width="9" height="9"><td><a href="/1">Edit</a>
    <tr><td><td><a href="/2">Ivy</a><td><select aria-label="Hardy"><option>No</select><td></table><a href="/">Home</a>`);
  const rows = ["All", "Pick", "Edit", "Ivy", "Home"].map((label) => driver.find(label).tableRow);
  assert.deepEqual([rows, driver.find("All").states.heading], [[undefined, 1, 1, 2, undefined], true]);
  assert.equal(driver.find("Pick").hints.cells, "\t\nName\tFern\nHardy\tYes\n\tEdit");
  assert.match(driver.find("Ivy").hints.cells, /Name\tIvy\nHardy\tNo/);
});

test("a link to a hidden part of the page is closed, as a tab is", async () => {
  const driver = await bench.open(`<a href="#one">Details</a> <a href="#two">Stock</a><div id="one"><p>a</div><div id="two" hidden><p>b</div>`);
  assert.deepEqual(["Details", "Stock"].map((label) => driver.find(label).states?.expanded), [undefined, false]);
});

test("the button of a very long form is listed once the form holds a change", async () => {
  const fields = Array.from({ length: 300 }, (_, at) => `<p><label>Setting ${at} <input></label>`).join("");
  const driver = await bench.open(`<form method="post">${fields}<button>Save</button></form>`);
  assert.ok(!labels(driver).includes("Save"));
  await driver.type("Setting 0", "x");
  assert.ok(labels(driver).includes("Save"));
});

test("every item of a list that is walked with the keys is offered, though only one is marked", async () => {
  const item = (name, marks) => `<li><span class="name" ${marks}>${name}</span>`;
  const driver = await bench.open(`<div id="files"><p>Files</p><ul>${item("a.txt", 'role="button" tabindex="0"')}${item("b.txt", 'tabindex="-1"')}</ul></div>
    <script>$("#files").addEventListener("mousedown", () => {})</script>`);
  assert.ok(labels(driver).includes("b.txt"), labels(driver).join());
});
