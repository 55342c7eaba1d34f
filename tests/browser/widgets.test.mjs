// Real widget libraries, and the agreement of our names with Chromium's own accessibility tree.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { after, before, test } from "node:test";
import { build } from "esbuild";
import puppeteer from "puppeteer-core";
import { installDependencies } from "../../scripts/lib/run.mjs";
import { startBrowser } from "../support/browser.mjs";
import { root } from "../support/cli.mjs";
import { startSite } from "../support/site.mjs";
import { Driver } from "./support/driver.mjs";
import { startPages } from "./support/pages.mjs";

const widgets = join(root, "tests/browser/widgets");
const urls = {};
let pages, browser, driver;

before(async () => {
  installDependencies(widgets);
  [pages, browser] = await Promise.all([startPages(), startBrowser()]);
  const { outputFiles } = await build({
    entryPoints: [join(widgets, "pages/*")],
    outdir: "out",
    write: false,
    bundle: true,
    minify: true,
    format: "esm",
    jsx: "automatic",
    loader: { ".png": "dataurl" },
  });
  for (const { path, text } of outputFiles) {
    const [name, kind] = basename(path).split(".");
    pages.add({
      path: `/${name}.${kind}`,
      text,
      headers: { "content-type": kind === "css" ? "text/css" : "text/javascript" },
    });
    urls[name] ??= pages.page(
      `<link rel="stylesheet" href="/${name}.css"><div id="app"></div><script type="module" src="/${name}.js"></script>`,
    );
  }
  driver = new Driver({ cdp: browser.url });
});

after(async () => {
  await driver.close();
  await browser.close();
  pages.close();
});

test("MUI: controlled fields, select, autocomplete, toggles, slider and dialog", async () => {
  await driver.open(urls.mui);
  await driver.type("Passenger", "Ines");
  await driver.click("Cabin");
  assert.deepEqual(driver.all("Review"), []);
  await driver.click("Business");
  assert.equal(driver.find("Cabin").value, "Business");
  assert.equal((await driver.type("City", "Ky")).reshaped, true);
  for (const label of ["Kyoto", "Extra bag", "Meal"]) await driver.click(label);
  await driver.type("Budget", "40");
  await driver.click("Review");
  assert.deepEqual(driver.screen.dialog, {
    title: "Hold this seat?",
    text: "Hold this seat? It is kept for a day.",
    modal: true,
  });
  assert.equal(driver.screen.elements.length, 1);
  await driver.click("Hold");
  assert.equal(driver.screen.title, "Ines,Business,Kyoto,true,true,40");
});

test("Radix: a long select that opens under the pointer, and a nested menu", async () => {
  await driver.open(urls.radix);
  for (const label of ["Size", "Size 66", "More"]) await driver.click(label);
  await driver.hover("Move to");
  await driver.click("Archive");
  assert.equal(driver.screen.title, "Size 66|archived");
});

test("Shoelace: fields, select, toggles, details and dialog in shadow roots", async () => {
  await driver.open(urls.shoelace);
  await driver.type("Nom", "Léa");
  assert.deepEqual(driver.all("Rappel"), []);
  for (const label of ["Pain", "Pain de mie", "Tranché", "Mardi", "Options", "Rappel", "Vérifier"])
    await driver.click(label);
  assert.equal(driver.find("Oui").context.dialog, "Réserver ce pain ?");
  assert.match(driver.screen.dialog.text, /avant midi/);
  await driver.click("Oui");
  assert.equal(driver.screen.title, "Léa,mar,mie,on,on");
});

test("flatpickr, Quill and SortableJS", async () => {
  await driver.open(urls.editors);
  await driver.type("Write a note", "Ferry at nine ⛴");
  await driver.click("Arrival");
  await driver.step({
    kind: "click",
    target: driver.screen.elements.find((e) => /next-month/.test(e.hints?.code)).index,
  });
  await driver.click("April 14, 2027");
  await driver.type("Departure", "2027-04-20");
  await driver.press("Enter");
  await driver.drag("Pack", "Travel");
  await driver.click("Save");
  assert.equal(driver.screen.title, "2027-04-14,20,Ferry at nine ⛴,Travel,Pack,Unpack");
});

test("jQuery UI: autocomplete, date picker, slider, menu, tabs, accordion, sortable and dialog", async () => {
  await driver.open(urls.jquery);
  await driver.type("Tags", "Ic");
  for (const label of ["Iceland", "Date", "Next", "14"]) await driver.click(label);
  assert.deepEqual([driver.find("Tags").value, driver.find("Date").value], ["Iceland", "04/14/2027"]);
  const slider = driver.screen.elements.find((e) => e.role === "slider");
  await driver.step({ kind: "type_text", target: slider.index, text: { value: "17" } });
  assert.match(driver.screen.text, /^17$/m);
  await driver.hover("Music");
  for (const label of ["Jazz", "Two", "word"]) await driver.click(label);
  await driver.drag("Ana", "Cy");
  for (const label of ["End", "Ask", "Close"]) await driver.click(label);
  assert.equal(driver.screen.title, "Jazz|word|BoCyAna|closed");
});

const NAMED =
  /^(button|link|checkbox|radio|switch|textbox|searchbox|combobox|spinbutton|slider|option|menuitem|tab|treeitem|file)$/;
const tidy = (name) => name.replace(/[\s\p{Co}]+/gu, " ").trim();

/** Pairs each of our controls with the node of Chromium's tree that has the same box, and gives both names. */
async function namesOf(target, screen) {
  const session = await target.createCDPSession();
  const { nodes } = await session.send("Accessibility.getFullAXTree");
  const controls = nodes.filter(
    (node) =>
      !node.ignored &&
      NAMED.test(node.role?.value.replace(/^(Disclosure.*|Toggle.*)/, "button").replace("Date", "textbox")),
  );
  const theirs = await Promise.all(
    controls.slice(0, 200).map(async ({ backendDOMNodeId: backendNodeId, name }) => {
      const box = await session.send("DOM.getBoxModel", { backendNodeId }).catch(() => undefined);
      return box && { name: tidy(name?.value ?? ""), corners: [0, 1, 4, 5].map((at) => box.model.border[at]) };
    }),
  );
  return screen.elements
    .filter((element) => NAMED.test(element.role) && !element.frame)
    .flatMap(({ label, rect }) => {
      const corners = [rect.x, rect.y, rect.x + rect.width, rect.y + rect.height];
      const node = theirs.find((other) => other?.corners.every((value, at) => Math.abs(value - corners[at]) < 1.5));
      // Where Chromium has no name, ours comes from nearby text on purpose.
      return node?.name ? [{ ours: label, chromium: node.name }] : [];
    });
}

test("at least 98% of names agree with Chromium's accessibility tree", async (t) => {
  const folder = join(root, "fixtures/trials/pages");
  const site = await startSite(folder);
  const observer = await puppeteer.connect({ browserURL: browser.url, defaultViewport: null });
  t.after(() => observer.disconnect().then(site.close));
  const trials = readdirSync(folder)
    .filter((name) => name.endsWith(".html"))
    .map((name) => [`${site.url}/${name}`]);
  const opened = [
    [urls.mui, "Cabin"],
    [urls.mui, "Open"],
    [urls.radix, "More"],
    [urls.shoelace, "Pain"],
    [urls.editors, "Arrival"],
    [urls.jquery, "Date"],
  ];
  for (const [group, visits] of Object.entries({
    libraries: [...Object.values(urls).map((url) => [url]), ...opened],
    trials,
  })) {
    const pairs = [];
    for (const [at, [address, label]] of visits.entries()) {
      const url = `${address}?visit=${at}`;
      await driver.open(url);
      if (label) await driver.click(label);
      const target = await observer.waitForTarget((other) => other.url() === url);
      pairs.push(...(await namesOf(target, driver.screen)));
    }
    // Chromium applies `text-transform`, and we keep the case that the author wrote.
    const differing = pairs.filter(({ ours, chromium }) => ours.toLowerCase() !== chromium.toLowerCase());
    t.diagnostic(
      `${group}: ${pairs.length - differing.length} of ${pairs.length} names agree ${JSON.stringify(differing)}`,
    );
    assert.ok(pairs.length > 80 && differing.length <= 0.02 * pairs.length, JSON.stringify(differing));
  }
});
