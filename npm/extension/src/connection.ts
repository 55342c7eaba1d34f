// The browser driver's connection, over `chrome.debugger`. A session is named `tab`, or `tab/child` for a frame's.
import { messageOf } from "../../src/core.js";
import type { Connect } from "../../src/drivers/devtools.js";
import { words } from "./words.js";

const PROTOCOL_VERSION = "1.3";

interface Watcher {
  /** Told of each tab that is attached. */
  onAttach(tabId: number): void;
  /** The run cannot go on, even if it is only waiting for the person. */
  onLost(reason: string): void;
}

export function connectTo(firstTab: number, { onAttach, onLost }: Watcher): Connect {
  return async (emit) => {
    const tabs = new Set<number>();
    let isClosed = false;
    // A tab that is already gone needs no detaching.
    const detach = (tabId: number) => chrome.debugger.detach({ tabId }).catch(() => {});

    async function attach(tabId: number) {
      await chrome.debugger.attach({ tabId }, PROTOCOL_VERSION).catch((error: unknown) => Promise.reject(new Error(words().cannotDebug(messageOf(error)))));
      if (isClosed) return detach(tabId);
      tabs.add(tabId);
      onAttach(tabId);
    }

    function lose(reason: string) {
      onLost(reason);
      emit({ type: "lost", reason });
    }

    function onEvent({ tabId, sessionId }: chrome.debugger.DebuggerSession, method: string, params?: object) {
      if (tabId === undefined || !tabs.has(tabId)) return;
      // These two events give the driver a frame's session id. Prefix it with the tab, which `call` needs to reach it.
      const isAboutChild = method === "Target.attachedToTarget" || method === "Target.detachedFromTarget";
      const named = isAboutChild ? { ...params, sessionId: `${tabId}/${(params as { sessionId: string }).sessionId}` } : params;
      emit({ type: "protocol", session: sessionId ? `${tabId}/${sessionId}` : String(tabId), method, params: named });
    }

    function onDetach({ tabId }: chrome.debugger.Debuggee, reason: string) {
      if (tabId === undefined || !tabs.delete(tabId)) return;
      if (reason === "canceled_by_user") lose(words().debuggingCancelled);
      else if (tabId === firstTab) lose(words().tabGone);
      else emit({ type: "closed", session: String(tabId) });
    }

    // A tab's `openerTabId` would not do: Chrome also sets it on a tab that the person opens.
    function onOpened({ sourceTabId, tabId }: { sourceTabId: number; tabId: number }) {
      if (!tabs.has(sourceTabId)) return;
      attach(tabId).then(
        () => emit({ type: "tab", session: String(tabId) }),
        // The tab of a download closes by itself at once, which is no loss.
        (error: unknown) => chrome.tabs.get(tabId).then(() => lose(messageOf(error)), () => {}),
      );
    }

    await attach(firstTab);
    chrome.debugger.onEvent.addListener(onEvent);
    chrome.debugger.onDetach.addListener(onDetach);
    chrome.webNavigation.onCreatedNavigationTarget.addListener(onOpened);
    return {
      session: String(firstTab),
      call(session, method, params) {
        const [tab, sessionId] = session.split("/");
        return chrome.debugger.sendCommand({ tabId: Number(tab), sessionId }, method, { ...params });
      },
      async close() {
        isClosed = true;
        chrome.debugger.onEvent.removeListener(onEvent);
        chrome.debugger.onDetach.removeListener(onDetach);
        chrome.webNavigation.onCreatedNavigationTarget.removeListener(onOpened);
        await Promise.all([...tabs].map(detach));
      },
    };
  };
}
