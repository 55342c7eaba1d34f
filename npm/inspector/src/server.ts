// The backend of `jev-cu inspect`. crates/cli/src/inspect/server.rs is its server.
import { type Backend, IDLE, Refusal, type State, Store } from "./backend.js";
import { words } from "./words/index.js";

/** The state, with only the records from `from` on. */
type Update = State & { version: number; run: number; from: number };

const RETRY_MS = 1000;

const token = new URLSearchParams(location.search).get("token") ?? "";
export const address = (path: string, query: Record<string, string> = {}) => `/${path}?${new URLSearchParams({ ...query, token })}`;

export function serverBackend(): Backend {
  const store = new Store(IDLE);
  let polling = new AbortController();

  async function command(body: object) {
    const response = await fetch(address("command"), { method: "POST", body: JSON.stringify(body) }).catch(() => undefined);
    // Failing the poll too makes the page say that it is offline, until the server answers again.
    if (!response) return polling.abort();
    if (!response.ok) throw new Error(await response.text());
  }

  // The server answers when it has news, so a reloaded page and a second window see the same run.
  async function follow() {
    let seen: Record<string, string> = {};
    for (;;) {
      try {
        polling = new AbortController();
        // A refusal is plain text, so it fails here as a lost connection does.
        const { version, run, from, ...state } = (await (await fetch(address("state", seen), { signal: polling.signal })).json()) as Update;
        const records = [...store.value.records.slice(0, from), ...state.records];
        store.update({ ...state, records, isOffline: false });
        seen = { version: String(version), run: String(run), from: String(records.length) };
      } catch {
        store.update({ isOffline: true, isRunning: false, canContinue: false, question: null, notice: () => words().serverLost });
        seen = {};
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  }

  void follow();
  return {
    store,
    exportUrl: address("export"),
    async csv() {
      const response = await fetch(address("csv")).catch(() => undefined);
      if (!response?.ok) throw new Refusal(() => words().serverLost);
      return response.text();
    },
    runner: {
      start: (start) => command({ start }),
      continue: (help) => command({ continue: help }),
      answer: (id, isYes) => command({ answer: { id, isYes } }),
      setStepwise: (stepwise) => command({ stepwise }),
      stop: () => command({ stop: null }),
    },
  };
}
