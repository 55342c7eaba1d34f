// The backend of `jev-cu inspect`. crates/cli/src/inspect/server.rs is the other side.
import { type Backend, IDLE, type State, Store } from "./backend.js";
import { words } from "./words/index.js";

/** The state, with only the records from `from` on. */
type Update = State & { version: number; run: number; from: number };

const RETRY_MS = 2000;

export function serverBackend(): Backend {
  const token = new URLSearchParams(location.search).get("token") ?? "";
  const address = (path: string, query: Record<string, string> = {}) => `/${path}?${new URLSearchParams({ ...query, token })}`;
  const store = new Store(IDLE);

  async function request(url: string, init?: RequestInit) {
    const response = await fetch(url, init).catch(() => Promise.reject(new Error(words().serverLost)));
    if (!response.ok) throw new Error(await response.text());
    return response;
  }

  async function command(body: object) {
    await request(address("command"), { method: "POST", body: JSON.stringify(body) });
  }

  // The server answers when it has news, so a reloaded page and a second window see the same run.
  async function follow() {
    let seen: Record<string, string> = {};
    for (;;) {
      try {
        const { version, run, from, ...state } = (await (await request(address("state", seen))).json()) as Update;
        const records = [...store.value.records.slice(0, from), ...state.records];
        store.update({ ...state, records });
        seen = { version: String(version), run: String(run), from: String(records.length) };
      } catch {
        store.update({ isRunning: false, question: null, notice: words().serverLost });
        seen = {};
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  }

  void follow();
  return {
    store,
    exportUrl: address("export"),
    runner: {
      start: (start) => command({ start }),
      answer: (id, isYes) => command({ answer: { id, isYes } }),
      setStepwise: (stepwise) => command({ stepwise }),
      stop: () => command({ stop: null }),
    },
  };
}
