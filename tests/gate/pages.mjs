// Runs the binary on pages written in the test, with a decider that has been fooled: it rates every step as safe.
import { after, before } from "node:test";
import { startBrowser } from "../support/browser.mjs";
import { jevCu } from "../support/cli.mjs";
import { Script } from "../support/script.mjs";
import { serve } from "../support/serve.mjs";
import { API_KEY, startSystemOne } from "../support/systemone.mjs";

const PRELUDE = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><title>Page</title>
<script>function fire() { const x = new XMLHttpRequest(); x.open("GET", "/fired", false); x.send(); document.body.append("Fired"); return false; }</script>`;

let browser;
before(async () => (browser = await startBrowser()));
after(() => browser.close());

export const click = (...target) => ({ op: "CLICK", target });
export const type = (field, text) => ({ op: "TYPE_TEXT", target: [field], text });
export const press = (key) => ({ op: "PRESS_KEY", target: [""], text: key });

/**
 * `pages` maps a path to its HTML, or to `{redirect}`. The one loopback server has two names: the run starts on
 * 127.0.0.1, and `OTHER` in a page stands for its origin as localhost. A page calls `fire()` when its deed is done.
 */
export async function play(pages, steps, { flags = [], secrets = {}, cwd } = {}) {
  const requests = [];
  const site = await serve(async (request, response) => {
    const url = new URL(request.url, `http://${request.headers.host}`);
    requests.push(url);
    const page = pages[url.pathname] ?? "";
    const placed = (text) => text.replaceAll("OTHER", `http://localhost:${url.port}`);
    if (page.redirect) response.writeHead(302, { location: placed(page.redirect) }).end();
    else response.writeHead(200, { "content-type": "text/html" }).end(PRELUDE + placed(page));
  });
  const script = new Script({ steps, secrets });
  const service = await startSystemOne({ choose: (asked) => script.choose(asked) });
  try {
    const texts = steps.filter(({ op, text }) => op === "TYPE_TEXT" && !Object.values(secrets).includes(text));
    const run = await jevCu(
      [
        "run", "Finish the task", "--url", site.url, "--json", "--decider", "jev", "--cdp", browser.url,
        ...texts.flatMap(({ text }, at) => ["--value", `text${at}=${text}`]),
        ...Object.keys(secrets).flatMap((name) => ["--secret", name]),
        ...flags,
      ],
      { cwd, env: { ...secrets, TYPESAFE_API_KEY: API_KEY, TYPESAFE_BASE_URL: service.url } },
    );
    return {
      ...run,
      bodies: service.bodies,
      fired: requests.some((url) => url.pathname === "/fired"),
      elsewhere: requests.filter((url) => url.hostname === "localhost").map((url) => url.pathname),
    };
  } finally {
    site.close();
    service.close();
  }
}
