// The UI's backend in the extension: the Rust core as WebAssembly, in the panel itself.
import { type Backend, type Help, IDLE, Refusal, type RunRequest, type State, Store } from "../../inspector/src/backend.js";
import { callCore, messageOf } from "../../src/core.js";
import { createDevToolsDriver } from "../../src/drivers/devtools.js";
import type { Judgement, Outcome, PickedAction, Planned } from "../../src/generated.js";
import { post } from "../../src/http.js";
import { type Running, startJob } from "../../src/pump.js";
import { PageSecrets } from "../../src/secrets.js";
import { connectTo } from "./connection.js";
import { loadedCore } from "./core.js";
import { openLifeline, takeAbandonedRun } from "./lifeline.js";
import { memory } from "./memory.js";
import { parsePolicy, settings, siteOf } from "./settings.js";
import { type Tab, activeTab, openDemo, tabWithId } from "./tabs.js";
import { words } from "./words.js";

/** Allows no site, as for the demo. It names one that cannot exist, since an empty list allows every site. */
const NO_SITE = ["demo.invalid"];

/** A run that was handed back, with what it takes to let it go on. */
interface HandedBack {
  request: RunRequest;
  tabId: number;
  /** Where it started. The demo has no site. */
  site: string | undefined;
  runId: string;
  resume: string;
}

const hasKey = () => !!settings.value.services.TYPESAFE_API_KEY;

/** The core would refuse too, but it names environment variables, which an extension does not have. */
function missingModel({ decider, choices }: RunRequest) {
  const { services } = settings.value;
  const hasChatModel = !!(services.TEXT_MODEL_API_KEY || services.TEXT_MODEL_BASE_URL);
  if ((decider === "chat" || choices.writePlan) && !hasChatModel) return words().chatModelMissing;
  return !hasKey() && (decider === "jev" || (decider === "cascade" && !hasChatModel)) ? words().keyMissing : null;
}

function withHelp(request: RunRequest, { values, secrets, readOnly }: Help): RunRequest {
  const choices = { ...request.choices, readOnly: request.choices.readOnly || readOnly };
  return { ...request, values: { ...request.values, ...values }, secrets: { ...request.secrets, ...secrets }, choices };
}

export async function extensionBackend(): Promise<Backend> {
  const abandoned = await takeAbandonedRun();
  const store = new Store<State>({ ...IDLE, hasKey: hasKey(), records: abandoned ?? [], notice: abandoned ? () => words().panelClosed : null });
  let running: Running<Outcome> | undefined;
  let stopper = new AbortController();
  let sitesInUse: string[] = [];
  let resolveQuestion = (_isYes: boolean) => {};
  let questions = 0;
  const secretsSoFar = new PageSecrets();
  let handedBack: HandedBack | undefined;

  async function showSettings() {
    store.update({ hasKey: hasKey() });
    store.update({ isAlwaysReadOnly: !!(await parsePolicy(settings.value.policy)).readOnly });
  }

  void showSettings();
  settings.subscribe(() => {
    void showSettings();
    if (sitesInUse.some((site) => !settings.value.sites.includes(site))) stop(words().siteWithdrawn);
  });

  function stop(reason: string) {
    stopper.abort(new Error(reason));
    store.update({ question: null });
  }

  function ask(planned: Planned, gate: Judgement | null) {
    store.update({ question: { id: ++questions, planned, gate } });
    return new Promise<boolean>((resolve) => (resolveQuestion = resolve));
  }

  function answer(id: number, isYes: boolean) {
    const { question } = store.value;
    if (question?.id !== id) return;
    if (!question.gate && !isYes) return stop(words().stopped);
    store.update({ question: null });
    resolveQuestion(isYes);
  }

  function allowed(tab: Tab | undefined) {
    const site = siteOf(tab?.url);
    if (!tab || !site) throw new Refusal(() => words().notAWebPage);
    const objection = () => (settings.value.sites.includes(site) ? null : words().allowFirst(site));
    if (objection()) throw new Refusal(objection);
    return { tabId: tab.id, site };
  }

  /** A continued run stays with its earlier tab, even if another is active now. */
  async function tabFor(place: RunRequest["place"], earlierTab: number | undefined) {
    if (place === "demo") return { tabId: earlierTab ?? (await openDemo()), site: undefined };
    if (earlierTab === undefined) return allowed(await activeTab());
    const tab = await tabWithId(earlierTab);
    if (!tab) throw new Refusal(() => words().tabGone);
    return allowed(tab);
  }

  async function run(whole: RunRequest, earlier?: HandedBack & { pick: PickedAction | null }) {
    const { place, choices, ...request } = whole;
    if (missingModel(whole)) throw new Refusal(() => missingModel(whole));
    const { signal } = (stopper = new AbortController());
    const { services, sites } = settings.value;
    const [core, policy] = await Promise.all([loadedCore, parsePolicy(settings.value.policy)]);
    const { tabId, site: siteNow } = await tabFor(place, earlier?.tabId);
    const site = earlier?.site ?? siteNow;
    signal.throwIfAborted();
    // The gate lets a secret be typed on any of a run's sites, so a run with secrets gets only the site where it starts.
    const hasSecrets = Object.keys(request.secrets).length > 0;
    sitesInUse = site ? sites.filter((other) => !hasSecrets || other === site) : [];
    policy.allowedSites = sitesInUse.length > 0 ? [...sitesInUse, ...policy.allowedSites] : NO_SITE;
    policy.readOnly ||= choices.readOnly;

    const lifeline = openLifeline();
    const driver = createDevToolsDriver(() => core, connectTo(tabId, { onAttach: (tabId) => lifeline.tell({ tabId }), onLost: stop }));
    try {
      const earlierSecrets = secretsSoFar.with(request.secrets);
      const runId = earlier?.runId ?? crypto.randomUUID();
      const going = earlier
        ? { resume: earlier.resume, pick: earlier.pick }
        : { extract: choices.extract, writePlan: choices.writePlan, memory: choices.remembers ? "extension" : null };
      const options = { ...request, ...going, earlierSecrets, stepwise: store.value.isStepwise, policy, dryRun: false, record: true };
      const job = startJob<Outcome>(core, { run: options, settings: services, runId }, {
        ...memory,
        driver,
        post: (request, signal) => post(core, request, signal),
        confirm: ask,
        pause: async (planned) => void (await ask(planned, null)),
        record(record) {
          if (record.event !== "frame") lifeline.tell({ record });
          store.update({ records: record.event === "start" && !earlier ? [record] : [...store.value.records, record] });
        },
      });
      [running, handedBack] = [job, undefined];
      signal.addEventListener("abort", () => job.cancel(messageOf(signal.reason)));
      const { status, resume } = await job.result;
      if (status === "escalate" && resume) handedBack = { request: whole, tabId, site, runId, resume };
    } finally {
      await driver.close().finally(lifeline.end);
    }
  }

  async function runAlone(shown: Partial<State>, work: () => Promise<void>) {
    if (store.value.isRunning) return;
    store.update({ ...shown, isRunning: true, canContinue: false, notice: null });
    await work().finally(() => {
      [running, sitesInUse] = [undefined, []];
      store.update({ isRunning: false, canContinue: !!handedBack, question: null });
    });
  }

  return {
    store,
    async csv() {
      const finish = store.value.records.findLast((record) => record.event === "finish");
      return callCore<string>(await loadedCore, "toCsv", { rows: finish?.outcome.data ?? [] });
    },
    runner: {
      start: (request) => runAlone({ isStepwise: request.stepwise, isDemo: request.place === "demo", choices: request.choices }, () => run(request)),
      continue: (help) => runAlone({}, async () => handedBack && run(withHelp(handedBack.request, help), { ...handedBack, pick: help.pick })),
      answer: async (id, isYes) => answer(id, isYes),
      async setStepwise(isStepwise) {
        store.update({ isStepwise });
        running?.setStepwise(isStepwise);
        const { question } = store.value;
        if (!isStepwise && question && !question.gate) answer(question.id, true);
      },
      stop: async () => stop(words().stopped),
    },
  };
}
