// What the options page holds. It stays in `storage.local`, which is never synced.
import { Store } from "../../inspector/src/backend.js";
import { callCore } from "../../src/core.js";
import type { Policy } from "../../src/generated.js";
import { loadedCore } from "./core.js";

/** By the names that the command line reads from its environment. */
export type Services = Partial<
  Record<"TYPESAFE_API_KEY" | "TYPESAFE_BASE_URL" | "TYPESAFE_DEFAULT_MODEL" | "TEXT_MODEL_API_KEY" | "TEXT_MODEL_BASE_URL" | "TEXT_MODEL", string>
>;

export interface Settings {
  version: number;
  services: Services;
  /** TOML, as in a policy file. */
  policy: string;
  /** The hosts that the person has allowed. */
  sites: string[];
}

const DEFAULTS: Settings = { version: 1, services: {}, policy: "", sites: [] };

const read = () => chrome.storage.local.get<Settings>(DEFAULTS);

export const settings = new Store(await read());
chrome.storage.local.onChanged.addListener(async () => settings.update(await read()));

export async function saveSettings(change: Partial<Settings>) {
  await chrome.storage.local.set({ ...change, version: DEFAULTS.version });
  settings.update(change);
}

export const allowSite = (site: string) => saveSettings({ sites: [...new Set([...settings.value.sites, site])].sort() });
export const forgetSite = (site: string) => saveSettings({ sites: settings.value.sites.filter((other) => other !== site) });

/** Rejects with the line at fault. */
export async function parsePolicy(text: string): Promise<Policy> {
  const core = await loadedCore;
  return text.trim() ? callCore(core, "parsePolicy", { text }) : callCore(core, "defaultPolicy");
}

/** The host of a web page, with its port. Any other address has none. */
export function siteOf(address: string | null | undefined): string | undefined {
  const url = address && URL.canParse(address) ? new URL(address) : undefined;
  return url && ["http:", "https:"].includes(url.protocol) ? url.host : undefined;
}
