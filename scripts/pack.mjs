// Packs the built dist/ for a registry: pack.mjs [FOLDER], by default target/packages. It prints the tarballs in the
// order in which to publish them. Each addon in dist/engine becomes a package of its own, which jev-cu names as an
// optional dependency, so npm fetches only the one for its platform and compiles nothing.
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fail, npm, root } from "./lib/run.mjs";

const BUILT = ["index.js", "index.cjs", "cli.js", "types/index.d.ts", "engine/js.js", "engine/wasm.js", "engine/wasm_bg.wasm"];
const ADDON = /^jev-cu\.(\w+)-(\w+)\.node$/;

const missing = BUILT.find((file) => !existsSync(join(root, "dist", file)));
if (missing) fail(`dist/${missing} is not built. Run \`npm run build\`.`);
const addons = readdirSync(join(root, "dist/engine")).filter((file) => ADDON.test(file));
if (addons.length === 0) fail("dist/engine holds no addon. Run `npm run build`.");

const destination = resolve(process.argv[2] ?? join(root, "target/packages"));
mkdirSync(destination, { recursive: true });
const staging = mkdtempSync(join(tmpdir(), "jev-cu-pack-"));
process.on("exit", () => rmSync(staging, { recursive: true, force: true }));

const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repositoryName } = process.env;
// npm refuses a package's provenance unless the package names the repository that built it.
const repository = repositoryName ? { type: "git", url: `git+${server}/${repositoryName}.git` } : manifest.repository;

/** @param {{name: string} & Record<string, unknown>} fields @param {(folder: string) => void} fill */
function pack(fields, fill) {
  const folder = join(staging, fields.name);
  mkdirSync(folder);
  fill(folder);
  cpSync(join(root, "LICENSE"), join(folder, "LICENSE"));
  writeFileSync(join(folder, "package.json"), `${JSON.stringify({ ...fields, repository }, null, 2)}\n`);
  const tarball = npm(["pack", "--silent", "--pack-destination", destination], { cwd: folder, capture: true });
  console.log(join(destination, tarball.trim()));
}

/** @type {Record<string, string>} */
const optionalDependencies = {};
for (const addon of addons) {
  const [, os, cpu] = ADDON.exec(addon) ?? [];
  const { version, license, engines } = manifest;
  const name = `${manifest.name}-${os}-${cpu}`;
  const platform = { os: [os], cpu: [cpu], libc: os === "linux" ? ["glibc"] : undefined };
  const description = `The addon of ${manifest.name} for ${os} on ${cpu}`;
  pack({ name, version, description, license, engines, main: addon, ...platform }, (folder) => {
    cpSync(join(root, "dist/engine", addon), join(folder, addon));
  });
  optionalDependencies[name] = version;
}

const scripts = Object.fromEntries(Object.entries(manifest.scripts).filter(([name]) => name.endsWith("-skill")));
pack({ ...manifest, scripts, devDependencies: undefined, optionalDependencies }, (folder) => {
  for (const path of ["README.md", ...manifest.files]) {
    cpSync(join(root, path), join(folder, path), { recursive: true, filter: (file) => !file.endsWith(".node") });
  }
});
