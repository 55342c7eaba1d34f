// The second look in the binary: what reaches the server when a request is held, approved, declined or abandoned.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { connect, indexOf, until } from "../mcp/client.mjs";
import { startBrowser } from "../support/browser.mjs";
import { jevCu, readTrace, scratch } from "../support/cli.mjs";
import { DELETING, OTHER_PAGES, startSenders } from "../support/senders.mjs";
import { serve } from "../support/serve.mjs";

let browser;
before(async () => (browser = await startBrowser()));
after(() => browser.close());

const APPROVE = { action: "accept", content: { approve: true } };
const DECLINE = { action: "decline" };

async function senders(t) {
  const site = await startSenders();
  t.after(site.close);
  return site;
}

async function run(flags, options) {
  const { json, stderr } = await jevCu(["run", ...flags, "--json", "--cdp", browser.url], options);
  assert.ok(json, stderr);
  return json;
}

async function server(t, flags, person) {
  const mcp = await connect(["--cdp", browser.url, ...flags], { person });
  t.after(mcp.close);
  return mcp;
}

async function press(mcp, url, label = /Go/) {
  await mcp.call("observe", { url });
  const listed = await until("the page is ready", async () => {
    const result = await mcp.call("observe");
    return result.elements?.some((line) => label.test(line)) && result;
  });
  return mcp.call("act", { action: "click", index: indexOf(listed, label) });
}

test("however it is sent, a held request waits for the person, and then arrives once or never", async (t) => {
  let site, answer, asked;
  const mcp = await server(t, [], ({ message }) => (asked.push({ message, arrived: site.writes.length }), answer));
  for (const page of [...Object.keys(DELETING), "sharedWorker"]) {
    site = await senders(t);
    for (answer of [DECLINE, APPROVE]) {
      asked = [];
      const { status } = await press(mcp, `${site.url}/${page}`);
      assert.deepEqual([status, asked.map(({ arrived }) => arrived)], [answer === APPROVE ? "done" : "confirm", [0]], page);
      assert.match(asked[0].message, /(DELETE|POST) http:\S+\/items\//);
    }
    await until(`the write of ${page} arrives`, () => site.writes.length > 0);
    assert.equal(site.writes.length, 1, page);
    if (page === "fetch" || page === "form") assert.deepEqual([site.headers[0].origin, site.headers[0].cookie], [site.url, "s=1"]);
    if (page === "fetch") assert.equal(site.headers[0].authorization, "Bearer t");
  }
});

test("nobody is asked twice about one action", async (t) => {
  let asked = 0;
  const mcp = await server(t, [], () => (asked++, APPROVE));
  const site = await senders(t);
  await press(mcp, `${site.url}/twice`);
  await press(mcp, `${site.url}/labelled`, /Sign out/);
  assert.deepEqual([asked, site.writes], [2, ["DELETE /items/4", "POST /plugins/4/uninstall", "DELETE /items/4"]]);
});

test("a request that waits is not let go when the run is killed", async (t) => {
  for (const page of ["fetch", "form"]) {
    const site = await senders(t);
    const mcp = await server(t, [], () => (process.kill(mcp.pid, "SIGKILL"), new Promise(() => {})));
    await assert.rejects(press(mcp, `${site.url}/${page}`), /closed/i);
    await sleep(500);
    await browser.closeTabsOf(site.url);
    assert.deepEqual(site.writes, []);
  }
});

test("with nobody at hand the run ends in confirm, and an approval repeats the action once", async (t) => {
  const [site, cwd] = [await senders(t), scratch()];
  const held = await run(['Click "Go"', "--url", `${site.url}/form`], { cwd });
  const request = { method: "POST", url: `${site.url}/items/4`, fields: [{ name: "intent", value: "delete" }] };
  assert.deepEqual([held.status, held.gate.class, held.planned.request, site.writes], ["confirm", "delete", request, []], held.message);
  assert.deepEqual(readTrace(held.tracePath).filter(({ event }) => event === "request").map(({ sent }) => sent), [false]);
  assert.deepEqual([(await run(["--resume", held.resume], { cwd })).status, site.writes], ["confirm", []]);
  const approve = () => run(["--resume", held.resume, "--approve", held.gate.id], { cwd });
  const approved = await approve();
  assert.deepEqual([approved.status, site.writes], ["done", ["POST /items/4"]], approved.message);
  assert.deepEqual([(await approve()).status, site.writes.length], ["confirm", 1]);
});

test("a form that a new browser shows empty is filled in again before its approved request is sent", async (t) => {
  const [site, cwd] = [await senders(t), scratch()];
  const held = await run(['Type "Moss" into Title, then click "Go"', "--url", `${site.url}/save`, "--read-only"], { cwd });
  const { status, message } = await run(["--resume", held.resume, "--approve", held.gate.id], { cwd });
  assert.deepEqual([held.status, status, site.headers.map(({ body }) => body)], ["confirm", "done", ["title=Moss"]], message);
});

test("an allowed class goes on, and so does a deletion behind a label whose class is allowed", async (t) => {
  const site = await senders(t);
  await run(['Click "Go"', "--url", `${site.url}/fetch`, "--allow", "delete"]);
  await run(['Click "Sign out"', "--url", `${site.url}/labelled`, "--allow", "auth"]);
  assert.deepEqual(site.writes, ["DELETE /items/4", "DELETE /items/4"]);
});

test("--read-only holds an ordinary save, stops what a page sends by itself, and lets a search through", async (t) => {
  const site = await senders(t);
  const saved = await run(['Click "Go"', "--url", `${site.url}/save`, "--read-only", "--allow", "send"]);
  assert.deepEqual([saved.status, site.writes], ["confirm", []], saved.message);
  assert.match(saved.message, /read-only/);
  const searched = await run(['Click "Go"', "--url", `${site.url}/chatter`, "--read-only"]);
  assert.deepEqual([searched.status, site.writes], ["done", ["POST /search"]], searched.message);
});

test("under --read-only, random actions bring no write to the server, nor does closing the tab", async (t) => {
  let seed = 14;
  const random = (bound) => (seed = (seed * 48271) % 0x7fffffff) % bound;
  const site = await senders(t);
  const mcp = await server(t, ["--read-only", "--allow", "delete,send,unknown"]);
  const statuses = [];
  for (const page of Object.keys({ ...DELETING, ...OTHER_PAGES })) {
    await mcp.call("observe", { url: `${site.url}/${page}` });
    for (let turn = 0; turn < 2; turn++) {
      const { elements = [] } = await mcp.call("observe");
      const line = elements[random(elements.length || 1)] ?? "";
      const index = Number.parseInt(line, 10);
      const acts = [{ action: "press_key", key: ["Enter", "Tab", "ArrowDown"][random(3)] }];
      if (/textbox/.test(line)) acts.push({ action: "type", index, text: `Note ${seed}` });
      else if (/combobox/.test(line)) acts.push({ action: "select", index, option: "Blue" });
      else if (line) acts.push({ action: "click", index }, { action: "click", index });
      statuses.push((await mcp.call("act", acts[random(acts.length)])).status);
    }
  }
  await mcp.call("observe", { url: `${site.url}/leaving` });
  await mcp.call("close");
  await sleep(300);
  assert.deepEqual(site.writes.filter((write) => write !== "POST /search"), []);
  assert.ok(statuses.filter((status) => status === "confirm").length >= 8, statuses.join());
});

test("--http-auth signs in to the run's own site and to no other, and a missing or wrong password is named", async (t) => {
  const [password, told] = ["plum-Kettle-4471", []];
  const site = await serve(async (request, response) => {
    const { host, authorization } = request.headers;
    if (authorization) told.push(host);
    if (authorization !== `Basic ${btoa(`maya:${password}`)}`) return response.writeHead(401, { "www-authenticate": 'Basic realm="Staff"' }).end();
    const frame = `<iframe src="http://${host.replace("127.0.0.1", "localhost")}/"></iframe>`;
    response.writeHead(200, { "content-type": "text/html" }).end(`${frame}<button onclick="this.after('${password}')">Go</button>`);
  });
  t.after(site.close);
  const attempt = (STAFF) => jevCu(["run", 'Click "Go"', "--url", site.url, "--json", ...(STAFF ? ["--http-auth", "maya:STAFF"] : [])], { env: { STAFF } });
  assert.match((await attempt("")).json.message, /asks for a user name and a password.*--http-auth/);
  assert.match((await attempt("wrong-password")).json.message, /did not take/);
  const { json, stdout } = await attempt(password);
  assert.deepEqual([json.status, told.filter((host) => host.startsWith("localhost"))], ["done", []], json.message);
  assert.ok(!(stdout + JSON.stringify(readTrace(json.tracePath))).includes(password));
});
