// What an action did: the requests that it sent, where it led, and the messages that came up.
import type { Evidence as Facts, Write } from "../../../src/generated.js";
import { shortAddress } from "../format.js";
import type { Choosing, HeldRequest } from "../story.js";
import { words } from "../words/index.js";
import type { Tone } from "./tone.js";

interface Line {
  tone: Tone;
  tag: string;
  text: string;
  title?: string;
}

const MESSAGE_TONES = { error: "bad", warning: "held", success: "good", empty: "held", info: "calm" } as const;

export function Evidence({ moment }: { moment: Choosing }) {
  const { place } = moment.screen;
  const answered = moment.requests.filter(({ sent }) => sent !== undefined);
  const lines = [...answered.map((request) => heldLine(request, place)), ...linesOf(moment.evidence ?? {}, place)];
  return lines.length === 0 ? null : (
    <div class="part">
      <h3 class="label">{words().evidence}</h3>
      <ul class="evidence" aria-label={words().evidence}>
        {lines.map(({ tone, tag, text, title }) => (
          <li class={tone} title={title}>
            <span class="pill">{tag}</span> <span>{text}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}

/** The first fact that speaks against the action, for the timeline. */
export const troubleOf = ({ evidence, screen }: Choosing) => linesOf(evidence ?? {}, screen.place).find(({ tone }) => tone === "bad");

function heldLine({ request: { method, url }, sent }: HeldRequest, place: string): Line {
  const say = words();
  return { tone: "held", tag: sent ? say.requestApproved : say.requestNotSent, text: `${method} ${shortAddress(url, place)}`, title: url };
}

function linesOf({ writes = [], arrival, messages = [], signIn, asksToConfirm }: Partial<Facts>, place: string): Line[] {
  const say = words();
  const lines = writes.map((write) => writeLine(write, place));
  if (arrival) {
    const hasFailed = !!arrival.error || (arrival.status ?? 0) >= 400;
    lines.push({ tone: hasFailed ? "bad" : "calm", tag: String(arrival.status ?? "–"), text: arrival.error ?? (arrival.redirected ? say.redirected : say.arrived) });
  }
  if (signIn) lines.push({ tone: "held", tag: say.messageKinds.warning, text: say.signInCameUp });
  if (asksToConfirm) lines.push({ tone: "held", tag: say.messageKinds.warning, text: say.asksToConfirm(say.quote(asksToConfirm)) });
  return [...lines, ...messages.map(({ kind, text }) => ({ tone: MESSAGE_TONES[kind], tag: say.messageKinds[kind], text }))];
}

function writeLine({ method, url, status, error, reads }: Write, place: string): Line {
  const say = words();
  const tone = error || (status ?? 0) >= 400 ? "bad" : status && !reads ? "good" : "calm";
  const text = [`${method} ${shortAddress(url, place)}`, error, reads && say.onlyReads].filter(Boolean).join(" · ");
  return { tone, tag: String(status ?? say.noAnswer), text, title: url };
}
