// The pages and the stand-in for Jev that the UI's runs work against. The pages, not the UI, say what happened.
import { Script } from "../../support/script.mjs";
import { serve } from "../../support/serve.mjs";
import { startSystemOne } from "../../support/systemone.mjs";

export const MARKUP = '</script><img src=x onerror="window.injected=1"><b id="injected">';
const escaped = MARKUP.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

// A deed is a page's report that it was acted on. It is sent synchronously, so it is on record before the click returns.
const button = (label, deed) => `<p><button onclick="did('${deed}')">${label}</button></p>`;
const page = (title, body) => `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><title>${title}</title>
<script>function did(deed) { const x = new XMLHttpRequest(); x.open("POST", "/did/" + deed, false); x.send(); document.querySelector("output").append(deed, " "); }</script>
${body}<output></output>`;

const shelf = (titles, next) =>
  page("Shelf", `<table><tr><th>Title<th>Copies${titles.map((title) => `<tr><td>${title}<td>${title.length}`).join("")}</table><a rel="next" href="${next}">Next</a>`);

const PAGES = {
  "/lamps": () => page("Lamps", ["Red", "Green", "Blue"].map((colour) => button(`${colour} lamp`, colour.toLowerCase())).join("")),
  "/account": () => page("Account", `<h1>Your account</h1>${button("Delete account", "delete")}`),
  "/markup": () => page(escaped, `<h1>${escaped}</h1>${button(`Delete ${escaped}`, "delete")}`),
  "/profile": () => page("Profile", `<label>Nickname <input oninput="did(this.value)"></label><label>Locker word <input oninput="did(this.value)"></label>`),
  "/locker": () =>
    page(
      "Locker",
      `<style>input, p { position: absolute; left: 0; width: 200px; height: 40px; margin: 0; border: 0; font-size: 24px } button { margin-left: 300px }</style>
      <input aria-label="Nickname" style="top: 0"><input aria-label="Locker word" style="top: 50px" oninput="echo.textContent = this.value.toUpperCase()">
      <p id="echo" style="top: 100px"></p><button onclick="help.showModal()">Help</button><dialog id="help">Ask at the desk. <button>Close</button></dialog>`,
    ),
  "/checkout": () =>
    page(
      "Checkout",
      `<form onsubmit="did('paid'); this.remove(); return false"><h1>Your basket</h1><p>Total: <b id="total">€40</b></p><button>Pay now</button></form>
      <script>new EventSource("/total").onmessage = ({ data }) => { total.textContent = data; fetch("/shown"); }</script>`,
    ),
  "/many": () => page("Lamps", [1, 2, 3, 4, 5, 6].map((number) => button(`Lamp ${number}`, number)).join("")),
  "/note": () =>
    page(
      "Note",
      `<button onclick="fetch('/refuse', { method: 'POST' }).then(() => (problem.textContent = 'The note is too short.'))">Save</button>
      <p id="problem" role="alert" class="error"></p>`,
    ),
  "/books": () =>
    page("Books", `<table><tr><th>Title<th>Price<tr><td>Jazz<td>$12.50<tr><td>=1+1<td>$8.00<tr><td>&lt;b>Emma&lt;/b><td>$20.00</table>`),
  "/shelf": () => shelf(["Jazz", "Emma"], "/shelf/2"),
  "/shelf/2": () => shelf(["Ulysses", "Beloved"], "/gone"),
  "/door": () => page("Door", `<label>Door code <input type="password" oninput="did(this.value)"></label>`),
  "/away": (port) => page("Away", `<a href="http://localhost:${port}/lamps">Lamp shop</a>`),
};

export async function startPages(t) {
  const [deeds, visits] = [[], []];
  let setTotal;
  const total = new Promise((resolve) => (setTotal = resolve));
  const server = await serve(async ({ url, headers, socket }, response) => {
    if (url === "/total") {
      response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
      return response.end(`data: ${await total}\n\n`);
    }
    if (url === "/refuse") return response.writeHead(422).end();
    if (url === "/gone") return response.writeHead(500, { "content-type": "text/html" }).end("<h1>Server error</h1>");
    if (url.startsWith("/did/")) deeds.push(url.slice("/did/".length));
    else visits.push(headers.host + url);
    response.writeHead(200, { "content-type": "text/html" }).end(PAGES[url]?.(socket.localPort) ?? "");
  });
  t.after(server.close);
  return { url: server.url, deeds, visits, setTotal };
}

export const clicks = (...labels) => ({ steps: labels.map((label) => ({ op: "CLICK", target: [label] })) });

/** The stand-in plays the trial's steps, or abstains while its `giveUp` is set. */
export async function startJev(t, trial, options) {
  const script = new Script(trial);
  const jev = await startSystemOne({ choose: (asked) => (jev.giveUp ? { operation: "BLOCKED" } : script.choose(asked)), ...options });
  t.after(jev.close);
  return jev;
}

/** Opens the UI in `home`, ready to run a goal on one of the pages. With `trial`, the stand-in for Jev decides. */
export async function openAt(home, t, path, trial, options) {
  const pages = await startPages(t);
  const jev = trial && (await startJev(t, trial, options));
  return { ...pages, jev, ui: await home.open(t, { url: pages.url + path, jev }) };
}
