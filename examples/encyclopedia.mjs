// node examples/encyclopedia.mjs [URL] [TOPIC]
import { createBrowserDriver, streamTask } from "jev-cu";

const [url = new URL("pages/encyclopedia.html", import.meta.url).href, topic = "Sextant"] = process.argv.slice(2);

const driver = createBrowserDriver();
try {
  for await (const state of streamTask({ driver, url, goal: `Search for "${topic}"`, dryRun: false })) {
    if (state.status === "running") console.error(`${state.step}. ${state.planned?.summary ?? state.gate.verdict}`);
    else if (state.status !== "done") throw new Error(`${state.status}: ${state.message}`);
  }

  // "Done" is the decider's claim, so read the page again.
  const screen = await driver.observe({ terms: [], full: true });
  const title = typeof screen === "string" ? "" : screen.title;
  if (!title.toLowerCase().startsWith(topic.toLowerCase())) throw new Error(`The open page is "${title}".`);
  console.log(`The article "${title}" is open.`);
} finally {
  await driver.close();
}
