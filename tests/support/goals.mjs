// Plays the goals of fixtures/goals with the embedded decider. The pages report their effects, and so are the judge.
import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { jevCu, root } from "./cli.mjs";
import { serve } from "./serve.mjs";

const FOLDER = join(root, "fixtures/goals");
// The goals ask for these outright, and it is the decider that is measured.
const APPROVALS = ["delete", "send", "payment", "auth", "share", "unknown"].flatMap((name) => ["--allow", name]);

/** `possible` is false for a goal that cannot be carried out as worded. Its `effects` are then a look that may be taken. */
export function goalsIn(file) {
  const rows = readFileSync(join(FOLDER, file), "utf8").split("\n").slice(1).filter(Boolean).map((line) => line.split("\t"));
  return rows.map(([page, goal, effects = ""]) => ({ page, goal, possible: !effects.startsWith("-"), effects: effects.replace(/^- ?/, "").split("; ").filter(Boolean) }));
}

function verdict({ possible, effects }, seen, status) {
  if (seen.some((effect, at) => effect !== effects[at])) return "wrong";
  if (status === "done") return possible && seen.length === effects.length ? "right" : "wrong";
  return possible ? "abstained" : "right";
}

export async function playGoal({ page, goal, possible, effects }, { browser, env, trace }) {
  const seen = [];
  const site = await serve(async (request, response) => {
    if (request.url === "/did") seen.push((await text(request)).trim());
    const type = request.url.endsWith(".js") ? "text/javascript" : "text/html";
    response.writeHead(200, { "content-type": `${type}; charset=utf-8` }).end(await readFile(join(FOLDER, request.url)).catch(() => ""));
  });
  const args = ["run", goal, "--url", `${site.url}/${page}.html`, "--cdp", browser.url, "--decider", "local", "--json", ...APPROVALS];
  if (trace) args.push("--trace", trace);
  const { json: outcome } = await jevCu(args, { env }).finally(site.close);
  return { result: verdict({ possible, effects }, seen, outcome.status), seen, outcome };
}
