// Opens the panel, and lets go of a run's tabs when its panel closes.
import type { TraceRecord } from "../../inspector/src/backend.js";
import { ABANDONED, type Word } from "./lifeline.js";

void chrome.sidePanel.setPanelBehavior({ openPanelOnActionClick: true });

chrome.runtime.onConnect.addListener((port) => {
  const tabs: number[] = [];
  const records: TraceRecord[] = [];

  async function cleanUp() {
    // A run too long for the storage's quota still leaves word that it was abandoned.
    const keep = (records: TraceRecord[]) => chrome.storage.session.set({ [ABANDONED]: records });
    await Promise.allSettled([keep(records).catch(() => keep([])), ...tabs.map((tabId) => chrome.debugger.detach({ tabId }))]);
  }

  port.onDisconnect.addListener(cleanUp);
  port.onMessage.addListener((word: Word) => {
    if (word === "end") port.onDisconnect.removeListener(cleanUp);
    if (typeof word === "string") return;
    if ("tabId" in word) tabs.push(word.tabId);
    else records.push(word.record);
  });
});
