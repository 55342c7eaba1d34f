// The page of `jev-cu inspect`. crates/cli/src/inspect/page.rs embeds its data.
import { render } from "preact";
import { App } from "./app.js";
import { IDLE, Store, type TraceRecord } from "./backend.js";
import type { Draft } from "./draft.js";
import { address, serverBackend } from "./server.js";

type Data = { records: TraceRecord[]; csv: string; isServed?: boolean } | { draft: Partial<Draft> };

const data = JSON.parse(document.getElementById("data")?.textContent ?? "") as Data;
const app =
  "records" in data ? (
    <App backend={{ store: new Store({ ...IDLE, records: data.records }), csv: async () => data.csv, exportUrl: data.isServed ? address("export") : undefined }} />
  ) : (
    <App backend={serverBackend()} initial={data.draft} />
  );
render(app, document.body.appendChild(document.createElement("div")));
