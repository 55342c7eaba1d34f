// The UI's second home: the built extension. Its panel is opened as a tab behind the one that it works in.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { root, scratch } from "../../support/cli.mjs";
import { API_KEY } from "../../support/systemone.mjs";
import { PATIENCE_MS, countAttachedTabs, launchOptions, operate } from "./ui.mjs";

export const DIST = join(root, "npm/extension/dist");

/** No test can press the browser's own permission prompt, so this copy has the stand-in's host granted. */
function copyWithLoopbackGranted() {
  const folder = scratch();
  cpSync(DIST, folder, { recursive: true });
  const manifest = JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8"));
  writeFileSync(join(folder, "manifest.json"), JSON.stringify({ ...manifest, host_permissions: ["http://127.0.0.1/*"] }));
  return folder;
}

export async function extensionHome() {
  const folder = copyWithLoopbackGranted();
  const args = [`--disable-extensions-except=${folder}`, `--load-extension=${folder}`, "--window-size=1280,900"];
  const context = await chromium.launchPersistentContext(scratch(), { ...launchOptions(), args, viewport: null, locale: "en-US" });
  context.setDefaultTimeout(PATIENCE_MS);
  // With no listener, Playwright would dismiss a dialog before the run sees it.
  context.on("dialog", () => {});
  const worker = context.serviceWorkers()[0] ?? (await context.waitForEvent("serviceworker"));
  // It keeps the browser open between tests, and outlives the worker.
  const [keeper] = context.pages();
  await keeper.goto(new URL("options.html", worker.url()).href);

  async function visit(t, file) {
    const page = await context.newPage();
    const ui = operate(t, page);
    await page.goto(new URL(file, keeper.url()).href);
    return ui;
  }

  async function reset() {
    await Promise.all(context.pages().map((page) => page !== keeper && page.close()));
    await keeper.evaluate(() => Promise.all([chrome.storage.local.clear(), chrome.storage.session.clear(), localStorage.clear()]));
  }

  async function setService(t, name, endpoint) {
    const options = await visit(t, "options.html");
    const section = options.page.getByRole("region", { name });
    await section.getByLabel("Key").fill(API_KEY);
    await section.getByLabel("Endpoint").fill(endpoint);
    await options.press("Save");
    await options.page.getByText("Saved on this device only.").waitFor();
    await options.page.close();
  }

  return {
    context,
    keeper,
    visit,
    async open(t, { url, jev, chat, allow = !!url } = {}) {
      await reset();
      if (jev) await setService(t, "Jev", jev.url);
      if (chat) await setService(t, "Chat model", `${chat.url}/v1`);
      const ui = await visit(t, "panel.html");
      await ui.page.setViewportSize({ width: 380, height: 860 });
      // A tab that nobody watches draws once a second, and each click waits for it.
      const session = await context.newCDPSession(ui.page);
      session.on("Page.screencastFrame", ({ sessionId }) => session.send("Page.screencastFrameAck", { sessionId }).catch(() => {}));
      await session.send("Page.startScreencast", { maxWidth: 16, maxHeight: 16 });
      const tab = await context.newPage();
      if (url) await tab.goto(url);
      await tab.bringToFront();
      if (allow) {
        await ui.press(`Allow ${new URL(url).host}`);
        await ui.button(`Allow ${new URL(url).host}`).waitFor({ state: "detached" });
      }
      return { ...ui, tab };
    },
    attachedTabs: () => keeper.evaluate(countAttachedTabs),
    close: () => context.close(),
  };
}
