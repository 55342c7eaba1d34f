// Remembered runs, one item of `storage.local` each. The core decides what is kept and what it is good for.
import type { Host } from "../../src/pump.js";

const PREFIX = "memory:";

interface Item {
  entry: string;
  /** In milliseconds since 1970. */
  savedAt: number;
}

/** The keys of the remembered runs, newest first. */
export async function rememberedKeys(): Promise<string[]> {
  const stored = await chrome.storage.local.get<Record<string, Item | undefined>>(null);
  const savedAt = (key: string) => stored[key]?.savedAt ?? 0;
  return Object.keys(stored).filter((key) => key.startsWith(PREFIX)).sort((a, b) => savedAt(b) - savedAt(a));
}

export const forgetRuns = async () => chrome.storage.local.remove(await rememberedKeys());

export const memory: Pick<Host, "recall" | "remember"> = {
  async recall(_folder, key) {
    return (await chrome.storage.local.get<Record<string, Item | undefined>>(PREFIX + key))[PREFIX + key]?.entry;
  },
  async remember(_folder, key, entry, keep) {
    await chrome.storage.local.set({ [PREFIX + key]: { entry, savedAt: Date.now() } satisfies Item });
    await chrome.storage.local.remove((await rememberedKeys()).slice(keep));
  },
};
