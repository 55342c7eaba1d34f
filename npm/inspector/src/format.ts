import type { Context, Element, Planned } from "../../src/generated.js";
import { words } from "./words/index.js";

export function duration(ms: number) {
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  return ms < 60_000 ? `${(ms / 1000).toFixed(1)} s` : `${Math.floor(ms / 60_000)} min ${Math.floor((ms % 60_000) / 1000)} s`;
}

const USD = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD", maximumSignificantDigits: 2 });

export const dollars = (usd: number) => USD.format(usd);
export const count = (number: number) => number.toLocaleString("en-US");

export function percent(probability: number) {
  const rounded = Math.round(probability * 100);
  return rounded === 0 && probability > 0 ? "<1%" : `${rounded}%`;
}

/** An address without its origin, if that is the page's own. */
export function shortAddress(url: string, page: string) {
  const origin = URL.canParse(page) ? new URL(page).origin : undefined;
  return url.startsWith(`${origin}/`) ? url.slice(origin?.length) : url;
}

/** Where an element stands, nearest first. */
export function whereabouts(context: Context | undefined) {
  return [...new Set([context?.row, context?.section, context?.form, context?.dialog])].filter(Boolean).join(" · ");
}

/** What an element holds, and its states. */
export function valueOf({ value, states }: Element) {
  const flags: Record<string, boolean | null | undefined> = { ...states, unchecked: states?.checked === false };
  const named = Object.entries(words().states).flatMap(([state, name]) => (flags[state] ? [name] : []));
  return [value, ...named].filter(Boolean).join(" · ");
}

/** An action in the person's language. */
export function phrase({ operation, target, text }: Pick<Planned, "operation"> & Partial<Planned>) {
  const { actions, thePage } = words();
  // A right-to-left mark in a label could reorder the sentence around it, and so disguise the action.
  const quote = (text: string) => words().quote(text.replace(/\p{Bidi_Control}/gu, ""));
  return actions[operation](target ? quote(target.label || target.role) : thePage, quote(text ?? ""));
}
