// Reads this frame's part of the screen.
import { attribute, closest, focusedElement, is } from "../dom";
import { type Area, contentOf, height, intersect, NOWHERE, toRect, viewport, width } from "../geometry";
import { showsPdf } from "../pdf/view";
import { idOf, type Seen } from "../registry";
import type { Reading, Slot } from "../screen";
import { setShadowRoots } from "../settle";
import { clip, tidy } from "../text";
import { isBusy, trailsOff } from "./busy";
import { dialogTitle, proseOf } from "./context";
import { type Control, type Controls, distantControl, findControls } from "./controls";
import { describeAll, scrollOf } from "./describe";
import { findDrags } from "./drag";
import { describeForm, groupForms } from "./forms";
import { changedFields, hasAppeared, markFresh } from "./history";
import { findHovers, forgetHoverRules } from "./hover";
import { Layers } from "./layers";
import { findMenus } from "./menus";
import { findMessages } from "./messages";
import { rank, Terms } from "./rank";
import { FIELD_SELECTOR } from "./roles";
import { dropOrnaments, dropSpecks, joinComposites, joinToggles } from "./tidy";
import { MAX_OPTIONS } from "./values";
import { type Box, type Distant, pageOverflow, type Tree, walk } from "./walk";

const MAX_IN_VIEW = 600;
const MAX_OUT_OF_VIEW = 150;
/** Fields, submit buttons, frames and scrollers out of view have a budget of their own. So have a form's selects. */
const MAX_ESSENTIAL = 80;
/** The budget for controls out of view that the last action brought up. */
const MAX_FRESH = 200;
const SUBMITS = "form [type=submit],form button:not([type])";

export interface Result {
  reading: Reading;
  seen: Seen[];
  frames: Element[];
  tree: Tree;
  /** The page shows little or nothing yet, or says that more is coming. */
  unfinished: boolean;
}

function addFrames(tree: Tree, controls: Controls): void {
  for (const box of tree.boxes) {
    const isFrame = /^(i?frame|object|embed)$/.test(box.element.localName);
    if (isFrame && box.reachable && !box.faded && !box.inert && width(box.area) > 8 && height(box.area) > 8) {
      controls.set(box.element, { box, role: "frame", declared: false, face: box, abilities: new Set() });
    }
  }
}

function chooseInView(all: Control[], terms: Terms): Control[] {
  if (all.length <= MAX_IN_VIEW) return all;
  const changed = changedFields();
  const candidates = all.map((control) => ({ element: control.box.element, order: control.box.order, control }));
  const groups = Map.groupBy(candidates, ({ element, control }) => changed.has(element) || hasAppeared(control.face));
  return [...groups.values()].flatMap((group) => rank(group, terms, 0, MAX_IN_VIEW)).map(({ control }) => control);
}

function chooseOutOfView(near: Control[], distant: Distant[], terms: Terms, center: number): [Control[], number] {
  type Candidate = { element: Element; order: number; control?: Control; parent?: Box };
  const essential: Candidate[] = [];
  const selects: Candidate[] = [];
  const fresh: Candidate[] = [];
  const kept: Candidate[] = [];
  const changed = changedFields();
  // However long a form is, its button has to be listed once it holds a change.
  const senders: Candidate[] = [];
  const changedForms = new Set([...changed].map((field) => field.closest("form")));
  const sendsChange = (element: Element): boolean => is(element, SUBMITS) && changedForms.has(element.closest("form"));
  const others: Candidate[] = [];
  const all: Candidate[] = [
    ...near.map((control) => ({ element: control.box.element, order: control.box.order, control })),
    ...distant,
  ];
  for (const candidate of all) {
    const { element, control } = candidate;
    const inForm =
      element.localName !== "a" && is(element, `${FIELD_SELECTOR},${SUBMITS}`);
    if (changed.has(element)) kept.push(candidate);
    else if (inForm && sendsChange(element)) senders.push(candidate);
    else if (inForm && is(element, "form select")) selects.push(candidate);
    else if (inForm || control?.role === "frame" || control?.abilities.has("scroll")) essential.push(candidate);
    else (control && hasAppeared(control.face) ? fresh : others).push(candidate);
  }
  const chosen = [
    ...kept,
    ...rank(senders, terms, center, MAX_ESSENTIAL),
    ...rank(selects, terms, center, MAX_ESSENTIAL),
    ...rank(essential, terms, center, MAX_ESSENTIAL),
    ...rank(fresh, terms, center, MAX_FRESH),
    ...rank(others, terms, center, MAX_OUT_OF_VIEW),
  ];
  return [
    chosen.flatMap((candidate) => candidate.control ?? distantControl(candidate as Distant) ?? []),
    all.length - chosen.length,
  ];
}

function slotOf({ box }: Control, seen: Seen, element: number, focused: Element | null): Slot {
  const { x, y, scale } = contentOf(box.element);
  const { left, top, right, bottom } = intersect(box.area, box.bounds.clip);
  const view = {
    left: (left - x) / scale,
    top: (top - y) / scale,
    right: (right - x) / scale,
    bottom: (bottom - y) / scale,
  };
  const { index: id, context, form } = seen.described;
  const src = clip((box.element as HTMLIFrameElement).src ?? "", 2000);
  return {
    id,
    src,
    x,
    y,
    scale,
    view: box.inView ? view : NOWHERE,
    element,
    line: box.line,
    context,
    form,
    focused: focused === box.element,
    fresh: seen.described.states.fresh === true,
  };
}

/** `view` is the part of a frame that shows in the tab. The top frame has none. */
export function read(terms: string[], view: Area | undefined): Result {
  forgetHoverRules();
  const tree = walk(intersect(view ?? viewport(), viewport()));
  setShadowRoots(tree.shadowRoots);
  const controls = findControls(tree);
  joinToggles(controls);
  findHovers(tree, controls);
  const specks = dropSpecks(controls);
  dropOrnaments(controls);
  findDrags(tree, controls);
  findMenus(tree, controls);
  joinComposites(tree, controls);
  addFrames(tree, controls);

  const found = [...controls.values()].sort((a, b) => a.box.order - b.box.order);
  const allInView = found.filter(({ face }) => face.inView);
  const wanted = new Terms(terms);
  const inView = chooseInView(allInView, wanted);
  const layers = new Layers(tree, inView);
  const near = found.filter((control) => !control.face.inView && layers.allows(control));
  const center = inView.findLast(({ box }) => !box.layer)?.box.order ?? 0;
  const distant = layers.veiled ? tree.distant.filter(({ parent }) => parent.layer) : tree.distant;
  const [outOfView, unlisted] = chooseOutOfView(near, distant, wanted, center);
  const listed = [...inView, ...outOfView].filter((control) => layers.allows(control));

  const page = document.scrollingElement;
  const scroll = page && !layers.veiled && !/hidden|clip/.test(pageOverflow("overflowY")) ? scrollOf(page) : undefined;
  const [root] = tree.boxes;
  if (view && root && (scroll?.up || scroll?.down || showsPdf())) {
    listed.push({ box: root, role: "region", declared: false, face: root, abilities: new Set(["scroll"]) });
  }
  listed.sort((a, b) => a.box.order - b.box.order);

  const forms = groupForms(listed);
  const focused = focusedElement();
  const seen: Seen[] = [];
  const slots: Slot[] = [];
  const frames: Element[] = [];
  const described = describeAll(listed, layers, forms, wanted);
  markFresh(described, listed.map(({ face }) => face));
  for (const [at, entry] of described.entries()) {
    const control = listed[at];
    if (control?.role === "frame") {
      slots.push(slotOf(control, entry, seen.length, focused));
      frames.push(entry.element);
    } else seen.push(entry);
  }
  const elements = new Set(seen.map(({ element }) => element));
  const focus = closest(focused, (element) => elements.has(element));

  const dropped = unlisted + allInView.length - inView.length;
  const leftOut = [
    dropped > 0 && `${dropped} more controls are not listed; scrolling reaches them.`,
    specks > 0 && `${specks} small shapes with no name, as in a chart, are not listed.`,
    ...seen.map(({ element, options, described: { label } }) => {
      const unlistedOptions = options ? (element as HTMLSelectElement).length - options.length : 0;
      return unlistedOptions > 0 && `${unlistedOptions} options of "${label}" are not listed: ${MAX_OPTIONS} are, by the goal's words.`;
    }),
    tree.lines.full && "The visible text was cut short.",
    tree.cutShort && "Part of the page is too large or too deeply nested to read.",
  ];
  const busy = tree.boxes.some(isBusy);
  const lines = tree.lines.finish();
  const reading = {
    url: location.href,
    title: clip(tidy(document.title), 300),
    language: clip(tidy(attribute(document.documentElement, "lang")), 35),
    lines,
    messages: findMessages(tree, lines, seen),
    edited: [...changedFields()].map(idOf),
    elements: seen.map(({ described }) => described),
    focus: focus ? idOf(focus) : undefined,
    dialog: layers.top && { title: dialogTitle(layers.top), text: proseOf(layers.top), modal: layers.modal },
    forms: [...new Set(forms.values())].map((form) => describeForm(form, idOf(form))),
    scroll,
    busy,
    slots,
    leftOut: leftOut.filter((sentence) => sentence !== false),
    viewport: toRect(viewport()),
  };
  const unfinished =
    busy || listed.length === 0 || tree.boxes.some((box) => trailsOff(box) && !controls.get(box.element)?.declared);
  return { reading, seen, frames, tree, unfinished };
}
