// What earlier releases stored still opens, and what they offered is still there. Each folder was written by that commit.
import assert from "node:assert/strict";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { jevCu, root, scratch } from "../support/cli.mjs";

// Stored runs name their page, so the port is fixed.
const SITE = "http://127.0.0.1:47391/";
const PAGE = `<!doctype html><meta charset=utf-8><title>Allotments</title><h1>Allotments</h1>
<form onsubmit="fetch('/saw?saved='+plot.value);said.textContent='Saved plot '+plot.value;return false">
<label>Plot <input id=plot></label><button>Save</button></form>
<button onclick="fetch('/saw?deleted');said.textContent='The shed is gone';this.remove()">Delete shed</button><p id=said role=status></p>`;

const saw = [];
const site = createServer((request, response) => {
  if (request.url.startsWith("/saw?")) saw.push(request.url.slice("/saw?".length));
  response.writeHead(200, { "content-type": "text/html" }).end(PAGE);
});
await once(site.listen(new URL(SITE).port, "127.0.0.1"), "listening");
after(() => site.close().closeAllConnections());

for (const release of readdirSync(join(root, "fixtures/released"))) {
  const cwd = scratch();
  cpSync(join(root, "fixtures/released", release), cwd, { recursive: true });
  const read = (file) => readFileSync(join(cwd, file), "utf8");
  const effectsOf = async (args) => {
    const { json } = await jevCu([...args, "--json"], { cwd });
    assert.equal(json.status, "done", json.message);
    return saw.splice(0);
  };

  test(`a trace of ${release} replays and exports`, async () => {
    assert.deepEqual(await effectsOf(["replay", "trace.jsonl", "--value", "plot=31"]), ["saved=31"]);
    await jevCu(["inspect", "trace.jsonl", "--export", "trace.html"], { cwd });
    assert.ok(existsSync(join(cwd, "trace.html")));
  });

  test(`an action that ${release} held can be approved`, async () => {
    const { resume, approve } = JSON.parse(read("resume.json"));
    assert.deepEqual(await effectsOf(["run", "--resume", resume, "--approve", approve]), ["deleted"]);
  });

  test(`a batch of ${release} resumes without repeating a row`, async () => {
    const args = ["batch", "rows.csv", "--goal", "Fill in the plot and save it", "--url", SITE, "--out", "batch", "--resume"];
    assert.deepEqual(await effectsOf(args), []);
  });

  test(`a policy of ${release} is read`, async () => {
    const { json } = await jevCu(["gate", "--policy", "policy.toml"], { cwd, input: '{"role":"button","label":"Compost"}\n' });
    assert.equal(json.class, "delete");
  });

  test(`every command and flag of ${release} is still offered`, async () => {
    const lines = read("surface.txt").trim().split("\n").map((line) => line.split(" "));
    for (const [command] of lines.filter((words) => words.length === 1)) {
      const offered = (await jevCu([command, "--help"])).stdout.match(/--[a-z-]+/g);
      const flags = lines.filter(([owner, flag]) => owner === command && flag).map(([, flag]) => flag);
      assert.deepEqual(flags.filter((flag) => !offered.includes(flag)), [], command);
    }
  });
}
