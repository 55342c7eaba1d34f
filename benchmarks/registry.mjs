// Publishes the built dist/ to a registry of its own, installs it with no Rust on the PATH, and runs the README's
// example on a local page. Run `npm run build` first. It needs Linux or macOS, and fetches verdaccio.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { until } from "../tests/mcp/client.mjs";
import { isolated, root, scratch } from "../tests/support/cli.mjs";
import { serve } from "../tests/support/serve.mjs";

// Later versions need Node 22.
const VERDACCIO = "verdaccio@6.8.0";
const run = async (program, args, options) => (await promisify(execFile)(program, args, options)).stdout.trim();

async function startRegistry() {
  const cwd = scratch();
  writeFileSync(join(cwd, "package.json"), "{}");
  await run("npm", ["install", "--no-audit", VERDACCIO], { cwd });
  // It has no uplinks, so whatever is installed from it was published here.
  const config = { storage: "storage", max_body_size: "500mb", packages: { "**": { access: "$all", publish: "$all" } } };
  writeFileSync(join(cwd, "config.yaml"), JSON.stringify(config));
  const placeholder = await serve(async () => {});
  await placeholder.close();
  const { url } = placeholder;
  const child = spawn(join(cwd, "node_modules/.bin/verdaccio"), ["--config", "config.yaml", "--listen", url], { cwd, stdio: "ignore" });
  process.on("exit", () => child.kill());
  child.unref();
  await until("the registry answers", () => fetch(`${url}/-/ping`).then(({ ok }) => ok, () => false));
  return url;
}

const registry = await startRegistry();
const project = scratch();
writeFileSync(join(project, "package.json"), '{ "type": "module" }');
const flags = ["--registry", registry, `--${registry.replace("http:", "")}/:_authToken=none`, "--cache", scratch()];
const tarballs = (await run(process.execPath, [join(root, "scripts/pack.mjs"), scratch()])).split("\n");
for (const tarball of tarballs) await run("npm", ["publish", tarball, ...flags], { cwd: project });

const hasRust = (folder) => ["cargo", "rustc"].some((program) => existsSync(join(folder, program)));
const PATH = [dirname(process.execPath), ...process.env.PATH.split(delimiter)].filter((folder) => !hasRust(folder)).join(delimiter);
const options = { cwd: project, env: isolated(project, { PATH }) };
const began = performance.now();
await run("npm", ["install", "--no-audit", "jev-cu", ...flags], options);
const seconds = (performance.now() - began) / 1000;
const installed = readdirSync(join(project, "node_modules")).filter((name) => !name.startsWith("."));
assert.deepEqual(installed, ["jev-cu", `jev-cu-${process.platform}-${process.arch}`]);

const visited = [];
const site = await serve(async (request, response) => {
  visited.push(request.url);
  const page = request.url === "/pricing" ? "<title>Pricing</title><h1>Pricing</h1>" : '<title>Home</title><a href="/about">About</a> <a href="/pricing">Pricing</a>';
  response.writeHead(200, { "content-type": "text/html" }).end(page);
});
const [, example] = /```js\n(.*?)```/s.exec(readFileSync(join(root, "README.md"), "utf8"));
writeFileSync(join(project, "example.js"), `${example.replace("https://example.org", site.url)}\nconsole.log(status, message);`);
const said = await run(process.execPath, ["example.js"], options).finally(site.close);
assert.match(said, /^done/);
assert.ok(visited.includes("/pricing"));

console.log(`Published ${tarballs.length} packages. Installed ${installed.join(" and ")} in ${seconds.toFixed(1)} s, with no Rust.`);
console.log(`The README's example: ${said}`);
console.log(await run("npx", ["--no", "--", "jev-cu", "--version"], options));
