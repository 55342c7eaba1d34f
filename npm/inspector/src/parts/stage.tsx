// The screen as the run saw it, with a numbered box on each element.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Element, Rect, Screen } from "../../../src/generated.js";
import { percent } from "../format.js";
import { type Moment, oddsOf, targetsOf } from "../story.js";
import type { Highlight } from "../view.js";
import { words } from "../words/index.js";

/** In the screen's pixels: a little more than a line of body text. */
const LINE_HEIGHT = 24;

export function Stage({ moment, highlight, children }: { moment: Moment; highlight: Highlight; children: ComponentChildren }) {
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
        {view && !moment.frame && <span class="faint roomy">{say.noFrame}</span>}
        {view && (
          <label>
            <input type="checkbox" checked={showsAll} onChange={() => setShowsAll(!showsAll)} /> {say.boxes}
          </label>
        )}
      </div>
      <div class="backdrop">{view ? <Picture moment={moment} view={view} highlight={highlight} showsAll={showsAll} /> : <Transcript moment={moment} highlight={highlight} />}</div>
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

function Picture({ moment, view, highlight, showsAll }: { moment: Moment; view: Rect; highlight: Highlight; showsAll: boolean }) {
  const say = words();
  const targets = targetsOf(moment);
  const share = (length: number, whole: number) => `${(100 * length) / whole}%`;
  const isShown = ({ index, states }: Element) => !states?.offscreen && (showsAll || targets.includes(index) || index === highlight.lit);
  const boxes = moment.screen.elements.filter(isShown).flatMap((element) => (element.rect ? [{ element, rect: element.rect }] : []));
  // Small boxes lie on top, so that each can be pointed at.
  boxes.sort((a, b) => b.rect.width * b.rect.height - a.rect.width * a.rect.height);
  const hidden = moment.screen.elements.find(({ index, states }) => index === targets[0] && states?.offscreen);
  return (
    <div class="picture" style={{ "--ratio": view.width / view.height }}>
      {moment.frame && <img src={`data:image/jpeg;base64,${moment.frame}`} alt={moment.screen.title} />}
      {boxes.map(({ element, rect }) => {
        const [left, top] = [rect.x - view.x, rect.y - view.y];
        const style = { left: share(left, view.width), top: share(top, view.height), width: share(rect.width, view.width), height: share(rect.height, view.height) };
        // A number above a line of text would cover the line before, so it goes beside it.
        const isLine = rect.height < LINE_HEIGHT && rect.width > 2 * rect.height && left + rect.width < 0.95 * view.width;
        // At the top edge there is no room above a box.
        const tag = top < LINE_HEIGHT ? (isLine ? "beside below" : "inside") : isLine ? "beside" : "";
        return <Box key={element.index} element={element} moment={moment} highlight={highlight} tag={tag} style={style} isNamed={!moment.frame && rect.width > view.width / 25} />;
      })}
      {hidden && (
        <p class="out-of-view">
          {hidden.index} · {hidden.label} ({say.states.offscreen})
        </p>
      )}
    </div>
  );
}

interface BoxProps {
  element: Element;
  moment: Moment;
  highlight: Highlight;
  isNamed: boolean;
  /** Where its number goes, if not above it. */
  tag?: string;
  style?: Record<string, string>;
}

function Box({ element: { index, label }, moment, highlight, isNamed, tag = "", style }: BoxProps) {
  const targets = targetsOf(moment);
  const odds = index === targets[0] ? oddsOf(moment)[index] : undefined;
  const look = `box ${tag} ${targets.includes(index) ? "chosen" : ""} ${index === highlight.lit ? "lit" : ""}`;
  return (
    <div class={look} style={style} title={label} aria-hidden="true" {...highlight.handlers(index)}>
      <span>{odds === undefined ? index : `${index} · ${percent(odds)}`}</span>
      {isNamed && <i>{label}</i>}
    </div>
  );
}

/** A browser's own dialog and accessibility text have no geometry. */
function Transcript({ moment, highlight }: { moment: Moment; highlight: Highlight }) {
  const { dialog, text, elements } = moment.screen;
  return (
    <div class="transcript" tabIndex={0}>
      {dialog?.native ? (
        <div class="card">
          <p>{dialog.text}</p>
          <div class="row">
            {elements.map((element) => (
              <Box element={element} moment={moment} highlight={highlight} isNamed />
            ))}
          </div>
        </div>
      ) : (
        <pre>{text || words().noFrame}</pre>
      )}
    </div>
  );
}
