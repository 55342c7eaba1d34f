// The screen as the run saw it, with a numbered box on each element.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Rect, Screen } from "../../../src/generated.js";
import { percent } from "../format.js";
import { type Moment, oddsOf, targetsOf } from "../story.js";
import type { Link } from "../view.js";
import { words } from "../words/index.js";

export function Stage({ moment, link, children }: { moment: Moment; link: Link; children: ComponentChildren }) {
  const say = words();
  const [showsAll, setShowsAll] = useState(true);
  const { screen } = moment;
  const view = screen.dialog?.native ? undefined : viewOf(screen);
  return (
    <section class="card stage" aria-label={say.screen}>
      <div class="bar">
        <strong>{screen.title}</strong>
        <span class="address" title={screen.place}>
          {screen.place}
        </span>
        {view && (
          <label>
            <input type="checkbox" checked={showsAll} onChange={() => setShowsAll(!showsAll)} /> {say.boxes}
          </label>
        )}
      </div>
      <div class="backdrop">{view ? <Picture moment={moment} view={view} link={link} showsAll={showsAll} /> : <Transcript screen={screen} />}</div>
      {children}
    </section>
  );
}

/** The viewport or, for an app that has none, the area that its elements cover. */
function viewOf({ viewport, elements }: Screen): Rect | undefined {
  if (viewport && viewport.width > 0 && viewport.height > 0) return viewport;
  const rects = elements.flatMap(({ rect }) => (rect && rect.width > 0 && rect.height > 0 ? [rect] : []));
  if (rects.length === 0) return undefined;
  const [x, y] = [Math.min(...rects.map((rect) => rect.x)), Math.min(...rects.map((rect) => rect.y))];
  return { x, y, width: Math.max(...rects.map((rect) => rect.x + rect.width)) - x, height: Math.max(...rects.map((rect) => rect.y + rect.height)) - y };
}

function Picture({ moment, view, link, showsAll }: { moment: Moment; view: Rect; link: Link; showsAll: boolean }) {
  const [targets, odds] = [targetsOf(moment), oddsOf(moment)];
  const share = (length: number, whole: number) => `${(100 * length) / whole}%`;
  const isShown = (index: number) => showsAll || targets.includes(index) || index === link.lit;
  const boxes = moment.screen.elements.flatMap(({ index, label, rect, states }) => (rect && !states?.offscreen && isShown(index) ? [{ index, label, rect }] : []));
  // Small boxes lie on top, so that each can be pointed at.
  boxes.sort((a, b) => b.rect.width * b.rect.height - a.rect.width * a.rect.height);
  return (
    <div class={moment.frame ? "picture" : "picture outline"} style={{ "--ratio": view.width / view.height }}>
      {moment.frame ? <img src={`data:image/jpeg;base64,${moment.frame}`} alt={moment.screen.title} /> : <p class="faint">{words().noFrame}</p>}
      {boxes.map(({ index, label, rect }) => (
        <div
          key={index}
          class={`box${targets.includes(index) ? " chosen" : ""}${index === link.lit ? " lit" : ""}${rect.y - view.y < view.height / 25 ? " topmost" : ""}`}
          style={{ left: share(rect.x - view.x, view.width), top: share(rect.y - view.y, view.height), width: share(rect.width, view.width), height: share(rect.height, view.height) }}
          title={label}
          aria-hidden="true"
          {...link.handlers(index)}
        >
          <span>{index === targets[0] && odds[index] !== undefined ? `${index} · ${percent(odds[index])}` : index}</span>
          {!moment.frame && rect.width > rect.height && <i>{label}</i>}
        </div>
      ))}
    </div>
  );
}

/** A browser's own dialog and accessibility text have no geometry. */
function Transcript({ screen: { dialog, text } }: { screen: Screen }) {
  return (
    <pre class="transcript" tabIndex={0}>
      {(dialog?.native && dialog.text) || text || words().noFrame}
    </pre>
  );
}
