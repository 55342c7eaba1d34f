import assert from "node:assert/strict";
import { after, beforeEach, describe, test } from "node:test";
import { jevCu } from "../support/cli.mjs";
import { connect, indexOf, until } from "./client.mjs";
import { plantSite } from "./pages.mjs";

const site = await plantSite();
const { url } = site;
const { call, tools, close } = await connect();
after(() => Promise.all([close(), site.close()]));
beforeEach(site.forget);

const open = (path, more) => call("observe", { url: url + path, ...more });
const click = (seen, pattern) => ({ action: "click", index: indexOf(seen, pattern) });
const type = (seen, pattern, text) => ({ action: "type", index: indexOf(seen, pattern), text });
const names = (result) => result.elements.map((line) => line.replace(/^\d+ /, "").split(/ · | \[/)[0]);

describe("short answers", () => {
  test("changes gives the changed control alone, and the default still gives everything", async () => {
    const seen = await open("/form");
    const changes = await call("act", { ...type(seen, /^textbox Name/, "Fern"), show: "changes" });
    assert.deepEqual(Object.keys(changes).sort(), ["elements", "status"]);
    assert.deepEqual(names(changes), ["textbox Name"]);
    assert.match(changes.elements[0], /"Fern"/);
    const whole = await call("act", type(seen, /^textbox Height/, "30"));
    assert.deepEqual([whole.place, whole.title, names(whole)], [seen.place, seen.title, names(seen)]);
    assert.match(whole.text, /Edit a plant/);
  });

  test("on a new page, controls that stay keep their numbers and are not sent again", async () => {
    const list = await open("/plants");
    const form = await call("act", { ...click(list, /^link Plant 2/), show: "changes" });
    assert.equal(form.place, `${url}/form`);
    assert.ok(names(form).includes("button Save") && !names(form).includes("link Section 3"), names(form).join());
    assert.equal(form.gone, `${indexOf(list, /^link Plant 1/)}-${indexOf(list, /^link Next/)}`);
    assert.match((await call("act", click(list, /^link Plant 1/))).message, /has gone or changed/);
    assert.equal((await call("act", click(list, /^link Section 3/))).title, "section3");
  });

  test("matches gives only the controls and rows that are sought", async () => {
    const found = await open("/plants", { show: "matches", find: "plant 2, next" });
    assert.deepEqual(names(found), ["link Plant 2", "link Next"]);
    assert.match(JSON.stringify(found), /2\.50/);
    assert.doesNotMatch(JSON.stringify(found), /3\.50/);
    assert.match((await call("observe", { show: "matches", find: "cactus" })).notes[0], /Nothing fits/);
  });

  test("a row is given once", async () => {
    const { elements } = await open("/beds", { show: "matches", find: "sunny" });
    const lines = [1, 2].flatMap((n) => [`link Bed ${n} · sunny and dry Plan`, "link Plan · same row"]);
    assert.deepEqual(elements.map((line) => line.replace(/^\d+ /, "")), lines);
  });

  test("a message that fits find counts as found", async () => {
    const result = await call("act", { ...click(await open("/form"), /^button Check/), show: "matches", find: "valid" });
    assert.deepEqual([result.messages, result.notes], [["error: The name is not valid."], undefined]);
  });

  test("a control that find brought up on a huge page can be acted on", async () => {
    const found = await open("/huge", { show: "matches", find: "quince" });
    const result = await call("act", click(found, /^link Quince/));
    assert.equal(result.title, "item2900", result.message);
  });

  test("the options of an opened menu come first, however crowded the page is", async () => {
    const opened = await call("act", click(await open("/crowded", { find: "colour" }), /^button Colour/));
    assert.deepEqual(names(opened).slice(0, 2), ["menuitem Amber", "menuitem Teal"]);
    assert.equal(opened.elements.length, 60);
  });

  test("the list of tools stays small", () => assert.ok(JSON.stringify(tools).length < 10_000, `${JSON.stringify(tools).length} bytes`));
});

test("calls written for the first four tools get the members that they got then", async () => {
  const shape = (result) => Object.entries(result).map(([name, value]) => `${name}:${Array.isArray(value) ? `${typeof value[0]}[]` : typeof value}`).sort();
  const screen = ["place:string", "status:string", "text:string", "title:string"];
  const has = (result, ...members) => assert.deepEqual(shape(result), [...screen, ...members].sort(), JSON.stringify(result));
  has(await open("/form", { find: "save", maxElements: 2, maxText: 0 }), "elements:string[]", "notes:string[]");
  const seen = await open("/form");
  has(seen, "elements:string[]");
  assert.ok(seen.elements.every((line) => /^\d+ [a-z]+ \S/.test(line)));
  has(await call("act", type(seen, /^textbox Name/, "Fern")), "actions:string[]", "elements:string[]");
  has(await call("act", click(seen, /^button Delete/)), "elements:string[]", "message:string", "planned:string");
  const goal = { goal: "click Save", values: {}, expect: ["Received saved"], maxSteps: 3 };
  has(await call("run", { ...goal, dryRun: true }), "message:string", "planned:string", "tracePath:string");
  has(await call("run", goal), "actions:string[]", "message:string", "tracePath:string", "verified:boolean");
  assert.deepEqual(await call("close"), { status: "done", message: "Nothing is open now." });
});

describe("several actions in one call", () => {
  test("a form is filled and sent", async () => {
    const seen = await open("/form");
    const actions = [type(seen, /^textbox Name/, "Fern"), type(seen, /^textbox Height/, "30"), click(seen, /^button Save/)];
    const result = await call("act", { actions });
    assert.deepEqual([result.status, result.actions.length], ["done", 3], result.message);
    assert.ok(site.requests.includes("/savedname=Fern&height=30"));
  });

  test("each is gated", async () => {
    const seen = await open("/form");
    const result = await call("act", { actions: [type(seen, /^textbox Name/, "Fern"), click(seen, /^button Delete/), click(seen, /^button Save/)] });
    assert.equal(result.status, "confirm");
    assert.match(result.message, /^Stopped after 1 of 3 actions/);
    assert.ok(!site.requests.some((request) => /deleted|saved/.test(request)));
  });

  for (const [surprise, button, message] of [
    ["an error message", /^button Check/, /name is not valid/],
    ["a dialog", /^button Greet/, /dialog opened/],
    ["a failed request", /^button Water/, /500/],
  ]) {
    test(`${surprise} stops them`, async () => {
      const seen = await open("/form");
      const result = await call("act", { actions: [click(seen, button), click(seen, /^button Save/)] });
      assert.deepEqual([result.status, result.actions.length], ["escalate", 1], result.message);
      assert.match(result.message, message);
      assert.ok(!site.requests.some((request) => request.startsWith("/saved")));
    });
  }

  test("on a new page, an action by number stops and one by name goes on", async () => {
    let seen = await open("/plants");
    assert.match((await call("act", { actions: [click(seen, /^link Plant 1/), click(seen, /^link Section 2/)] })).message, /Another page/);
    seen = await open("/plants");
    const named = [{ action: "type", name: "name", text: "Ivy" }, { action: "click", name: "Save" }];
    const result = await call("act", { actions: [click(seen, /^link Plant 1/), ...named] });
    assert.equal(result.status, "done", result.message);
    assert.deepEqual(site.requests.filter((request) => /saved|section/.test(request)), ["/savedname=Ivy&height="]);
  });

  test("a mistake anywhere in the list is found before anything is done", async () => {
    const save = click(await open("/form"), /^button Save/);
    for (const [args, message] of [
      [{ actions: [save, { action: "press_key" }] }, /Action 2: .*needs `key`/],
      [{ ...save, actions: [save] }, /not both/],
      [{ actions: [] }, /Give an `action`/],
      [{ actions: Array(31).fill(save) }, /at most 30 actions/],
      [{ action: "click", name: "Sav" }, /No control .* called "Sav"/],
    ]) {
      assert.match((await call("act", args)).message, message);
    }
    assert.ok(!site.requests.some((request) => request.startsWith("/saved")));
  });
});

describe("reading", () => {
  test("read gives sections that are out of view, and a table of the rest", async () => {
    const first = await call("read", { url: `${url}/manual`, maxText: 2500 });
    assert.match(first.text, /^# Chapter 1\nWords of part1[^]*# Chapter 2/);
    assert.deepEqual([first.sections[0], first.sections.length], ["3 Chapter 3", 6]);
    assert.match((await call("read", { section: 8 })).text, /^# Chapter 8\n/);
    const found = await call("read", { find: "part6" });
    assert.deepEqual(found.text.match(/^#.*/gm), ["# Chapter 6"]);
    assert.match((await call("read", { section: 9 })).message, /no section 9/);
  });

  test("extract gives the rows of every page, as data or as CSV", async () => {
    const result = await call("extract", { url: `${url}/plants`, fields: ["name", "price:number"], pages: "all" });
    assert.deepEqual(result.data, [1, 2, 3, 4, 5, 6].map((n) => ({ name: `Plant ${n}`, price: n + 0.5 })), result.message);
    const { csv } = await call("extract", { url: `${url}/plants`, fields: ["name"], csv: true });
    assert.deepEqual(csv.trim().split(/\r?\n/), ["name", "Plant 1", "Plant 2", "Plant 3"]);
    assert.equal((await call("extract", { pages: "many" })).status, "error");
  });

  test("run answers a question", async () => {
    const result = await call("run", { url: `${url}/plants`, goal: "What is the price of Plant 2?", maxText: 0 });
    assert.match(result.answer ?? result.message, /2\.5/);
    assert.equal(result.text, undefined);
  });

  test("waitFor answers once the text shows", async () => {
    await call("act", click(await open("/report"), /^button Build/));
    const waiting = call("observe", { waitFor: "report READY" });
    (await until("the page asks for its report", () => site.held["/ready"]))();
    assert.match((await waiting).text, /Report ready/);
  });
});

describe("moving about", () => {
  test("an address can be opened from an edited form, and from behind a dialog", async () => {
    await call("act", type(await open("/guarded"), /^textbox Note/, "unsaved"));
    const left = await open("/form");
    assert.deepEqual([left.status, left.title, left.dialog], ["done", "Plant", undefined]);
    assert.match(left.notes.join(), /unsaved changes/);
    assert.equal((await call("act", click(left, /^button Greet/))).dialog, "Hello");
    assert.equal((await open("/plants")).title, "Plants");
  });

  test("a new tab is announced, and the caller can go between tabs", async () => {
    const form = await open("/form");
    const lines = [`1 Plant · ${url}/form`, `2 (current) help · ${url}/help`];
    assert.deepEqual((await call("act", click(form, /^link Help/))).tabs, lines);
    assert.deepEqual((await call("tabs")).tabs, lines);
    assert.equal((await call("tabs", { switchTo: 1 })).title, "Plant");
    await call("act", click(form, /^button Save/));
    assert.ok(site.requests.includes("/savedname=&height="));
    assert.equal((await call("tabs", { switchTo: 2 })).title, "help");
    assert.match((await call("tabs", { switchTo: 3 })).message, /no tab 3/);
  });

  test("a newer call ends a run that the client has silently given up", async () => {
    const running = call("run", { goal: "click Archive, then click Next", url: `${url}/start` });
    const release = await until("the first click lands", () => site.held["/stalled"]);
    const newer = call("observe");
    assert.deepEqual([(await running).status, /newer call/.test((await running).message)], ["stop", true]);
    release();
    assert.equal((await newer).title, "Archive");
    assert.ok(!site.requests.includes("/next"));
  });
});

test("a run whose time ran out is continued without repeating a step, and a wait ends in time", async (t) => {
  const { call, close } = await connect(["--timeout", "4"]);
  t.after(close);
  assert.match((await call("run", { continue: true })).message, /No run is waiting/);
  await call("observe", { url: `${url}/start` });
  const first = await call("run", { goal: "click Archive, then click Next" });
  assert.deepEqual([first.status, first.actions], ["stop", ['click link "Archive"']]);
  assert.match(first.message, /continue: true/);
  assert.doesNotMatch(JSON.stringify(first), /jev1\./);
  site.held["/stalled"]();
  assert.match((await call("run", { continue: true, goal: "click Back" })).message, /Leave out/);
  const rest = await call("run", { continue: true });
  assert.deepEqual([rest.status, rest.actions], ["done", ['click link "Next"']], rest.message);
  assert.deepEqual(site.requests.filter((request) => /stalled|next/.test(request)), ["/stalled", "/next"]);
  const waited = await call("observe", { waitFor: "Never" });
  assert.deepEqual([waited.status, waited.title], ["stop", "next"]);
});

test("screenshots are offered only with their flag, and never beside a secret", async (t) => {
  await assert.rejects(call("screenshot"), /The tools are run, observe/);
  const { code } = await jevCu(["mcp", "--screenshots", "--secret", "PASSWORD", "--allow-site", "127.0.0.1"], { env: { PASSWORD: "correct-horse" } });
  assert.equal(code, 2);
  const server = await connect(["--screenshots"]);
  t.after(server.close);
  await server.call("observe", { url: `${url}/form` });
  const picture = (await server.client.callTool({ name: "screenshot", arguments: {} })).content.find((block) => block.type === "image");
  assert.deepEqual([picture.mimeType, Buffer.from(picture.data, "base64").toString("hex", 0, 2)], ["image/jpeg", "ffd8"]);
});

test("a read-only server reads, and holds an ordinary save", async (t) => {
  const { call, tools, close } = await connect(["--read-only"]);
  t.after(close);
  assert.match(tools.find((tool) => tool.name === "act").description, /read-only/);
  const form = await call("act", click(await call("observe", { url: `${url}/plants` }), /^link Plant 1/));
  const result = await call("act", { actions: [click(form, /^button Save/), { action: "click", name: "Section 1" }] });
  assert.equal(result.status, "confirm", result.message);
  assert.equal((await call("run", { url: `${url}/form`, goal: "click Save" })).status, "confirm");
  assert.deepEqual(site.requests.filter((request) => /saved|section/.test(request)), []);
  assert.equal((await call("extract", { url: `${url}/plants`, pages: "all" })).data.length, 6);
});
