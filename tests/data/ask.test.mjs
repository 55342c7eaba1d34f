import assert from "node:assert/strict";
import { test } from "node:test";
import { API_KEY, startSystemOne } from "../support/systemone.mjs";
import { site, table } from "./support.mjs";

const BOATS = [["Heron", "Ada Park", 12], ["Heron II", "Ben Cole", 30], ["Otter", "Ada Park", 7], ["Wren", "Cy Dunn", 9]];

function harbour({ pathname, searchParams }) {
  const nav = '<nav><a href="/">Boats</a> <a href="/berths">Berths</a></nav>';
  const boat = BOATS[pathname.split("/")[2]];
  if (boat) return `${nav}<h1>${boat[0]}</h1><dl><dt>Engine<dd>Diesel ${boat[2]}<dt>Insurer<dd>None</dl><p>It was launched in 19${boat[2] + 60}. Its dinghy was painted in 2001.</p>`;
  if (pathname === "/berths") return `${nav}<h1>Berths</h1>${table(["Name", "Depth"], [["North", "4 m"], ["South", "2.5 m"], ["Quay", "3 m"]])}`;
  const at = Number(searchParams.get("page") ?? 0);
  const rows = BOATS.map(([name, ...rest], id) => [`<a href="/boats/${id}">${name}</a>`, ...rest]).slice(at * 2, at * 2 + 2);
  return `${nav}<h1>Boats</h1>${table(["Name", "Owner", "Length"], rows)}${at ? "" : '<a href="?page=1">Next</a>'}`;
}

const boats = await site(harbour);

for (const [question, wanted] of [
  ["Who owns Wren?", "Cy Dunn"],
  ["How many boats belong to Ada Park?", "2"],
  ["What is the engine of Otter?", "Diesel 7"],
  ["Which engine does the longest boat have?", "Diesel 30"],
  ["In what year was Heron launched?", "1972"],
  ["Which berth has the smallest depth?", "South"],
  ['Open "Heron II" and tell me its engine', "Diesel 30"],
]) {
  test(question, async () => {
    const { status, message, answer, restsOn } = await boats.ask(question);
    assert.deepEqual([status, answer?.text, Boolean(restsOn)], ["done", wanted, true], message);
    assert.ok(answer.sources.length > 0 && answer.sources.every(({ place, path }) => place.startsWith(boats.url) && path));
  });
}

for (const question of ["Who owns Heron III?", "Who is the insurer of Otter?", "When was Heron painted?"]) {
  test(`no answer: ${question}`, async () => {
    const { status, answer, message } = await boats.ask(question);
    assert.deepEqual([status, answer], ["escalate", undefined], message);
  });
}

test("a record's values are read from a table of fields, and another list is found from the first page", async () => {
  const page = await site(({ pathname }) => ({
    "/": '<nav><a href="/docks">Docks</a> <a href="/crews">Crews</a></nav><h1>Welcome</h1>',
    "/docks": `<h1>Docks</h1>${table(["Name", "Depth"], [["North", 4], ["South", 2]])}`,
    "/crews": `<h1 style="display:inline">Crews</h1>${table(["Name", "Port"], [['<a href="/crew">Ada Park</a>', "Hull"], ['<a href="/other">Ben Cole</a>', "Leith"]])}`,
    "/crew": table(["Field", "Value"], [["Name", "Ada Park"], ["VHF", "Channel 9"], ["Licence", "No licence set."]]),
  })[pathname]);
  const answers = [];
  for (const question of ["Look up the VHF of Ada Park", "What is Ada Park's licence?"]) answers.push((await page.ask(question)).answer?.text);
  assert.deepEqual(answers, ["Channel 9", undefined]);
});

test("a count that a link states must agree with the list behind it", async () => {
  const page = await site(({ pathname }) =>
    pathname === "/" ? '<h1>Harbour</h1><nav><a href="/boats">3 Boats</a> <a href="/cranes">0 Cranes</a></nav>' : `<h1>Boats</h1>${table(["Name", "Owner"], BOATS.map((boat) => boat.slice(0, 2)))}`);
  const [ofBoats, ofCranes] = [await page.ask("How many boats are there?"), await page.ask("How many cranes are there?")];
  assert.deepEqual([ofBoats.answer, ofCranes.answer?.text], [undefined, "0"]);
  assert.match(ofBoats.message, /"3 Boats" leads to a list of 4/);
});

test("a state that only a row's class tells can be counted", async () => {
  const row = (n) => `<tr class="note ${n % 2 ? "unread" : ""}"><td>Note ${n}<td>Ann`;
  const page = await site(`<h1>Notes</h1><table><tr><th>Subject<th>From${[1, 2, 3].map(row).join("")}</table>`);
  assert.equal((await page.ask("How many unread notes are there?")).answer?.text, "2");
});

test("looking for an answer writes nothing", async () => {
  const next = `<button onclick="fetch('/boats/archive', { method: 'POST' })">Next</button>`;
  const page = await site(`<h1>Boats</h1>${table(["Name", "Owner"], BOATS.map((boat) => boat.slice(0, 2)))}${next}`);
  const { status, answer } = await page.ask("How many boats are there?");
  assert.deepEqual([status === "done", answer, page.writes], [false, undefined, []]);
});

test("a value that was read is typed in a later step, and read afresh in a replay", async () => {
  let price = "4.50";
  const bids = [];
  const page = await site(({ searchParams }) => {
    if (searchParams.has("bid")) return bids.push(searchParams.get("bid")) && "<p>Thank you</p>";
    return `${table(["Name", "Price"], [["Tea", price], ["Jam", "3.00"]])}<form><label>Bid <input name="bid"></label><button>Save</button></form>`;
  });
  const first = await page.ask("Find out the price of Tea, then type it into Bid and click Save");
  price = "5.25";
  const { json: again } = await page.command(["replay", first.tracePath, "--json"]);
  assert.deepEqual([first.status, again.status, again.answer?.text, bids], ["done", "done", "5.25", ["4.50", "5.25"]], first.message + again.message);
});

test("a model chooses among the page's values where words alone do not match", async (t) => {
  const choose = ({ questions }) => ({ answer: Object.entries(questions.answer.criteria).find(([, text]) => text.startsWith("Engine"))[0] });
  const jev = await startSystemOne({ choose });
  t.after(jev.close);
  const env = { TYPESAFE_BASE_URL: jev.url, TYPESAFE_API_KEY: API_KEY };
  const { answer, message } = await boats.ask("What powers Otter?", [], { path: "/boats/2", env });
  assert.deepEqual([answer?.text, jev.bodies.length], ["Diesel 7", 1], message);
});

test("finding out about a quoted text falls back on steps", async () => {
  const page = await site(() => `<form onsubmit="document.title = 'Sought ' + this.q.value; out.textContent = 'In transit'; return false">
    <label>Parcel number <input name="q"></label><button>Find</button></form><p id="out"></p>`);
  const outcome = await page.ask('Find out where parcel "A-7" is');
  assert.deepEqual([outcome.status, outcome.actions.find(({ kind }) => kind === "type_text")?.text], ["done", "A-7"]);
});

test("a list behind a closed menu is found, and a link to one account is no list of users", async () => {
  const nav = `<nav><a href="#" data-toggle="dropdown" onclick="this.nextElementSibling.hidden = false; return false">Harbour</a>
    <ul class="dropdown-menu" hidden><li><a href="/berths">Berths</a></ul> <a href="/account">Account</a></nav>`;
  const list = table(["Name", "Depth"], [["North", "4 m"], ["South", "2.5 m"], ["Quay", "3 m"]]);
  const titles = { "/berths": "Berths", "/account": "Account" };
  const page = await site(({ pathname }) => (titles[pathname] ? `${nav}<h1>${titles[pathname]}</h1>${list}` : nav));
  assert.equal((await page.ask("How many berths are there?")).answer?.text, "3");
  assert.equal((await page.ask("How many users are there?")).status, "escalate");
});
