// The whole UI, as a function of a trace's records and the question that the run waits on.
import { type ComponentChildren, Fragment } from "preact";
import { useMemo } from "preact/hooks";
import type { Backend } from "./backend.js";
import { download } from "./download.js";
import { BLANK, type Draft, helpOf, requestOf, secretNamesOf } from "./draft.js";
import { Approval } from "./parts/approval.js";
import { Next, Notice, Result } from "./parts/attention.js";
import { Composer, Recap } from "./parts/composer.js";
import { Controls } from "./parts/controls.js";
import { Data } from "./parts/data.js";
import { Decision } from "./parts/decision.js";
import { Elements } from "./parts/elements.js";
import { HandBack } from "./parts/hand-back.js";
import { Header } from "./parts/header.js";
import { Layout } from "./parts/layout.js";
import { Player } from "./parts/player.js";
import { Stage } from "./parts/stage.js";
import { Timeline } from "./parts/timeline.js";
import { Opening, Welcome } from "./parts/welcome.js";
import { preferences } from "./preferences.js";
import { storyOf } from "./story.js";
import { useAttempt } from "./use-attempt.js";
import { useDraft } from "./use-draft.js";
import { useStore } from "./use-store.js";
import { useHighlight, useSelection } from "./view.js";
import "./styles/index.css";

interface Props {
  backend: Backend;
  initial?: Partial<Draft>;
  /** Replaces the address field. The extension shows its tab's site here. */
  place?: ComponentChildren;
  /** The home's own buttons for the header. */
  tools?: ComponentChildren;
}

export function App({ backend, initial = {}, place, tools }: Props) {
  useStore(preferences);
  const state = useStore(backend.store);
  const { runner } = backend;
  const { question, isRunning, isOffline } = state;
  const story = useMemo(() => storyOf(state.records, isRunning || isOffline, question), [state.records, isRunning, isOffline, question]);
  const { draft, setDraft, awaitsOwnRun } = useDraft(initial, story.start, state);
  const { refusal, attempt, dismiss } = useAttempt(backend.store);
  const selection = useSelection(story, question?.id, !runner);
  const moment = story.moments[selection.position];
  const highlight = useHighlight(moment?.screen);

  const answer = (isYes: boolean) => attempt(() => (question ? runner?.answer(question.id, isYes) : undefined));

  const start = (stepwise: boolean, from = draft) =>
    attempt(() => {
      const request = requestOf(from, stepwise, state);
      awaitsOwnRun.current = true;
      return runner?.start(request).catch((error: unknown) => {
        awaitsOwnRun.current = false;
        throw error;
      });
    });

  function edit(update: (draft: Draft) => Draft) {
    dismiss();
    setDraft(update);
  }

  function startDemo(goal: string) {
    setDraft({ ...draft, goal, surface: "demo", extracts: false });
    void start(false, { ...BLANK, goal, surface: "demo", readOnly: draft.readOnly });
  }

  const form = runner ? (
    <Fragment key="form">
      <Composer draft={draft} onChange={edit} onSubmit={() => start(false)} state={state} place={place} />
      <Controls
        state={state}
        onGo={(stepwise) => (isRunning ? attempt(() => runner.setStepwise(stepwise)) : start(stepwise))}
        onExecute={() => answer(true)}
        onStop={() => attempt(() => runner.stop())}
      />
      <Notice message={refusal} />
      <Notice message={state.notice} />
    </Fragment>
  ) : (
    <Recap key="form" story={story} />
  );

  const attention = (
    <Fragment key="attention">
      <Approval question={question} story={story} onAnswer={answer} />
      <div class="result" role="status">
        {question && !question.gate && <Next planned={question.planned} />}
        {!isRunning && story.start && (story.outcome || !isOffline) && <Result story={story} />}
      </div>
      {state.canContinue && !isRunning && moment && moment === story.moments.at(-1) && (
        <HandBack
          screen={moment.screen}
          secrets={secretNamesOf(draft, story.start?.known ?? [])}
          highlight={highlight}
          onContinue={(pick) => attempt(() => runner?.continue(helpOf(draft, pick)))}
        />
      )}
    </Fragment>
  );

  const stage = moment ? (
    <Stage key="stage" moment={moment} highlight={highlight}>
      <Player story={story} selection={selection} />
    </Stage>
  ) : isRunning ? (
    <Opening key="opening" />
  ) : (
    runner && <Welcome key="welcome" onDemo={startDemo} />
  );

  const name = story.start?.runId ?? "";
  const saveCsv = () => attempt(async () => download(`${name}.csv`, [await backend.csv()]));
  const data = moment?.kind === "end" && moment.outcome.data && <Data key="data" outcome={moment.outcome} name={name} onSaveCsv={saveCsv} />;

  return (
    <div class="app">
      <Header state={state} story={story} exportUrl={backend.exportUrl} tools={tools} />
      <Layout
        form={form}
        attention={attention}
        stage={stage}
        data={data}
        timeline={<Timeline key="timeline" story={story} selection={selection} />}
        decision={<Decision key="decision" moment={moment} highlight={highlight} />}
        elements={moment && !data && <Elements key="elements" moment={moment} highlight={highlight} />}
      />
    </div>
  );
}
