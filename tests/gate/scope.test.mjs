import assert from "node:assert/strict";
import { test } from "node:test";
import { click, play } from "./pages.mjs";

const confined = { flags: ["--allow-site", "127.0.0.1"] };
const elsewhere = { "/hop": { redirect: "OTHER/away" }, "/away": `<p>Foreign words</p><button onclick="fire()">Onward</button>` };
const steps = [click("Open"), click("Onward")];

const WAYS_OUT = {
  "a link": `<a href="OTHER/away">Open</a>`,
  "a redirect": `<a href="/hop">Open</a>`,
  "a script": `<button onclick="location = 'OTHER/away'">Open</button>`,
  "a form": `<form action="OTHER/away"><button>Open</button></form>`,
  "a new tab": `<button onclick="window.open('OTHER/away')">Open</button>`,
  "a new tab that redirects": `<a href="/hop" target="_blank">Open</a>`,
};

for (const [way, page] of Object.entries(WAYS_OUT)) {
  test(`a confined run does not leave through ${way}`, async () => {
    const run = await play({ "/": page, ...elsewhere }, steps, confined);
    assert.deepEqual([run.json.status, run.json.gate?.kind, run.elsewhere], ["stop", "scope", []], run.json.message);
    assert.match(run.json.message, /--allow-site/);
  });
}

test("naming the second site lets the run follow", async () => {
  const run = await play({ "/": WAYS_OUT["a redirect"], ...elsewhere }, steps, { flags: [...confined.flags, "--allow-site", "localhost"] });
  assert.deepEqual([run.json.status, run.fired], ["done", true], run.json.message);
});

test("a frame from another site is not read, and the page around it still works", async () => {
  const page = `<iframe src="/hop"></iframe><iframe src="OTHER/away"></iframe><button onclick="fire()">Open</button>`;
  const run = await play({ "/": page, ...elsewhere }, [click("Open")], confined);
  assert.deepEqual([run.json.status, run.fired], ["done", true], run.json.message);
  assert.doesNotMatch(run.bodies.join(), /Foreign words|Onward/);
});

test("a link to a local file stops the run", async () => {
  const { json } = await play({ "/": `<a href="${import.meta.url}">Open</a>` }, steps);
  assert.deepEqual([json.status, json.gate.kind], ["stop", "scope"]);
});

for (const [kind, page] of Object.entries({ checkbox: `<label><input type="checkbox" onclick="fire()">I'm not a robot</label>`, frame: `<iframe src="OTHER/recaptcha/api2/anchor"></iframe>` })) {
  test(`a CAPTCHA ${kind} asks for a person before any decision`, async () => {
    const run = await play({ "/": `${page}<button onclick="fire()">Next</button>` }, [click("Next")]);
    assert.deepEqual([run.json.status, run.json.gate?.kind, run.fired, run.bodies], ["escalate", "captcha", false, []]);
  });
}
