// Work that input hands to a worker is waited for as a short timer is, until the worker's first answer.
// Proxies keep the names of what they wrap, and `[native code]`.

/** Just within the delays that a look waits for. */
const ANSWER_CAP_MS = 340;

const { apply, construct } = Reflect;

/** Only input counts, since many pages talk to their workers all the time. */
function awaitAnswer(from: EventTarget): void {
  if (!(window.event instanceof UIEvent || window.event instanceof SubmitEvent)) return;
  const timer = setTimeout(() => {}, ANSWER_CAP_MS);
  from.addEventListener("message", () => clearTimeout(timer), { once: true });
}

function followMessages<T extends EventTarget & { postMessage: (...args: never[]) => void }>(
  sender: T,
  answersAt: (sender: T) => EventTarget = (same) => same,
): void {
  sender.postMessage = new Proxy(sender.postMessage, {
    apply(original, self: T, args) {
      apply(original, self, args);
      awaitAnswer(answersAt(self));
    },
  });
}

function followMaking<T extends object>(kind: new (...args: never[]) => T, made: (worker: T) => void): never {
  return new Proxy(kind, {
    construct(original, args, subclass) {
      const worker = construct(original, args, subclass) as T;
      made(worker);
      return worker;
    },
  }) as never;
}

/** Call it after `watchTimers`. */
export function watchWorkers(): void {
  followMessages(Worker.prototype);
  window.Worker = followMaking(Worker, awaitAnswer);
  if ("ServiceWorker" in window) followMessages(ServiceWorker.prototype, () => navigator.serviceWorker);
  if (!("SharedWorker" in window)) return;
  window.SharedWorker = followMaking(SharedWorker, ({ port }) => {
    followMessages(port);
    awaitAnswer(port);
  });
}
