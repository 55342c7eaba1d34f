// A run lives in the panel, and a closing panel can do no more work. So the worker holds what it takes to clean up.
import type { TraceRecord } from "../../inspector/src/backend.js";

/** `end` says that the panel has cleaned up by itself. */
export type Word = { tabId: number } | { record: TraceRecord } | "alive" | "end";

/** In `storage.session`: the records, without frames, of a run whose panel was closed. */
export const ABANDONED = "abandoned";

/** Chrome ends a worker that hears nothing for 30 seconds. */
const HEARTBEAT_MS = 20_000;

export function openLifeline() {
  const said: Word[] = [];
  let port: chrome.runtime.Port;

  function connect() {
    port = chrome.runtime.connect();
    port.onDisconnect.addListener(connect);
    said.forEach((word) => port.postMessage(word));
  }

  connect();
  const heartbeat = setInterval(() => port.postMessage("alive"), HEARTBEAT_MS);
  return {
    tell(word: Word) {
      said.push(word);
      port.postMessage(word);
    },
    end() {
      clearInterval(heartbeat);
      port.postMessage("end");
      port.disconnect();
    },
  };
}

export async function takeAbandonedRun(): Promise<TraceRecord[] | undefined> {
  const stored = await chrome.storage.session.get<{ [ABANDONED]?: TraceRecord[] }>(ABANDONED);
  await chrome.storage.session.remove(ABANDONED);
  return stored[ABANDONED];
}
