#!/usr/bin/env node
// `npx jev-cu`: the addon carries the whole command line.
import { messageOf } from "./core.js";
import { type Addon, loadAddon } from "./engine.js";

let addon: Addon;
try {
  addon = loadAddon();
} catch (error) {
  console.error(`${messageOf(error)}\nThe command line needs it. Or install the binary, with \`cargo install --path crates/cli\`.`);
  process.exit(1);
}
// Taking a listener off again restores the system's default, in place of Node's handler, which would exit before
// the command line could close its browser and its trace.
const listener = () => {};
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, listener).off(signal, listener);
process.exitCode = addon.cli(process.argv.slice(2));
