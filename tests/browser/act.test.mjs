// Clicking, hovering, dragging and scrolling, and the checks that come just before.
import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "./support/pages.mjs";

const bench = useBrowser();
const click = (driver, label, within) => driver.act({ kind: "click", target: driver.find(label, { within }).index });

test("a click is trusted, and lands clear of tall bars and of the buttons inside a row", async () => {
  const driver = await bench.open(`<div style="position:fixed;inset:0 0 auto;height:400px;background:#ccc"></div>
    <div style="position:fixed;inset:auto 0 0;height:120px;background:#ccc"></div><div style="height:2000px"></div>
    <div style="cursor:pointer;display:grid;grid-template-columns:1fr 3fr 1fr" onclick="say('row ' + event.isTrusted)"><span>Invoice</span>
    <button onclick="say('deleted')">Delete</button></div><div style="height:2000px"></div>`);
  await driver.click("Invoice");
  assert.equal(driver.screen.title, "row true");
});

// Each page changes when "Change" is clicked. No look comes between that and the click on the target.
for (const [what, change] of Object.entries({
  renamed: `t.textContent = "Delete"`,
  removed: `t.remove()`,
  disabled: `t.disabled = true`,
  "given another row": `$("span").textContent = "Invoice 13"`,
  "drawn again in another row": `$("li").innerHTML = $("li").innerHTML.replace("12", "13")`,
  covered: `document.body.insertAdjacentHTML("beforeend", "<div style=position:fixed;inset:0 onclick=say(1)></div>")`,
})) {
  test(`a target that was ${what} gets no click`, async () => {
    const driver =
      await bench.open(`<button id="c">Change</button><ul><li><span>Invoice 12</span><button id="t" onclick="say('hit')">Open</button></ul>
      <script>c.onclick = () => { ${change} }</script>`);
    await click(driver, "Change");
    assert.equal((await click(driver, "Open")).result, "stale");
    assert.equal((await driver.look()).title, "");
  });
}

test("an OK gets no click once its dialog asks something else", async () => {
  const driver = await bench.open(`<dialog open aria-label="Question"><p>Keep the file?</p>
    <button onclick="$('p').textContent = 'Erase the file?'">Change</button><button onclick="say('ok')">OK</button></dialog>`);
  await click(driver, "Change");
  assert.equal((await click(driver, "OK")).result, "stale");
});

test("what slips under the pointer at the last moment hears nothing", async () => {
  const driver = await bench.open(`<button id="t" onmouseover="bad.hidden = false">Open</button>
    <button id="bad" hidden style="position:absolute;left:0;top:0;width:200px;height:60px" onpointerdown="say('down')" onclick="say('bad')">Delete</button>`);
  assert.equal((await click(driver, "Open")).result, "stale");
  assert.equal((await driver.look()).title, "");
});

test("a menu that opens under the pointer is not picked from by the release", async () => {
  const driver = await bench.open(`<button onpointerdown="m.hidden = false">Actions</button>
    <div id="m" role="menuitem" hidden style="position:absolute;left:0;top:0;width:200px;height:60px" onpointerup="say('picked')">Delete</div>`);
  await driver.click("Actions");
  assert.deepEqual([driver.screen.title, driver.all("Delete").length], ["", 1]);
});

test("a clock in the row, a list that is drawn again and again, and a pulse do not make a target stale", async () => {
  const driver =
    await bench.open(`<style>@keyframes p{to{transform:scale(1.05)}}</style><ul><li>Lot 7 <span id="c"></span><button onclick="say('a')">Bid</button></ul>
    <ul id="l"></ul><button style="animation:p .3s infinite alternate" onclick="say('c')">Pulse</button><script>let n = 0;
    setInterval(() => { c.textContent = ++n + " s"; }, 20);
    setInterval(() => { l.innerHTML = "<li>Ferry <button onpointerdown=say('b')>Open</button>"; }, 400)</script>`);
  while (!driver.all("Open").length) await driver.step({ kind: "wait" });
  for (const label of ["Bid", "Open", "Pulse"]) {
    await new Promise((resolve) => setTimeout(resolve, 450));
    await driver.click(label);
  }
  assert.equal(driver.screen.title, "a|b|c");
});

test("menus open under the pointer, by style or by script, and so do a row's buttons", async () => {
  const driver =
    await bench.open(`<style>.sub{display:none} .top:hover>.sub{display:block} .tools{visibility:hidden} .line:hover .tools{visibility:visible}
    .group\\/x .t{opacity:0} .t:is(:where(.group\\/x):hover *){opacity:1}</style>
    <div class="top"><span>Jardín</span><div class="sub"><div class="top"><span>Riego</span><a class="sub" href="#" onclick="say('css')">Mangueras</a></div></div></div>
    <div class="line">Informe <span class="tools"><button onclick="say('row')">Abrir</button></span></div>
    <div class="group/x">Foto <button class="t" onclick="say('faded')">Girar</button></div>
    <p onmouseenter="setTimeout(() => (m.hidden = false), 150)">Cuenta</p><button id="m" hidden onclick="say('script')">Perfil</button>`);
  await driver.hover("Jardín");
  await driver.hover("Riego");
  await driver.click("Mangueras");
  await driver.hover("Informe");
  await driver.click("Abrir");
  await driver.click("Girar");
  await driver.hover("Cuenta");
  await driver.click("Perfil");
  assert.equal(driver.screen.title, "css|row|faded|script");
});

test("an HTML drag carries its data to a zone far below", async () => {
  const driver =
    await bench.open(`<div draggable="true" ondragstart="event.dataTransfer.setData('text', 'Rechnung')">Rechnung</div><div style="height:1500px"></div>
    <div style="height:90px" ondragover="event.preventDefault()" ondrop="say(event.dataTransfer.getData('text'))"><h3>Archiv</h3></div><button onclick="say('after')">Weiter</button>`);
  await driver.drag("Rechnung", "Archiv");
  await driver.click("Weiter");
  assert.equal(driver.screen.title, "Rechnung|after");
});

test("a pointer drag reaches an empty column that nothing marks", async () => {
  const driver =
    await bench.open(`<style>.col{float:left;width:200px;height:300px} .card{cursor:grab;padding:9px}</style>
    <div class="col"><h3>할 일</h3><div><div class="card">보고서</div></div></div><div class="col"><h3>완료</h3><div></div></div><script>
    $(".card").onmousedown = () => { onmouseup = (e) => say(e.target.closest(".col").firstChild.textContent); return false; }</script>`);
  await driver.drag("보고서", "완료");
  assert.equal(driver.screen.title, "완료");
});

test("keys go to the focused element, and to none if the focus has moved", async () => {
  const driver = await bench.open(
    `<input aria-label="A" autofocus onkeydown="say(event.key + event.keyCode)"><button onclick="say('b')">B</button>`,
  );
  assert.equal(driver.screen.focus, driver.find("A").index);
  await driver.press("ArrowDown");
  await driver.act({ kind: "press_key", key: "Tab" });
  assert.equal((await driver.act({ kind: "press_key", key: "Enter" })).result, "stale");
  assert.equal((await driver.act({ kind: "press_key", key: "Hyper+q" })).result, "refused");
  assert.equal((await driver.look()).title, "ArrowDown40|Tab9");
});

test("scrolling shows every line once past the sticky bars, and knows its end", async () => {
  const lines = Array.from({ length: 80 }, (_, n) => `<p>line ${n}</p>`).join("");
  const driver =
    await bench.open(`<div style="position:sticky;top:0;height:200px;background:#eee"></div>${lines}<script>
    const seen = new Set(), note = () => $$("p").forEach((p) => { const r = p.getBoundingClientRect(); if (r.top >= 200 && r.bottom <= innerHeight) seen.add(p); document.title = seen.size; });
    onscroll = note; note()</script>`);
  for (let steps = 0; driver.screen.scroll.down; steps++) {
    assert.ok(steps < 10);
    await driver.scroll("down");
  }
  assert.equal(driver.screen.title, "80");
});

const virtualList = `<div id="l" aria-label="Kunden" style="height:300px;overflow:auto"><div id="s" style="height:30000px;position:relative"></div></div><script>
  const draw = () => { const first = Math.floor(l.scrollTop / 30); s.innerHTML = Array.from({ length: 11 }, (_, n) => first + n).filter((n) => n < 1000)
    .map((n) => '<div style="position:absolute;cursor:pointer;top:' + n * 30 + 'px">Kunde ' + (n === 420 ? "Özdemir" : "Nr. " + n) + "</div>").join(""); };
  l.onscroll = draw; draw(); s.onclick = (e) => say(e.target.textContent)</script>`;

test("a virtual list is searched for the goal's words, forty screens in a few steps", async () => {
  const driver = await bench.open(virtualList, { goal: "Öffne Kunde Özdemir" });
  for (let steps = 0; !driver.all("Kunde Özdemir").length; steps++) {
    assert.ok(steps < 5);
    await driver.scroll("down", "Kunden");
  }
  await driver.click("Kunde Özdemir");
  assert.equal(driver.screen.title, "Kunde Özdemir");
});

test("where the goal's words are not in a virtual list, a step skips no row", async () => {
  const driver = await bench.open(virtualList.replace("30000px", "3000px"), { goal: "the oldest customer" });
  await driver.scroll("down", "Kunden");
  assert.equal(driver.all("Kunde Nr. 11").length, 1);
});

test("an endless feed is followed to the item, and to its end", async () => {
  const driver = await bench.open(
    `<div id="f"></div><p id="end">.</p><script>let n = 0, busy;
    const more = () => { for (let k = 0; k < 10 && n < 200; k++) f.insertAdjacentHTML("beforeend", '<article style="height:200px"><a href="#">' + (++n === 170 ? "Le phare" : "Billet " + n) + "</a></article>"); };
    more(); new IntersectionObserver(async ([e]) => { if (!e.isIntersecting || busy) return; busy = true; await fetch("/data?ms=30&n=" + n); more(); busy = false; }).observe(end)</script>`,
    { goal: "Ouvre Le phare" },
  );
  let steps = 0;
  for (; !driver.all("Le phare").length; steps++) await driver.scroll("down");
  for (; driver.screen.scroll.down && steps < 30; steps++) await driver.scroll("down");
  assert.ok(steps <= 16, `${steps} steps`);
  assert.match(driver.screen.text, /Billet 200/);
});

test("a button that a field's message pushes away in mid-press is clicked, once", async () => {
  const driver = await bench.open(
    `<input aria-label="Mail" onblur="m.hidden = false"><p id="m" hidden style="height:90px">Looks good</p><p><button onclick="say('sent')">Next</button>`,
  );
  await driver.type("Mail", "a@example.com");
  await driver.click("Next");
  assert.equal(driver.screen.title, "sent");
});

test("an item that only two clicks open gets two, and one that a click selects gets one first", async () => {
  const driver = await bench.open(`<p ondblclick="say('notes')">Notes</p>
    <p onclick="this.className = 'selected'; say('picked')" ondblclick="say('opened')">Report</p>`);
  const heard = [];
  for (const label of ["Notes", "Report", "Report"]) {
    await driver.click(label);
    heard.push(driver.screen.title.split("|").at(-1));
  }
  assert.deepEqual(heard, ["notes", "picked", "opened"]);
});

test("a region of an image map, and an empty link stretched over its card, are clicked", async () => {
  const picture = "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>";
  const driver = await bench.open(`<style>.card{position:relative;padding:20px}.card a::after{content:"";position:absolute;inset:0}</style>
    <div class="card">A long read<a href="#a" aria-label="Read on" onclick="say('card')"></a></div><div style="height:1500px"></div>
    <img usemap="#plan" width="300" height="200" src="${picture}"><map name="plan"><area coords="0,0,99,99" href="#s" alt="South" onclick="say('south')">
    <area shape="circle" coords="220,120,40" href="#n" alt="North" onclick="say('north')"></map>`);
  await driver.click("Read on");
  assert.equal(driver.screen.title, "card");
  await driver.click("North");
  assert.equal(driver.screen.title, "card|north");
});

test("an icon that shrinks in mid-press is clicked again once it is back", async () => {
  const driver = await bench.open(`<p><span title="Like" onclick="say('liked')" style="display:inline-block;width:30px;height:30px"></span></p>
    <script>const icon = document.querySelector("span").style;
    addEventListener("mousedown", () => { icon.width = 0; setTimeout(() => (icon.width = "30px"), 15); }, { once: true })</script>`);
  await driver.click("Like");
  assert.equal(driver.screen.title, "liked");
});

test("a link that holds nothing but a menu item is followed", async () => {
  const driver = await bench.open(`<a href="#edit" onclick="say('followed')"><div role="menuitem">Edit</div></a>`);
  const link = driver.screen.elements.find(({ role }) => role === "link");
  await driver.step({ kind: "click", target: link.index });
  assert.equal(driver.screen.title, "followed");
});
