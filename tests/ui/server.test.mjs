import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { jevCu, scratch } from "../support/cli.mjs";
import { startInspect } from "./support/inspector.mjs";

const START = { goal: "Click Sauna", place: "demo", values: {}, secrets: {}, expect: [], decider: "local", stepwise: true };

/** Always connects to the inspector itself. Only the headers name anything else. */
async function ask({ port }, path, { headers, body } = {}) {
  const [response] = await once(request({ host: "127.0.0.1", port, path, headers, method: body ? "POST" : "GET", agent: false }).end(body), "response");
  return { status: response.statusCode, headers: response.headers, text: await text(response) };
}

test("a request with no token, or with a foreign Host or Origin, is refused on every route", async (t) => {
  const own = new URL((await startInspect(t)).address);
  assert.equal(own.hostname, "127.0.0.1");
  const other = new URL((await startInspect(t)).address);
  const refusals = [
    ["", {}, /token/],
    ["?token=", {}, /token/],
    [own.search.slice(0, -1), {}, /token/],
    [other.search, {}, /token/],
    [own.search, { host: `foreign.test:${own.port}` }, /Host/],
    [own.search, { host: `localhost.foreign.test:${own.port}` }, /Host/],
    [own.search, { host: other.host }, /Host/],
    [own.search, { origin: "https://foreign.test" }, /Origin/],
    [own.search, { origin: other.origin }, /Origin/],
    [own.search, { origin: "null" }, /Origin/],
  ];
  for (const [path, body] of [["/"], ["/state"], ["/export"], ["/csv"], ["/command", JSON.stringify({ start: START })]]) {
    for (const [query, headers, reason] of refusals) {
      const answer = await ask(own, path + query, { headers, body });
      assert.equal(answer.status, 403, `${path}${query} ${JSON.stringify(headers)}`);
      assert.match(answer.text, reason);
    }
  }
  assert.equal(JSON.parse((await ask(own, `/state${own.search}`, { headers: { origin: own.origin } })).text).run, 0);
  const page = await ask(own, `/${own.search}`, { headers: { host: `localhost:${own.port}` } });
  assert.deepEqual([page.status, page.headers["content-security-policy"]], [200, "frame-ancestors 'none'"]);
});

test("a bad command gets its reason, and no key or secret is served", async (t) => {
  const env = { TYPESAFE_API_KEY: "key-that-stays-here", PIN: "pin-that-stays-here" };
  const own = new URL((await startInspect(t, ["--secret", "PIN", "--value", "town=Lund"], { env })).address);
  for (const [command, reason] of [
    ["{", /not a command/],
    [JSON.stringify({ start: { ...START, goal: " " } }), /goal is empty/],
    [JSON.stringify({ start: { ...START, goal: "a".repeat(8001) } }), /8,000/],
    [JSON.stringify({ start: { ...START, choices: { extract: { fields: [], pages: 1001 } } } }), /limit of 1,000/],
    [JSON.stringify({ continue: { pick: null, values: {}, secrets: {}, readOnly: false } }), /No run is waiting/],
    [JSON.stringify({ start: { ...START, place: { url: "no such page" } } }), /neither a URL nor a file/],
  ]) {
    const answer = await ask(own, `/command${own.search}`, { body: command });
    assert.equal(answer.status, 400);
    assert.match(answer.text, reason);
  }
  const served = (await ask(own, `/${own.search}`)).text + (await ask(own, `/state${own.search}`)).text;
  assert.ok(served.includes("Lund") && !served.includes("that-stays-here"));
});

test("wrong arguments name the cause", async (t) => {
  const cwd = scratch();
  const start = { ts: "2026-01-01T00:00:00.000Z", runId: "r", event: "start", format: 1, goal: "g", place: "current", known: [], files: {}, expect: [], decider: "local", dryRun: false, resumed: false };
  writeFileSync(join(cwd, "run.jsonl"), JSON.stringify(start));
  writeFileSync(join(cwd, "notes.txt"), "hello");
  const { port } = new URL((await startInspect(t)).address);
  for (const [args, code, reason] of [
    [["missing.jsonl"], 1, /does not exist/],
    [["notes.txt"], 1, /not a jev-cu trace/],
    [["--export", "run.html"], 2, /TRACE/],
    [["run.jsonl", "--export", "./run.jsonl"], 2, /would be lost/],
    [["run.jsonl", "--export", "no/folder.html"], 1, /cannot be written/],
    [["--max-steps", "0"], 2, /number of steps/],
    [["--port", port], 1, /Name another with --port/],
  ]) {
    const ended = await jevCu(["inspect", ...args], { cwd });
    assert.equal(ended.code, code, args.join(" "));
    assert.match(ended.stderr, reason);
  }
  assert.equal(readFileSync(join(cwd, "run.jsonl"), "utf8"), JSON.stringify(start));
});
