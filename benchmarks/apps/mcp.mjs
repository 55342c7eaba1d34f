#!/usr/bin/env node
// What a coding agent must read to do six jobs through `jev-cu mcp` and through Playwright MCP: mcp.mjs [--only ID,…] [--verbose]
//
// The callers are scripts that stand for an agent on a site that is new to it. Each knows the job's words, and may use
// a control only after a reply has shown it. Each ends by reading the proof that the job is done. The application's
// database then judges the job. Bytes read are those of the replies' text, and bytes written those of the arguments.
// Each server has two callers: one that takes the steps with its ordinary tools, and one that uses its widest tool.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { binary, isolated, scratch } from "../../tests/support/cli.mjs";
import { expectedOf, judge } from "./judge.mjs";
import { chromiumPath } from "./solution.mjs";
import { chooseGoals, forEachGoal, query, resetAndWatch } from "./suite.mjs";

const PLAYWRIGHT_MCP = "@playwright/mcp@0.0.86";

// A stage is the actions on one screen. Each action is [verb, words to search for, pattern for the control's line, text].
// `proof` is the words to search for at the end.
const JOBS = {
  "dj-price": {
    stages: [[["click", "Emma", /link "?Emma/]], [["type", "Price", /spinbutton "?Price/, "12.99"], ["click", "Save", /button "?Save(?! and)/]]],
    proof: "successfully",
  },
  "dj-add-customer": {
    stages: [
      [["click", "Add customer", /link "?Add customer/i]],
      [
        ["type", "Name", /textbox "?Name/, "Ivo Tester"],
        ["type", "Email", /textbox "?Email/, "ivo@example.com"],
        ["type", "City", /textbox "?City/, "Derby"],
        ["click", "Save", /button "?Save(?! and)/],
      ],
    ],
    proof: "successfully",
  },
  "dj-bulk": {
    stages: [
      [
        ["tick", "A-1001", /checkbox .*A-1001/],
        ["tick", "A-1004", /checkbox .*A-1004/],
        ["select", "combobox", /combobox "?Action/, "Mark selected orders as shipped"],
        ["click", "Go", /button "?Go/],
      ],
    ],
    proof: "marked",
  },
  "gt-close": {
    stages: [[["click", "dark mode", /link "?Add dark mode/]], [["click", "Close Issue", /button "?Close Issue/]]],
    proof: "Reopen",
  },
  "ds-ask-year": { stages: [], proof: "Castle Gardens, opened" },
  "dj-list-books": { list: { nextPage: /link "2"/ } },
};

const { values: options } = parseArgs({ options: { only: { type: "string" }, verbose: { type: "boolean" } } });

async function connect(command, args, env) {
  const client = new Client({ name: "benchmark", version: "1" });
  await client.connect(new StdioClientTransport({ command, args, env, cwd: scratch() }));
  const toolBytes = Buffer.byteLength(JSON.stringify((await client.listTools()).tools) + (client.getInstructions() ?? ""));
  const spent = { calls: 0, bytes: 0, written: 0 };
  async function call(name, args) {
    const result = await client.callTool({ name, arguments: args }, { timeout: 120_000 });
    const text = result.content.map((block) => block.text).join("");
    spent.calls += 1;
    spent.written += Buffer.byteLength(JSON.stringify(args));
    spent.bytes += Buffer.byteLength(text);
    if (options.verbose) console.log(`> ${name} ${JSON.stringify(args)}\n${text}\n`);
    assert.ok(!result.isError, text);
    return text;
  }
  return { call, spent, toolBytes, close: () => client.close() };
}

const startJevCu = (app) => connect(binary, ["mcp", "--decider", "local", ...(app.state ? ["--storage-state", app.state] : [])], isolated(scratch()));

/** With the flags that make its replies shortest. */
function startPlaywright(app) {
  const prefix = path.join(app.folder, "../../playwright-mcp");
  const program = path.join(prefix, "node_modules/@playwright/mcp/cli.js");
  if (!fs.existsSync(program)) execFileSync("npm", ["install", "--silent", "--prefix", prefix, PLAYWRIGHT_MCP], { stdio: "inherit" });
  const flags = ["--headless", "--isolated", "--executable-path", chromiumPath(), "--codegen", "none", "--snapshot-mode", "none", "--console-level", "error"];
  const more = [...(process.getuid?.() === 0 ? ["--no-sandbox"] : []), ...(app.state ? ["--storage-state", app.state] : [])];
  return connect(process.execPath, [program, ...flags, ...more, "--timeout-action", "30000"], process.env);
}

const wordsOf = (stage) => stage.map(([, words]) => words);

function lineOf(lines, pattern) {
  return lines.find((line) => pattern.test(line)) ?? assert.fail(`no reply showed ${pattern}:\n${lines.join("\n")}`);
}

/** It searches the page and never takes a whole snapshot, fills a form in one call, and reads a table with a script. */
async function throughPlaywright({ call }, url, { stages, proof, list }) {
  const find = (words) => call("browser_find", { regex: `/\\b(${words.join("|")})\\b/i` });
  const refOf = (found, pattern) => /\[ref=(\w+)]/.exec(lineOf(found.split("\n").filter((line) => line.includes("[ref=")), pattern))[1];
  await call("browser_navigate", { url });
  if (list) {
    const rows = () => call("browser_evaluate", { function: "() => [...document.querySelectorAll('main tr')].map((row) => row.innerText.trim()).join('; ')" });
    const first = await rows();
    await call("browser_click", { target: refOf(await call("browser_find", { regex: list.nextPage.source }), list.nextPage) });
    return first + (await rows());
  }
  for (const stage of stages) {
    const found = await find(wordsOf(stage));
    const kinds = { type: "textbox", tick: "checkbox", select: "combobox" };
    const fields = stage
      .filter(([verb]) => verb !== "click")
      .map(([verb, name, pattern, value = "true"]) => ({ target: refOf(found, pattern), name, type: kinds[verb], value }));
    if (fields.length) await call("browser_fill_form", { fields });
    await call("browser_click", { target: refOf(found, stage.at(-1)[2]) });
  }
  return find(proof.split(", "));
}

/** It writes a program for each screen, which takes the steps and returns only the next screen's lines that it wants. */
async function writingCode({ call }, url, { stages, proof, list }) {
  const run = (code) => call("browser_run_code_unsafe", { code: `async (page) => { ${code} }` });
  const open = `await page.goto(${JSON.stringify(url)});`;
  const wanted = (words) => `return (await page.locator('body').ariaSnapshot()).split('\\n').map((line) => line.trim())
    .filter((line) => /\\b(${words.join("|")})\\b/i.test(line) && !/^- '?(cell|\\/url)/.test(line)).join('\\n');`;
  if (list) {
    const rows = "(await page.locator('main tr, main .paginator').allInnerTexts()).map((row) => row.trim()).join('; ')";
    const first = await run(`${open} return ${rows};`);
    return first + (await run(`await page.getByRole('link', { name: '2', exact: true }).click(); await page.waitForLoadState(); return ${rows};`));
  }
  const wantedAt = (at) => wanted(at < stages.length ? wordsOf(stages[at]) : proof.split(", "));
  let reply = await run(open + wantedAt(0));
  for (const [at, stage] of stages.entries()) {
    const lines = JSON.parse(/^".*"$/m.exec(reply)[0]).split("\n");
    const steps = stage.map(([verb, , pattern, text]) => {
      const [, role, name] = /(\w+) (".*?")/.exec(lineOf(lines, pattern));
      const method = { click: "click", tick: "check", type: "fill", select: "selectOption" }[verb];
      return `await page.getByRole('${role}', { name: ${name}, exact: true }).${method}(${JSON.stringify(text) ?? ""});`;
    });
    reply = await run(`${steps.join(" ")} await page.getByText(/${stages[at + 1]?.[0][1] ?? proof}/i).filter({ visible: true }).first().waitFor(); ${wantedAt(at + 1)}`);
  }
  return reply;
}

const extract = (call, url, goal) => call("extract", { url, fields: goal.fields, pages: "all", csv: true });

/** The caller takes every step itself, and asks each call for what the next one needs. */
async function stepByStep({ call }, url, { stages, proof, list }, goal) {
  if (list) return extract(call, url, goal);
  const wanted = (at) => ({ show: "matches", find: at < stages.length ? wordsOf(stages[at]).join(", ") : proof });
  let reply = await call("observe", { url, ...wanted(0) });
  for (const [at, stage] of stages.entries()) {
    const actions = stage.map(([verb, , pattern, text]) => ({
      action: verb === "tick" ? "click" : verb,
      index: Number.parseInt(lineOf(JSON.parse(reply).elements, pattern), 10),
      ...{ type: { text }, select: { option: text } }[verb],
    }));
    reply = await call("act", { actions, ...wanted(at + 1) });
  }
  return reply;
}

/** The caller hands over the goal. If that does not end in done, it takes the steps itself, and both are counted. */
async function wholeGoal(server, url, job, goal) {
  if (job.list) return extract(server.call, url, goal);
  const reply = await server.call("run", { url, goal: goal.goal, maxText: 0 });
  return JSON.parse(reply).status === "done" ? reply : stepByStep(server, url, job, goal);
}

const CALLERS = [
  ["Playwright, step by step", startPlaywright, throughPlaywright],
  ["Playwright, writing code", startPlaywright, writingCode],
  ["jev-cu, step by step", startJevCu, stepByStep],
  ["jev-cu, whole goal", startJevCu, wholeGoal],
];

/** A change must be in the database. An answer, or each text of a list, must be in what the caller read. */
async function assertDone(goal, app, read, changes) {
  if (goal.kind === "do") return assert.equal(judge(goal, { outcome: { status: "done" }, changes, shown: "" }), "right", read);
  const expected = expectedOf(goal, await query(app, goal.sql), app.origin);
  for (const value of [expected].flat().flatMap((row) => (typeof row === "object" ? Object.values(row) : [row]))) {
    assert.ok(read.includes(value), `${value} is not in ${read}`);
  }
}

const table = {};
const totals = Object.fromEntries(CALLERS.map(([name]) => [name, { calls: 0, bytes: 0, written: 0 }]));
await forEachGoal(chooseGoals({ only: options.only ?? Object.keys(JOBS).join() }), async (goal, app) => {
  const servers = new Map();
  try {
    for (const [name, start, work] of CALLERS) {
      const changesSince = await resetAndWatch(app);
      if (!servers.has(start)) servers.set(start, await start(app));
      const server = servers.get(start);
      Object.assign(server.spent, { calls: 0, bytes: 0, written: 0 });
      await assertDone(goal, app, await work(server, app.origin + goal.path, JOBS[goal.id], goal), await changesSince());
      table[goal.id] = { ...table[goal.id], [name]: `${server.spent.bytes} B in ${server.spent.calls}` };
      for (const [key, amount] of Object.entries(server.spent)) totals[name][key] += amount;
      totals[name].toolBytes = server.toolBytes;
    }
  } finally {
    await Promise.all([...servers.values()].map((server) => server.close()));
  }
  console.error(goal.id, table[goal.id]);
});
console.table(table);
console.log("In brackets: the share of Playwright's figure step by step, and of its figure when writing code.");
const peers = CALLERS.filter(([, start]) => start === startPlaywright).map(([name]) => totals[name]);
const shares = (total, key) => `${total[key]} (${peers.map((peer) => (total[key] / peer[key]).toFixed(2)).join(", ")})`;
const COLUMNS = { "bytes read": "bytes", calls: "calls", "bytes written": "written", "tool list": "toolBytes" };
const summary = (total) => Object.fromEntries(Object.entries(COLUMNS).map(([column, key]) => [column, shares(total, key)]));
console.table(Object.fromEntries(Object.entries(totals).map(([name, total]) => [name, summary(total)])));
