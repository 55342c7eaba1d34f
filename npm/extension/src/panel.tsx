import { render } from "preact";
import { App } from "../../inspector/src/app.js";
import { IconButton } from "../../inspector/src/parts/icon.js";
import { preferences } from "../../inspector/src/preferences.js";
import { useStore } from "../../inspector/src/use-store.js";
import { extensionBackend } from "./backend.js";
import { settings } from "./settings.js";
import { Sites } from "./sites.js";
import { words } from "./words.js";
import "./extension.css";

const backend = await extensionBackend();

function Panel() {
  useStore(preferences);
  // A notice that asks for a site to be allowed goes once it is.
  useStore(settings);
  const options = <IconButton icon="sliders" label={words().options} onClick={() => chrome.runtime.openOptionsPage()} />;
  return <App backend={backend} place={<Sites store={backend.store} />} tools={options} />;
}

render(<Panel />, document.body);
