// Installs or removes the Codex skill: skill.mjs install|uninstall [--dir FOLDER] [--no-build]
// The installed folder holds its own copy of the plain JavaScript build, so it outlives this checkout.
import { cpSync, existsSync, lstatSync, mkdirSync, readFileSync, readdirSync, renameSync, rmSync, rmdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { fail, root, run } from "./lib/run.mjs";

const NAME = "jev-cu";
/** Lists the files that were installed. A folder without it is someone else's. */
const RECEIPT = ".installed.json";
const RUNTIME = ["dist/index.js", "dist/engine/js.js"];
const USAGE = "Usage: skill.mjs install|uninstall [--dir FOLDER] [--no-build]";

function readArguments() {
  try {
    return parseArgs({ allowPositionals: true, options: { dir: { type: "string" }, "no-build": { type: "boolean" } } });
  } catch (error) {
    return fail(`${/** @type {Error} */ (error).message}\n${USAGE}`);
  }
}

const { values: options, positionals } = readArguments();
const skills = options.dir ? resolve(process.env.INIT_CWD ?? ".", options.dir) : join(homedir(), ".agents/skills");
const folder = join(skills, NAME);
/** Outside the skill, so that removing or sharing that leaves the key alone. */
const keyFile = join(homedir(), ".config", NAME, "key");

/** The files of an earlier install. Ends the script if the folder is not ours. @returns {string[]} */
function installedFiles() {
  const found = lstatSync(folder, { throwIfNoEntry: false });
  if (!found) return [];
  const receipt = join(folder, RECEIPT);
  if (found.isDirectory() && existsSync(receipt)) return JSON.parse(readFileSync(receipt, "utf8")).files;
  if (found.isDirectory() && readdirSync(folder).length === 0) return [];
  return fail(`${folder} was not written by this script, so it is left as it is. Move it away, and try again.`);
}

/** Removes the files, and the folders that this leaves empty. Whatever the user added stays. @param {string[]} files */
function remove(files) {
  for (const file of files) {
    rmSync(join(folder, file), { force: true });
    for (let parent = dirname(join(folder, file)); parent !== skills; parent = dirname(parent)) {
      if (existsSync(parent) && readdirSync(parent).length === 0) rmdirSync(parent);
    }
  }
}

function install() {
  const earlier = installedFiles();
  // An installed package is already built, and has no Rust sources.
  if (!options["no-build"] && existsSync(join(root, "Cargo.toml"))) run(process.execPath, ["scripts/build.mjs", "js", "bundle"]);
  const missing = RUNTIME.find((file) => !existsSync(join(root, file)));
  if (missing) fail(`${missing} is not built. Run \`npm run build\`.`);

  const source = join(root, "skill", NAME);
  const pages = readdirSync(source, { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".md"));
  const files = [...pages, ...RUNTIME, "dist/package.json"];
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${RECEIPT}.new`), JSON.stringify({ version: 1, files }));
  renameSync(join(folder, `${RECEIPT}.new`), join(folder, RECEIPT));
  remove(earlier.filter((file) => !files.includes(file)));

  // Each stands inside a string in a code sample.
  const paths = { ENTRY_URL: pathToFileURL(join(folder, "dist/index.js")).href, KEY_FILE: keyFile };
  const fill = (/** @type {string} */ _, /** @type {keyof typeof paths} */ name) => JSON.stringify(paths[name]).slice(1, -1);
  for (const page of pages) {
    mkdirSync(dirname(join(folder, page)), { recursive: true });
    writeFileSync(join(folder, page), readFileSync(join(source, page), "utf8").replace(/\{\{(ENTRY_URL|KEY_FILE)\}\}/g, fill));
  }
  for (const file of RUNTIME) cpSync(join(root, file), join(folder, file));
  writeFileSync(join(folder, "dist/package.json"), '{ "type": "module" }\n');

  console.log(`Installed the skill in ${folder}. Restart Codex to load it.`);
  if (!existsSync(keyFile)) console.log(`It needs no key. To let Jev decide instead, save a key in ${keyFile}.`);
  const twin = join(process.env.CODEX_HOME ?? join(homedir(), ".codex"), "skills", NAME);
  if (twin !== folder && existsSync(twin)) console.log(`Codex also lists the skill of the same name in ${twin}. Remove one of the two.`);
}

function uninstall() {
  const files = installedFiles();
  if (files.length === 0) return console.log(`No skill is installed in ${folder}.`);
  remove([...files, RECEIPT]);
  console.log(existsSync(folder) ? `Removed the skill. Your own files remain in ${folder}.` : `Removed ${folder}.`);
}

const command = { install, uninstall }[positionals.join(" ")] ?? fail(USAGE);
try {
  command();
} catch (error) {
  fail(`${/** @type {Error} */ (error).message}\nCheck that ${folder} can be written, or choose another with --dir.`);
}
