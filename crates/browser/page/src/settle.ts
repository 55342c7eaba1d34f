// Waiting for the document to finish what an action set off. Requests and navigations are the driver's to wait for.
import { activity, nextFrame, nextTask, until } from "./activity";
import { shortestTimer } from "./ask";
import { Message } from "./channel";
import { areaOf, isSolid } from "./geometry";

/** Timers up to these delays are waited for. A longer one costs more than the wasted look that it might save. */
export const Horizon = { usual: 350, typing: 600, expectant: 1000, busy: 3000 } as const;

const PARSE_CAP_MS = 5000;
const LOAD_CAP_MS = 1000;
const ANIMATION_CAP_MS = 800;
/** Beyond the horizon, for timers that set timers. */
const CHAIN_CAP_MS = 700;
const MAX_BUSY_TASKS = 12;

const MOVES =
  /^(opacity|transform|translate|scale|visibility|display|clip|top|left|right|bottom|inset|margin|grid|flex)|(^w|W)idth$|(^h|H)eight$/;

let waitedForLoad = false;

export async function loaded(): Promise<void> {
  if (waitedForLoad) return;
  const event = (target: EventTarget, type: string, cap: number): Promise<boolean> =>
    until(cap, (wake, signal) => target.addEventListener(type, wake, { signal }));
  if (document.readyState === "loading") await event(document, "readystatechange", PARSE_CAP_MS);
  if (document.readyState !== "complete") await event(window, "load", LOAD_CAP_MS);
  // The focus is given at the first rendering.
  if (document.querySelector("[autofocus]")) await nextFrame();
  waitedForLoad = true;
}

/** The running animations that will soon end, and that move or reveal something with content. */
export function entrances(): Animation[] {
  return roots().flatMap((root) => root.getAnimations().filter(isEntrance));
}

function isEntrance({ effect, playState, currentTime }: Animation): boolean {
  if (playState !== "running" || !(effect instanceof KeyframeEffect) || effect.pseudoElement) return false;
  const left = Number(effect.getComputedTiming().endTime) - Number(currentTime);
  const { target } = effect;
  if (!(left <= ANIMATION_CAP_MS) || !target || target instanceof HTMLLabelElement) return false;
  // A ripple or a switch's knob holds nothing to read.
  const content = target.textContent?.trim() || target.querySelector("input,button,a,iframe,slot");
  if (!content || target.closest("button,label,legend,a,[aria-hidden=true]")) return false;
  return effect.getKeyframes().some((frame) => Object.keys(frame).some((property) => MOVES.test(property)));
}

let shadowRoots: ShadowRoot[] = [];
const roots = (): (Document | ShadowRoot)[] => [document, ...shadowRoots];

/** The shadow roots of the last look. `document.getAnimations()` leaves theirs out. */
export function setShadowRoots(found: ShadowRoot[]): void {
  shadowRoots = found.slice(0, 300);
}

let scrolledAt = -Infinity;
let mayScroll = false;
let hash = location.hash;
addEventListener("scroll", () => (scrolledAt = performance.now()), { capture: true, passive: true });

/** The input about to be sent may start a smooth scroll, which shows only some frames later. */
export function expectScrolling(): void {
  mayScroll = true;
}

async function scrollingEnded(deadline: number): Promise<void> {
  const jumped = hash !== location.hash && getComputedStyle(document.documentElement).scrollBehavior === "smooth";
  hash = location.hash;
  if (!mayScroll && !jumped) return;
  mayScroll = false;
  for (let calm = 0; calm < 3 && performance.now() < deadline;) {
    const before = scrolledAt;
    await nextFrame();
    calm = before === scrolledAt ? calm + 1 : 0;
  }
}

async function tasksDrained(): Promise<void> {
  for (let turn = 0, calm = 0; calm < 2 && turn < MAX_BUSY_TASKS; turn++) {
    const before = activity.changes;
    await nextTask();
    calm = before === activity.changes ? calm + 1 : 0;
  }
}

/** Resolves when no timer within the horizon and no entrance is left, or at a cap. */
export async function settle(horizon: () => number): Promise<void> {
  const start = performance.now();
  await scrollingEnded(start + Horizon.expectant);
  for (let animationLeft = ANIMATION_CAP_MS; ;) {
    await tasksDrained();
    const now = performance.now();
    const left = start + horizon() + CHAIN_CAP_MS - now;
    if (left <= 0) return;
    if (shortestTimer() <= horizon()) {
      await until(left, (wake, signal) => performance.addEventListener(Message.timerEnded, wake, { signal }));
      continue;
    }
    const running = animationLeft > 0 ? entrances().filter(isShown) : [];
    if (!running.length) return;
    await until(animationLeft, (wake) => Promise.allSettled(running.map(({ finished }) => finished)).then(wake));
    animationLeft -= performance.now() - now;
  }
}

function isShown({ effect }: Animation): boolean {
  const target = (effect as KeyframeEffect).target;
  if (!target) return false;
  const area = areaOf(target);
  return !isSolid(area) || (area.bottom > -innerHeight && area.top < 2 * innerHeight);
}
