// How long extraction takes beside a hand-written Playwright $$eval of the same table, and what it asks of a model.
//
//   cargo build --release && JEV_CU_BIN=target/release/jev-cu node benchmarks/extract.mjs
//
// Both sides are timed from asking for the page to having typed rows, in the same browser. For jev-cu that is the
// outcome's elapsedMs. Each figure is the median of RUNS.
import assert from "node:assert/strict";
import { chromium } from "playwright-core";
import { startBrowser } from "../tests/support/browser.mjs";
import { jevCu } from "../tests/support/cli.mjs";
import { serve } from "../tests/support/serve.mjs";
import { API_KEY, startSystemOne } from "../tests/support/systemone.mjs";

const RUNS = Number(process.env.RUNS ?? 5);
const PAGES = 20;
const FIELDS = ["name", "town", "price:number", "since:date", "link:link"];

function page(count, first = 0, next = "") {
  const row = (n) => `<tr><td><a href="/items/${n}">Item ${n}</a><td>Town ${n % 50}<td>$${n % 900}.50<td>2020-01-${10 + (n % 18)}`;
  const rows = Array.from({ length: count }, (_, at) => row(first + at)).join("");
  return `<!doctype html><html lang="en"><title>Items</title><table><thead><tr><th>Name<th>Town<th>Price<th>Since<tbody>${rows}</table>${next}`;
}

const site = await serve(async ({ url }, response) => {
  const [, kind, number] = url.split("/").map((part) => Number(part) || part);
  const next = number < PAGES ? `<a href="/page/${number + 1}">Next</a>` : "";
  response.writeHead(200, { "content-type": "text/html" }).end(kind === "page" ? page(25, number * 25, next) : page(number || 0));
});
const browser = await startBrowser({ ordinary: true });

async function extract(path, fields, flags = [], env = {}) {
  const args = ["extract", "--url", site.url + path, "--cdp", browser.url, "--json", ...fields.flatMap((field) => ["--field", field])];
  const { json, stderr } = await jevCu([...args, ...flags], { env });
  assert.equal(json?.status, "done", json?.message ?? stderr);
  return json;
}

async function byHand(path) {
  const playwright = await chromium.connectOverCDP(browser.url);
  const tab = await (await playwright.newContext()).newPage();
  const start = performance.now();
  await tab.goto(site.url + path);
  const loaded = performance.now();
  const data = await tab.$$eval("tbody tr", (rows) =>
    rows.map(({ cells: [name, town, price, since] }) => ({
      name: name.innerText,
      town: town.innerText,
      price: Number(price.innerText.slice(1)),
      since: since.innerText,
      link: name.firstChild.href,
    })),
  );
  const end = performance.now();
  await playwright.close();
  return { data, ms: end - start, readMs: end - loaded };
}

const median = (values) => Math.round(values.sort((a, b) => a - b)[values.length >> 1]);

async function measure(count) {
  const runs = [];
  for (let run = 0; run < RUNS; run++) {
    const [ours, theirs] = [await extract(`/rows/${count}`, FIELDS), await byHand(`/rows/${count}`)];
    assert.deepEqual(ours.data, theirs.data);
    const ownReadMs = ours.elapsedMs - ours.timing.openMs - ours.timing.settleMs;
    runs.push({ "jev-cu ms": ours.elapsedMs, "Playwright ms": theirs.ms, "jev-cu, once loaded": ownReadMs, "$$eval alone": theirs.readMs });
  }
  return Object.fromEntries(Object.keys(runs[0]).map((name) => [name, median(runs.map((run) => run[name]))]));
}

const jev = await startSystemOne({ choose: () => ({ column_for_whereabouts: "c1" }) });
try {
  const [small, large] = [await measure(1_000), await measure(10_000)];
  console.table({ "1,000 rows": small, "10,000 rows": large });
  const [ratio, growth] = [large["jev-cu ms"] / large["Playwright ms"], large["jev-cu ms"] / small["jev-cu ms"]];
  const paged = await extract("/page/1", ["name", "whereabouts"], ["--pages", "all"], { TYPESAFE_BASE_URL: jev.url, TYPESAFE_API_KEY: API_KEY });
  assert.equal(paged.data.length, PAGES * 25);
  console.log(`10,000 rows take ${ratio.toFixed(2)} times Playwright's time (target 3), and ${growth.toFixed(1)} times that of 1,000 (target 12).`);
  console.log(`${PAGES} pages took ${jev.bodies.length} model request (target 2).`);
  process.exitCode = ratio <= 3 && growth <= 12 && jev.bodies.length <= 2 ? 0 : 1;
} finally {
  await browser.close();
  site.close();
  jev.close();
}
