// What a look reports of the network, and what it waits for.
import assert from "node:assert/strict";
import { test } from "node:test";
import { serve } from "../support/serve.mjs";
import { useBrowser } from "./support/pages.mjs";

const bench = useBrowser();
const button = (script) => `<button onclick="${script}">Go</button>`;
const form = (action) => `<form method="post" action="${action}"><button>Go</button></form>`;
const script = (text, more) => bench.pages.add({ text, headers: { "content-type": "text/javascript" }, ...more });

async function reportOf(html) {
  const driver = await bench.open(html);
  await driver.click("Go");
  return driver.screen.report;
}

test("a look waits for a slow write, and reports its status", async () => {
  const url = `${bench.pages.add({ status: 422, text: "{}" })}?ms=3300`;
  const report = await reportOf(button(`fetch('${url}', { method: 'PUT' }).then((r) => say(r.status))`));
  assert.deepEqual(report, { watched: true, writes: [{ method: "PUT", url, status: 422 }] });
  assert.equal(bench.driver.screen.title, "422");
  assert.deepEqual((await bench.driver.look()).report, { watched: true });
});

test("a form is reported with its own answer, and the page that it led to with that page's", async () => {
  const redirect = bench.pages.add({ status: 403, text: "<p>Sign in" });
  const url = bench.pages.add({ status: 303, headers: { location: new URL(redirect).pathname } });
  const { writes, arrival } = await reportOf(form(url));
  assert.deepEqual(writes, [{ method: "POST", url, status: 303, redirect, document: true }]);
  assert.deepEqual(arrival, { status: 403, redirected: true });
});

test("a write that is sent on by a 307 is reported once, with its last answer", async () => {
  const url = bench.pages.add({ status: 307, headers: { location: bench.pages.add({ status: 500, text: "No" }) } });
  const { writes } = await reportOf(button(`fetch('${url}', { method: 'POST' })`));
  assert.deepEqual(writes, [{ method: "POST", url, status: 500 }]);
});

test("a server that hangs up gives an error, and the browser's error page is told from a page", async (t) => {
  const broken = await serve(async (request) => request.socket.destroy());
  t.after(broken.close);
  const fetched = await reportOf(button(`fetch('${broken.url}/save', { method: 'POST' }).catch(() => say('failed'))`));
  assert.match(fetched.writes[0].error, /^net::ERR_/);
  assert.equal(bench.driver.screen.title, "failed");
  const { writes, arrival } = await reportOf(form(`${broken.url}/save`));
  assert.match(writes[0].error, /^net::ERR_/);
  assert.match(arrival.error, /^net::ERR_/);
});

test("reads by POST are marked, and analytics and earlier traffic are left out", async () => {
  const [search, collect, alive] = ["/search", "/analytics/collect", "/alive"].map((path) => bench.pages.add({ path, text: "{}" }));
  const { writes } = await reportOf(`<script>
    const post = (url) => fetch(url, { method: "POST", body: "at=" + Date.now() });
    post("${alive}");
  </script>${button(`post('${alive}'); post('${collect}'); post('${search}')`)}`);
  assert.deepEqual(writes, [{ method: "POST", url: search, status: 200, reads: true }]);
});

test("dedicated, shared and service workers run, and their writes are reported", async () => {
  const url = bench.pages.add({ status: 201, text: "{}" });
  const save = (reply) => `fetch("${url}", { method: "POST" }).then(() => ${reply}.postMessage("saved"))`;
  const heard = "({ data }) => say(data)";
  const starts = [
    `new Worker('${script(save("self"))}').onmessage = ${heard}`,
    `new SharedWorker('${script(`onconnect = (e) => ${save("e.ports[0]")}`)}').port.onmessage = ${heard}`,
    `navigator.serviceWorker.onmessage = ${heard};
     navigator.serviceWorker.register('${script(`onmessage = (e) => ${save("e.source")}`, { path: "/apart/worker.js" })}')
       .then((made) => made.installing.postMessage('go'))`,
  ];
  for (const start of starts) {
    const { writes = [] } = await reportOf(button(start));
    for (let waits = 0; waits < 5 && bench.driver.screen.title !== "saved"; waits++) {
      await bench.driver.step({ kind: "wait" });
      writes.push(...(bench.driver.screen.report.writes ?? []));
    }
    assert.equal(bench.driver.screen.title, "saved", start);
    assert.deepEqual(writes, [{ method: "POST", url, status: 201 }], start);
  }
});
