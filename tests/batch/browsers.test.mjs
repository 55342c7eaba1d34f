import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { test } from "node:test";
import { startBrowser } from "../support/browser.mjs";
import { serve } from "../support/serve.mjs";
import { guests, results, table } from "./guestbook.mjs";
import { added, setUp } from "./support.mjs";

async function startChromedriver(t) {
  const child = spawn("chromedriver", ["--port=0"], { stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => child.kill());
  return new Promise((done, fail) => {
    child.on("error", fail).stdout.on("data", (chunk) => {
      const port = /successfully on port (\d+)/.exec(chunk)?.[1];
      if (port) done(`http://127.0.0.1:${port}`);
    });
  });
}

test("a browser that dies costs only its running task", async (t) => {
  const [doomed, sound] = [await startBrowser(), await startBrowser()];
  t.after(sound.close);
  const { book, cwd, begin } = await setUp(t, table(guests(5)));
  book.stall.add("Guest 1");
  const { ended } = begin("--jobs", "2", "--cdp", doomed.url, "--cdp", sound.url);
  await added(book, "Guest 1", ended).finally(doomed.close);

  const { json } = await ended;
  assert.deepEqual([json.statuses, json.cutOff], [{ done: 4, error: 1 }, ["1"]], JSON.stringify(results(cwd)[1]));
  assert.deepEqual(book.added.sort(), guests(5));
});

test("--grid drives WebDriver sessions and ends them", async (t) => {
  const grid = await startChromedriver(t);
  const { book, write, batch } = await setUp(t, table(guests(3)));
  const args = ["--headless=new", "--disable-background-networking", ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])];
  write("chrome.json", JSON.stringify({ "goog:chromeOptions": { args, binary: process.env.CHROME_PATH } }));
  const { code, json } = await batch("--grid", grid, "--capabilities", "chrome.json", "--jobs", "2", "--sessions", "2");
  assert.equal(code, 0, json.message);
  assert.deepEqual(book.added.sort(), guests(3));
  assert.deepEqual((await (await fetch(`${grid}/sessions`)).json()).value, []);
});

test("a grid's refusal is passed on without its password, and every task is left to do", async (t) => {
  const grid = await serve(async (request, response) =>
    response.writeHead(request.method === "POST" ? 500 : 200).end('{"value": {"message": "No nodes support it"}}'),
  );
  t.after(grid.close);
  const { batch } = await setUp(t, table(guests(2)));
  const { code, json, stdout, stderr } = await batch("--grid", grid.url.replace("//", "//me:hunter2@"));
  assert.deepEqual([code, json.notRun], [1, 2]);
  assert.match(json.message, /No nodes support it/);
  assert.doesNotMatch(stdout + stderr, /hunter2/);
});
