// The language and the colours. Both follow the browser until the person picks one.
import { Store } from "./backend.js";
import { withStorage } from "./storage.js";

export interface Preferences {
  language: "en" | "ja";
  theme: "light" | "dark" | "system";
}

const KEY = "jev-cu.preferences.1";

const saved = withStorage(() => JSON.parse(localStorage.getItem(KEY) ?? "{}") as Partial<Preferences>);

export const preferences = new Store<Preferences>({
  language: (saved?.language ?? navigator.language).startsWith("ja") ? "ja" : "en",
  theme: saved?.theme ?? "system",
});

function apply() {
  document.documentElement.lang = preferences.value.language;
  document.documentElement.dataset.theme = preferences.value.theme;
}

apply();
preferences.subscribe(() => {
  apply();
  withStorage(() => localStorage.setItem(KEY, JSON.stringify(preferences.value)));
});

export function toggleTheme() {
  const isSystemDark = matchMedia("(prefers-color-scheme: dark)").matches;
  const [system, other] = isSystemDark ? (["dark", "light"] as const) : (["light", "dark"] as const);
  preferences.update({ theme: [system, "system"].includes(preferences.value.theme) ? other : "system" });
}
