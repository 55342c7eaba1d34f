// Throughput and memory of `jev-cu batch`, and what a kill costs: batch.mjs [--tasks 200] [--jobs 1,8] [--latency 178]
// Each task fills a field, presses a button and loads a page. Jev is a stand-in that waits --latency ms.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { scratch, watched } from "./process.mjs";

const { guests, results, startGuestbook, table } = await import("../tests/batch/guestbook.mjs");
const option = (fallback) => ({ type: "string", default: fallback });
const { values } = parseArgs({ options: { tasks: option("200"), jobs: option("1,8"), latency: option("178") } });
const [names, jobCounts] = [guests(Number(values.tasks)), values.jobs.split(",")];

async function withBatch(use) {
  const [book, cwd] = [await startGuestbook({ latencyMs: Number(values.latency) }), scratch()];
  writeFileSync(join(cwd, "tasks.csv"), table(names));
  const begin = (...flags) => watched(["batch", "tasks.csv", ...book.flags, ...flags], { cwd, env: book.env });
  return use({ book, cwd, begin }).finally(book.close);
}

const rows = {};
let baseline;
for (const jobs of jobCounts) {
  await withBatch(async ({ book, begin }) => {
    const { json, seconds, busy, peakMb } = await begin("--jobs", jobs).ended;
    assert.deepEqual(book.added.toSorted(), names.toSorted(), json.message);
    baseline ??= seconds;
    rows[`--jobs ${jobs}`] = {
      seconds: +seconds.toFixed(1),
      "tasks/s": +(names.length / seconds).toFixed(2),
      ratio: +(baseline / seconds).toFixed(2),
      "cores busy %": Math.round(100 * busy),
      "peak MB at a quarter": +peakMb[peakMb.length >> 2].toFixed(1),
      "at the end": +peakMb.at(-1).toFixed(1),
    };
  });
}
console.log(`${names.length} tasks at ${values.latency} ms a request, on ${availableParallelism()} cores`);
console.table(rows);

await withBatch(async ({ book, cwd, begin }) => {
  const first = begin("--jobs", jobCounts.at(-1));
  book.on("added", () => book.added.length >= names.length / 2 && first.child.kill("SIGKILL"));
  await first.ended;
  const finished = Object.values(results(cwd));
  const { json } = await begin("--jobs", jobCounts.at(-1), "--resume").ended;
  const after = results(cwd);
  const lost = finished.filter((result) => after[result.id]?.elapsedMs !== result.elapsedMs).length;
  const repeated = book.added.length - new Set(book.added).size;
  console.log(`killed after ${finished.length} had finished, then resumed: ${json.statuses.done} done, ${json.cutOff.length} reported as cut off, ${lost} lost, ${repeated} repeated`);
  assert.deepEqual([lost, repeated, json.statuses.done + json.cutOff.length], [0, 0, names.length]);
});
