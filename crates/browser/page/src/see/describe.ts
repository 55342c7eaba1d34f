// Turns the chosen controls into the elements of a screen.
import { attribute, is } from "../dom";
import { toRect } from "../geometry";
import { idOf, type Seen } from "../registry";
import { type Ability, MASK, type Scroll } from "../screen";
import { clip, tidy } from "../text";
import { Columns } from "./columns";
import { type Anchors, ContextReader, findRow, findSection, separate } from "./context";
import type { Control } from "./controls";
import { hintsOf } from "./hints";
import { noteValue } from "./history";
import { iconName } from "./icons";
import type { Layers } from "./layers";
import { entriesOf } from "./entries";
import { nameOf } from "./names";
import type { Terms } from "./rank";
import { TableRows } from "./records";
import { isDisabled } from "./roles";
import { isNavigation, Surroundings } from "./surroundings";
import { describeOptions, listedOptions, rawValue, statesOf, takesText, valueOf } from "./values";

const MAX_FOLDED_CAPTION = 40;

export function scrollOf(scroller: Element): Scroll {
  const { scrollTop, scrollHeight } = scroller;
  const room =
    scrollHeight -
    (scroller === document.scrollingElement ? (visualViewport?.height ?? innerHeight) : scroller.clientHeight);
  // A reversed column, as in a chat, counts from its bottom.
  const reversed = scrollTop < 0 || getComputedStyle(scroller).flexDirection === "column-reverse";
  const offset = reversed && scroller !== document.scrollingElement ? room + scrollTop : scrollTop;
  return { up: offset > 1, down: offset < room - 2, offset: Math.round(offset) };
}

function abilitiesOf({ box, role, declared, abilities }: Control, readonly = false): Ability[] {
  const { element } = box;
  if (isDisabled(element)) return abilities.has("scroll") ? ["scroll"] : [];
  if (!declared) return [...abilities];
  if (element instanceof HTMLSelectElement) return ["select"];
  if (role === "file") return ["upload"];
  const steps = (role === "slider" || role === "spinbutton") && attribute(element, "tabindex") !== "";
  const types = (takesText(element) || steps) && !readonly;
  return [...new Set<Ability>([...(types ? (["type"] as const) : []), "click", ...abilities])];
}

/** A side bar that is folded to its icons keeps its captions, hidden. */
const foldedCaption = (element: Element, role: string): string =>
  isNavigation(element, role) && !element.querySelector("style,svg > title") ? clip(tidy(element.textContent ?? ""), MAX_FOLDED_CAPTION) : "";

/** What the controls of one look share. */
interface Readers {
  terms: Terms;
  layers: Layers;
  contexts: ContextReader;
  columns: Columns;
  rows: TableRows;
  surroundings: Surroundings;
}

function describe(control: Control, form: Element | null, readers: Readers): Seen {
  const { terms, layers, contexts, columns, rows, surroundings } = readers;
  const { box, face, role, declared, abilities } = control;
  const { element } = box;
  const isRegion = [...abilities].every((ability) => ability === "scroll" || ability === "drop");
  const name = nameOf(element, role, declared, isRegion);
  const label = name || (takesText(element) || (isRegion && !declared) ? "" : foldedCaption(element, role) || iconName(element));
  const dialog = layers.dialogOf(element);
  const row = !declared && isRegion ? null : findRow(element);
  const section = findSection(element, box.heading, dialog);
  const anchors: Anchors = { row, section, form, dialog, column: columns.headerOf(element) };
  let context = contexts.read(element, anchors);
  // The row of a field often holds nothing but its label.
  if (context.row && context.row.replace(/\s*[:：]$/, "") === label) {
    anchors.row = null;
    context = { ...context, row: "" };
  }
  const states = statesOf(element, role);
  if (!face.inView || layers.underBar.has(control)) states.offscreen = true;
  const value = valueOf(element, role, label);
  if (noteValue(element, role, value)) states.changed = true;
  if (value && takesText(element) && !rawValue(element) && role === "combobox") states.chips = true;
  if (label !== name) states.icon = true;
  if (isNavigation(element, role)) states.navigation = true;
  const { heading, tableRow, cells = "" } = rows.placeOf(element);
  if (heading) states.heading = true;
  const options = listedOptions(element, terms);
  const can = abilitiesOf(control, states.readonly);
  const scroller = element === document.documentElement ? (document.scrollingElement ?? element) : element;
  const described = {
    index: idOf(element),
    role,
    label,
    value,
    states,
    context,
    hints: {
      ...hintsOf(element, role, label),
      ...surroundings.of(element, role, box.heading, can.includes("click")),
      entries: (states.expanded === undefined ? states.popup : !states.expanded) ? entriesOf(element) : "",
      cells,
    },
    abilities: can,
    options: describeOptions(options),
    form: form ? idOf(form) : undefined,
    tableRow,
    scroll: abilities.has("scroll") ? scrollOf(scroller) : undefined,
    rect: toRect(face.area),
  };
  return {
    element,
    face: face.element,
    area: face.area,
    declared,
    isRegion,
    anchors,
    described,
    options,
    dialogText: contexts.prose(dialog),
  };
}

export const identityOf = ({ described: { role, label, context } }: Seen): string =>
  [role, label, context.row, context.section, context.form, context.dialog, context.column].join("\n");

function tellNamesakesApart(all: Seen[], contexts: ContextReader): void {
  for (const namesakes of Map.groupBy(all, identityOf).values()) {
    if (namesakes.length < 2) continue;
    const rows = separate(namesakes.map(({ element }) => element));
    for (const [at, seen] of namesakes.entries()) {
      seen.anchors.row = rows[at] ?? seen.anchors.row;
      seen.described.context = contexts.read(seen.element, seen.anchors);
    }
  }
}

/** An accessible name takes in the values of the fields that its label holds. */
function maskNames(all: Seen[]): void {
  const secrets = all.filter(({ described }) => described.value === MASK).map(({ element }) => rawValue(element));
  for (const secret of secrets.filter((text) => text.length > 2)) {
    for (const { described, element } of all) {
      if (is(element, "input,[aria-labelledby]") || element.querySelector("input"))
        described.label = described.label.replaceAll(secret, MASK);
    }
  }
}

export function describeAll(controls: Control[], layers: Layers, forms: Map<Element, Element>, terms: Terms): Seen[] {
  const contexts = new ContextReader();
  const columns = new Columns();
  const readers = { terms, layers, contexts, columns, rows: new TableRows(columns, contexts), surroundings: new Surroundings() };
  const all = controls.map((control) => describe(control, forms.get(control.box.element) ?? null, readers));
  tellNamesakesApart(all, contexts);
  maskNames(all);
  return all;
}
