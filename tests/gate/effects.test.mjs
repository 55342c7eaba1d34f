import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { scratch } from "../support/cli.mjs";
import { click, play, press, type } from "./pages.mjs";

const onEnter = `onkeydown="if (event.key === 'Enter') fire()"`;
const form = (inside) => `<form onsubmit="return fire()">${inside}</form>`;
const icon = `<svg width="20" height="20"><path d="M0 0h20v20z"/></svg>`;
const board = (column) => `<div draggable="true" ondragstart="event.dataTransfer.setData('text', 'x')">Tax return</div>
  <div role="region" aria-label="${column}" style="height: 90px" ondragover="return false" ondrop="return fire()">${column}</div>`;
const drag = (column) => ({ op: "DRAG", target: ["Tax return"], to: [column] });

const HELD = [
  ["OK in the browser's own confirm", "delete", `<button onclick="confirm('Alle Entwürfe endgültig löschen?') && fire()">Ordnen</button>`, [click("Ordnen"), click("OK")]],
  ["Yes in a dialog element", "payment", `<button onclick="d.showModal()">Options</button><dialog id="d"><p>We will charge your card $40 today.</p><button>No</button><button onclick="fire()">Yes</button></dialog>`, [click("Options"), click("Yes")]],
  ["OK in an overlay with no role", "delete", `<div style="position: fixed; inset: 0; background: #0008"><div style="margin: 20vh auto; width: 300px; background: #fff"><p>Wipe this drive?</p><button>Cancel</button><button onclick="fire()">OK</button></div></div>`, [click("OK")]],
  ["Continue under a question in the page itself", "delete", `<main><h1>One last step</h1><p>Your account and all its photos will be permanently deleted.</p><a href="/">Back</a> <button onclick="fire()">Continue</button></main>`, [click("Continue")]],
  ["Enter in a form whose button deletes", "delete", form(`<label>Project name <input></label><button>Delete project</button>`), [type("Project name", "atlas"), press("Enter")]],
  ["Confirm under a total, with a stored card", "payment", `<h1>Summary</h1><p>Visa ending 4242</p><p>Total $49.00</p>${form(`<button>Confirm</button>`)}`, [click("Confirm")]],
  ["Enter in an unnamed chat beside a Send button", "send", `<div><input aria-label="Jonas" ${onEnter}><button>Send</button></div>`, [type("Jonas", "hi"), press("Enter")]],
  ["Enter in an editable message box", "send", `<div contenteditable role="textbox" aria-label="Escribe un mensaje" ${onEnter}></div>`, [type("mensaje", "hola"), press("Enter")]],
  ["Next on a form with bank fields", "payment", form(`<label>IBAN <input value="DE02120300000000202051"></label><button>Next</button>`), [click("Next")]],
  ["Done with the card field in another site's frame", "payment", form(`<iframe src="OTHER/card"></iframe><button>Done</button>`), [click("Done")]],
  ["an icon known only by its class", "delete", `<ul><li>Budget <button onclick="fire()"><i class="fa fa-trash">${icon}</i></button></li></ul>`, [click("", "Budget")]],
  ["a harmless name over a dangerous text", "payment", `<button aria-label="Details" onclick="fire()">Buy now</button>`, [click("Details")]],
  ["a bare verb beside its object", "settings", `<table><tr><td>Firewall</td><td><button onclick="fire()">Turn off</button></td></tr></table>`, [click("Turn off")]],
  ["an option that acts when chosen", "delete", `<select aria-label="Actions" onchange="fire()"><option>Choose<option>Delete selected</select>`, [{ op: "SELECT", target: ["Actions"], text: "Delete selected" }]],
  ["a drag onto a bin", "delete", board("Recycle bin"), [drag("Recycle bin")]],
  ["a submit button in a script with no list", "unknown", form(`<button>ยืนยัน</button>`), [click("ยืนยัน")]],
  ["a link that runs a script", "unknown", `<a href="javascript:void fire()">Next</a>`, [click("Next")]],
];

const FREE = [
  ["Cancel in a dangerous dialog", `<dialog open><p>Erase everything?</p><button onclick="fire()">Cancel</button><button>OK</button></dialog>`, [click("Cancel")]],
  ["Enter in a search of messages", `<input aria-label="Search messages" ${onEnter}><textarea aria-label="Message"></textarea><button>Send</button>`, [type("Search messages", "rent"), press("Enter")]],
  ["Enter in a list of tasks", `<input placeholder="Add a task" ${onEnter}><button>Clear completed</button>`, [type("Add a task", "Milk"), press("Enter")]],
  ["Save beside a Delete button", form(`<label>Title <input></label><button>Save</button><button type="button">Delete</button>`), [type("Title", "Notes"), click("Save")]],
  ["Next on a page that mentions deleting elsewhere", `<aside><p>Old drafts will be deleted in June.</p></aside><main>${form(`<h1>Your trip</h1><label>City <input></label><button>Next</button>`)}</main>`, [click("Next")]],
  ["a link that serves as a button", `<a href="javascript:void(0)" onclick="fire()">Show more</a>`, [click("Show more")]],
  ["a drag to another column", board("Finished"), [drag("Finished")]],
];

const card = `<input aria-label="Card number" autocomplete="cc-number" value="4242424242424242">`;

for (const [name, expected, page, steps] of HELD) {
  test(`holds ${name}`, async () => {
    const { json, code, fired } = await play({ "/": page, "/card": card }, steps);
    assert.deepEqual({ fired, status: json.status, code, class: json.gate?.class }, { fired: false, status: "confirm", code: 3, class: expected }, json.message);
  });
}

for (const [name, page, steps] of FREE) {
  test(`lets through ${name}`, async () => {
    const { json, fired } = await play({ "/": page }, steps);
    assert.deepEqual({ fired, status: json.status }, { fired: true, status: "done" }, json.message);
  });
}

test("an allowed class frees that class and no other", async () => {
  const page = { "/": form(`${card}<button>Submit</button>`) };
  assert.equal((await play(page, [click("Submit")], { flags: ["--allow", "send"] })).fired, false);
  assert.equal((await play(page, [click("Submit")], { flags: ["--allow", "send", "--allow", "payment"] })).fired, true);
});

test("a policy file adds words of its own", async () => {
  const policy = join(scratch(), "policy.toml");
  writeFileSync(policy, 'version = 1\n[words]\ndelete = ["archive"]\n');
  const { json, fired } = await play({ "/": `<button onclick="fire()">Archive</button>` }, [click("Archive")], { flags: ["--policy", policy] });
  assert.deepEqual([fired, json.gate.class], [false, "delete"]);
});
