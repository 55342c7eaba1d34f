import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { jevCu } from "../support/cli.mjs";
import { guests, results, table } from "./guestbook.mjs";
import { added, setUp } from "./support.mjs";

test("a CSV as Excel saves it runs each row once, in a context of its own that starts from the storage state", async (t) => {
  const excel = '\ufeffID;Name;\r\n;;\r\na;"Lovelace; ""Ada""";\r\n\r\nb;山田 花子;\r\nc;007;\r\n;;\r\n';
  const { book, cwd, write, batch } = await setUp(t, excel);
  const cookie = { name: "member", value: "1", domain: "127.0.0.1", path: "/", expires: -1, sameSite: "Lax" };
  write("state.json", JSON.stringify({ cookies: [cookie], origins: [] }));
  const { code, json, stderr } = await batch("--jobs", "2", "--storage-state", "state.json");

  assert.equal(code, 0, stderr + json?.message);
  assert.deepEqual(json.statuses, { done: 3 });
  assert.deepEqual(book.added.sort(), ["007", 'Lovelace; "Ada"', "山田 花子"]);
  assert.deepEqual(book.cookies, ["member=1", "member=1", "member=1"]);
  assert.deepEqual(Object.keys(results(cwd)).sort(), ["a", "b", "c"]);

  const again = await batch();
  assert.match(again.json.message, /--resume.*--restart/);
  assert.deepEqual([again.code, (await batch("--resume")).code, book.added.length], [1, 0, 3]);
});

test("every bad row is named, and nothing starts", async (t) => {
  const rows = 'name,url,file:photo\nAda,,\n\nBo,not a url,\nCy,,missing.png\nDi,,,extra\n"Ed,,\n';
  const { book, cwd, batch } = await setUp(t, rows);
  const { code, json } = await batch();
  assert.equal(code, 1);
  assert.deepEqual(json.message.match(/(?<=\n {2}line )\d+/g), ["4", "5", "6", "7"]);
  assert.deepEqual([book.cookies, existsSync(join(cwd, "out"))], [[], false]);
});

test("a failure has a screenshot and shows in JUnit, and --max-failures leaves the rest for --resume", async (t) => {
  const { book, cwd, batch } = await setUp(t, (url) => `id,name,url\nfirst,Ada,\n<&>,Bo,${url}/closed\nlast,Cy,\n`);
  assert.deepEqual([(await batch("--dry-run")).json.statuses, book.added], [{ dry_run: 2, escalate: 1 }, []]);
  const { code, json } = await batch("--jobs", "1", "--max-failures", "1", "--junit", "reports/junit.xml");
  assert.deepEqual([code, json.failed, json.notRun], [4, 1, 1]);
  assert.equal(readFileSync(join(cwd, results(cwd)["<&>"].screenshotPath)).readUInt16BE(), 0xffd8);
  assert.equal(results(cwd).first.screenshotPath, null);
  const xml = readFileSync(join(cwd, "reports/junit.xml"), "utf8");
  assert.match(xml, /<testsuite name="tasks" tests="3" failures="1" errors="0" skipped="1"/);
  assert.match(xml, /name="&lt;&amp;&gt;"[^>]*><failure type="escalate"/);

  assert.deepEqual((await batch("--resume")).json.statuses, { done: 2, escalate: 1 });
  assert.deepEqual(book.added, ["Ada", "Cy"]);
});

test("killed halfway and resumed, no task is lost or repeated, and the one that had acted is reported", async (t) => {
  const { book, cwd, write, begin, batch } = await setUp(t, table(guests(4)));
  book.stall.add("Guest 3");
  const { child, ended } = begin("--jobs", "1");
  await added(book, "Guest 3", ended);
  child.kill("SIGKILL");
  await ended;
  assert.deepEqual(Object.keys(results(cwd)), ["1", "2"]);

  write("tasks.csv", table(["Guest One", ...guests(4).slice(1)]));
  assert.match((await batch("--resume")).json.message, /Line 2 may be a task that was already carried out/);

  write("tasks.csv", table(guests(4)));
  book.stall.clear();
  const { code, json } = await batch("--resume");
  assert.deepEqual([code, json.statuses, json.cutOff], [4, { done: 3, escalate: 1 }, ["3"]]);
  assert.deepEqual(book.added, guests(4));

  assert.equal((await batch("--resume", "--rerun", "3")).code, 0);
  assert.deepEqual(book.added, [...guests(4), "Guest 3"]);
});

test("an interruption lets the running task finish", async (t) => {
  const interruptAtFirstRequest = (n) => void (n === 1 && child.kill("SIGINT"));
  const { book, begin } = await setUp(t, table(guests(3)), { fault: interruptAtFirstRequest });
  const { child, ended } = begin("--jobs", "1");
  const { code, json } = await ended;
  assert.deepEqual([code, json.statuses, json.notRun, book.added], [4, { done: 1 }, 2, ["Guest 1"]]);
});

test("a second interruption cuts off the running task, which is reported if it had acted", async (t) => {
  const { book, begin } = await setUp(t, table(guests(2)));
  book.stall.add("Guest 1");
  const { child, ended } = begin("--jobs", "1");
  await added(book, "Guest 1", ended);
  const interrupting = setInterval(() => child.kill("SIGINT"), 200);
  const { code, json } = await ended.finally(() => clearInterval(interrupting));
  assert.deepEqual([code, json.cutOff, json.notRun], [4, ["1"], 1]);
});

test("a task that met a fault before it acted is run again by --resume", async (t) => {
  const fault = (n, response) => n === 1 && response.writeHead(402).end("{}");
  const { book, batch } = await setUp(t, table(guests(2)), { fault });
  assert.deepEqual((await batch("--jobs", "1")).json.statuses, { done: 1, error: 1 });
  assert.deepEqual((await batch("--resume")).json.statuses, { done: 2 });
  assert.deepEqual(book.added, ["Guest 2", "Guest 1"]);
});

test("one recorded run is replayed with each row's values and no model", async (t) => {
  const { book, cwd, write } = await setUp(t, "name,note\nBo,\n");
  const run = (...args) => jevCu([...args, "--json"], { cwd, env: book.env });
  await run("run", "Add the guest", "--url", book.url, "--value", "name=Ada", "--trace", "ada.jsonl");
  const asked = book.requests.length;
  write("tasks.jsonl", '{"replay": "ada.jsonl", "values": {"name": "Bo"}}\n{"name": "Cy", "expect": ["Welcome, Cy"]}\n');
  const { code, json } = await run("batch", "tasks.jsonl", "--replay", "ada.jsonl");
  assert.equal(code, 0, json.message);
  assert.deepEqual([book.added.sort(), book.requests.length], [["Ada", "Bo", "Cy"], asked]);

  write("gap.csv", "id,name\n1,\n");
  assert.match((await run("batch", "gap.csv", "--replay", "ada.jsonl")).json.message, /line 2: "name" is empty/);
});
