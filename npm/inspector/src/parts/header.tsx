import type { ComponentChildren } from "preact";
import type { State, TraceRecord } from "../backend.js";
import { download } from "../download.js";
import { count, dollars, duration } from "../format.js";
import { preferences, toggleTheme } from "../preferences.js";
import type { Story } from "../story.js";
import { words } from "../words/index.js";
import { Icon, IconButton, Logo } from "./icon.js";
import { TONES, type Tone } from "./tone.js";

interface Props {
  state: State;
  story: Story;
  exportUrl: string | undefined;
  tools: ComponentChildren;
}

export function Header({ state, story, exportUrl, tools }: Props) {
  const say = words();
  const [tone, phase] = phaseOf(state, story);
  const totals = [
    [say.totals.steps, count(story.steps)],
    [say.totals.time, duration(story.elapsedMs)],
    [say.totals.tokens, count(story.tokens)],
    [say.totals.cost, dollars(story.costUsd)],
  ];
  return (
    <header>
      <h1>
        <Logo /> <span>jev-cu</span>
      </h1>
      <p class={`pill phase ${tone}`} aria-live="polite">
        {phase}
      </p>
      {/* Always there, so that the controls below do not move when a run starts. */}
      <dl class="totals">
        {totals.map(([name, value]) => (
          <div>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      <div class="tools">
        {story.start && (
          <button type="button" class="plain" title={say.saveTrace} onClick={() => saveTrace(state.records)}>
            <Icon name="save" /> <span class="roomy">{say.saveTrace}</span>
          </button>
        )}
        {story.start && exportUrl && (
          <a class="button plain" title={say.exportHtml} href={exportUrl} download={`${story.start.runId}.html`}>
            <Icon name="page" /> <span class="roomy">{say.exportHtml}</span>
          </a>
        )}
        <Preferences />
        {tools}
      </div>
    </header>
  );
}

export function Preferences() {
  const language = preferences.value.language === "en" ? "ja" : "en";
  return (
    <>
      <button type="button" class="plain" lang={language} onClick={() => preferences.update({ language })}>
        {words().otherLanguage}
      </button>
      <IconButton icon="theme" label={words().switchTheme} onClick={toggleTheme} />
    </>
  );
}

function phaseOf({ isRunning, isOffline, question }: State, { start, outcome }: Story): [Tone, string] {
  const say = words();
  if (isOffline) return ["bad", say.offline];
  if (question) return question.gate ? ["held", say.waiting] : ["calm", say.paused];
  if (isRunning) return ["busy", say.running];
  if (outcome) return [TONES[outcome.status], say.statuses[outcome.status]];
  return start ? ["held", say.cutOff] : ["calm", say.ready];
}

function saveTrace(records: readonly TraceRecord[]) {
  download(`${records[0]?.runId}.jsonl`, records.map((record) => `${JSON.stringify(record)}\n`));
}
