// DevTools connections to the Chromium pages of Playwright and Puppeteer.
import type { Connect, Connection, DevToolsEvent } from "./devtools.js";

type Listener = (...args: never[]) => void;
interface Emitter {
  on(event: string, listener: Listener): unknown;
  off(event: string, listener: Listener): unknown;
}
interface Session extends Emitter {
  send(method: string, params: object): Promise<unknown>;
  detach(): Promise<void>;
}
interface PlaywrightPage extends Emitter {
  context(): { newCDPSession(target: object): Promise<Session> };
  frames(): object[];
  mainFrame(): object;
}
interface PuppeteerSession extends Session {
  id(): string;
  connection(): { session(id: string): PuppeteerSession | null } | undefined;
}
interface PuppeteerPage extends Emitter {
  createCDPSession(): Promise<PuppeteerSession>;
}

/** A Chromium page of Playwright or Puppeteer. */
export type Page = { context(): { newCDPSession: unknown } } | { createCDPSession: unknown };

const ignore = () => {};

/** The sessions and listeners that a connection has added, and takes away again. */
class Sessions {
  readonly byName = new Map<string, Pick<Session, "send" | "detach">>();
  /** Stand-ins for commands that the library cannot pass on, by session and method. */
  readonly instead = new Map<string, () => Promise<unknown>>();
  readonly #removers: (() => unknown)[] = [];
  #isClosed = false;

  constructor(readonly emit: (event: DevToolsEvent) => void) {}

  listen(emitter: Emitter, event: string, listener: Listener) {
    if (this.#isClosed) return;
    emitter.on(event, listener);
    this.#removers.push(() => emitter.off(event, listener));
  }

  add(name: string, session: Session) {
    if (this.#isClosed) session.detach().catch(ignore);
    else this.byName.set(name, session);
  }

  remove(name: string) {
    if (this.byName.delete(name)) this.emit({ type: "closed", session: name });
  }

  /** Reports a page's end, and gives a session to each tab that it opens. */
  watch<P extends Emitter>(page: P, name: string, attach: (page: P) => Promise<string>) {
    this.listen(page, "close", () => this.remove(name));
    this.listen(page, "popup", (popup: P) => {
      // A tab may close again before it has a session.
      attach(popup).then((session) => this.emit({ type: "tab", session }), ignore);
    });
  }

  connection(first: string): Connection {
    return {
      session: first,
      call: async (name, method, params) => {
        const session = this.byName.get(name);
        if (!session) throw new Error("The tab or frame is gone.");
        return this.instead.get(`${name} ${method}`)?.() ?? session.send(method, params);
      },
      close: async () => {
        this.#isClosed = true;
        for (const remove of this.#removers) remove();
        const detached = Promise.allSettled([...this.byName.values()].map((session) => session.detach()));
        // A page that hangs, or shows a dialog, does not answer.
        let timer;
        await Promise.race([detached, new Promise((resolve) => (timer = setTimeout(resolve, 1_000)))]);
        clearTimeout(timer);
      },
    };
  }
}

interface ProtocolEvent {
  method: string;
  params?: { sessionId?: string; message?: string };
}

/** Playwright gives no session to a service worker, so its messages travel inside those of the page's session. */
class WrappedSessions {
  readonly #awaited = new Map<number, (reply: { result?: unknown; error?: { message: string } }) => void>();
  #lastId = 0;

  constructor(
    readonly sessions: Sessions,
    readonly parent: Session,
  ) {}

  attach() {
    const filter = [{ type: "service_worker" }];
    return this.parent.send("Target.setAutoAttach", { autoAttach: true, flatten: false, waitForDebuggerOnStart: false, filter });
  }

  passOn(parentName: string, event: ProtocolEvent) {
    const { sessionId = "", message = "{}" } = event.params ?? {};
    if (event.method === "Target.receivedMessageFromTarget") {
      const { id, method, params, ...reply } = JSON.parse(message);
      if (method) return this.sessions.emit({ type: "protocol", session: sessionId, method, params });
      this.#awaited.get(id)?.(reply);
      return void this.#awaited.delete(id);
    }
    if (event.method === "Target.attachedToTarget") {
      this.sessions.byName.set(sessionId, { send: (method, params) => this.#send(sessionId, method, params), detach: async () => {} });
    }
    if (event.method === "Target.detachedFromTarget") this.sessions.byName.delete(sessionId);
    this.sessions.emit({ type: "protocol", session: parentName, ...event });
  }

  #send(sessionId: string, method: string, params: object) {
    const id = ++this.#lastId;
    return new Promise((resolve, reject) => {
      this.#awaited.set(id, ({ result, error }) => (error ? reject(new Error(error.message)) : resolve(result)));
      this.parent.send("Target.sendMessageToTarget", { sessionId, message: JSON.stringify({ id, method, params }) }).catch(reject);
    });
  }
}

async function attachPlaywright(sessions: Sessions, page: PlaywrightPage): Promise<string> {
  async function attach(target: object, onClose: () => void = ignore) {
    const session = await page.context().newCDPSession(target);
    const name = crypto.randomUUID();
    sessions.add(name, session);
    const workers = new WrappedSessions(sessions, session);
    sessions.listen(session, "event", (event: ProtocolEvent) => workers.passOn(name, event));
    sessions.listen(session, "close", () => {
      sessions.remove(name);
      onClose();
    });
    sessions.instead.set(`${name} Target.setAutoAttach`, () => workers.attach());
    return name;
  }

  // Playwright dismisses a dialog that nobody listens for.
  sessions.listen(page, "dialog", ignore);
  const tab = await attach(page);
  sessions.watch(page, tab, (popup) => attachPlaywright(sessions, popup));

  // Playwright's sessions cannot address their children, so each frame in another process gets its own.
  const attached = new Map<object, Promise<boolean>>();
  function attachFrame(frame: object) {
    if (frame === page.mainFrame()) return;
    const onClose = () => attached.delete(frame) && attachFrame(frame);
    const announce = (session: string) => (sessions.emit({ type: "frame", session, parent: tab }), true);
    const earlier = attached.get(frame) ?? Promise.resolve(false);
    // It fails for a frame that shares its parent's process.
    const attempt = earlier.then((has) => has || attach(frame, onClose).then(announce, () => false));
    attached.set(frame, attempt);
    return attempt;
  }
  const attachWorkers = sessions.instead.get(`${tab} Target.setAutoAttach`);
  sessions.instead.set(`${tab} Target.setAutoAttach`, async () => {
    attachWorkers?.().catch(ignore);
    sessions.listen(page, "framenavigated", attachFrame);
    sessions.listen(page, "framedetached", (frame: object) => attached.delete(frame));
    await Promise.all(page.frames().map(attachFrame));
    return {};
  });
  return tab;
}

async function attachPuppeteer(sessions: Sessions, page: PuppeteerPage): Promise<string> {
  function adopt(session: PuppeteerSession) {
    const name = session.id();
    sessions.add(name, session);
    sessions.listen(session, "*", (method: unknown, params: { sessionId: string }) => {
      // Puppeteer's own events come this way too.
      if (typeof method !== "string" || !/^[A-Z]\w*\.\w+$/.test(method)) return;
      const child = method === "Target.attachedToTarget" && session.connection()?.session(params.sessionId);
      if (child) adopt(child);
      if (method === "Target.detachedFromTarget") sessions.byName.delete(params.sessionId);
      sessions.emit({ type: "protocol", session: name, method, params });
    });
    return name;
  }
  const tab = adopt(await page.createCDPSession());
  sessions.watch(page, tab, (popup) => attachPuppeteer(sessions, popup));
  return tab;
}

export function connectTo(page: Page): Connect {
  const has = (method: string) => typeof (page as Record<string, unknown> | undefined)?.[method] === "function";
  if (!has("createCDPSession") && !has("context")) {
    throw new Error("createPageDriver needs a Chromium page from Playwright or Puppeteer.");
  }
  return async (emit) => {
    const sessions = new Sessions(emit);
    try {
      const attaching = has("createCDPSession")
        ? attachPuppeteer(sessions, page as PuppeteerPage)
        : attachPlaywright(sessions, page as unknown as PlaywrightPage);
      return sessions.connection(await attaching);
    } catch (error) {
      await sessions.connection("").close();
      throw error;
    }
  };
}
