// Pages that combine several difficulties.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { otherSite, useBrowser } from "./support/pages.mjs";

const bench = useBrowser();
const framed = (html) =>
  `<div style="height:900px"></div><iframe src="${otherSite(bench.pages.page(html))}" width="600" height="400"></iframe>`;
const closed = (html, script) =>
  `<x-app style="display:block"></x-app><script>const root = $("x-app").attachShadow({ mode: "closed" }), q = (s) => root.querySelector(s);
  root.innerHTML = ${JSON.stringify(html)}; ${script}</script>`;

/** A frame reports by a message, which may arrive after the look. */
async function said(driver) {
  if (!driver.screen.title) await driver.step({ kind: "wait" });
  return driver.screen.title;
}

test("late suggestions with no role or cursor, from a closed root in a frame of another site, in a portal", async () => {
  const driver = await bench.open(
    framed(
      closed(
        `<span>駅名</span><input>`,
        `let timer;
    q("input").onkeyup = () => { clearTimeout(timer); timer = setTimeout(async () => { await fetch("/data?ms=80");
      document.body.insertAdjacentHTML("beforeend", '<div style="position:fixed;top:40px;width:200px;background:#fff"><div>新宿</div><div>新宿三丁目</div></div>'); }, 250); };
    document.addEventListener("mousedown", (e) => say(e.target.textContent))`,
      ),
    ),
  );
  await driver.type("駅名", "新宿");
  await driver.click("新宿三丁目");
  assert.equal(await said(driver), "新宿三丁目");
});

test("a virtual table in a dialog, with a sticky head, rows drawn late and namesake buttons", async () => {
  const driver = await bench.open(
    `<dialog><h2>Счета</h2><div id="l" style="height:300px;width:400px;overflow:auto"><div role="grid" aria-label="Список счетов">
    <div style="position:sticky;top:0;height:60px;z-index:1;background:#eee">Клиент</div><div id="s" style="height:12000px;position:relative"></div></div></div></dialog><script>
    $("dialog").showModal(); const draw = () => { const first = Math.floor(l.scrollTop / 40);
      s.innerHTML = Array.from({ length: 8 }, (_, n) => first + n).map((n) => '<div role="row" style="position:absolute;top:' + n * 40 + 'px"><span>' + (n === 120 ? "Ёлкин" : "Клиент " + n) + '</span> <button onclick="say(' + n + ')">Открыть</button></div>').join(""); };
    let timer; l.onscroll = () => { clearTimeout(timer); timer = setTimeout(draw, 30); }; draw()</script>`,
    { goal: "Открыть счёт Ёлкин" },
  );
  for (let steps = 0; !driver.all("Открыть", { within: "Ёлкин" }).length; steps++) {
    assert.ok(steps < 12);
    await driver.scroll("down", "Список счетов");
  }
  // The rows are replaced after every scroll, so the button may go stale. A run then looks and tries again.
  for (let tries = 0; driver.screen.title !== "120"; tries++) {
    assert.ok(tries < 3);
    await driver.act({ kind: "click", target: driver.find("Открыть", { within: "Ёлкин", can: "click" }).index });
    await driver.look();
    assert.match(driver.screen.title, /^(120|\D*)$/, "another row's button was clicked");
  }
});

test("HTML and pointer drags inside a frame of another site", async () => {
  const driver = await bench.open(
    framed(`<p draggable="true" ondragstart="event.dataTransfer.setData('text', 'html')">Factura</p>
    <div style="height:60px" ondragover="return false" ondrop="say(event.dataTransfer.getData('text'))">Pagadas</div>
    <div style="display:flex"><div class="a" style="width:200px;height:150px"><b>Hoy</b><div id="c" style="user-select:none">Llamar</div></div><div class="b" style="width:200px"><b>Mañana</b></div></div>
    <script>let moves; c.onpointerdown = () => { moves = 0; }; onpointermove = () => moves++; onpointerup = (e) => moves > 2 && e.target.closest(".b") && say("pointer")</script>`),
  );
  await driver.drag("Factura", "Pagadas");
  assert.equal(await said(driver), "html");
  await driver.drag("Llamar", "Mañana");
  assert.equal(driver.screen.title, "html|pointer");
});

test("a hover menu, a popover, a hidden upload and a confirm in a closed root, right to left", async () => {
  const driver = await bench.open(
    `<html dir="rtl">` +
      closed(
        `<style>li ul{display:none;position:absolute} li:hover ul{display:block}</style>
    <ul><li><a href="#">الملفات</a><ul><li><button popovertarget="p">إضافة</button></li></ul></li></ul>
    <div id="p" popover><label for="f">اختر ملفا</label></div><div hidden><input id="f" type="file"></div>`,
        `q("#f").onchange = () => say(confirm("متابعة؟"))`,
      ),
  );
  await driver.hover("الملفات");
  await driver.click("إضافة");
  await driver.upload("اختر ملفا", fileURLToPath(import.meta.url));
  await driver.click("OK");
  assert.equal(driver.screen.title, "true");
});

test("a page that is replaced while a progress bar runs is waited for, not for each move of the bar", async () => {
  const driver =
    await bench.open(`<div id="b" style="height:9px;background:red"></div><button>Exportar</button><script>let n = 0;
    setInterval(() => { b.style.width = (n++ % 100) + "%"; }, 60);
    $("button").onclick = () => setTimeout(() => { $("button").textContent = "Pronto"; }, 1500)</script>`);
  await driver.click("Exportar");
  await driver.step({ kind: "wait" });
  driver.find("Pronto");
});

test("a secret is not typed into the page around a frame that loses the focus", async () => {
  const inner = otherSite(bench.pages.page(`<input aria-label="PIN" onkeydown="0" onfocus="say('focused')">`));
  const driver = await bench.open(
    `<input aria-label="Chat"><iframe src="${inner}"></iframe><script>onmessage = () => $("input").focus()</script>`,
  );
  await driver.act(driver.typing("PIN", "9911".repeat(20), true));
  await driver.look();
  assert.equal(driver.find("Chat").value, undefined);
});
