// A look: wait for the document to settle, read it, and remember what was found.
import { activity, nextChange, nextFrame, reacted, until, watch } from "./activity";
import { shortestTimer } from "./ask";
import { Message } from "./channel";
import { focusedElement } from "./dom";
import type { Area } from "./geometry";
import { needsPdfLibrary, offerDownload, readPdf, showsPdf } from "./pdf/view";
import { idOf, lastLook } from "./registry";
import type { Reading } from "./screen";
import { noteSuspects } from "./see/closed";
import { beginLook, endLook } from "./see/history";
import { read, type Result } from "./see/read";
import { Horizon, loaded, settle } from "./settle";

const PAINT_CAP_MS = 1000;
const BLANK_CAP_MS = 2000;

let painted: Promise<void> | undefined;
let horizon: number = Horizon.usual;
let settledAction = -1;
let askedForDownload = false;
let gist = "";
let firstBlankAt: number | undefined;

const blankUntil = (): number => (firstBlankAt ??= performance.now()) + BLANK_CAP_MS;

// A link with `download` starts no navigation that the driver could see.
navigation.addEventListener("navigate", ({ downloadRequest }) => {
  askedForDownload ||= downloadRequest !== null;
});

/** Chromium drops input to a new document until it has shown it. */
export function firstPaint(): Promise<void> {
  painted ??= nextFrame(window === top ? PAINT_CAP_MS : undefined).then(() => nextFrame());
  return painted;
}

/** How long a timer the next settling waits for, at the least. */
export function setHorizon(ms: number): void {
  horizon = ms;
}

/** Waits for what the last action set off. One that has shown no effect yet is given longer, if `patient`. */
export async function calm(patient = true): Promise<void> {
  await loaded();
  watch(document);
  void firstPaint();
  const silent = (): boolean => patient && activity.action > 0 && !reacted();
  const again = settledAction === activity.action;
  await settle(() => (horizon === Horizon.usual && !again && silent() ? Horizon.expectant : horizon));
  settledAction = activity.action;
  // A tab that has closed itself runs on for a moment, and must not be read.
  if (window.closed) await nextChange(Horizon.expectant);
}

/** An application may load its code for some time before it draws anything. Each document is given that time once. */
async function hasBegunToDraw({ reading, frames }: Result): Promise<boolean> {
  const isBlank = reading.elements.length + reading.lines.length + frames.length === 0;
  const mayDraw = activity.looks === 0 && window === top && document.scripts.length > 0;
  if (!isBlank || !mayDraw || performance.now() > blankUntil()) return false;
  await nextChange(blankUntil() - performance.now());
  await settle(() => Horizon.usual);
  return true;
}

/** A page that says it is loading is waited for, as long as a timer of its own gives reason to. */
async function readFinished(terms: string[], view: Area | undefined): Promise<[Result, number]> {
  const deadline = performance.now() + Horizon.busy;
  for (;;) {
    const readAt = performance.now();
    const result = read(terms, view);
    if (await hasBegunToDraw(result)) continue;
    const limit = result.reading.busy ? Horizon.busy : Horizon.expectant * 1.5;
    const left = deadline - performance.now();
    if (!result.unfinished || left <= 0 || shortestTimer() > limit) return [result, readAt];
    await until(left, (wake, signal) => performance.addEventListener(Message.timerEnded, wake, { signal }));
    await settle(() => Horizon.usual);
  }
}

export interface Look extends Reading {
  /** How many elements might hide a closed shadow root. */
  suspects: number;
  /** The frame shows a PDF, and pdf.js has not been run in it. */
  needsPdfLibrary: boolean;
  /** The page has asked for a download since the last look. */
  downloads: boolean;
  /** How long the reading itself took. */
  readMs: number;
  changedAt: number;
}

/** `actions` counts the driver's actions, in whichever frame. */
export async function look(terms: string[], view: Area | null, actions: number): Promise<Look> {
  beginLook(`${actions} ${activity.action}`);
  await calm();
  offerDownload();
  const [{ reading, seen, frames, tree }, readAt] = await readFinished(terms, view ?? undefined);
  endLook(tree, seen);
  lastLook.seen = new Map(seen.map((entry) => [entry.described.index, entry]));
  lastLook.frames = new Map(frames.map((frame) => [idOf(frame), frame]));
  lastLook.focused = focusedElement();
  lastLook.terms = terms;
  lastLook.view = view ?? undefined;
  activity.changesAtLook = activity.changes;
  activity.looks++;
  gist = gistOf(reading);
  const downloads = askedForDownload;
  askedForDownload = false;
  return {
    ...reading,
    ...(showsPdf() && (await readPdf(reading))),
    needsPdfLibrary: needsPdfLibrary(),
    suspects: showsPdf() ? 0 : noteSuspects(tree.boxes),
    downloads,
    readMs: performance.now() - readAt,
    changedAt: activity.changedAt,
  };
}

function differsInControls({ reading, frames }: Result): boolean {
  const now = new Set(reading.elements.map(({ index }) => index));
  const came = reading.elements.some(({ index, states }) => !states.offscreen && !lastLook.seen.has(index));
  const went = [...lastLook.seen].some(([index, { described }]) => !described.states.offscreen && !now.has(index));
  return came || went || frames.length !== lastLook.frames.size;
}

/** Whether controls have come into view or gone from it since the last look. */
export function reshaped(): boolean {
  return activity.changes !== activity.changesAtLook && differsInControls(read(lastLook.terms, lastLook.view));
}

/** What a screen says, without the digits and dots of progress. */
function gistOf({ title, lines, elements, busy }: Reading): string {
  const disabled = elements.filter(({ states }) => states.disabled).length;
  return `${disabled} ${elements.length} ${busy} ${`${title}${lines.join()}`.replace(/[^\p{L}]/gu, "")}`;
}

/** Resolves once the frame would be read differently from the last look, or at the cap. */
export async function changed(cap: number): Promise<boolean> {
  const deadline = performance.now() + cap;
  const { action, looks } = activity;
  for (let known = activity.changesAtLook; performance.now() < deadline; await nextFrame()) {
    if (activity.changes === known) await nextChange(deadline - performance.now());
    // Another frame changed first, and the run has gone on.
    if (activity.action !== action || activity.looks !== looks) break;
    known = activity.changes;
    if (gistOf(read(lastLook.terms, lastLook.view).reading) !== gist) return true;
  }
  return false;
}
