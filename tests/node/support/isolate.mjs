// Import this before "jev-cu": it cuts the test off from the keys and state of this machine.
import { isolated, scratch } from "../../support/cli.mjs";

export const home = scratch();
const env = isolated(home);
for (const name of Object.keys(process.env)) if (!(name in env)) delete process.env[name];
Object.assign(process.env, env);
process.chdir(home);
