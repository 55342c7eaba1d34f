import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { browser, site, table } from "../data/support.mjs";
import { jevCu, scratch } from "../support/cli.mjs";

function batchOf(rows, ...shared) {
  const cwd = scratch();
  writeFileSync(join(cwd, "tasks.csv"), rows);
  const run = (...flags) => jevCu(["batch", "tasks.csv", "--cdp", browser.url, "--jobs", "1", "--out", "out", "--json", ...shared, ...flags], { cwd });
  return { cwd, run };
}

test("the rows of all tasks are merged into one CSV, and a task that met an outage is run by --resume", async () => {
  let down = true;
  const shop = await site(({ pathname }) =>
    down && pathname === "/north" ? { status: 503, body: "Try again later" } : table(["Item", "Stock"], [[`Tea${pathname}`, 3], ["=Jam", 0]]));
  const { cwd, run } = batchOf("Stock check,March\nid,branch\nn,north\ns,south\n", "--url", `${shop.url}/{branch}`, "--field", "item", "--field", "stock:number");
  assert.deepEqual((await run()).json.statuses, { done: 1, escalate: 1 });
  down = false;
  const { json } = await run("--resume");
  assert.deepEqual(json.statuses, { done: 2 });
  assert.equal(readFileSync(join(cwd, json.dataPath), "utf8"), "task,item,stock\r\nn,Tea/north,3\r\nn,'=Jam,0\r\ns,Tea/south,3\r\ns,'=Jam,0\r\n");
});

test("a task whose tab is closed after a write is listed in cutOff, and not run again", async () => {
  const club = await site(({ pathname }) =>
    pathname === "/save" ? browser.closeTabsOf(club.url) : '<form method="post" action="/save"><label>Name <input name="name"></label><button>Save</button></form>');
  const { run } = batchOf("name\nAda\n", "--url", club.url, "--goal", "Fill in the name and save");
  assert.deepEqual([(await run()).json.cutOff, (await run("--resume")).json.cutOff, club.writes], [["1"], ["1"], ["/save"]]);
});
