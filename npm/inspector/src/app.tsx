// The whole UI, as a function of a trace's records and the question that the run waits on.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Backend } from "./backend.js";
import { BLANK, type Draft, requestOf } from "./draft.js";
import { Held, Next, Notice, Result } from "./parts/attention.js";
import { Composer, Recap } from "./parts/composer.js";
import { Controls } from "./parts/controls.js";
import { Decision } from "./parts/decision.js";
import { Elements } from "./parts/elements.js";
import { Header } from "./parts/header.js";
import { Player } from "./parts/player.js";
import { Stage } from "./parts/stage.js";
import { Timeline } from "./parts/timeline.js";
import { Opening, Welcome } from "./parts/welcome.js";
import { preferences } from "./preferences.js";
import { storyOf } from "./story.js";
import { useStore } from "./use-store.js";
import { useLink, useSelection } from "./view.js";
import { words } from "./words/index.js";
import "./styles/index.css";

interface Props {
  backend: Backend;
  initial?: Partial<Draft>;
  /** Stands in for the address field, in a home whose runs work in a given tab. */
  place?: ComponentChildren;
  /** The home's own buttons for the header. */
  tools?: ComponentChildren;
}

export function App({ backend, initial, place, tools }: Props) {
  useStore(preferences);
  const state = useStore(backend.store);
  const story = useMemo(() => storyOf(state.records), [state.records]);
  const [draft, setDraft] = useState({ ...BLANK, ...initial });
  const [refusal, setRefusal] = useState<string>();
  const { runner } = backend;
  const { question } = state;
  const selection = useSelection(story, question?.id, !runner);
  const moment = story.moments[selection.position];
  const link = useLink(moment?.screen);

  // A reloaded page finds a run that it did not start.
  const goal = story.start?.goal;
  useLayoutEffect(() => setDraft((draft) => (goal && !draft.goal ? { ...draft, goal } : draft)), [goal]);

  function attempt(work: () => Promise<void> | undefined) {
    setRefusal(undefined);
    (async () => work())().catch((error: Error) => setRefusal(error.message));
  }

  const start = (stepwise: boolean, from = draft) => attempt(() => runner?.start(requestOf(from, stepwise)));
  const answer = (isYes: boolean) => attempt(() => (question ? runner?.answer(question.id, isYes) : undefined));

  function startDemo(goal: string) {
    setDraft({ ...draft, goal, surface: "demo" });
    start(false, { ...BLANK, goal, surface: "demo" });
  }

  return (
    <div class="app">
      <Header state={state} story={story} exportUrl={backend.exportUrl} tools={tools} />
      <main>
        <div class="column ask">
          {runner ? (
            <>
              <Composer draft={draft} onChange={setDraft} onSubmit={() => start(false)} state={state} place={place} />
              <Controls
                state={state}
                onGo={(stepwise) => (state.isRunning ? attempt(() => runner.setStepwise(stepwise)) : start(stepwise))}
                onExecute={() => answer(true)}
                onStop={() => attempt(() => runner.stop())}
              />
            </>
          ) : (
            <Recap story={story} />
          )}
          <Notice text={refusal ?? state.notice} />
          <Timeline story={story} selection={selection} />
        </div>
        <div class="column see">
          {moment ? (
            <>
              <Stage moment={moment} link={link}>
                <Player story={story} selection={selection} />
              </Stage>
              <Elements moment={moment} link={link} />
            </>
          ) : state.isRunning ? (
            <Opening />
          ) : (
            runner && <Welcome onDemo={startDemo} />
          )}
        </div>
        <div class="column think">
          {question?.gate && <Held key={question.id} planned={question.planned} gate={question.gate} onAnswer={answer} />}
          <div class="result" role="status">
            {question && !question.gate && <Next planned={question.planned} />}
            {!state.isRunning && story.start && <Result outcome={story.outcome} />}
          </div>
          <section class={moment ? "card decision" : "card decision vacant"} aria-label={words().decision}>
            {moment ? <Decision moment={moment} link={link} /> : <p class="empty">{words().noDecision}</p>}
          </section>
        </div>
      </main>
    </div>
  );
}
