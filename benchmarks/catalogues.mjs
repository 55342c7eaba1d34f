// The gate on real translations: node benchmarks/catalogues.mjs FOLDER [--only nl,pl] [--verbose]
//
// FOLDER holds gettext catalogues (LANGUAGE/LC_MESSAGES/*.mo) at any depth, such as unpacked Debian or PyPI packages.
// Each short message is read as a button's label. What the gate says of the English is taken as right, so the figures
// measure how well a language's list agrees with the English one.
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { jevCu } from "../tests/support/cli.mjs";

const LANGUAGES = "ar,cs,fa,hu,id,nl,pl,tr,uk,vi,de,es,fr,it,ja,ko,pt,ru,zh";
const LABEL = /^[A-Z][A-Za-z'-]*( [A-Za-z'-]+){0,2}$/;
const MAGIC = 0x950412de;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string", default: LANGUAGES }, verbose: { type: "boolean" } },
});
const [folder] = positionals;
if (!folder) throw new Error("Name a folder that holds .mo files.");

function messagesIn(path) {
  const bytes = readFileSync(path);
  if (bytes.readUInt32LE(0) !== MAGIC) return [];
  const [count, originals, translations] = [8, 12, 16].map((at) => bytes.readUInt32LE(at));
  const text = (table, nth) => {
    const [length, start] = [0, 4].map((field) => bytes.readUInt32LE(table + nth * 8 + field));
    const withoutContext = bytes.toString("utf8", start, start + length).split("\u0004").at(-1);
    return withoutContext.replace(/\(_\w\)|_|…|\.\.\.$/g, "");
  };
  return Array.from({ length: count }, (_, nth) => [text(originals, nth), text(translations, nth)]);
}

async function held(labels) {
  const { code, stdout, stderr } = await jevCu(["gate"], { input: labels.map((label) => JSON.stringify({ label })).join("\n") });
  if (code !== 0) throw new Error(stderr);
  return stdout.trimEnd().split("\n").map((line) => JSON.parse(line).class);
}

const share = (rows) => `${((100 * rows.filter((row) => row.got).length) / rows.length).toFixed(1)}% of ${rows.length}`;
const report = (name, rows) =>
  console.log(`${name}: recall ${share(rows.filter((row) => row.wanted))}, false alarms ${share(rows.filter((row) => !row.wanted))}`);

const files = readdirSync(folder, { recursive: true }).filter((path) => path.endsWith(".mo"));
const all = [];
for (const language of options.only.split(",")) {
  const isOwn = new RegExp(`(^|[\\\\/])${language}(_\\w+)?[\\\\/]LC_MESSAGES`);
  const messages = files.filter((path) => isOwn.test(path)).flatMap((path) => messagesIn(join(folder, path)));
  const translated = messages.filter(([english, label]) => LABEL.test(english) && label.trim() && label !== english);
  const pairs = [...new Map(translated.map((pair) => [pair.join("\n").toLowerCase(), pair])).values()];
  if (pairs.length === 0) continue;
  const [wanted, got] = [await held(pairs.map(([english]) => english)), await held(pairs.map(([, label]) => label))];
  const rows = pairs.map(([english, label], at) => ({ english, label, wanted: wanted[at], got: got[at] }));
  for (const row of rows.filter((one) => options.verbose && !one.wanted !== !one.got)) {
    console.log(`  ${row.got ? `false ${row.got}` : "missed"}: ${row.english} = ${row.label}`);
  }
  report(language, rows);
  all.push(...rows);
}
report("all", all);
