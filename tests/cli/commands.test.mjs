// The commands that need no page, their settings and their refusals.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { jevCu, scratch } from "../support/cli.mjs";
import { API_KEY, startSystemOne } from "../support/systemone.mjs";

const NOTES = 'Window: "Notes", App: TextEdit.\n0 standard window Notes\n\t1 button Bold\n\t2 button Italic\u001b[2J\n';
const service = await startSystemOne({ choose: () => ({ target: "i2", action: "click_element" }) });
after(service.close);

function folderWith(files) {
  const cwd = scratch();
  for (const [name, content] of Object.entries({ "notes.txt": NOTES, ...files })) writeFileSync(join(cwd, name), content);
  return cwd;
}

const decide = (goal, cwd, env) => jevCu(["decide", goal, "--ax", "notes.txt", "--json"], { cwd, env });

test("observe numbers the elements, and screen text cannot steer the terminal", async () => {
  const cwd = folderWith({});
  const { json } = await jevCu(["observe", "--ax", "notes.txt", "--json"], { cwd });
  const { index, role, label } = json.elements[1];
  assert.deepEqual([index, role, label], [1, "button", "Bold"]);
  const { stdout } = await jevCu(["observe", "--ax", "notes.txt"], { cwd });
  assert.match(stdout, /2 {2}button Italic/);
  assert.ok(!stdout.includes("\u001b"));
});

test("decide chooses with no key, or abstains with a null target", async () => {
  const cwd = folderWith({});
  const { json } = await decide("click Bold", cwd);
  assert.deepEqual([json.targetIndex, json.action], [1, "click_element"]);
  assert.equal((await decide("order a pizza", cwd)).json.targetIndex, null);
});

test("a settings file reads the same however it was saved", async () => {
  const clean = `TYPESAFE_API_KEY=${API_KEY}\nTYPESAFE_BASE_URL=${service.url}\n`;
  for (const content of [
    clean,
    `\uFEFF${clean.replaceAll("\n", "\r\n")}`,
    Buffer.from(`\uFEFF${clean}`, "utf16le"),
    `# Keys\n\nexport TYPESAFE_API_KEY="${API_KEY}" # mine\nOTHER="unclosed\ntypesafe_base_url = '${service.url}/'`,
  ]) {
    const { json } = await decide("click Bold", folderWith({ ".env.local": content }));
    assert.deepEqual([json.targetIndex, json.usage.requests], [2, 1], String(content));
  }
});

test("a .env file that has lost a letter is refused, and its value is not shown", async () => {
  const { code, stdout } = await decide("click Bold", folderWith({ ".env": Buffer.from("A=1\nPW=crème", "latin1") }));
  assert.notEqual(code, 0);
  assert.match(stdout, /Line 2 of \.env is not UTF-8/);
  assert.doesNotMatch(stdout, /cr.me/);
});

test("the environment wins over .env.local, that over .env, and an empty value is unset", async () => {
  const files = { ".env": `TYPESAFE_BASE_URL=${service.url}\nTYPESAFE_API_KEY=${API_KEY}\nTYPESAFE_DEFAULT_MODEL=last` };
  const cwd = folderWith({ ...files, ".env.local": "TYPESAFE_API_KEY=\nTYPESAFE_DEFAULT_MODEL=second" });
  for (const [model, sent] of [["first", "first"], ["", "second"]]) {
    await decide("click Bold", cwd, { TYPESAFE_DEFAULT_MODEL: model });
    assert.equal(JSON.parse(service.bodies.at(-1)).model, sent);
  }
});

test("wrong usage exits with 2, and --json still prints one object", async () => {
  for (const [args, cause] of [
    [["run", "go"], /--url/],
    [["run", "x".repeat(8001), "--url", "notes.txt"], /8,000/],
    [["run", "go", "--url", "notes.txt", "--max-steps", "1001"], /1,000/],
    [["run", "go", "--url", "notes.txt", "--allow", "everything"], /delete/],
    [["run", "go", "--url", "notes.txt", "--secret", "NO_SUCH_SECRET"], /NO_SUCH_SECRET/],
    [["run", "go", "--url", "notes.txt", "--file", "cv=missing.pdf"], /missing\.pdf/],
  ]) {
    const { code, json } = await jevCu([...args, "--json"], { cwd: folderWith({}) });
    assert.deepEqual([code, json.status], [2, "error"]);
    assert.match(json.message, cause);
  }
});

test("a secret that is passed as a value by mistake is not echoed", async () => {
  const { code, stdout, stderr } = await jevCu(["run", "go", "--url", "notes.txt", "--secret", "pw=hunter22", "--json"], { cwd: folderWith({}) });
  assert.deepEqual([code, (stdout + stderr).includes("hunter22")], [2, false]);
});

test("accessibility text past its limits is refused", async () => {
  const crowded = Array.from({ length: 200_001 }, (_, index) => `${index} text`).join("\n");
  for (const [content, limit] of [["x".repeat(16 * 1024 * 1024 + 1), /16 MB/], [crowded, /200,?000/]]) {
    const { code, json } = await jevCu(["observe", "--ax", "big.txt", "--json"], { cwd: folderWith({ "big.txt": content }) });
    assert.equal(code, 1);
    assert.match(json.message, limit);
  }
});

test("gate answers each line, follows a policy, and names a bad line", async () => {
  const cwd = folderWith({ "policy.toml": 'version = 1\n[words]\nsend = ["launch"]\n' });
  const input = '\uFEFF{"role":"button","label":"Delete"}\r\n\r\n{"role":"button","label":"Launch","context":""}\r\nnonsense\n';
  const { code, stdout, stderr } = await jevCu(["gate", "--policy", "policy.toml"], { cwd, input });
  assert.deepEqual([code, stdout], [1, '{"class":"delete"}\n{"class":"send"}\n']);
  assert.match(stderr, /Line 4/);
});

test("doctor says what is missing, and never prints a key", async () => {
  const { code, stdout, stderr } = await jevCu(["doctor"], { env: { TYPESAFE_API_KEY: API_KEY, CHROME_PATH: join(scratch(), "no-chrome") } });
  assert.equal(code, 1);
  assert.match(stdout, /broken +browser.*CHROME_PATH/);
  assert.match(stdout, /ok +jev +A key is set/);
  assert.ok(!(stdout + stderr).includes(API_KEY));
});
