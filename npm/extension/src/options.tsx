// The options page: model services, the policy, the allowed sites and the memory.
import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Preferences } from "../../inspector/src/parts/header.js";
import { IconButton, Logo } from "../../inspector/src/parts/icon.js";
import { preferences } from "../../inspector/src/preferences.js";
import { useStore } from "../../inspector/src/use-store.js";
import { messageOf } from "../../src/core.js";
import { forgetRuns, rememberedKeys } from "./memory.js";
import { type Services, forgetSite, parsePolicy, saveSettings, settings, siteOf } from "./settings.js";
import { words } from "./words.js";
import "../../inspector/src/styles/index.css";
import "./extension.css";

const SERVICES = [
  { name: "jev", key: "TYPESAFE_API_KEY", endpoint: "TYPESAFE_BASE_URL", model: "TYPESAFE_DEFAULT_MODEL", usual: "https://api.typesafe.ai" },
  { name: "text", key: "TEXT_MODEL_API_KEY", endpoint: "TEXT_MODEL_BASE_URL", model: "TEXT_MODEL", usual: "https://api.openai.com/v1" },
] as const;

const POLICY_EXAMPLE = 'version = 1\n\n[words]\nsend = ["escalate to legal"]';

async function save(written: Services, policy: string) {
  const entries = Object.entries(written).map(([name, value]) => [name, value.trim()]);
  const services: Services = Object.fromEntries(entries.filter(([, value]) => value));
  const inUse = SERVICES.filter(({ key, endpoint }) => services[key] || services[endpoint]);
  // Store the default endpoint too, so that a later release with another default does not send the key elsewhere.
  for (const { endpoint, usual } of inUse) services[endpoint] ??= usual;
  const origins = inUse.map(({ endpoint }) => patternOf(services[endpoint] ?? ""));
  await parsePolicy(policy).catch((error: unknown) => Promise.reject(new Error(words().badPolicy(messageOf(error)))));
  if (origins.length > 0 && !(await chrome.permissions.request({ origins }))) throw new Error(words().accessRefused);
  await saveSettings({ services, policy });
  const unused = ((await chrome.permissions.getAll()).origins ?? []).filter((origin) => !origins.includes(origin));
  // Access that an administrator granted cannot be given back.
  await Promise.allSettled(unused.map((origin) => chrome.permissions.remove({ origins: [origin] })));
}

function patternOf(endpoint: string) {
  if (!siteOf(endpoint)) throw new Error(words().badEndpoint);
  const { protocol, hostname } = new URL(endpoint);
  return `${protocol}//${hostname}/*`;
}

function Options() {
  useStore(preferences);
  const say = words();
  const stored = useStore(settings);
  const [services, setServices] = useState(stored.services);
  const [policy, setPolicy] = useState(stored.policy);
  const [report, setReport] = useState<{ tone: string; text: string }>();

  function submit(event: Event) {
    event.preventDefault();
    save(services, policy).then(
      () => setReport({ tone: "good", text: say.saved }),
      (error: unknown) => setReport({ tone: "bad", text: messageOf(error) }),
    );
  }

  const field = (name: keyof Services) => ({
    value: services[name] ?? "",
    spellcheck: false,
    onInput: ({ currentTarget: { value } }: { currentTarget: HTMLInputElement }) => setServices((services) => ({ ...services, [name]: value })),
  });

  return (
    <div class="options">
      <header>
        <h1>
          <Logo /> jev-cu <span>{say.options}</span>
        </h1>
        <div class="tools">
          <Preferences />
        </div>
      </header>
      <form onSubmit={submit} onInput={() => setReport(undefined)}>
        {SERVICES.map(({ name, key, endpoint, model, usual }) => (
          <section class="card" aria-labelledby={name}>
            <h2 id={name}>{say.services[name].title}</h2>
            <p class="faint">{say.services[name].note}</p>
            <label class="field">
              {say.key}
              {/* A password field would be offered to the browser's password manager, which syncs. */}
              <input class="masked" autocomplete="off" {...field(key)} />
            </label>
            <div class="row">
              <label class="field">
                {say.endpoint}
                <input placeholder={usual} {...field(endpoint)} />
              </label>
              <label class="field">
                {say.model}
                <input placeholder={say.usualModel} {...field(model)} />
              </label>
            </div>
          </section>
        ))}
        <section class="card">
          <h2 id="policy">{say.policy}</h2>
          <p class="faint">{say.policyNote}</p>
          <textarea aria-labelledby="policy" rows={6} spellcheck={false} placeholder={POLICY_EXAMPLE} value={policy} onInput={(event) => setPolicy(event.currentTarget.value)} />
        </section>
        <div class="row">
          <button class="primary">{say.save}</button>
          <p role="status" class={`report ${report?.tone ?? ""}`}>
            {report?.text}
          </p>
        </div>
      </form>
      <section class="card">
        <h2>{say.sites}</h2>
        <p class="faint">{stored.sites.length > 0 ? say.sitesNote : say.noSites}</p>
        {stored.sites.map((site) => (
          <div key={site} class="heading">
            {site}
            <IconButton icon="close" label={say.forget(site)} onClick={() => forgetSite(site)} />
          </div>
        ))}
      </section>
      <Memory />
    </div>
  );
}

function Memory() {
  const say = words();
  const [count, setCount] = useState(0);
  // The settings are read again at each change of the storage, so this follows the panel's runs.
  useEffect(() => void rememberedKeys().then((keys) => setCount(keys.length)), [useStore(settings)]);
  return (
    <section class="card">
      <h2>{say.memory}</h2>
      <p class="faint">{say.memoryNote}</p>
      <div class="heading">
        {say.remembered(count)}
        <button type="button" disabled={count === 0} onClick={forgetRuns}>
          {say.forgetRuns}
        </button>
      </div>
    </section>
  );
}

render(<Options />, document.body);
