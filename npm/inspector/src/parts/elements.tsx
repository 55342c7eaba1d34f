// The numbered elements, as the decider was offered them.
import { useEffect, useRef, useState } from "preact/hooks";
import { percent, valueOf, whereabouts } from "../format.js";
import { type Moment, oddsOf, targetsOf } from "../story.js";
import { type Highlight, moveInList, reveal } from "../view.js";
import { words } from "../words/index.js";

export function Elements({ moment, highlight }: { moment: Moment; highlight: Highlight }) {
  const say = words();
  const [filter, setFilter] = useState("");
  const list = useRef<HTMLDivElement>(null);
  const [targets, odds] = [targetsOf(moment), oddsOf(moment)];
  const all = moment.screen.elements.map((element) => ({ ...element, shown: valueOf(element), where: whereabouts(element.context) }));
  const rows = all.filter(({ index, role, label, shown, where }) => [index, role, label, shown, where].join(" ").toLowerCase().includes(filter.trim().toLowerCase()));
  const clipped = moment.kind === "step" ? moment.record.clipped : 0;
  const notes = [...(rows.length > 0 ? [] : [say.noElements]), ...(clipped > 0 ? [say.clipped(clipped)] : []), ...(moment.screen.leftOut ?? [])];

  const wanted = highlight.pinned ?? targets[0];
  useEffect(() => reveal(list.current, `[data-index="${wanted}"]`), [wanted]);

  function onKeyDown(event: KeyboardEvent) {
    const position = moveInList(event, rows.findIndex(({ index }) => index === wanted), rows.length);
    const row = position === undefined ? undefined : rows[position];
    if (row) highlight.pin(row.index);
  }

  return (
    <section class="card elements">
      <div class="bar">
        <h2 class="label">
          {say.elements} <span class="figure">{all.length}</span>
        </h2>
        <input
          type="search"
          aria-label={say.filter}
          placeholder={say.filter}
          value={filter}
          onInput={(event) => setFilter(event.currentTarget.value)}
          onKeyDown={(event) => event.key === "Escape" && !event.isComposing && setFilter("")}
        />
      </div>
      <div ref={list} class="scroller" role="group" aria-label={say.elements} tabIndex={0} onKeyDown={onKeyDown}>
        <table>
          <thead>
            <tr>
              {Object.entries(say.columns).map(([column, name]) => (
                <th class={`col-${column}`}>{name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ index, role, label, shown, where }) => (
              <tr key={index} data-index={index} class={`${targets.includes(index) ? "chosen" : ""} ${index === highlight.lit ? "lit" : ""}`} {...highlight.handlers(index)}>
                <td>
                  <span class="tag">{index}</span>
                </td>
                <td class="col-role">{role}</td>
                <td class="col-name" title={label}>
                  {label}
                </td>
                <td class="col-value" title={shown}>
                  {shown}
                </td>
                <td class="col-context" title={where}>
                  {where}
                </td>
                <td class="col-odds figure">{odds[index] === undefined ? "" : percent(odds[index])}</td>
              </tr>
            ))}
          </tbody>
        </table>
        {notes.map((note) => (
          <p class="empty">{note}</p>
        ))}
      </div>
    </section>
  );
}
