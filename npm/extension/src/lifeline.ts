// The lifeline is a port from the panel to the service worker. A run lives in the panel, which cannot clean up once it
// is closed. So it tells the worker its tabs and records, and the worker cleans up when the port disconnects.
import type { TraceRecord } from "../../inspector/src/backend.js";

/** `end` says that the panel has cleaned up by itself. */
export type Report = { tabId: number } | { record: TraceRecord } | "alive" | "end";

/** In `storage.session`: the records, without frames, of a run whose panel was closed. */
export const ABANDONED = "abandoned";

/** Chrome ends a worker that hears nothing for 30 seconds. */
const HEARTBEAT_MS = 20_000;

export function openLifeline() {
  const told: Report[] = [];
  let port: chrome.runtime.Port;

  function connect() {
    port = chrome.runtime.connect();
    // Chrome may restart the worker, which must then be told everything again.
    port.onDisconnect.addListener(connect);
    told.forEach((report) => port.postMessage(report));
  }

  connect();
  const heartbeat = setInterval(() => port.postMessage("alive"), HEARTBEAT_MS);
  return {
    tell(report: Report) {
      told.push(report);
      port.postMessage(report);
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
