// Compares a look at a real app with a pyatspi walk that reads the same properties. The two take turns on the same
// running app, and both stay connected. jev-cu's time is a whole `observe` call as an MCP client sees it.
//
//   JEV_CU_BIN=target/release/jev-cu node benchmarks/desktop.mjs
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { startDesktop, whyNot } from "../tests/desktop/desktop.mjs";
import { connect } from "../tests/mcp/client.mjs";

const WARM_UP = 5;
const ROUNDS = 40;
const APPS = ["gnome-calculator", "mousepad"];
const WALK = fileURLToPath(new URL("pyatspi_walk.py", import.meta.url));

const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

async function compare(desktop, app) {
  const { quit } = await desktop.open(app);
  const { call, close } = await connect(["--allow-app", app], { env: desktop.env });
  const python = spawn(process.env.PYTHON ?? "/usr/bin/python3", [WALK, app], { env: desktop.env, stdio: ["pipe", "pipe", "inherit"] });
  const walks = createInterface({ input: python.stdout })[Symbol.asyncIterator]();
  const controls = (await call("observe", { app })).elements.length;
  const rounds = [];
  for (let round = -WARM_UP; round < ROUNDS; round++) {
    const started = performance.now();
    const { status, message } = await call("observe");
    const ours = performance.now() - started;
    if (status !== "done") throw new Error(message);
    python.stdin.write("\n");
    const { value } = await walks.next();
    if (!value) throw new Error("The pyatspi walk failed. Install python3-pyatspi, or name its Python in PYTHON.");
    if (round >= 0) rounds.push({ ours, ...JSON.parse(value) });
  }
  python.stdin.end();
  await close();
  await quit();
  const [ours, theirs] = [median(rounds.map((round) => round.ours)), median(rounds.map((round) => round.ms))];
  return { app, nodes: rounds[0].nodes, controls, "jev-cu ms": +ours.toFixed(1), "pyatspi ms": +theirs.toFixed(1), ratio: +(ours / theirs).toFixed(2) };
}

const obstacle = whyNot();
if (obstacle) throw new Error(`This benchmark ${obstacle}`);
const desktop = await startDesktop();
try {
  const rows = [];
  for (const app of APPS) rows.push(await compare(desktop, app));
  console.log(`Medians of ${ROUNDS} looks`);
  console.table(rows);
} finally {
  desktop.stop();
}
