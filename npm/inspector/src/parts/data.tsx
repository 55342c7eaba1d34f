// What a run read: the answer to a question, or the rows of an extraction.
import type { Outcome } from "../../../src/generated.js";
import { download } from "../download.js";
import { count } from "../format.js";
import { words } from "../words/index.js";
import { Icon } from "./icon.js";

/** More rows make the page slow. The downloads hold them all. */
const MOST_ROWS = 200;
const MOST_SOURCES = 3;

export function Answer({ answer: { text, sources } }: { answer: NonNullable<Outcome["answer"]> }) {
  const say = words();
  return (
    <>
      <p class="answer headline">{text}</p>
      <ul class="sources faint" aria-label={say.sources}>
        {sources.slice(0, MOST_SOURCES).map(({ text, place }) => (
          <li>{say.readAt(say.quote(text), place)}</li>
        ))}
        {sources.length > MOST_SOURCES && <li>{say.andMore(sources.length - MOST_SOURCES)}</li>}
      </ul>
    </>
  );
}

export function Data({ outcome: { data, sources, status }, name, onSaveCsv }: { outcome: Outcome; name: string; onSaveCsv(): void }) {
  const say = words();
  const rows = data ?? [];
  const columns = [...new Set(rows.flatMap((row) => Object.keys(row)))];
  const isNumeric = columns.map((column) => rows.some((row) => typeof row[column] === "number"));
  return (
    <section class="card data">
      <div class="bar">
        <h2 class="label">
          {say.data} <span class="figure">{count(rows.length)}</span>
        </h2>
        {status !== "done" && <span class="pill held">{say.partial}</span>}
        <button type="button" class="plain" aria-label={say.saveAs("CSV")} onClick={onSaveCsv}>
          <Icon name="save" /> CSV
        </button>
        <button type="button" class="plain" aria-label={say.saveAs("JSON")} onClick={() => download(`${name}.json`, [JSON.stringify(rows, null, 2)])}>
          <Icon name="save" /> JSON
        </button>
      </div>
      <div class="scroller" role="group" aria-label={say.data} tabIndex={0}>
        <table>
          <thead>
            <tr>
              {columns.map((column, at) => (
                <th class={isNumeric[at] ? "number" : ""}>{column}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, MOST_ROWS).map((row, number) => (
              <tr>
                {columns.map((column, at) => (
                  <td class={isNumeric[at] ? "number" : ""} title={sources?.[number]?.texts[column]}>
                    {row[column] == null ? <span class="faint">–</span> : String(row[column])}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
        {rows.length > MOST_ROWS && <p class="empty">{say.moreRows(count(rows.length - MOST_ROWS))}</p>}
      </div>
    </section>
  );
}
