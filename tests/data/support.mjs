import { after } from "node:test";
import { startBrowser } from "../support/browser.mjs";
import { jevCu } from "../support/cli.mjs";
import { serve } from "../support/serve.mjs";

export const browser = await startBrowser();
const sites = [];
after(() => Promise.all([browser.close(), ...sites.map((site) => site.close())]));

export const table = (header, rows) =>
  `<table><thead><tr>${header.map((name) => `<th>${name}</th>`).join("")}</tr></thead><tbody>${rows
    .map((row) => `<tr>${row.map((cell) => `<td>${cell}</td>`).join("")}</tr>`)
    .join("")}</tbody></table>`;

export const range = (count, from = 1) => Array.from({ length: count }, (_, at) => from + at);

/** Serves a page, or what `pages(url)` gives: a body, or `{status, body, lang}`. `writes` lists requests that are not GET. */
export async function site(pages) {
  const writes = [];
  const server = await serve(async (request, response) => {
    if (request.method !== "GET") writes.push(request.url);
    const given = (typeof pages === "function" ? await pages(new URL(request.url, "http://site")) : pages) ?? { status: 404, body: "Not found" };
    const { status = 200, body = given, lang = "en" } = given;
    response.writeHead(status, { "content-type": "text/html; charset=utf-8" });
    response.end(`<!doctype html><html lang="${lang}"><title>Sample</title><body>${body}`);
  });
  sites.push(server);
  const command = (args, { path = "/", env } = {}) => jevCu([...args, "--url", server.url + path, "--cdp", browser.url], { env });
  return {
    url: server.url,
    writes,
    command,
    extract: async (fields, flags = [], options = {}) =>
      (await command(["extract", ...fields.flatMap((field) => ["--field", field]), "--json", ...flags], options)).json,
    ask: async (question, flags = [], options = {}) => (await command(["run", question, "--json", ...flags], options)).json,
  };
}
