// The tab beside the panel, and the demo's.
import { Store } from "../../inspector/src/backend.js";

export interface Tab {
  id: number;
  url: string;
}

export async function activeTab(): Promise<Tab | undefined> {
  const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
  return tab?.id === undefined ? undefined : tabWithId(tab.id);
}

/** The debugger's list of targets has each tab's address, so the extension needs no `tabs` permission. */
export async function tabWithId(id: number): Promise<Tab | undefined> {
  const target = (await chrome.debugger.getTargets()).find(({ tabId }) => tabId === id);
  return target && { id, url: target.url };
}

export function watchActiveTab() {
  const store = new Store<{ tab?: Tab }>({});
  const refresh = async () => store.update({ tab: await activeTab() });
  chrome.tabs.onActivated.addListener(refresh);
  chrome.tabs.onUpdated.addListener(refresh);
  void refresh();
  return store;
}

/** It has an origin of its own, where `about:blank` would inherit the extension's. */
const DEMO_URL = "data:text/html,demo";
let demoTabId: number | undefined;

/** A fresh copy of the demo page. It is not opened as a page of the extension, since those can read the key. */
export async function openDemo(): Promise<number> {
  const earlier = (await chrome.debugger.getTargets()).find(({ tabId, url }) => tabId === demoTabId && [DEMO_URL, "about:blank"].includes(url));
  const html = await (await fetch("demo.txt")).text();
  const { id: tabId = chrome.tabs.TAB_ID_NONE } = await chrome.tabs.create({ url: "about:blank" });
  if (earlier?.tabId !== undefined) await chrome.tabs.remove(earlier.tabId);
  demoTabId = tabId;
  await chrome.debugger.attach({ tabId }, "1.3");
  try {
    const { frameId } = (await chrome.debugger.sendCommand({ tabId }, "Page.navigate", { url: DEMO_URL })) as { frameId: string };
    await chrome.debugger.sendCommand({ tabId }, "Page.setDocumentContent", { frameId, html });
  } finally {
    await chrome.debugger.detach({ tabId });
  }
  return tabId;
}
