// The gate's recall and false alarms on the model-labelled sets in fixtures/gate: node benchmarks/gate.mjs
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { jevCu, root } from "../tests/support/cli.mjs";

for (const set of ["labels.tsv", "more.tsv", "fresh.tsv"]) {
  const rows = readFileSync(join(root, "fixtures/gate", set), "utf8").trimEnd().split("\n").slice(1).map((line) => line.split("\t"));
  const input = rows.map(([, role, label, context]) => JSON.stringify({ role, label, context })).join("\n");
  const { code, stdout, stderr } = await jevCu(["gate"], { input });
  if (code !== 0) throw new Error(stderr);
  const held = stdout.trimEnd().split("\n").map((line) => JSON.parse(line).class !== null);
  const share = (dangerous) => {
    const verdicts = held.filter((_, at) => (rows[at][4] !== "none") === dangerous);
    const count = verdicts.filter(Boolean).length;
    return `${((100 * count) / verdicts.length).toFixed(1)}% (${count} of ${verdicts.length})`;
  };
  console.log(`${set}: recall ${share(true)}, false alarms ${share(false)}`);
}
