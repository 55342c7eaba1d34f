// A property: whatever the page is made of, each returned text is on it, at its source.
import assert from "node:assert/strict";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { browser, range, site, table } from "./support.mjs";

const PAGES = 8;
const WORDS = ["oak", "Ünal", "山田", "a&amp;b", "&lt;i&gt;", "3.5", "x: y", "“q”", "=2", "😀"];

function randomPage(seed) {
  const next = (below) => (seed = (seed * 48271) % 2147483647) % below;
  const pick = (choices) => choices[next(choices.length)];
  const noise = () => pick(["", "", "", "<span hidden>HIDDEN</span>", '<span style="visibility:hidden">HIDDEN</span>', "<script>/*HIDDEN*/</script>"]);
  const text = (id) => `${id} ${pick([(word) => word, (word) => `<b>${word}</b>`, (word) => `\n ${word}&nbsp;`])(pick(WORDS))}${noise()}`;
  const records = range(3 + next(6)).map((n) => [text(`t${n}`), next(4) || n < 3 ? text(`n${n}`) : ""]);
  const cells = (role, row) => `<div role="row">${row.map((cell) => `<div role="${role}">${cell}</div>`).join("")}</div>`;
  const list = pick([
    () => table(["Title", "Note"], records),
    () => `<div role="table">${cells("columnheader", ["Title", "Note"])}${records.map((row) => cells("cell", row)).join("")}</div>`,
    () => `<ul>${records.map(([title, note]) => `${noise()}<li><h4>${title}</h4>${note && `<p class="note">${note}</p>`}</li>`).join("")}</ul>`,
  ])();
  const wrap = pick([(html) => html, (html) => `<form><input name="parentNode">${html}</form>`, (html) => `<div><template shadowrootmode="open">${html}</template></div>`]);
  return { body: `<p>Before</p>${noise()}${wrap(list)}`, count: records.length };
}

/** Runs in the page: the rendered text at a source's path. */
function textAt(path) {
  return path.split(" >>> ").reduce((host, step) => (host ? host.shadowRoot : document).querySelector(step), null).innerText;
}

test("each extracted text and each answer is in the element that its source names", async (t) => {
  const pages = await site(({ search }) => randomPage(Number(search.slice(1)) || 1).body);
  const witness = await chromium.connectOverCDP(browser.url);
  t.after(() => witness.close());
  const tab = await (await witness.newContext()).newPage();
  for (const seed of range(PAGES).map((n) => n * 7919)) {
    const { status, message, data, sources } = await pages.extract(["title", "note"], [], { path: `/?${seed}` });
    assert.deepEqual([status, data?.length], ["done", randomPage(seed).count], `seed ${seed}: ${message}`);
    await tab.goto(sources[0].place);
    for (const [row, { path, texts }] of sources.entries()) {
      const shown = (await tab.evaluate(textAt, path)).replace(/\s+/g, " ").trim();
      assert.equal(`${texts.title} ${texts.note}`.trim(), shown, `seed ${seed}, row ${row}`);
      assert.deepEqual(data[row], { title: texts.title, note: texts.note || null });
    }
    const { answer } = await pages.ask(`What is the note of "${data[1].title}"?`, [], { path: `/?${seed}` });
    assert.deepEqual([answer?.text, answer?.sources[0].path], [data[1].note, sources[1].path], `seed ${seed}`);
  }
});
