// node examples/flight-search.mjs [URL] [FROM] [TO]
import { runTask } from "jev-cu";

const [url = new URL("pages/flights.html", import.meta.url).href, from = "Oslo", to = "Vienna"] = process.argv.slice(2);

const outcome = await runTask({
  url,
  goal: `Search for flights from "${from}" to "${to}"`,
  dryRun: false,
  emit: console.error,
  // The page decides whether it worked, not the decider: it must name both places, a time and a price.
  verify: (text) => text.includes(from) && text.includes(to) && /\d:\d\d/.test(text) && /[€$£] ?\d/.test(text),
});

console.log(`${outcome.status}: ${outcome.message}`);
process.exitCode = outcome.verified ? 0 : 1;
