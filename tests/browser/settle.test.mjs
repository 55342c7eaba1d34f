// The first look after an action shows what that action set off.
import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "./support/pages.mjs";

const bench = useBrowser();

for (const [what, script] of Object.entries({
  "a timer": `setTimeout(show, 250)`,
  "a long timer, when nothing else has happened": `setTimeout(show, 800)`,
  "a longer timer behind a spinner": `o.innerHTML = '<progress></progress>'; setTimeout(show, 1600)`,
  "a longer timer behind a message": `o.textContent = '読み込み中…'; setTimeout(show, 900)`,
  "two requests in a row": `await fetch("/data?ms=150"); await (await fetch("/data?ms=100")).json(); show()`,
  "a request, then a timer": `const x = new XMLHttpRequest(); x.open("GET", "/data?ms=100"); x.onload = () => setTimeout(show, 100); x.send()`,
  "animation frames": `requestAnimationFrame(() => requestAnimationFrame(show))`,
  "a fade": `show(); o.animate({ opacity: [0, 0, 1] }, 300)`,
  "a drawing in slices, as React's": `const { port1, port2 } = new MessageChannel(); let left = 40;
    port1.onmessage = () => { for (const end = performance.now() + 5; performance.now() < end;); left-- ? port2.postMessage(null) : show() };
    port2.postMessage(null)`,
  "a route": `history.pushState(0, "", "/next"); await fetch("/data?ms=100"); show()`,
})) {
  test(`a look waits for ${what}`, async () => {
    const driver = await bench.open(`<button id="b">Go</button><div id="o"></div><script>
      const show = () => { o.innerHTML = "<a href=#>Result</a>"; }; b.onclick = async () => { ${script} }</script>`);
    await driver.click("Go");
    driver.find("Result");
  });
}

test("a look follows a slow page, a redirect by script, and the way back", async () => {
  const last = bench.pages.page("<h1>Ziel</h1>");
  const hop = bench.pages.page(`<script>setTimeout(() => location.replace("${last}?ms=200"), 50)</script>`);
  const driver = await bench.open(`<a href="${hop}?ms=300">Weiter</a>`);
  assert.equal(driver.screen.canGoBack, undefined);
  await driver.click("Weiter");
  assert.deepEqual([driver.screen.text, driver.screen.canGoBack], ["Ziel", true]);
  await driver.step({ kind: "go_back" });
  await driver.click("Weiter");
  assert.equal(driver.screen.text, "Ziel");
});

test("a page that never rests is read all the same", async () => {
  const driver = await bench.open(`<button onclick="say('hit')">Go</button><p id="p"></p><script>
    (function spin() { p.textContent = Math.random().toString(36); requestAnimationFrame(spin); })();
    (async () => { for (;;) { await fetch("/data?ms=20"); await new Promise((r) => setTimeout(r, 60)); } })(); fetch("/never")</script>`);
  await driver.click("Go");
  assert.equal(driver.screen.title, "hit");
});

test("a navigation between the look and the action makes the action stale", async () => {
  const next = bench.pages.page(`<button onclick="say('wrong page')">Go</button>`);
  const driver = await bench.open(`<a href="${next}">Leave</a><button>Go</button>`);
  await driver.act({ kind: "click", target: driver.find("Leave").index });
  assert.equal((await driver.act({ kind: "click", target: driver.find("Go").index })).result, "stale");
  assert.deepEqual([(await driver.look()).place, driver.screen.title], [next, ""]);
});

test("links that load nothing leave the page readable, and one that fails shows why", async () => {
  const empty = bench.pages.add({ status: 204 });
  const driver = await bench.open(
    `<a href="${empty}">Empty</a> <a href="javascript:void say('ran')">Script</a> <a href="http://127.0.0.1:1/">Dead</a>`,
  );
  await driver.click("Empty");
  await driver.click("Script");
  assert.equal(driver.screen.title, "ran");
  await driver.click("Dead");
  assert.deepEqual([driver.screen.place, driver.screen.canGoBack], ["http://127.0.0.1:1/", true]);
});

test("waiting ends when the page changes", async () => {
  const driver = await bench.open(
    `<button onclick="this.textContent = 'Queued'; setTimeout(() => say('ready'), 1500)">Go</button>`,
  );
  await driver.click("Go");
  await driver.step({ kind: "wait" });
  assert.equal(driver.screen.title, "ready");
});

test("a page that is blank until its code has come is read once it has drawn", async () => {
  const driver = await bench.open(`<script>
    const began = Date.now();
    const timer = setInterval(() => {
      if (Date.now() - began < 400) return;
      clearInterval(timer);
      document.body.innerHTML = "<button>Ready</button>";
    }, 100);
  </script>`);
  assert.deepEqual(driver.screen.elements.map(({ label }) => label), ["Ready"]);
});
