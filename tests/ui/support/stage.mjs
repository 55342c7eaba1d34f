// The pages and the stand-in for Jev that the UI's runs work against. The pages, not the UI, say what happened.
import { Script } from "../../support/script.mjs";
import { serve } from "../../support/serve.mjs";
import { startSystemOne } from "../../support/systemone.mjs";

export const MARKUP = '</script><img src=x onerror="window.injected=1"><b id="injected">';
const escaped = MARKUP.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

// Synchronous, so that a deed is on record before the click returns.
const button = (label, deed) => `<p><button onclick="did('${deed}')">${label}</button></p>`;
const page = (title, body) => `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><title>${title}</title>
<script>function did(deed) { const x = new XMLHttpRequest(); x.open("POST", "/did/" + deed, false); x.send(); document.querySelector("output").append(deed, " "); }</script>
${body}<output></output>`;

const PAGES = {
  "/lamps": () => page("Lamps", ["Red", "Green", "Blue"].map((colour) => button(`${colour} lamp`, colour.toLowerCase())).join("")),
  "/account": () => page("Account", `<h1>Your account</h1>${button("Delete account", "delete")}`),
  "/markup": () => page(escaped, `<h1>${escaped}</h1>${button(`Delete ${escaped}`, "delete")}`),
  "/profile": () => page("Profile", `<label>Nickname <input oninput="did(this.value)"></label><label>Locker word <input oninput="did(this.value)"></label>`),
  "/away": (port) => page("Away", `<a href="http://localhost:${port}/lamps">Lamp shop</a>`),
};

export async function startPages(t) {
  const [deeds, visits] = [[], []];
  const server = await serve(async ({ url, headers, socket }, response) => {
    if (url.startsWith("/did/")) deeds.push(url.slice("/did/".length));
    else visits.push(headers.host + url);
    response.writeHead(200, { "content-type": "text/html" }).end(PAGES[url]?.(socket.localPort) ?? "");
  });
  t.after(server.close);
  return { url: server.url, deeds, visits };
}

export const clicks = (...labels) => ({ steps: labels.map((label) => ({ op: "CLICK", target: [label] })) });

/** The stand-in plays the trial's steps, or abstains while its `giveUp` is set. */
export async function startJev(t, trial, options) {
  const script = new Script(trial);
  const jev = await startSystemOne({ choose: (asked) => (jev.giveUp ? { operation: "BLOCKED" } : script.choose(asked)), ...options });
  t.after(jev.close);
  return jev;
}
