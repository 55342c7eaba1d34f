// Frames, tabs, dialogs, downloads and the run's scope.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { scratch } from "../support/cli.mjs";
import { otherSite, useBrowser } from "./support/pages.mjs";

const downloads = scratch();
const bench = useBrowser({ downloads });
const page = (html) => bench.pages.page(html);

test("frames are read in place and worked: nested across sites, scaled, and far below", async () => {
  const inner = page(
    `<label>Nome <input></label><div style="height:600px"></div><button onclick="say($('input').value)">Salva</button>`,
  );
  const middle = otherSite(
    page(`<p>mezzo</p><iframe src="${inner}" style="margin:30px;border:9px solid;padding:7px"></iframe>`),
  );
  const driver = await bench.open(`<a href="#">Prima</a><div style="height:1500px"></div><h2>Modulo</h2>
    <iframe src="${middle}" width="500" height="300" style="transform:scale(.8)"></iframe><a href="#">Dopo</a>`);
  assert.deepEqual(driver.screen.frames, [middle, inner]);
  assert.deepEqual(
    driver.screen.elements.filter((e) => e.role !== "region").map((e) => e.label),
    ["Prima", "Nome", "Salva", "Dopo"],
  );
  assert.deepEqual([driver.find("Nome").frame, driver.find("Nome").context.section], [inner, "Modulo"]);
  await driver.type("Nome", "Ada");
  assert.equal(driver.screen.focus, driver.find("Nome").index);
  await driver.click("Salva");
  if (!driver.screen.title) await driver.step({ kind: "wait" });
  assert.equal(driver.screen.title, "Ada");
});

test("frames that a script writes, srcdoc frames and sandboxed frames are worked too", async () => {
  const driver =
    await bench.open(`<iframe id="w" title="Editor"></iframe><iframe srcdoc="<button onclick=parent.document.title='doc'>Srcdoc</button>"></iframe>
    <iframe sandbox srcdoc="<label><input type=checkbox>Still</label>"></iframe>
    <script>const d = w.contentDocument; d.open(); d.write("<body contenteditable>old</body>"); d.close()</script>`);
  await driver.type("Editor", "new");
  await driver.click("Srcdoc");
  await driver.click("Still");
  assert.deepEqual(
    [driver.find("Editor").value, driver.screen.title, driver.find("Still").states.checked],
    ["new", "doc", true],
  );
});

test("a frame that goes to another site is followed", async () => {
  const second = otherSite(page(`<a href="${page("<p>Third</p>")}?ms=100">Second</a>`));
  const driver = await bench.open(`<iframe src="${page(`<a href="${second}?ms=100">First</a>`)}"></iframe>`);
  await driver.click("First");
  await driver.click("Second");
  assert.equal(driver.screen.text, "Third");
});

test("a button in a frame gets no click through something that the page lays over it", async () => {
  const driver =
    await bench.open(`<button onclick="c.hidden = false">Cover</button><iframe src="${otherSite(page(`<button onclick="say('in')">Inner</button>`))}"></iframe>
    <div id="c" hidden style="position:fixed;inset:0" onclick="say('cover')"></div>`);
  await driver.act({ kind: "click", target: driver.find("Cover").index });
  assert.equal((await driver.act({ kind: "click", target: driver.find("Inner").index })).result, "stale");
  assert.deepEqual([(await driver.look()).title, driver.all("Inner")], ["", []]);
});

test("a frame that hangs or never loads is named, and the rest works", async () => {
  const stuck = otherSite(page("<script>for (;;);</script>"));
  const driver = await bench.open(
    `<button onclick="say('fine')">Go</button><iframe src="${stuck}"></iframe><iframe src="/never"></iframe>`,
  );
  await driver.click("Go");
  assert.equal(driver.screen.title, "fine");
  assert.equal(driver.screen.leftOut.filter((note) => /^A frame from .* was not read/.test(note)).length, 2);
});

test("a new tab is followed, and left when it closes or by going back", async () => {
  const popup = page(`<button onclick="opener.document.title = 'chosen'; window.close()">Choose</button>`);
  const driver =
    await bench.open(`<button onclick="window.open('${popup}?ms=200', '', 'width=400,height=300')">Pick</button>
    <a target="_blank" href="${otherSite(page("<h1>Help</h1>"))}">Help</a> <button onclick="window.open().document.write('<p>Written')">Write</button>`);
  await driver.click("Pick");
  await driver.click("Choose");
  assert.equal(driver.screen.title, "chosen");
  for (const [label, text] of [
    ["Help", "Help"],
    ["Write", "Written"],
  ]) {
    await driver.click(label);
    assert.equal(driver.screen.text, text);
    await driver.step({ kind: "go_back" });
  }
  assert.equal(driver.screen.title, "chosen");
});

test("alert, confirm and prompt are screens, one after another and from a frame", async () => {
  const driver =
    await bench.open(`<script>alert("Willkommen")</script><button onclick="say(confirm('Sicher?')); say(prompt('Name?', 'x'))">Ask</button>
    <iframe src="${page(`<select aria-label="Pick" onchange="alert('Picked')"><option>a<option>b</select>`)}"></iframe>`);
  assert.deepEqual(driver.screen.dialog, { title: "Willkommen", text: "Willkommen", modal: true, native: "alert" });
  await driver.click("OK");
  await driver.click("Ask");
  await driver.click("Cancel");
  await driver.type("Name?", "Jo");
  await driver.click("OK");
  assert.equal(driver.screen.title, "false|Jo");
  await driver.select("Pick", "b");
  assert.equal(driver.screen.text, "Picked");
  await driver.press("Enter");
  assert.equal(driver.find("Pick").value, "b");
});

test("leaving a page that objects asks first", async () => {
  const driver = await bench.open(
    `<a href="${page("Left")}">Away</a><script>onbeforeunload = (e) => e.preventDefault()</script>`,
  );
  await driver.click("Away");
  assert.equal(driver.screen.dialog.native, "beforeunload");
  await driver.click("Cancel");
  await driver.click("Away");
  await driver.click("OK");
  assert.equal(driver.screen.text, "Left");
});

test("a download lands in the folder under a safe name, and replaces nothing", async () => {
  const file = bench.pages.add({
    text: "a,b",
    headers: { "content-type": "text/csv", "content-disposition": 'attachment; filename="../.report.csv"' },
  });
  const driver = await bench.open(`<a href="${file}">Export</a> <a href="${file}" target="_blank">Tab</a>
    <button onclick="Object.assign(document.createElement('a'), { href: window.URL.createObjectURL(new Blob(['made'])), download: 'NUL.txt' }).click()">Make</button>`);
  for (const label of ["Export", "Tab", "Make"]) await driver.click(label);
  const paths = driver.screen.downloads;
  assert.deepEqual(
    paths.map((path) => readFileSync(path, "utf8")),
    ["a,b", "a,b", "made"],
  );
  assert.equal(new Set(paths).size, 3);
  for (const path of paths) assert.match(path.replace(join(downloads, "/"), ""), /^[^./\\][^/\\]*$/);
});

test("no request leaves the allowed sites: by link, redirect, form, new tab or frame", async () => {
  const outside = otherSite(page("<button>Outside</button>"));
  const redirect = bench.pages.add({ status: 302, headers: { location: outside } });
  const html = `<a href="${outside}">Link</a> <a href="${redirect}">Redirect</a> <a href="${outside}" target="_blank">Tab</a>
    <a href="${redirect}" target="_blank">Tab by redirect</a><button onclick="window.open('${outside}')">Popup</button>
    <form method="post" action="${outside}"><button>Form</button></form><iframe src="${outside}"></iframe>`;
  const driver = await bench.open(html, { sites: ["127.0.0.1"] });
  const { place } = driver.screen;
  assert.deepEqual([driver.screen.blocked, driver.screen.frames], [undefined, [outside]]);
  assert.match(driver.screen.leftOut[0], /outside the allowed sites/);
  for (const label of ["Link", "Redirect", "Tab", "Tab by redirect", "Popup", "Form"]) {
    await driver.click(label);
    assert.deepEqual([driver.screen.blocked, driver.screen.place], [outside, place], label);
  }
  assert.ok(!bench.pages.requests.includes(outside));
});
