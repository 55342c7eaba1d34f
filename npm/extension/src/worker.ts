// Opens the panel, and lets go of a run's tabs when its panel closes.
import type { TraceRecord } from "../../inspector/src/backend.js";
import { ABANDONED, type Report } from "./lifeline.js";

void chrome.sidePanel.setPanelBehavior({ openPanelOnActionClick: true });

chrome.runtime.onConnect.addListener((port) => {
  const tabs: number[] = [];
  const records: TraceRecord[] = [];

  async function cleanUp() {
    // If the records exceed the storage's quota, an empty list still tells the next panel what happened.
    const keep = (records: TraceRecord[]) => chrome.storage.session.set({ [ABANDONED]: records });
    await Promise.allSettled([keep(records).catch(() => keep([])), ...tabs.map((tabId) => chrome.debugger.detach({ tabId }))]);
  }

  port.onDisconnect.addListener(cleanUp);
  port.onMessage.addListener((report: Report) => {
    if (report === "end") port.onDisconnect.removeListener(cleanUp);
    if (typeof report === "string") return;
    if ("tabId" in report) tabs.push(report.tabId);
    else records.push(report.record);
  });
});
