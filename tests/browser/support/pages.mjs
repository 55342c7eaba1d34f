// Serves pages that a test writes inline, and gives each test file one browser.
import { after, before } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { serve } from "../../support/serve.mjs";
import { Driver } from "./driver.mjs";

// `say` writes to the title, which every screen carries and no layout depends on.
const PRELUDE = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><script>
const $ = (s) => document.querySelector(s), $$ = (s) => [...document.querySelectorAll(s)];
const say = (text) => { top === self ? (document.title += (document.title && "|") + text) : top.postMessage({ text }, "*"); };
addEventListener("message", (e) => e.data.text && say(e.data.text));
</script>`;

export async function startPages() {
  const routes = new Map();
  const requests = [];
  const server = await serve(async (request, response) => {
    const url = new URL(request.url, `http://${request.headers.host}`);
    requests.push(url.href);
    await sleep(Number(url.searchParams.get("ms")));
    const route = routes.get(url.pathname) ?? { status: 404, text: "Not found" };
    if (route.hang) return;
    response.writeHead(route.status ?? 200, { "content-type": "text/html; charset=utf-8", ...route.headers });
    response.end(route.body?.(request) ?? route.text);
  });
  routes.set("/data", { text: "{}", headers: { "content-type": "application/json", "cache-control": "no-store" } });
  routes.set("/never", { hang: true });
  const add = (route) => {
    const path = route.path ?? `/p${routes.size}`;
    routes.set(path, route);
    return server.url + path;
  };
  return { add, requests, close: server.close, page: (html) => add({ text: PRELUDE + html }) };
}

/** The same server under another site's name, which gets a process of its own. */
export const otherSite = (url) => url.replace("127.0.0.1", "localhost");

/** Sets `driver` and `pages` for the file's tests. `open(html)` shows a page, and gives the driver. */
export function useBrowser(options = {}) {
  const bench = {
    async open(html, look) {
      await bench.driver.open(bench.pages.page(html), look);
      return bench.driver;
    },
  };
  before(async () => {
    bench.pages = await startPages();
    bench.driver = new Driver({ viewport: [1000, 700], ...options });
  });
  after(async () => {
    await bench.driver.close();
    bench.pages.close();
  });
  return bench;
}
