import assert from "node:assert/strict";
import { test } from "node:test";
import { API_KEY, startSystemOne } from "../support/systemone.mjs";
import { range, site, table } from "./support.mjs";

const ALL = ["--pages", "all"];

function rowsOf(outcome) {
  assert.equal(outcome.status, "done", outcome.message);
  return outcome.data.map(Object.values);
}

test("a table with spanning cells, ticks, a hidden column and a total, in German", async () => {
  const tick = '<svg class="icon icon-check" width="9" height="9"></svg>';
  const body = `<table><thead>
    <tr><th rowspan="2">Region<th rowspan="2" hidden>Key<th colspan="2">Sales<th rowspan="2">Since ▼<th rowspan="2">Active
    <tr><th>Net<th>Gross</thead>
    <tr><td rowspan="2">Nord<td hidden>1<td>1.299,00 €<td>2.500 €<td>14. März 1960<td>${tick}
    <tr><td hidden>2<td>–<td>3–5<td>03.04.2020<td>
    <tr><td colspan="5">No more regions
    <tfoot><tr><td>Summe<td>1.299,00 €</table>`;
  const page = await site(() => ({ body, lang: "de" }));
  const outcome = await page.extract(["region", "sales net:number", "gross:number", "since:date", "active:flag"]);
  assert.deepEqual(rowsOf(outcome), [
    ["Nord", 1299, 2500, "1960-03-14", true],
    ["Nord", null, null, "2020-04-03", false],
  ]);
  assert.equal(outcome.sources[1].texts.gross, "3–5");
});

test("cards with optional parts keep each value in its own field", async () => {
  const card = (n) => `<div class="col"><article class="product ${n % 2 ? "odd" : "even"}">
    ${n === 2 ? '<span class="ribbon">New</span>' : ""}<h3><a href="/p/${n}">Lamp <mark>${n}</mark></a></h3>
    <p class="cost">${n === 3 ? "<del>$99.00</del>" : ""} <span class="now"><span>$</span>${n}0.50</span></p>
    <ul>${n === 1 ? "" : `<li><b>Weight:</b> ${n} kg</li>`}<li><b>Colour:</b> Shade ${n}</li></ul>
    <time datetime="2024-05-0${n}T10:00Z">${n} days ago</time><button>Add</button></article></div>`;
  const rows = [[1, 2, 3], [4]].map((row) => `<div class="row">${row.map(card).join("")}</div>`);
  const page = await site(`<nav><ul>${range(9).map((n) => `<li><a href="/${n}">Department ${n}</a>`).join("")}</ul></nav><main>${rows.join("")}</main>`);
  assert.deepEqual(
    rowsOf(await page.extract(["name", "price:number", "weight:number", "color", "date:date", "link:link"])),
    range(4).map((n) => [`Lamp ${n}`, n * 10 + 0.5, n === 1 ? null : n, `Shade ${n}`, `2024-05-0${n}`, `${page.url}/p/${n}`]),
  );
});

test("a reduced price stands in the column of the plain ones", async () => {
  const prices = ["$20.00", "<del>$99.00</del> <ins>$79.00</ins>", "$34.00"];
  const page = await site(`<ul>${prices.map((price, n) => `<li><h2>Lamp ${n}</h2><span class="price">${price}</span>`).join("")}</ul>`);
  assert.deepEqual(rowsOf(await page.extract(["price:number"])).flat(), [20, 79, 34]);
});

test("an ARIA grid in a shadow root in a frame, and rows of plain elements under headings", async () => {
  const row = (role, index, cells) => `<div role="row" aria-rowindex="${index}">${cells.map((cell) => `<span role="${role}">${cell}</span>`).join("")}</div>`;
  const grid = row("columnheader", 1, ["City", "People"]) + row("gridcell", 3, ["York", "2"]) + row("gridcell", 2, ["Bath", "1"]);
  const line = (name, cells) => `<div class="${name}" style="display:flex">${cells.map((cell) => `<div style="width:9em">${cell}</div>`).join("")}</div>`;
  const page = await site(({ pathname }) => ({
    "/": '<iframe src="/inner"></iframe>',
    "/inner": `<div><template shadowrootmode="open"><div role="grid">${grid}</div></template></div>`,
    "/plain": line("top", ["City", "People"]) + line("line", ["Bath", "1"]) + line("line", ["York", "2"]),
  })[pathname]);
  const wanted = [{ City: "Bath", People: "1" }, { City: "York", People: "2" }];
  const framed = await page.extract([]);
  assert.deepEqual([framed.data, framed.sources[0].place], [wanted, `${page.url}/inner`]);
  assert.deepEqual((await page.extract([], [], { path: "/plain" })).data, wanted);
});

test("a field that fits two columns is an error that names them, and one that fits none lists the columns", async () => {
  const page = await site(table(["Item", "Unit price", "Total price"], [["Tea", "2", "4"], ["Jam", "3", "9"]]));
  const [ambiguous, absent] = [await page.extract(["price:number"]), await page.extract(["weight"])];
  assert.deepEqual([ambiguous.status, ambiguous.data, absent.status], ["error", undefined, "escalate"]);
  assert.match(ambiguous.message, /Unit price.*Total price/);
  assert.match(absent.message, /"weight".*Item/);
});

const notes = (numbers) => `<div>${numbers.map((n) => `<div class="x"><h3>Note ${n}</h3><p class="y">Text ${n}</p></div>`).join("")}</div>`;

test("numbered pages: a pinned row is read once, and a last page of one card is not lost", async () => {
  const page = await site(({ searchParams }) => {
    const at = Number(searchParams.get("p") ?? 1);
    const pager = range(3).map((n) => (n === at ? `<b>${n}</b>` : `<a href="?p=${n}">${n}</a>`));
    return `${notes([[0, 1, 2, 3], [0, 3, 4, 5], [6]][at - 1])}<p>${pager.join(" ")}</p>`;
  });
  assert.deepEqual(rowsOf(await page.extract(["title"], ALL)).flat(), range(7, 0).map((n) => `Note ${n}`));
  const two = await page.extract(["title"], ["--pages", "2"]);
  assert.deepEqual([two.data.length, /may go on/.test(two.message)], [6, true]);
});

test("a page that fails keeps what was read, and is not done", async () => {
  const page = await site(({ search }) => (search ? { status: 500, body: "Oops" } : `${notes([1, 2, 3])}<a href="?p=2">Next ›</a>`));
  const outcome = await page.extract(["title"], ALL);
  assert.deepEqual([outcome.status, outcome.data.length], ["escalate", 3]);
  assert.match(outcome.message, /500.*cut short/);
});

test("a pager whose request may write is held, and the outcome names that request and not the page's excuse", async () => {
  const turn = `fetch('/rows', { method: 'POST', body: 'from=4' }).catch(() => { note.textContent = 'Error: the connection was lost.'; })`;
  const page = await site(() => `${notes([1, 2, 3])}<button onclick="${turn}">Next ›</button><p id="note" role="alert"></p>`);
  const outcome = await page.extract(["title"], ALL);
  assert.deepEqual([outcome.status, outcome.data.length], ["escalate", 3]);
  assert.match(outcome.message, /it was held: POST \S+\/rows.*cut short/);
});

const GROW = `<script>let n = 0; const grow = () => { for (const end = n + 20; n < end; n++) list.insertAdjacentHTML("beforeend", '<li style="height:60px"><b class="name">Row ' + (n >> 1) + '</b></li>'); }; grow();</script>`;

test("a button that loads more and an endless feed give every row, twins included", async () => {
  const page = await site(({ pathname }) => `<ul id="list"></ul>${GROW}` + (pathname === "/feed"
    ? '<p id="end">…</p><script>new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && n < 60 && setTimeout(grow, 50)).observe(end)</script>'
    : '<button onclick="grow(); if (n === 60) this.remove()">Load more</button>'));
  for (const path of ["/", "/feed"]) {
    assert.deepEqual(rowsOf(await page.extract(["name"], ALL, { path })).flat(), range(60, 0).map((n) => `Row ${n >> 1}`), path);
  }
});

test("a list that draws only the rows in view is read whole, from its top", async () => {
  const page = await site(`<div id="box" style="height:400px;overflow:auto"><div id="room" style="height:3600px;position:relative"></div></div><script>
    const draw = () => { const first = Math.floor(box.scrollTop / 30); let html = "";
      for (let n = Math.min(first + 15, 119); n >= first; n--) html += '<div class="r" style="position:absolute;height:30px;top:' + n * 30 + 'px"><span class="name">Row ' + (n >> 2) + '</span></div>';
      room.innerHTML = html; };
    box.onscroll = draw; box.scrollTop = 900; draw();</script>`);
  assert.deepEqual(rowsOf(await page.extract(["name"])).flat(), range(120, 0).map((n) => `Row ${n >> 2}`));
});

test("a pager inside its table is followed", async () => {
  const page = await site(({ search }) => {
    const at = Number(search.slice(1));
    const pager = `<tr><td colspan="2">${at < 2 ? `<a href="?${at + 1}">next &gt;&gt;</a>` : "end"}</td></tr>`;
    const rows = [0, 1].map((n) => `<tr><td>S${2 * at + n}<td>Guest`).join("");
    return `<table><thead><tr><th>Seat<th>Holder</thead><tbody>${rows}</tbody><tfoot>${pager}</tfoot></table>`;
  });
  assert.deepEqual(rowsOf(await page.extract(["seat"], ALL)).flat(), range(6, 0).map((n) => `S${n}`));
});

test("a model maps the fields once for all pages of a layout", async (t) => {
  const choose = ({ questions }) => ({ column_for_who: Object.entries(questions.column_for_who.criteria).find(([, text]) => text?.startsWith("Holder"))[0] });
  const jev = await startSystemOne({ choose });
  t.after(jev.close);
  const page = await site(({ search }) => {
    const at = Number(search.slice(1));
    return table(["Seat", "Holder"], [[`S${at}`, `Guest ${at}`]]) + (at < 3 ? `<a rel="next" href="?${at + 1}">on</a>` : "");
  });
  const outcome = await page.extract(["seat", "who"], ALL, { env: { TYPESAFE_BASE_URL: jev.url, TYPESAFE_API_KEY: API_KEY } });
  assert.deepEqual([rowsOf(outcome), jev.bodies.length], [range(4, 0).map((n) => [`S${n}`, `Guest ${n}`]), 1]);
});

test("CSV keeps formulas as text, and secrets and passwords stay hidden", async () => {
  const page = await site(table(["Note", "Sum"], [["=1+1", "-4"], ["key tulip-4711", ""], ['<input type="password" value="hunter22">', "1"]]));
  const args = ["extract", "--field", "note", "--field", "sum:number", "--csv", "--secret", "KEY"];
  const { stdout } = await page.command(args, { env: { KEY: "tulip-4711" } });
  assert.equal(stdout, "note,sum\r\n'=1+1,-4\r\nkey [secret:KEY],\r\n••••••,1\r\n");
});

test("fields and pages that cannot be used are refused before anything opens", async () => {
  const page = await site("");
  for (const [flags, cause] of [[["--field", "a:money"], /no kind/], [["--pages", "0"], /all/], [["--field", "a", "--field", "a:date"], /twice/]]) {
    const { code, stderr } = await page.command(["extract", ...flags]);
    assert.deepEqual([code, cause.test(stderr)], [2, true], stderr);
  }
});

test("a switch gives its state, and a side bar's links are no list", async () => {
  const row = (name, on) => `<tr><td>${name}<td><button type="button" role="switch" aria-checked="${on}" aria-label="toggle" style="width:30px;height:16px"></button>`;
  const links = range(12).map((at) => `<li><a href="/part/${at}">Part of the site number ${at}</a>`);
  const body = `<div data-sidebar="sidebar"><ul>${links.join("")}</ul></div>
    <table><tr><th>Name<th>Active${row("ftp", false)}${row("api", true)}</table>`;
  const page = await site(() => ({ body }));
  assert.deepEqual(rowsOf(await page.extract(["name", "active:flag"])), [["ftp", false], ["api", true]]);
});

test("a list's headings are not given as its rows", async () => {
  const heading = (text) => `<li class="head"><span>${text}</span></li>`;
  const page = await site(() => `<ul>${["Name", "Modified", "Size"].map(heading).join("")}</ul>`);
  const outcome = await page.extract(["name"]);
  assert.deepEqual([outcome.status, outcome.data], ["escalate", undefined], outcome.message);
});
