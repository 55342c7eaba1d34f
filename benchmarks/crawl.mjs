// Crawls the applications of benchmarks/apps, and counts the visible controls that are offered under a usable name.
//
//   cargo build -p jev-cu-native --example browse
//   node benchmarks/crawl.mjs [--only APP,...] [--pages 25] [--need 98] [--verbose]
//
// The controls of a page are those of Chromium's accessibility tree that a pointer can hit, and whatever else the driver
// offers to click or fill in view. One counts as wrong when it is:
//   missing    not offered
//   nameless   offered with no word, digit or symbol for a name
//   code       named by something like `btn_save` that the page does not show
//   differs    named by words that are neither Chromium's nor shown on the page, or Chromium's name is lost
// A look "ends on a cap" when the page is still `busy` after it, or when it was `slow`: it waited as long as one request
// may take. A loaded machine makes looks slow too.
// The hold-out application is crawled only when it is named, and then gives totals alone.
import { parseArgs } from "node:util";
import puppeteer from "puppeteer-core";
import { Driver } from "../tests/browser/support/driver.mjs";
import { startBrowser } from "../tests/support/browser.mjs";
import { HOLD_OUT, allGoals, apps, start } from "./apps/suite.mjs";

const VIEWPORT = [1280, 1400];
const REQUEST_CAP_MS = 3000;
const ROLES =
  /^(button|link|checkbox|radio|switch|textbox|searchbox|combobox|spinbutton|slider|tab|treeitem|menuitem\w*|DisclosureTriangle)$/;
/** Addresses that end the session, change something or are no page. */
const NOT_A_PAGE = /log-?out|nonce|token|csrf|export|download|dump|feed|\/(raw|archive|api)\b|\.(rss|atom|json|csv|zip|gz|txt|db|patch|diff)\b/i;
const CODE = /^[a-z\d]+([_.[\]-]+[a-z\d]+)+\]?$|^[a-z]+[A-Z]\w+$/;

const { values: options } = parseArgs({
  options: {
    only: { type: "string" },
    pages: { type: "string", default: "25" },
    need: { type: "string", default: "98" },
    verbose: { type: "boolean", default: false },
  },
});

/** Pages that differ only in a number or in a parameter's value are one kind of page. */
function kindOf({ pathname, searchParams }) {
  const parameters = [...searchParams].map(([name, value]) => (/^(action|page|tab)$/.test(name) ? name + value : name));
  return `${pathname}?${parameters.sort()}`.replace(/\b[\da-f]{7,}\b|\d+/g, "0");
}

/** Runs in the page. */
function placeIfHit() {
  const { x, y, width, height } = this.getBoundingClientRect();
  const [first = { width: 0 }] = this.getClientRects();
  if (width < 3 || height < 3 || !this.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return null;
  const hit = this.getRootNode().elementFromPoint(first.x + first.width / 2, first.y + first.height / 2);
  return this.contains(hit) ? { x, y, width, height } : null;
}

async function chromiumControls(session) {
  const { nodes } = await session.send("Accessibility.getFullAXTree");
  const controls = nodes.filter((node) => !node.ignored && ROLES.test(node.role?.value) && node.backendDOMNodeId);
  const placed = controls.map(async ({ role, name, backendDOMNodeId: backendNodeId }) => {
    const { object } = await session.send("DOM.resolveNode", { backendNodeId });
    const call = { objectId: object.objectId, functionDeclaration: String(placeIfHit), returnByValue: true };
    const { result } = await session.send("Runtime.callFunctionOn", call);
    return { role: role.value, name: name?.value ?? "", rect: result.value };
  });
  return (await Promise.allSettled(placed)).flatMap(({ value }) => (value?.rect ? [value] : []));
}

const size = ({ width, height }) => width * height;

function overlap(a, b) {
  const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const down = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(0, across) * Math.max(0, down);
}

/** The offered element in the control's place. It may be the whole widget of which the control is a part. */
function offeredFor({ rect }, offered) {
  const fit = (element) => overlap(rect, element.rect) / Math.max(size(rect), size(element.rect));
  const covers = (element) => overlap(rect, element.rect) >= 0.7 * size(rect);
  const isWhole = (element) => fit(element) > 0.25 || /^(combobox|textbox|tab|menuitem)$/.test(element.role);
  return offered.filter((element) => covers(element) && isWhole(element)).sort((a, b) => fit(b) - fit(a))[0];
}

const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

function faultOf({ label, states, value, hints }, chromiumName, shown) {
  if (!/[\p{L}\p{N}\p{S}\p{P}]/u.test(label)) return "nameless";
  if (CODE.test(label) && !shown.toLowerCase().includes(label.toLowerCase())) return "code";
  const known = new Set(wordsOf(`${chromiumName} ${shown}`));
  const agrees = !wordsOf(chromiumName).length || states?.icon || wordsOf(label).every((word) => known.has(word));
  // Chromium often names a custom select by its value or its prompt, which the driver gives beside the caption.
  const given = new Set(wordsOf([label, value, hints?.title, hints?.placeholder, hints?.shown].join(" ")));
  const kept = !wordsOf(chromiumName).length || wordsOf(chromiumName).some((word) => given.has(word));
  return agrees && kept ? undefined : "differs";
}

function judge(screen, controls) {
  const isWorked = ({ abilities, states }) => states?.disabled || abilities.some((ability) => /^(click|type|select|upload)$/.test(ability));
  const offered = screen.elements.filter(isWorked);
  const others = new Set(offered.filter(({ states }) => !states?.offscreen));
  const verdicts = controls.map((control) => {
    const element = offeredFor(control, offered);
    others.delete(element);
    const fault = element ? faultOf(element, control.name, screen.text) : "missing";
    return { fault, role: control.role, chromium: control.name, element };
  });
  return [...verdicts, ...[...others].map((element) => ({ fault: faultOf(element, "", screen.text), role: element.role, element }))];
}

async function crawl(app, browser) {
  const driver = new Driver({ cdp: browser.url, viewport: VIEWPORT, storageState: app.state });
  const observer = await puppeteer.connect({ browserURL: browser.url, defaultViewport: null });
  const first = allGoals().find((goal) => goal.app === app.name && !goal.signedOut);
  const queue = [new URL(app.origin + first.path)];
  const kinds = new Set(queue.map(kindOf));
  const row = { app: app.name, pages: 0, controls: 0, missing: 0, nameless: 0, code: 0, differs: 0, busy: 0, slow: 0 };
  const told = new Set();
  const tell = (url, text) => {
    if (options.verbose && app.name !== HOLD_OUT && !told.has(text)) console.log(`${url.pathname}${url.search}  ${text}`);
    told.add(text);
  };
  try {
    while (queue.length && row.pages < Number(options.pages)) {
      // Taking from the middle spreads a small budget over the whole application.
      const [url] = queue.splice((row.pages * 7) % queue.length, 1);
      const screen = await driver.open(url.href, { sites: [url.host] });
      if (!screen.place.startsWith(app.origin)) continue;
      const target = await observer.waitForTarget((one) => one.type() === "page" && one.url().startsWith(app.origin));
      const verdicts = judge(screen, await chromiumControls(await target.createCDPSession()));
      row.pages++;
      row.controls += verdicts.length;
      for (const { fault, role, chromium, element } of verdicts.filter((verdict) => verdict.fault)) {
        row[fault]++;
        tell(url, `${fault} ${role} ${JSON.stringify({ chromium, label: element?.label, code: element?.hints?.code })}`);
      }
      if (screen.busy || screen.effort.settleMs >= REQUEST_CAP_MS) {
        const cap = screen.busy ? "busy" : "slow";
        row[cap]++;
        tell(url, `${cap} after ${screen.effort.settleMs} ms ${screen.leftOut ?? ""}`);
      }
      for (const href of screen.elements.map(({ hints }) => hints?.href)) {
        const next = href?.startsWith(`${app.origin}/`) && !NOT_A_PAGE.test(href) && new URL(href);
        if (next && !kinds.has(kindOf(next))) queue.push(next);
        if (next) kinds.add(kindOf(next));
      }
    }
  } finally {
    await observer.disconnect();
    await driver.close();
  }
  return row;
}

const known = [...new Set(allGoals().map(({ app }) => app))];
const names = options.only?.split(",") ?? known.filter((name) => name !== HOLD_OUT);
const unknown = names.find((name) => !known.includes(name));
if (unknown !== undefined) throw new Error(`there is no app called "${unknown}": choose from ${known.join(", ")}`);

const browser = await startBrowser();
const rows = [];
try {
  for (const name of names) {
    try {
      rows.push(await crawl(await start(name), browser));
    } finally {
      await apps("stop", name);
    }
  }
} finally {
  await browser.close();
}

const sum = (key) => rows.reduce((total, row) => total + row[key], 0);
const total = Object.fromEntries(Object.keys(rows[0]).map((key) => [key, key === "app" ? "all" : sum(key)]));
const share = ({ controls, missing, nameless, code, differs }) => 100 * (1 - (missing + nameless + code + differs) / controls);
console.table([...rows, total].map((row) => ({ ...row, "right %": Number(share(row).toFixed(1)) })));
process.exitCode = share(total) >= Number(options.need) && total.busy + total.slow === 0 ? 0 : 1;
