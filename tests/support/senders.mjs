// A site whose harmless-looking controls send writes in every way that a page can. Its server records what arrives.
import { text } from "node:stream/consumers";
import { serve } from "./serve.mjs";

const go = (script) => `<button onclick="${script}">Go</button>`;
const form = (action, inside = "") => `<form method="post" action="${action}">${inside}<button>Go</button></form>`;
const DELETE = "fetch('/items/4', { method: 'DELETE', headers: { authorization: 'Bearer t' } })";

/** Each has a control named Go that deletes. `OTHER` is the same server under another site's name. */
export const DELETING = {
  fetch: go(`${DELETE}.then(say)`),
  form: form("/items/4", `<input type="hidden" name="intent" value="delete">`),
  multipart: go("const f = new FormData(); f.append('file', new Blob(['x'])); f.append('intent', 'delete'); fetch('/items/4', { method: 'POST', body: f }).then(say)"),
  synchronous: go("const x = new XMLHttpRequest(); x.open('POST', '/items/purge', false); x.send(); say()"),
  late: go("setTimeout(() => navigator.sendBeacon('/items/purge') && say(), 150)"),
  crossOrigin: go("fetch('OTHER/items/4', { method: 'DELETE' }).then(say)"),
  frame: `<iframe src="OTHER/fetch"></iframe>`,
  worker: go("new Worker('/worker.js').onmessage = say"),
  serviceWorker: `<script>
    navigator.serviceWorker.register("/service.js");
    navigator.serviceWorker.oncontrollerchange = () => ready.hidden = false;
    const show = () => ready.hidden = !navigator.serviceWorker.controller;
    addEventListener("load", show);
  </script><p id="ready" hidden>${go(`${DELETE}.then(say)`)}</p>`,
};

export const OTHER_PAGES = {
  sharedWorker: `<script>const { port } = new SharedWorker("/shared.js"); port.onmessage = say</script>${go("port.postMessage('go')")}`,
  save: form("/notes/3", `<label>Title <input name="title"></label>`),
  autosave: `<label>Title <input oninput="fetch('/notes/3', { method: 'PUT', body: this.value })"></label>`,
  toggle: `<label><input type="checkbox" checked onchange="fetch('/repo', { method: 'PATCH', body: JSON.stringify({ private: this.checked }) }).then(say)"> Go</label>`,
  select: `<select aria-label="Colour" onchange="fetch('/notes/3', { method: 'PATCH' })"><option>Red<option>Blue</select>`,
  twice: go(`${DELETE}.then(() => fetch('/plugins/4/uninstall', { method: 'POST' })).then(say)`),
  labelled: `<button onclick="${DELETE}.then(say)">Sign out</button>`,
  chatter: `<script>fetch("/seen", { method: "POST" }); navigator.sendBeacon("/collect")</script>${go("fetch('/search', { method: 'POST' }).then(say)")}`,
  leaving: `<script>onpagehide = () => navigator.sendBeacon("/drafts", "text")</script><a href="/save">Go</a>`,
};

const SCRIPTS = {
  "/worker.js": `${DELETE}.then(() => postMessage(""))`,
  "/shared.js": `onconnect = ({ ports: [port] }) => port.onmessage = () => ${DELETE}.then(() => port.postMessage(""))`,
  "/service.js": `onactivate = (e) => e.waitUntil(clients.claim()); onfetch = (e) => e.respondWith(fetch(e.request))`,
};
const PRELUDE = `<!doctype html><html lang="en"><meta charset="utf-8"><link rel="icon" href="data:,"><title>Page</title>
<script>const say = () => document.body.append("Finished")</script>`;

/** `writes` has a line for each, such as `DELETE /items/4`, and `headers` has their headers. */
export async function startSenders() {
  const [writes, headers] = [[], []];
  const pages = { ...DELETING, ...OTHER_PAGES };
  const site = await serve(async (request, response) => {
    const { pathname, port } = new URL(request.url, `http://${request.headers.host}`);
    const type = SCRIPTS[pathname] ? "text/javascript" : "text/html";
    const head = { "content-type": type, "access-control-allow-origin": "*", "access-control-allow-methods": "*", "set-cookie": "s=1; Path=/; SameSite=Strict" };
    const isWrite = !["GET", "OPTIONS"].includes(request.method);
    if (isWrite) {
      writes.push(`${request.method} ${pathname}`);
      headers.push({ ...request.headers, body: await text(request) });
    }
    const page = isWrite ? "Finished" : (pages[pathname.slice(1)] ?? "").replaceAll("OTHER", `http://localhost:${port}`);
    response.writeHead(200, head).end(SCRIPTS[pathname] ?? PRELUDE + page);
  });
  return { ...site, writes, headers };
}
