// A small site for the tests of the MCP server's lists, batches and waits.
import { text } from "node:stream/consumers";
import { serve } from "../support/serve.mjs";

const many = (count, make) => Array.from({ length: count }, (_, i) => make(i + 1)).join("");
const NAVIGATION = `<nav>${many(12, (n) => `<a href="/section${n}">Section ${n}</a> `)}</nav>`;
const plants = (first) => `<title>Plants</title><table><thead><tr><th>Name<th>Price<tbody>
  ${many(3, (n) => `<tr><td><a href="/form">Plant ${first + n}</a><td>${first + n}.50`)}</table>`;

const PAGES = {
  "/plants": `${NAVIGATION}${plants(0)}<a rel="next" href="/plants2">Next</a>`,
  "/plants2": `${NAVIGATION}${plants(3)}`,
  "/form": `<title>Plant</title>${NAVIGATION}<h1>Edit a plant</h1><form action="/saved" method="post">
    <label>Name <input name="name"></label> <label>Height <input name="height"></label> <button>Save</button></form>
    <form action="/broken" method="post"><button>Water</button></form>
    <form action="/deleted" method="post"><button>Delete plant</button></form>
    <button onclick="problem.textContent = 'The name is not valid.'">Check</button><p id="problem" role="alert" class="error"></p>
    <button onclick="alert('Hello')">Greet</button> <a href="/help" target="_blank">Help</a>`,
  "/guarded": `<title>Draft</title><label>Note <input></label><script>onbeforeunload = (event) => event.preventDefault()</script>`,
  "/crowded": `<title>Crowded</title>${many(90, (n) => `<button>Tool ${n}</button>`)}
    <button aria-haspopup="menu" onclick="colours.hidden = !colours.hidden">Colour</button>
    <div id="colours" role="menu" hidden><div role="menuitem" tabindex="0">Amber</div><div role="menuitem" tabindex="0">Teal</div></div>`,
  "/huge": `<title>Huge</title>${many(3000, (n) => `<p><a href="/item${n}">${n === 2900 ? "Quince" : `Item ${n}`}</a>`)}`,
  "/beds": `<table>${many(2, (n) => `<tr><td><a href="/bed${n}">Bed ${n}</a><td>sunny and dry<td><a href="/plan${n}">Plan</a>`)}</table>`,
  "/report": `<title>Report</title><button onclick="new EventSource('/ready').onmessage = () => (state.textContent = 'Report ready')">Build</button><p id="state"></p>`,
  "/manual": `<title>Manual</title>${many(8, (n) => `<h2>Chapter ${n}</h2><p style="height: 900px">${`Words of part${n}. `.repeat(60)}</p>`)}`,
  "/start": `<title>Start</title><a href="/stalled">Archive</a>`,
  "/stalled": `<title>Archive</title><a href="/next">Next</a>`,
};

/** `requests` lists what arrived. A request for /stalled or /ready waits until the test calls `held[path]()`. */
export async function plantSite() {
  const seen = { requests: [], held: {} };
  const site = await serve(async (request, response) => {
    const { pathname } = new URL(request.url, "http://site");
    seen.requests.push(pathname + (await text(request)));
    if (pathname === "/stalled" || pathname === "/ready") await new Promise((release) => (seen.held[pathname] = release));
    if (pathname === "/ready") return response.writeHead(200, { "content-type": "text/event-stream" }).end("data: 1\n\n");
    response.writeHead(pathname === "/broken" ? 500 : 200, { "content-type": "text/html; charset=utf-8" });
    response.end(PAGES[pathname] ?? `<title>${pathname.slice(1)}</title><p>Received ${pathname.slice(1)}</p>`);
  });
  return Object.assign(seen, { url: site.url, close: () => site.close(), forget: () => Object.assign(seen, { requests: [], held: {} }) });
}
