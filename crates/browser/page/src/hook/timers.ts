// Follows the timers that an action sets off, so that the reader waits for a debounce and not for a clock.
import { Message } from "../channel";
import { answer, on, tell } from "./bus";

interface Task {
  callback: unknown;
  delay: number;
  /** The action that it descends from, or `BACKGROUND`. */
  action: number;
  /** How many slow timers led to it. */
  depth: number;
  /** When the first timer of its chain was set. */
  since: number;
}

const BACKGROUND = -1;
const MAX_DEPTH = 3;
/** A shorter delay is a step of an animation. */
const FAST_MS = 50;
const ANIMATION_MS = 700;
/** A loop that starts with the page is mostly decoration. */
const ANIMATION_AT_LOAD_MS = 60;
/** A longer run of slices is an animation. */
const SLICES_MS = 1500;
const SLICE_GAP_MS = 4;
/** Promise callbacks run just after their timer, and continue its chain. */
const CONTINUATION_MS = 1;

const now = performance.now.bind(performance);
const { apply } = Reflect;

let action = 0;
let pending: Record<string, Task> = Object.create(null);
let last: Task | undefined;
let lastEnded = 0;

const animationOver = (task: Task): boolean => now() - task.since > (action ? ANIMATION_MS : ANIMATION_AT_LOAD_MS);

function create(callback: unknown, delay: number, repeats: boolean): Task {
  const parent = lastEnded === Infinity || (now() - lastEnded < CONTINUATION_MS && !window.event) ? last : undefined;
  const task = { callback, delay, action, depth: 0, since: now() };
  if (repeats && delay >= FAST_MS) task.action = BACKGROUND;
  if (!parent) return task;
  const fast = delay < FAST_MS;
  task.depth = parent.depth + (fast ? 0 : 1);
  if (fast && parent.delay < FAST_MS) task.since = parent.since;
  const polls = !fast && parent.callback === callback && parent.delay === delay;
  if (parent.action !== action || polls || task.depth >= MAX_DEPTH || animationOver(task)) task.action = BACKGROUND;
  return task;
}

function end(key: string): void {
  if (!pending[key]) return;
  delete pending[key];
  tell(Message.timerEnded);
}

/** A proxy keeps the function's name, length and `[native code]`. */
function wrap(name: string, around: (original: () => unknown, self: unknown, args: unknown[]) => unknown): void {
  const globals = window as unknown as Record<string, () => unknown>;
  const original = globals[name];
  if (original) globals[name] = new Proxy(original, { apply: around });
}

function follow(set: string, clear: string, prefix: string, repeats: boolean): void {
  wrap(set, (original, self, args) => {
    const callback = args[0];
    if (typeof callback !== "function") return apply(original, self, args);
    const task = create(callback, Number(args[1]) || 0, repeats);
    args[0] = function (this: unknown, ...given: unknown[]) {
      if (repeats && animationOver(task)) task.action = BACKGROUND;
      last = task;
      lastEnded = Infinity;
      try {
        return apply(callback, this, given);
      } finally {
        if (!repeats || task.action === BACKGROUND) end(prefix + id);
        lastEnded = now();
      }
    };
    const id: unknown = apply(original, self, args);
    if (task.action === action) pending[prefix + id] = task;
    return id;
  });
  wrap(clear, (original, self, args) => {
    end(prefix + args[0]);
    return apply(original, self, args);
  });
}

/** React draws a page in slices, and asks for each by posting null to a channel. The document changes with the last. */
function followSlices(): void {
  const later = setTimeout.bind(window);
  let [posts, since] = [0, 0];
  const post = (original: () => unknown, self: unknown, args: unknown[]): unknown => {
    if (args[0] === null) {
      const own = ++posts;
      since ||= now();
      const task = { callback: original, delay: 0, action, depth: 0, since };
      if (now() - since < SLICES_MS) pending.slice = task;
      else end("slice");
      later(() => {
        if (posts !== own) return;
        since = 0;
        end("slice");
      }, SLICE_GAP_MS);
    }
    return apply(original, self, args);
  };
  MessagePort.prototype.postMessage = new Proxy(MessagePort.prototype.postMessage, { apply: post });
}

export function watchTimers(): void {
  followSlices();
  follow("setTimeout", "clearTimeout", "timer", false);
  follow("setInterval", "clearInterval", "timer", true);
  follow("requestAnimationFrame", "cancelAnimationFrame", "frame", false);
  on(Message.begin, (event) => {
    event.preventDefault();
    action++;
    pending = { __proto__: null } as never;
  });
  on(Message.timers, () => {
    let shortest = Infinity;
    for (const key in pending) {
      const delay = pending[key]?.delay ?? Infinity;
      if (delay < shortest) shortest = delay;
    }
    answer(`${shortest}`);
  });
}
