// What has changed in the document, and when. Clocks and counters are told apart from changes that mean something.
import { forgetTimers } from "./ask";

/** An element that changes this often with no action between is a ticker. */
const TICKS = 3;

const ticks = new WeakMap<Node, { action: number; batch: number; count: number; shape: string }>();
const tickers = new WeakSet<Node>();
const watched = new WeakSet<Node>();
const waiting = new Set<() => void>();
let batch = 0;

export const activity = {
  /** Counts actions. */
  action: 0,
  looks: 0,
  /** Counts batches of changes, without tickers. */
  changes: 0,
  changesAtAction: 0,
  changesAtLook: 0,
  /** In `Date.now()`, which the driver can compare with the times of requests. */
  changedAt: 0,
};

/** Whether the record is one more tick of a text in which only digits change. */
function isTick({ type, target }: MutationRecord): boolean {
  const element = target instanceof Element ? target : target.parentElement;
  if (!element || type === "attributes" || element.childElementCount > 0) return false;
  const shape = (element.textContent ?? "").replace(/\p{N}+/gu, "0");
  const seen = ticks.get(element);
  if (seen?.shape !== shape || !shape.includes("0")) {
    tickers.delete(element);
    ticks.set(element, { action: activity.action, batch, count: 1, shape });
  } else if (seen.batch !== batch) {
    seen.count = seen.action === activity.action ? seen.count + 1 : 1;
    seen.action = activity.action;
    seen.batch = batch;
    if (seen.count >= TICKS) tickers.add(element);
  }
  return tickers.has(element);
}

const observer = new MutationObserver((records) => {
  batch++;
  if (records.length < 200 && records.filter(isTick).length === records.length) return;
  activity.changes++;
  activity.changedAt = Date.now();
  for (const wake of waiting) wake();
});

export function watch(root: Document | ShadowRoot): void {
  if (watched.has(root)) return;
  watched.add(root);
  observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
}

export const isTicker = (element: Element): boolean => tickers.has(element);

/** Call just before input: what happens from now on is that action's doing. */
export function beginAction(): void {
  activity.action++;
  activity.changesAtAction = activity.changes;
  forgetTimers();
}

export const reacted = (): boolean => activity.changes !== activity.changesAtAction;

/** Resolves when `subscribe`'s callback runs, with true, or after `cap` milliseconds, with false. */
export function until(cap: number, subscribe: (wake: () => void, signal: AbortSignal) => void): Promise<boolean> {
  return new Promise((resolve) => {
    const over = new AbortController();
    const end = (woken: boolean): void => {
      clearTimeout(timer);
      over.abort();
      resolve(woken);
    };
    const timer = setTimeout(() => end(false), cap);
    subscribe(() => end(true), over.signal);
  });
}

export function nextChange(cap: number): Promise<boolean> {
  return until(cap, (wake, signal) => {
    waiting.add(wake);
    signal.addEventListener("abort", () => waiting.delete(wake));
  });
}

/** Chromium renders no frames for a cross-origin frame that is out of view. */
const FRAME_CAP_MS = 120;

/** Lets the tasks that are already queued run. */
export function nextTask(): Promise<boolean> {
  return until(FRAME_CAP_MS, (wake) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      wake();
    };
    port2.postMessage(null);
  });
}

/** Resolves once a frame has been rendered, and with it scroll events and observers have run. */
export async function nextFrame(cap = FRAME_CAP_MS): Promise<void> {
  await until(cap, (wake) => requestAnimationFrame(wake));
  await nextTask();
}
