import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { connect, indexOf, until } from "../mcp/client.mjs";
import { jevCu, scratch } from "../support/cli.mjs";
import { isInstalled, startDesktop, whyNot } from "./desktop.mjs";

const CALCULATOR = "gnome-calculator";
const EDITOR = "mousepad";

test("without a bus, a run and doctor name the fix", { skip: process.platform !== "linux" }, async () => {
  const env = { DBUS_SESSION_BUS_ADDRESS: `unix:path=${join(scratch(), "none")}`, AT_SPI_BUS_ADDRESS: "", DISPLAY: "" };
  const { code, json } = await jevCu(["run", "press 7", "--app", "Calculator", "--json"], { env });
  assert.equal(code, 1);
  assert.match(json.message, /no D-Bus session.*dbus-run-session/);
  assert.match((await jevCu(["doctor"], { env })).stdout, /no D-Bus session.*dbus-run-session/);
});

describe("real apps", { skip: whyNot() }, () => {
  let desktop;
  before(async () => (desktop = await startDesktop()));
  after(() => desktop.stop());

  async function open(t, app, ...args) {
    const opened = await desktop.open(app, ...args);
    t.after(opened.quit);
    return opened;
  }

  /** Single actions on an app, each on the first element that matches in the newest list. */
  async function operate(t, app, flags = []) {
    const { call, close } = await connect(["--execute", "--allow-app", app, ...flags], { env: desktop.env });
    t.after(close);
    let seen = await call("observe", { app });
    const attempt = async (action, pattern, rest) => (seen = await call("act", { action, index: pattern && indexOf(seen, pattern), ...rest }));
    const act = async (...args) => {
      assert.equal((await attempt(...args)).status, "done", seen.message);
      return seen;
    };
    const shows = (pattern) => until(`the app shows ${pattern}`, async () => pattern.test(JSON.stringify((seen = await call("observe", { maxElements: 255 })))) && seen);
    return { act, attempt, shows, close };
  }

  function document(text) {
    const path = join(scratch(), "note.txt");
    writeFileSync(path, text);
    return path;
  }

  test("the calculator previews, then multiplies 7 by 6", async (t) => {
    await open(t, CALCULATOR);
    const goal = ["run", "press 7, then ×, then 6, then ="];
    const look = async () => (await desktop.cli(["observe"], CALCULATOR)).json;
    const display = async () => (await look()).elements.find((element) => element.role === "textbox").value ?? "";

    const labels = (await look()).elements.map((element) => element.label);
    assert.ok(labels.join(" ").includes("7 8 9 ÷"), "the keys are in reading order, each named once");
    assert.doesNotMatch(labels.join(" "), /Gtk|Adw/);

    assert.equal((await desktop.cli(goal, CALCULATOR)).json.status, "dry_run");
    assert.equal(await display(), "");
    const { code, json } = await desktop.cli([...goal, "--execute"], CALCULATOR);
    assert.deepEqual([code, json.status, json.steps], [0, "done", 4], json.message);
    await until("the display shows 42", async () => (await display()) === "42");
  });

  test("in the editor, text is typed and read back, a menu item is chosen, and Don't Save is held", async (t) => {
    const path = document("");
    await open(t, EDITOR, path);
    const run = async (goal) => (await desktop.cli(["run", goal, "--execute"], EDITOR)).json;
    const look = async () => (await desktop.cli(["observe"], EDITOR)).json;

    const typed = await run('type "Grüße aus 東京"');
    assert.equal(typed.status, "done", typed.message);
    assert.match((await look()).text, /Grüße aus 東京/);

    const closing = await run("click File, then click Close Tab, then click Don't Save");
    assert.deepEqual([closing.status, closing.planned?.target.label], ["confirm", "Don't Save"], closing.message);
    assert.deepEqual((await look()).elements.map((element) => element.label), ["Cancel", "Don't Save", "Save"]);

    assert.equal((await run("click Cancel, then click File, then click Save")).status, "done");
    await until("the file is saved", () => readFileSync(path, "utf8").includes("Grüße aus 東京"));
  });

  test("tabs, boxes, numbers and drop-downs take their input", async (t) => {
    await open(t, EDITOR);
    const { act, shows } = await operate(t, EDITOR, ["--allow", "settings"]);
    await act("click", /^menuitem Edit/);
    await act("click", /^menuitem Preferences/);
    await shows(/tab Editor/);
    await act("click", /^tab Editor/);
    await act("type", /^spinbutton Tab width/, { text: "3" });
    await act("select", /^combobox Tab mode/, { option: "Insert Spaces" });
    await act("click", /^checkbox Enable automatic indentation/);
    const saved = () => readFileSync(join(desktop.home, "config/glib-2.0/settings/keyfile"), "utf8");
    await until("the app has saved them", () => ["tab-width=3", "insert-spaces=true", "auto-indent=true"].every((line) => saved().includes(line)));
  });

  test("keys work in a modal dialog, a long list scrolls, and the app outlives the driver", async (t) => {
    const folder = join(scratch(), "many");
    mkdirSync(folder);
    for (let number = 100; number < 250; number++) writeFileSync(join(folder, `file${number}.txt`), "");
    await open(t, EDITOR, join(folder, "file100.txt"));
    const { act, shows, close } = await operate(t, EDITOR);
    await act("click", /^menuitem File/);
    await act("click", /^menuitem Open\.\.\./);
    const last = Number([...(await shows(/file101/)).text.matchAll(/^file(\d+)\.txt\t/gm)].at(-1)[1]);
    await act("scroll_down");
    await shows(new RegExp(`file${last + 2}`));
    await act("press_key", undefined, { key: "Control+l" });
    await shows(/textbox /);
    await close();
    const cancelled = (await desktop.cli(["run", "click Cancel", "--execute"], EDITOR)).json;
    assert.equal(cancelled.status, "done", cancelled.message);
  });

  test("a table that is longer than its window is extracted whole", async (t) => {
    const folder = join(scratch(), "listed");
    const names = Array.from({ length: 60 }, (_, at) => `file${100 + at}.txt`);
    mkdirSync(folder);
    for (const name of names) writeFileSync(join(folder, name), "tea");
    await open(t, EDITOR, join(folder, names[0]));
    const { act, shows, close } = await operate(t, EDITOR);
    await act("click", /^menuitem File/);
    await act("click", /^menuitem Open\.\.\./);
    await shows(/file101/);
    await close();
    const { json } = await desktop.cli(["extract", "--field", "name", "--field", "modified"], EDITOR);
    assert.deepEqual([json.status, json.data?.map(({ name }) => name)], ["done", names], json.message);
    assert.match(json.data[0].modified, /\d/);
  });

  test("a Qt app takes text, and is still read while its dialog is open", { skip: !isInstalled("featherpad") && "needs featherpad" }, async (t) => {
    await open(t, "featherpad", document(""));
    const { act, attempt, shows } = await operate(t, "featherpad", ["--allow", "unknown"]);
    assert.match((await act("type", /^textbox \(unnamed\).*type/, { text: "héllo" })).text, /héllo/);
    await act("click", /^menuitem File/);
    await act("click", /^menuitem Close/);
    await shows(/button Discard/);
    assert.equal((await attempt("click", /^button Discard/)).status, "confirm");
  });

  test("a key reaches the allowed app and not the one that had the keyboard", async (t) => {
    await open(t, CALCULATOR);
    await open(t, EDITOR);
    await (await operate(t, EDITOR)).act("type", /^textbox/, { text: "mine" });
    const { act, shows } = await operate(t, CALCULATOR);
    await act("press_key", undefined, { key: "5" });
    await shows(/"text":"5"/);
    assert.equal((await desktop.cli(["observe"], EDITOR)).json.elements.at(-1).value, "mine");
  });

  test("an app that is not allowed is never read, and an unknown name lists the running apps", async (t) => {
    await open(t, EDITOR, document("private words"));
    const busCall = ["--session", "--print-reply=literal", "--dest=org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus.GetAddress"];
    const address = execFileSync("dbus-send", busCall, { env: { ...process.env, ...desktop.env }, encoding: "utf8" }).trim();
    let traffic = "";
    desktop.start("dbus-monitor", ["--address", address, "type=method_call"]).stdout.on("data", (chunk) => (traffic += chunk));
    await until("the monitor listens", () => traffic.includes("NameLost"));

    for (const command of [["observe"], ["run", "click File", "--execute"]]) {
      const { code, json, stdout } = await jevCu([...command, "--app", EDITOR, "--json"], { env: desktop.env });
      assert.deepEqual([code, json.status], [3, "confirm"]);
      assert.doesNotMatch(stdout, /private/);
    }
    const { json } = await desktop.cli(["observe"], "mouse");
    assert.match(json.message, /No running app is called "mouse". Running apps: .*\bmousepad[,.]/);

    // The desktop's own services may be listed too.
    const listed = /Running apps: (.*?)\. /.exec(json.message)[1].split(", ").length;
    await until("the monitor has seen the questions for names", () => traffic.split('string "Name"').length > listed);
    const toApps = traffic.split(/^(?=method call)/m).filter((call) => /^method call.*destination=:/.test(call));
    assert.equal(toApps.length, listed, traffic);
    for (const call of toApps) assert.match(call, /member=Get\n.*\n\s+string "Name"/);
  });

  test("an app that hangs or quits ends the call with its name", async (t) => {
    const app = await open(t, EDITOR);
    const { call, close } = await connect(["--allow-app", EDITOR], { env: desktop.env });
    t.after(close);
    const preview = await call("act", { action: "click", index: indexOf(await call("observe", { app: EDITOR }), /^menuitem File/) });
    assert.match(preview.message, /Would click.*--execute/);
    process.kill(app.pid, "SIGSTOP");
    assert.match((await call("run", { goal: "click File" })).message, /mousepad has not answered for 8 seconds/);
    await app.quit();
    assert.match((await call("run", { goal: "click File" })).message, /mousepad has quit/);
  });
});
