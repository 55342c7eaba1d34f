// A Linux desktop of its own for real apps: a virtual display, a session bus and an empty home.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { until } from "../mcp/client.mjs";
import { jevCu, scratch } from "../support/cli.mjs";

const PROGRAMS = ["Xvfb", "dbus-daemon", "dbus-monitor", "gnome-calculator", "mousepad"];
const PACKAGES = "xvfb dbus at-spi2-core gnome-calculator mousepad";
// The calculator would download exchange rates, and the editor would offer to restore a killed session.
const SETTINGS = `[org/gnome/calculator]
refresh-interval=0
[org/xfce/mousepad/preferences/file]
session-restore='never'
[org/gtk/settings/file-chooser]
window-size=(700, 300)
show-size-column=false
show-type-column=false
`;

export const isInstalled = (program) => spawnSync("sh", ["-c", `command -v ${program}`]).status === 0;

/** Why real apps cannot be run here, or false. In CI that is a failure. */
export function whyNot() {
  const missing = PROGRAMS.filter((program) => !isInstalled(program));
  if (missing.length === 0) return false;
  const reason = `needs Linux with ${missing.join(", ")} (apt-get install ${PACKAGES})`;
  if (process.env.CI && process.platform === "linux") throw new Error(`The desktop test ${reason}`);
  return reason;
}

export async function startDesktop() {
  const home = scratch();
  const settings = join(home, "config/glib-2.0/settings");
  mkdirSync(settings, { recursive: true });
  writeFileSync(join(settings, "keyfile"), SETTINGS);
  const env = {
    HOME: home,
    XDG_RUNTIME_DIR: home,
    XDG_CONFIG_HOME: join(home, "config"),
    XDG_DATA_HOME: join(home, "data"),
    XDG_CACHE_HOME: join(home, "cache"),
    DBUS_SESSION_BUS_ADDRESS: `unix:path=${join(home, "bus")}`,
    AT_SPI_BUS_ADDRESS: undefined,
    GSETTINGS_BACKEND: "keyfile",
    GSK_RENDERER: "cairo",
    GDK_BACKEND: "x11",
    QT_LINUX_ACCESSIBILITY_ALWAYS_ON: "1",
    GIO_USE_VFS: "local",
    LANG: "C.UTF-8",
  };
  const groups = new Set();
  const end = (child) => groups.delete(child) && spawnSync("sh", ["-c", `kill -CONT -${child.pid}; kill -${child.endsWith} -${child.pid}`]);
  const stop = () => [...groups].toReversed().forEach(end);
  process.on("exit", stop);
  /** Each program leads a process group, so that what it starts ends with it. */
  const start = (program, args, endsWith = "TERM") => {
    const options = { cwd: home, env: { PATH: process.env.PATH, ...env }, detached: true, stdio: ["ignore", "pipe", "ignore"] };
    const child = Object.assign(spawn(program, args, options), { endsWith });
    groups.add(child);
    return child;
  };
  const firstLine = async (child) => String((await once(child.stdout, "data"))[0]).trim();
  env.DISPLAY = `:${await firstLine(start("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp", "-noreset"]))}`;
  await firstLine(start("dbus-daemon", ["--session", "--nofork", "--print-address", `--address=${env.DBUS_SESSION_BUS_ADDRESS}`]));

  const cli = (args, app) => jevCu([...args, "--app", app, "--allow-app", app, "--json"], { env });
  return {
    env,
    home,
    start,
    stop,
    cli,
    /** Starts an app and waits until it shows its controls. */
    async open(app, ...args) {
      const child = start(app, args, "KILL");
      await until(`${app} is up`, async () => (await cli(["observe"], app)).json?.elements?.length > 0);
      const exited = child.exitCode === null ? once(child, "exit") : undefined;
      return { pid: child.pid, quit: () => (end(child), exited) };
    },
  };
}
