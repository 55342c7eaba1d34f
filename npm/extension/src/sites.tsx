// Where the person allows a site: the tab's own, and any other that the last run came up against.
import type { State, Store, TraceRecord } from "../../inspector/src/backend.js";
import { Icon } from "../../inspector/src/parts/icon.js";
import { useStore } from "../../inspector/src/use-store.js";
import { allowSite, settings, siteOf } from "./settings.js";
import { watchActiveTab } from "./tabs.js";
import { words } from "./words.js";

const watched = watchActiveTab();
const MOST_OFFERS = 4;

export function Sites({ store }: { store: Store<State> }) {
  const say = words();
  const { sites } = useStore(settings);
  const { records, isRunning } = useStore(store);
  const own = siteOf(useStore(watched).tab?.url);
  const met = isRunning ? [] : addressesMet(records).map(siteOf);
  const offers = [...new Set([own, ...met])].filter((site) => site !== undefined).filter((site) => !sites.includes(site));
  return (
    <>
      <p class="place" title={own}>
        {isRunning ? say.staysWithTab : (own ?? say.noWebPage)}
      </p>
      {!isRunning &&
        offers.slice(0, MOST_OFFERS).map((site) => (
          <button key={site} type="button" class="allow" onClick={(event) => event.detail < 2 && allowSite(site)}>
            <Icon name="shield" /> {say.allow(site)}
          </button>
        ))}
    </>
  );
}

/** What may have kept a run from its goal: a stopped navigation, a link that leads away, a frame that went unread. */
function addressesMet(records: readonly TraceRecord[]) {
  const finish = records.at(-1);
  if (finish?.event !== "finish" || !["stop", "escalate", "max_steps"].includes(finish.outcome.status)) return [];
  const { screen, outcome } = finish;
  const link = outcome.gate?.kind === "scope" ? screen.elements.find(({ index }) => index === outcome.planned?.targetIndex) : undefined;
  return [screen.blocked, link?.hints?.href, screen.place, ...(screen.frames ?? [])];
}
