// How long a look takes as the page grows, beside Accessibility.getFullAXTree on the same tab.
//
//   cargo build --release -p jev-cu-native --example browse
//   JEV_CU_BROWSE=target/release/examples/browse node benchmarks/snapshot.mjs
//
// A look is timed from the driver's caller to the finished Screen. Each figure is the median of RUNS.
import puppeteer from "puppeteer-core";
import { Driver } from "../tests/browser/support/driver.mjs";
import { startPages } from "../tests/browser/support/pages.mjs";
import { startBrowser } from "../tests/support/browser.mjs";

const SIZES = [2_000, 20_000, 200_000];
const RUNS = 7;
/** Chromium's tree of a larger page takes minutes. */
const MAX_TREE_NODES = 20_000;
const LAST = "Zanzibar nutmeg";

// Ten nodes: six elements and four texts.
const item = (name, n) =>
  `<div class="item"><h3>Lot ${n}</h3><p><a href="#${n}">${name}</a><span>${n % 90} in stock</span></p><button>Add</button></div>`;

function catalogue(nodes) {
  const count = nodes / 10;
  const items = Array.from({ length: count }, (_, n) => item(n === count - 1 ? LAST : `Spice ${n}`, n));
  return `<main onclick="say(event.target.textContent)">${items.join("")}</main>`;
}

async function median(measure) {
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    const start = performance.now();
    await measure();
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[RUNS >> 1];
}

const [pages, browser] = await Promise.all([startPages(), startBrowser({ ordinary: true })]);
const driver = new Driver({ cdp: browser.url });
const rows = [];
try {
  for (const nodes of SIZES) {
    const url = pages.page(catalogue(nodes));
    await driver.open(url, { goal: `Open ${LAST}` });
    const lookMs = await median(() => driver.look());
    await driver.click(LAST);
    const row = {
      nodes,
      lookMs,
      "ms per 1,000 nodes": (1000 * lookMs) / nodes,
      lastFound: driver.screen.title === LAST,
    };
    if (nodes <= MAX_TREE_NODES) {
      const observer = await puppeteer.connect({ browserURL: browser.url, defaultViewport: null });
      const session = await (await observer.waitForTarget((target) => target.url().startsWith(url))).createCDPSession();
      row.treeMs = await median(() => session.send("Accessibility.getFullAXTree"));
      row.ratio = lookMs / row.treeMs;
      await observer.disconnect();
    }
    rows.push(row);
  }
} finally {
  await driver.close();
  await browser.close();
  pages.close();
}

const rounded = (row) =>
  Object.entries(row).map(([name, value]) => [name, value.toFixed ? Number(value.toPrecision(3)) : value]);
console.table(rows.map((row) => Object.fromEntries(rounded(row))));
const linear = rows.every((row, at) => !at || row.lookMs / rows[at - 1].lookMs <= row.nodes / rows[at - 1].nodes);
const { ratio } = rows.find(({ nodes }) => nodes === MAX_TREE_NODES);
console.log(
  `grows no faster than the page: ${linear}; at 20,000 nodes, ${ratio.toFixed(3)} of the tree's time (target 0.1)`,
);
process.exitCode = linear && ratio <= 0.1 && rows.every(({ lastFound }) => lastFound) ? 0 : 1;
