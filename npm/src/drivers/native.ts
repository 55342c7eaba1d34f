// The addon's own drivers: a Chromium that it launches or attaches to, and the desktop.
import { messageOf, toJson } from "../core.js";
import { loadAddon } from "../engine.js";
import type { Outcome, Place } from "../generated.js";
import { isNode } from "../host.js";
import { readSettings } from "../settings.js";
import { type Driver, overLine } from "./driver.js";

export interface BrowserOptions {
  headed?: boolean;
  /** The name of a profile that is kept between runs. By default each browser has a fresh one. */
  profile?: string;
  /** Attaches to a running browser and works in a new tab: its http or ws address, or `auto`. */
  cdp?: string;
  /** The path of a file of cookies and storage, in Playwright's format. */
  storageState?: string;
  viewport?: { width: number; height: number };
  /** By default `CHROME_PATH`, or else the Chrome, Chromium or Edge that is installed. */
  chromePath?: string;
  /** The folder that downloads go to. */
  downloads?: string;
}

/** How long a run's own browser or desktop driver waits for the call that resumes it. */
const RESUME_WITHIN_MS = 10 * 60_000;
const waiting = new Map<string, { driver: Driver; timer: NodeJS.Timeout }>();
const open = new Set<Driver>();

// A driver that nobody closed neither keeps Node alive nor leaves a browser behind.
const closeAll = () => open.forEach((driver) => void driver.close());

function addonDriver(options: BrowserOptions, otherwise: string): Driver {
  let addon;
  try {
    addon = loadAddon();
  } catch (error) {
    throw new Error(`${messageOf(error)} ${otherwise}`);
  }
  const driver = overLine(() => {
    const native = new addon.NativeDriver(toJson(options));
    if (open.size === 0) process.on("beforeExit", closeAll);
    open.add(driver);
    return async (call, signal) => {
      signal?.throwIfAborted();
      if (call.method === "close" && open.delete(driver) && open.size === 0) process.off("beforeExit", closeAll);
      const abandon = () => native.abandon();
      signal?.addEventListener("abort", abandon);
      return JSON.parse(await native.call(toJson(call)).finally(() => signal?.removeEventListener("abort", abandon)));
    };
  });
  return driver;
}

const IN_CODEX = "Pass driver: createCuaDriver(cua).";

/** A Chromium that stays open across runs, until `close()`. It needs the addon. */
export function createBrowserDriver(options: BrowserOptions = {}): Driver {
  const browser = { ...options, chromePath: options.chromePath ?? readSettings().CHROME_PATH };
  return addonDriver(browser, isNode ? "Without it, pass driver: createPageDriver(page)." : IN_CODEX);
}

/** Reads and works desktop apps through the system's accessibility interface. It needs the addon. */
export function createDesktopDriver(): Driver {
  return addonDriver({}, isNode ? "The desktop driver needs it." : IN_CODEX);
}

/** The driver of a run that was given none. */
export function ownDriver(place: Place, resume?: string | null): Driver {
  const kept = waiting.get(resume ?? "");
  if (kept) return kept.driver;
  if (place === "current") throw new Error("The run has nowhere to work. Pass `url`, `appName` or a `driver`.");
  return "url" in place ? createBrowserDriver() : createDesktopDriver();
}

/** Called once the resuming run has begun, so that a call with a wrong option does not lose the page. */
export function stopWaiting(resume?: string | null) {
  clearTimeout(waiting.get(resume ?? "")?.timer);
  waiting.delete(resume ?? "");
}

/** Closes a run's own driver, unless it holds an action: that can be approved only on the page as it stands. */
export async function keepForResume(driver: Driver, outcome?: Outcome) {
  const resume = outcome?.status === "confirm" && outcome.resume;
  if (!resume) return driver.close();
  const timer = setTimeout(() => waiting.delete(resume) && void driver.close(), RESUME_WITHIN_MS).unref();
  waiting.set(resume, { driver, timer });
}
