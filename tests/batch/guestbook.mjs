// A site that lists who was added to it, and a System One stand-in that fills its form. The site is the judge.
import { EventEmitter } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { readTrace } from "../support/cli.mjs";
import { serve } from "../support/serve.mjs";
import { API_KEY, startSystemOne } from "../support/systemone.mjs";

const FORM = `<form action="/add"><label>Name <input name="name"></label> <button>Add guest</button></form>`;

function choose({ state, questions }) {
  if (state.page.text.includes("Welcome")) return { operation: "DONE", done: 0.98 };
  const find = (head, text) => Object.entries(questions[head]?.criteria ?? {}).find(([, said]) => text.test(said))?.[0];
  const field = find("type_text_target", /Name/);
  if (!field) return { operation: "BLOCKED" };
  if (state.recent_actions?.length) return { operation: "CLICK", click_target: find("click_target", /Add guest/) };
  return { operation: "TYPE_TEXT", type_text_target: field, [`value_for_${field}`]: find(`value_for_${field}`, /^name:/i) };
}

/** It emits `added` with each name. A name in `stall` is added, and then its page never comes. */
export async function startGuestbook({ latencyMs, fault } = {}) {
  const book = Object.assign(new EventEmitter(), { added: [], cookies: [], stall: new Set() });
  const site = await serve(async (request, response) => {
    const url = new URL(request.url, "http://site");
    const send = (html, headers) =>
      response.writeHead(200, { "content-type": "text/html; charset=utf-8", ...headers }).end(`<!doctype html>${html}`);
    if (url.pathname === "/") {
      book.cookies.push(request.headers.cookie ?? "");
      return send(FORM, { "set-cookie": "visited=yes" });
    }
    if (url.pathname !== "/add") return send(`<p>The list is closed.</p><a href="/help">Help</a> <a href="/news">News</a>`);
    const name = url.searchParams.get("name");
    book.added.push(name);
    book.emit("added", name);
    if (!book.stall.has(name)) send(`<p>Welcome, ${name.replaceAll("<", "&lt;")}</p><a href="/">Back</a>`);
  });
  const jev = await startSystemOne({ choose, latencyMs, fault });
  return Object.assign(book, {
    url: site.url,
    requests: jev.bodies,
    env: { TYPESAFE_API_KEY: API_KEY, TYPESAFE_BASE_URL: jev.url },
    flags: ["--goal", "Add the guest", "--url", site.url, "--expect", "Welcome", "--out", "out", "--json"],
    close: () => Promise.all([site.close(), jev.close()]),
  });
}

export const guests = (count) => Array.from({ length: count }, (_, n) => `Guest ${n + 1}`);

export const table = (names) => `name\n${names.join("\n")}\n`;

/** The last result of each task, by id. */
export function results(cwd) {
  const path = join(cwd, "out/results.jsonl");
  return Object.fromEntries(existsSync(path) ? readTrace(path).map((result) => [result.id, result]) : []);
}
