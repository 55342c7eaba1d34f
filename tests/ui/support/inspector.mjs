// The UI's first home: `jev-cu inspect`.
import { once } from "node:events";
import { chromium } from "playwright-core";
import { start } from "../../support/cli.mjs";
import { API_KEY } from "../../support/systemone.mjs";
import { launchOptions, operate } from "./ui.mjs";

/** Starts the server, and gives the address that it prints. */
export async function startInspect(t, args = [], options = {}) {
  const { child, ended } = start(["inspect", ...args], options);
  const stop = () => (child.kill("SIGINT"), ended);
  t.after(stop);
  const [printed] = await Promise.race([once(child.stdout, "data"), ended.then(({ stderr }) => Promise.reject(new Error(stderr)))]);
  return { address: String(printed).trim(), stop };
}

export async function inspectorHome() {
  const browser = await chromium.launch(launchOptions());

  async function visit(t, address, options) {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, locale: "en-US", ...options });
    t.after(() => page.close());
    const ui = operate(t, page);
    await page.goto(address);
    return ui;
  }

  return {
    visit,
    /** The UI, ready to run a goal at `url`, with `jev` and `chat` as its services if they are given. */
    async open(t, { url, jev, chat } = {}) {
      const env = {
        ...(jev && { TYPESAFE_API_KEY: API_KEY, TYPESAFE_BASE_URL: jev.url }),
        ...(chat && { TEXT_MODEL_API_KEY: API_KEY, TEXT_MODEL_BASE_URL: `${chat.url}/v1` }),
      };
      const server = await startInspect(t, [], { env });
      const ui = await visit(t, server.address);
      if (url) await ui.page.getByLabel("Address").fill(url);
      return { ...ui, server };
    },
    close: () => browser.close(),
  };
}
