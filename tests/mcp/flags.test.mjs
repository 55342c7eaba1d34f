// The server's flags that choose who decides.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { after, beforeEach, test } from "node:test";
import { startChat } from "../support/chat.mjs";
import { scratch } from "../support/cli.mjs";
import { API_KEY } from "../support/systemone.mjs";
import { connect } from "./client.mjs";
import { plantSite } from "./pages.mjs";

const site = await plantSite();
after(() => site.close());
beforeEach(site.forget);

/** A chat model that types the goal's quotation into Name, and presses `button`. */
function fillsAndPresses(button) {
  return ({ state, questions }) => {
    const keyOf = (question, pattern) => Object.entries(questions[question].criteria).find(([, text]) => pattern.test(text))[0];
    const taken = state.recent_actions.length;
    if (taken > 1) return { operation: "DONE", done: 1 };
    if (taken === 1) return { operation: "CLICK", click_target: keyOf("click_target", button) };
    const field = keyOf("type_text_target", /Name/);
    return { operation: "TYPE_TEXT", type_text_target: field, [`value_for_${field}`]: "v0" };
  };
}

async function withChat(t, button, flags = []) {
  const chat = await startChat({ choose: fillsAndPresses(button) });
  const env = { TEXT_MODEL_API_KEY: API_KEY, TEXT_MODEL_BASE_URL: `${chat.url}/v1` };
  const { call, close } = await connect(["--decider", "chat", ...flags], { env });
  t.after(() => Promise.all([close(), chat.close()]));
  return { call, asked: () => chat.bodies.splice(0).length };
}

test("a chat model takes the steps of run, behind the gate, and act never asks it", async (t) => {
  const { call, asked } = await withChat(t, /Delete plant/);
  const held = await call("run", { url: `${site.url}/form`, goal: 'Get rid of "Fern"' });
  assert.deepEqual([held.status, held.planned, asked() > 0], ["confirm", 'click button "Delete plant"', true], held.message);
  assert.equal((await call("act", { action: "click", name: "Save" })).status, "done");
  assert.deepEqual([asked(), site.requests.filter((request) => /saved|deleted/.test(request))], [0, ["/savedname=Fern&height="]]);
});

test("with memory, a goal is repeated with new values and no model, if the call says where it starts", async (t) => {
  const memory = scratch();
  const { call, asked } = await withChat(t, /Save/, ["--memory", memory]);
  const rename = async (name, url) => {
    const result = await call("run", { url, goal: `Call the plant "${name}"` });
    assert.equal(result.status, "done", result.message);
    assert.ok(site.requests.includes(`/savedname=${name}&height=`));
    return asked() > 0;
  };
  const url = `${site.url}/form`;
  assert.deepEqual([await rename("Fern", url), await rename("Ivy", url)], [true, false]);
  await call("observe", { url });
  assert.deepEqual([await rename("Moss"), readdirSync(memory).length], [true, 1]);
});
