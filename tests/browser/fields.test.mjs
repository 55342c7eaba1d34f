// Typing, choosing and uploading.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { useBrowser } from "./support/pages.mjs";

const bench = useBrowser();

test("text replaces what is there, in any script, and a line break never submits", async () => {
  const driver =
    await bench.open(`<form onsubmit="say('sent'); return false"><input aria-label="Plain" value="old"><input aria-label="Keyed" value="old" onkeydown="0">
    <textarea aria-label="Area" onkeydown="event.key === 'Enter' && say('enter')">old</textarea><div contenteditable aria-label="Rich"><p>old</p><p>lines</p></div><button>Go</button></form>`);
  for (const label of ["Plain", "Keyed", "Area", "Rich"]) {
    await driver.type(label, "Zoë 東京 👩‍🍳 <b>&\nend");
    assert.match(
      driver.find(label).value,
      label === "Plain" || label === "Keyed" ? /^Zoë 東京 👩‍🍳 <b>& end$/ : /^Zoë 東京 👩‍🍳 <b>&\n+end$/,
    );
    await driver.type(label, "");
    assert.equal(driver.find(label).value, undefined);
  }
  assert.equal(driver.screen.title, "");
});

test("masks get the keys that they need, wherever they listen", async () => {
  const driver = await bench.open(`<input aria-label="IBAN" id="a"><input aria-label="Tel" id="b"><script>
    a.oninput = () => { a.value = a.value.toUpperCase().replace(/ /g, "").replace(/(.{4})(?=.)/g, "$1 "); };
    let digits = ""; const paint = () => { b.value = digits.replace(/(\\d\\d)(?=\\d)/g, "$1."); }; b.oninput = paint;
    document.onkeydown = (e) => { if (e.target !== b) return; e.preventDefault(); digits = e.key === "Backspace" ? "" : digits + e.key; paint(); }</script>`);
  await driver.type("IBAN", "de893704");
  await driver.type("Tel", "061234");
  assert.deepEqual([driver.find("IBAN").value, driver.find("Tel").value], ["DE89 3704", "06.12.34"]);
});

test("a date picker that completes each part of a date gets the whole date at once", async () => {
  const driver = await bench.open(`<input aria-label="Date" id="a" value="2031-08-01" placeholder="____-__-__"><script>
    a.onkeydown = () => {};
    a.onkeyup = () => { if (/^\\d\\d$/.test(a.value)) a.value = "2020-01-01"; }</script>`);
  await driver.type("Date", "2031-03-02");
  assert.equal(driver.find("Date").value, "2031-03-02");
});

test("a code is typed across its boxes", async () => {
  const driver = await bench.open(
    `<div oninput="event.target.nextElementSibling?.focus()">${[1, 2, 3, 4].map((n) => `<input maxlength="1" aria-label="Digit ${n}">`).join("")}</div>`,
  );
  await driver.type("Digit 1", "4071");
  assert.equal(driver.screen.elements.map((e) => e.value).join(""), "4071");
});

test("dates, times, numbers and sliders take what people write", async () => {
  const driver =
    await bench.open(`<html lang="de"><input type="date" aria-label="date"><input type="time" aria-label="time"><input type="month" aria-label="month">
    <input type="datetime-local" aria-label="both"><input type="number" aria-label="number" value="3"><input type="range" aria-label="range">
    <div role="slider" tabindex="0" aria-label="custom" aria-valuenow="10" onkeydown="this.ariaValueNow -= { ArrowUp: -5, ArrowDown: 5 }[event.key]">o</div>`);
  for (const [label, written, value] of [
    ["date", "2027-03-04", "2027-03-04"],
    ["date", "4.3.2028", "2028-03-04"],
    ["date", "14. März 2027", "2027-03-14"],
    ["date", "２０２７年３月５日", "2027-03-05"],
    ["date", "March 6th, 2027", "2027-03-06"],
    ["date", "25/12/2027", "2027-12-25"],
    ["time", "3:30 PM", "15:30"],
    ["time", "12 am", "00:00"],
    ["month", "Mai 2027", "2027-05"],
    ["both", "2027-03-04T09:15", "2027-03-04T09:15"],
    ["number", "12.5", "12.5"],
    ["range", "70", "70"],
    ["custom", "85", "85"],
    ["custom", "-5", "-5"],
  ]) {
    await driver.type(label, written);
    assert.equal(driver.find(label).value, value, written);
  }
  for (const [label, written] of [
    ["date", "2027-02-30"],
    ["date", "soon"],
    ["range", "700"],
    ["custom", "7"],
    ["number", "many"],
  ]) {
    assert.equal((await driver.act(driver.typing(label, written))).result, "refused", written);
  }
});

test("a field that keeps something else is reported, without a secret in the reason", async () => {
  const driver =
    await bench.open(`<input aria-label="Short" maxlength="4"><input aria-label="Stuck" value="50" oninput="this.value = 50">
    <input aria-label="Name" value="Anna Maria" oninput="this.value = 'Anna Maria'">`);
  assert.deepEqual(await driver.act(driver.typing("Short", "abcdefg")), {
    result: "refused",
    reason: 'the field holds "abcd" instead',
  });
  assert.deepEqual(await driver.act(driver.typing("Short", "s3cret!", true)), {
    result: "refused",
    reason: "the field holds something else",
  });
  assert.equal((await driver.act(driver.typing("Stuck", "5"))).result, "refused");
  assert.equal((await driver.act(driver.typing("Name", "Anna"))).result, "refused");
});

test("keys do not follow the focus to another field", async () => {
  const driver = await bench.open(`<input aria-label="PIN" onkeyup="chat.focus()"><input id="chat" aria-label="Chat">`);
  assert.equal((await driver.act(driver.typing("PIN", "9911", true))).result, "refused");
  await driver.look();
  assert.equal(driver.find("Chat").value, undefined);
});

test("typing says whether controls came, after a debounce and a request too", async () => {
  const driver =
    await bench.open(`<input aria-label="Count" oninput="n.textContent = this.value.length"><span id="n"></span>
    <input aria-label="Saved" oninput="setTimeout(() => fetch('/data'), 100)"><input aria-label="Town" id="t"><div id="l"></div><script>let timer;
    t.oninput = () => { clearTimeout(timer); timer = setTimeout(async () => { await (await fetch("/data?ms=150")).json(); l.innerHTML = "<button>Gent</button>"; }, 300); }</script>`);
  const reshaped = [];
  for (const label of ["Count", "Saved", "Town"])
    reshaped.push((await driver.act(driver.typing(label, "Ge"))).reshaped);
  assert.deepEqual(reshaped, [false, false, true]);
});

test("selects keep groups, twins in value and several choices apart", async () => {
  const driver =
    await bench.open(`<select aria-label="One" onchange="say(this.selectedIndex)"><optgroup label="Nord"><option value="1">Kiel<option value="1">Husum</optgroup>
    <optgroup label="Süd" disabled><option>Ulm</optgroup></select><select multiple aria-label="Many"><option selected>a<option>b<option>c</select>`);
  assert.deepEqual(driver.find("One").options.at(-1), { label: "Ulm", group: "Süd", disabled: true });
  await driver.select("One", "Husum");
  for (const choice of ["b", "c", "a"]) await driver.select("Many", choice);
  assert.deepEqual([driver.screen.title, driver.find("Many").value], ["1", "b, c"]);
  assert.equal((await driver.act({ kind: "select", target: driver.find("One").index, option: 2 })).result, "refused");
});

test("files reach a hidden input, and one that a script makes on the spot", async () => {
  const driver =
    await bench.open(`<div><button onclick="f.click()">Foto wählen</button><input id="f" type="file" hidden onchange="say(this.files[0].name)"></div>
    <p><button onclick="const i = document.createElement('input'); i.type = 'file'; i.onchange = () => say('made'); i.click()">Anhang</button>`);
  await driver.upload("Foto wählen", fileURLToPath(import.meta.url));
  await driver.click("Anhang");
  while (!driver.all("Anhang", { can: "upload" }).length) await driver.step({ kind: "wait" });
  await driver.upload("Anhang", fileURLToPath(import.meta.url));
  assert.equal(driver.screen.title, "fields.test.mjs|made");
});

test("a field that is read-only until it has the focus takes text", async () => {
  const driver = await bench.open(`<label>User <input readonly onfocus="this.removeAttribute('readonly')"></label>`);
  await driver.type("User", "ada");
  assert.equal(driver.find("User").value, "ada");
});
