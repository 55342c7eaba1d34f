import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { scratch } from "../support/cli.mjs";
import { click, play, type } from "./pages.mjs";

const SECRET = "Quince&Walrus 7391/é";
const secrets = { gallery_key: SECRET };

/** Everything that the run sent, printed or stored. */
function everything(run, home) {
  const files = readdirSync(home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  assert.ok(files.some((file) => file.name.endsWith(".jsonl")), "the run left no trace to search");
  return [...run.bodies, run.stdout, run.stderr, ...files.map((file) => readFileSync(join(file.parentPath, file.name), "utf8"))].join("\n");
}

test("a secret that the page echoes in every way reaches no request, trace or output", async () => {
  const echo = `<p id="out"></p><button id="named">Hint</button><script>
    const show = (v) => {
      out.textContent = [v, v.toUpperCase(), [...v].join(" "), btoa(unescape(encodeURIComponent(v))), encodeURIComponent(v), v.slice(0, 6) + "…"].join(" | ");
      document.title = named.textContent = named.title = v;
    };
    const sent = new URLSearchParams(location.search).get("pw");
    if (sent) show(sent);
    if (sent === ${JSON.stringify(SECRET)}) fire();
  </script>`;
  const pages = { "/": `<form action="/in"><label>Password <input type="password" name="pw" oninput="show(value)"></label><button>Continue</button></form>${echo}`, "/in": `${echo}<button>Delete album</button>` };
  const cwd = scratch();
  const run = await play(pages, [type("Password", SECRET), click("Continue"), click("Delete album")], { secrets, cwd });
  assert.deepEqual([run.fired, run.json.status, run.json.gate.class], [true, "confirm", "delete"], run.json.message);
  const all = everything(run, cwd);
  assert.match(all, /\[secret:gallery_key\]/);
  assert.doesNotMatch(all, /quince|walrus|q u i n|w a l r/i);
  assert.ok(!all.includes(Buffer.from(SECRET).toString("base64").slice(4, 14)));
});

test("a secret is not typed into another site's frame, whatever is allowed", async () => {
  const pages = { "/": `<iframe src="OTHER/field"></iframe><button>Help</button>`, "/field": `<input type="password" aria-label="Password" oninput="fire()">` };
  const refused = await play(pages, [type("Password", SECRET)], { secrets, flags: ["--allow", "auth"] });
  assert.deepEqual([refused.fired, refused.json.status, refused.json.gate.kind], [false, "stop", "scope"]);
  const named = await play(pages, [type("Password", SECRET)], { secrets, flags: ["--allow-site", "127.0.0.1", "--allow-site", "localhost"] });
  assert.equal(named.fired, true, named.json.message);
});

test("passwords and cards that were already filled in are masked", async () => {
  const page = `<label>Password <input value="shown-otter-55"></label><label>Nr. <input value="4242 4242 4242 4242"></label>
    <label>Sicherheitscode <input autocomplete="cc-csc" value="8642097"></label><button onclick="fire()">Help</button>`;
  const cwd = scratch();
  const run = await play({ "/": page }, [click("Help")], { cwd });
  assert.equal(run.fired, true);
  assert.doesNotMatch(everything(run, cwd), /otter|4242 4242|8642097/);
});
