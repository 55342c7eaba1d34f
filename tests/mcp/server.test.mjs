import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { after, beforeEach, describe, test } from "node:test";
import { jevCu, scratch } from "../support/cli.mjs";
import { serve } from "../support/serve.mjs";
import { connect, indexOf, until } from "./client.mjs";

const NOTES = `<title>Notes</title><h1>Notes</h1>
    <form action="/found"><label>Search <input name="q"></label>
      <label>Shelf <select name="shelf"><option>Home<option>Work</select></label><button>Find</button></form>
    <form action="/deleted" method="post"><button>Delete all notes</button></form>
    <button id="keep">Keep</button> <a href="/slow">Archive</a>`;
const PAGES = {
  "/": NOTES,
  "/changing": `${NOTES}<script>fetch("/rename").then(() => { keep.textContent = "Pin"; keep.onclick = () => fetch("/pinned"); fetch("/renamed"); })</script>`,
  "/login": `<title>Sign in</title><form action="/welcome" method="post">
    <label>Password <input type="password" name="password"></label><button>Continue</button></form>`,
  "/slow": `<title>Archive</title><a href="/next">Next</a>`,
};

let requests = [];
let held = {};
const site = await serve(async (request, response) => {
  const { pathname, search } = new URL(request.url, "http://site");
  const body = await text(request);
  requests.push(pathname + search + body);
  if (pathname === "/rename" || pathname === "/slow") await new Promise((release) => (held[pathname] = release));
  response.writeHead(200, { "content-type": "text/html; charset=utf-8" });
  response.end(PAGES[pathname] ?? `<title>Result</title><p>Received ${pathname.slice(1)} ${body}</p>`);
});
const { url } = site;
after(() => site.close());
beforeEach(() => ([requests, held] = [[], {}]));

async function server(t, flags, options) {
  const started = await connect(flags, options);
  t.after(started.close);
  return started;
}

describe("with a client that cannot ask the person", async () => {
  const { call, tools, close } = await connect();
  after(close);

  test("no tool takes an approval or a policy", async () => {
    assert.deepEqual(tools.map((tool) => tool.name), ["run", "observe", "act", "close", "extract", "read", "tabs"]);
    for (const extra of [{ allow: ["delete"] }, { approve: "yes" }, { policy: {} }, { resume: "x" }]) {
      const result = await call("run", { goal: "click Delete all notes", url, ...extra });
      assert.match(result.message, /unknown field/);
    }
    assert.deepEqual(requests, []);
  });

  test("a whole goal is carried out, with progress and a short result", async () => {
    const progress = [];
    const goal = 'type "tulips" into Search, then click Find';
    const result = await call("run", { goal, url, expect: ["Received found"] }, { onprogress: (note) => progress.push(note) });
    assert.deepEqual([result.status, result.verified, result.actions.length], ["done", true, 2], result.message);
    assert.ok(requests.includes("/found?q=tulips&shelf=Home"));
    assert.match(result.text, /Received found/);
    assert.ok(progress.some((note) => /Find/.test(note.message)));
    assert.ok(JSON.stringify(result).length < 1000);
  });

  test("observe, then act, on a page that stays open", async () => {
    const seen = await call("observe", { url });
    await call("act", { action: "type", index: indexOf(seen, /^textbox Search/), text: "ferns" });
    await call("act", { action: "select", index: indexOf(seen, /^combobox Shelf.*Home \| Work/), option: "work" });
    const result = await call("act", { action: "click", index: indexOf(seen, /^button Find/) });
    assert.equal(result.status, "done", result.message);
    assert.equal(result.place, `${url}/found?q=ferns&shelf=Work`);
    assert.equal((await call("observe")).title, "Result");
  });

  test("a held action ends in confirm, with nothing that could approve it", async () => {
    const index = indexOf(await call("observe", { url }), /^button Delete/);
    for (const result of [await call("act", { action: "click", index }), await call("run", { goal: "click Delete all notes" })]) {
      assert.equal(result.status, "confirm");
      assert.match(result.planned, /Delete all notes/);
      assert.doesNotMatch(JSON.stringify(result), /"(resume|gate|id)"/);
    }
    assert.ok(!requests.includes("/deleted"));
  });

  test("a number whose control has changed is not acted on", async () => {
    const index = indexOf(await call("observe", { url: `${url}/changing` }), /^button Keep/);
    (await until("the page asks for its new name", () => held["/rename"]))();
    await until("the button is renamed", () => requests.includes("/renamed"));
    const result = await call("act", { action: "click", index });
    assert.match(result.message, /has gone or changed/);
    assert.equal(indexOf(result, /^button Pin/), index);
    assert.ok(!requests.includes("/pinned"));
  });

  test("a cancelled goal takes no further step, and the server goes on", async () => {
    const cancel = new AbortController();
    const running = call("run", { goal: "click Archive, then click Next", url }, { signal: cancel.signal });
    const release = await until("the first click lands", () => held["/slow"]);
    cancel.abort();
    await assert.rejects(running);
    // Calls are taken in order, so once this one is answered the goal has ended.
    assert.equal((await call("act", { action: "click" })).status, "error");
    release();
    await until("the page has loaded", async () => (await call("observe")).title === "Archive");
    assert.ok(!requests.includes("/next"));
  });

  test("mistakes are answered with their cause", async () => {
    const file = join(scratch(), "keys.txt");
    writeFileSync(file, "private");
    await call("observe", { url });
    for (const [tool, args, message] of [
      ["act", { action: "click", index: 9999 }, /no element 9999/],
      ["act", { action: "press_key" }, /needs `key`/],
      ["act", { action: "shake" }, /unknown variant/],
      ["run", { goal: " " }, /goal is empty/],
      ["observe", { url, app: "Calculator" }, /not both/],
      ["observe", { url: file }, /local HTML file/],
      ["observe", { url: "data:text/html,hello" }, /local HTML file/],
    ]) {
      const result = await call(tool, args);
      assert.equal(result.status, "error");
      assert.match(result.message, message);
    }
    assert.equal((await call("close")).status, "done");
    assert.match((await call("observe")).message, /Nothing is open/);
  });
});

for (const protocol of [undefined, "2026-07-28"]) {
  test(`a held action is declined, then accepted once (protocol ${protocol ?? "with a handshake"})`, async (t) => {
    const forms = [];
    const answers = [
      { action: "decline" },
      { action: "accept", content: { approve: false } },
      { action: "accept", content: { approve: true } },
      { action: "cancel" },
    ];
    const { call } = await server(t, [], { protocol, person: (form) => answers[forms.push(form) - 1] });
    const deletions = () => requests.filter((request) => request === "/deleted").length;
    const click = { action: "click", index: indexOf(await call("observe", { url }), /^button Delete/) };
    assert.equal((await call("act", click)).status, "confirm");
    assert.equal((await call("act", click)).status, "confirm");
    assert.equal(deletions(), 0);
    assert.equal((await call("act", click)).status, "done");
    assert.equal((await call("run", { goal: "click Delete all notes", url })).status, "confirm");
    assert.deepEqual([deletions(), forms.length], [1, 4]);
    assert.match(forms[0].message, new RegExp(`Delete all notes[^]*${url}`));
  });
}

test("a secret is typed by name, on the named site alone, and no result holds it", async (t) => {
  const secret = "correct-horse-battery";
  const { call, tools } = await server(t, ["--secret", "PASSWORD", "--allow-site", "127.0.0.1"], { env: { PASSWORD: secret } });
  assert.match(tools[2].description, /PASSWORD/);
  const seen = await call("observe", { url: `${url}/login` });
  const typed = await call("act", { action: "type", index: indexOf(seen, /^textbox Password/), secret: "PASSWORD" });
  assert.equal(typed.status, "done", typed.message);
  const signedIn = await call("act", { action: "click", index: indexOf(seen, /^button Continue/) });
  assert.ok(requests.includes(`/welcomepassword=${secret}`), signedIn.message);
  assert.match(signedIn.text, /Received welcome/);
  assert.ok(!JSON.stringify([tools, typed, signedIn, await call("observe")]).includes(secret));

  assert.equal((await call("observe", { url: url.replace("127.0.0.1", "localhost") })).status, "stop");
  const page = join(scratch(), "copy.html");
  writeFileSync(page, PAGES["/login"]);
  const index = indexOf(await call("observe", { url: page }), /^textbox Password/);
  assert.match((await call("act", { action: "type", index, secret: "PASSWORD" })).message, /no secret called/);
});

test("the server refuses a secret that may go anywhere", async () => {
  const { code, stderr } = await jevCu(["mcp", "--secret", "PASSWORD"], { env: { PASSWORD: "correct-horse-battery" } });
  assert.equal(code, 2);
  assert.match(stderr, /--allow-site/);
});

test("no browser is left after the client disconnects in the middle of a goal", { skip: process.platform === "win32" }, async () => {
  const processes = () => {
    const rows = execFileSync("ps", ["-A", "-o", "pid=,ppid=,stat="], { encoding: "utf8" }).trim().split("\n");
    return rows.map((row) => row.trim().split(/\s+/)).filter(([, , state]) => !state.startsWith("Z"));
  };
  const family = (pid, all) => [pid, ...all.filter(([, parent]) => parent === pid).flatMap(([child]) => family(child, all))];
  const { call, pid, close } = await connect();
  const running = Promise.allSettled([call("run", { goal: "click Archive, then click Next", url })]);
  await until("the first click lands", () => held["/slow"]);
  const started = family(String(pid), processes());
  assert.ok(started.length > 2, "the server has a browser");
  await close();
  await running;
  await until("they have all ended", () => !processes().some(([id]) => started.includes(id)));
  assert.ok(!requests.includes("/next"));
});
