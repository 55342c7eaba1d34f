// The goal, where it starts, and the values that it may type.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { State } from "../backend.js";
import { DEMO_GOALS, type Draft, type NamedValue } from "../draft.js";
import type { Story } from "../story.js";
import { words } from "../words/index.js";
import { Icon, IconButton } from "./icon.js";

interface Editing {
  draft: Draft;
  onChange(update: (draft: Draft) => Draft): void;
}

/** What Safari reports for the Enter that ends a composition, which it sends after `isComposing` is false again. */
const IME_KEY_CODE = 229;

export function Composer({ draft, onChange, onSubmit, state, place }: Editing & { onSubmit(): void; state: State; place: ComponentChildren }) {
  const say = words();
  const edit = (change: Partial<Draft>) => onChange((draft) => ({ ...draft, ...change }));
  const { isRunning, hasKey, isAlwaysReadOnly } = state;

  function submitOnEnter(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === IME_KEY_CODE) return;
    event.preventDefault();
    if (!isRunning && !event.repeat) onSubmit();
  }

  const surfaces = place ? (["page", "demo"] as const) : (["page", "app", "demo"] as const);
  return (
    <section class="card composer">
      <label class="label" for="goal">
        {say.goal}
      </label>
      <textarea
        id="goal"
        rows={3}
        autofocus
        placeholder={draft.extracts ? say.extractGoalHint : say.goalHint}
        value={draft.goal}
        readOnly={isRunning}
        onInput={(event) => edit({ goal: event.currentTarget.value })}
        onKeyDown={submitOnEnter}
      />
      <fieldset disabled={isRunning}>
        <div class="row">
          <select aria-label={say.startIn} value={draft.surface} onChange={(event) => edit({ surface: event.currentTarget.value as Draft["surface"] })}>
            {surfaces.map((surface) => (
              <option value={surface}>{say.surfaces[surface]}</option>
            ))}
          </select>
          {draft.surface === "demo" ? (
            <select aria-label={say.demoGoal} value={Object.values(DEMO_GOALS).includes(draft.goal) ? draft.goal : ""} onChange={(event) => edit({ goal: event.currentTarget.value })}>
              <option value={DEMO_GOALS.search}>{say.demos.search[0]}</option>
              <option value={DEMO_GOALS.held}>{say.demos.held[0]}</option>
              <option value="">{say.ownGoal}</option>
            </select>
          ) : (
            (place ?? (
              <input
                aria-label={draft.surface === "app" ? say.appName : say.address}
                placeholder={state.records.length > 0 ? say.stayHint : draft.surface === "app" ? "Calculator" : "example.com"}
                spellcheck={false}
                value={draft.address}
                onInput={(event) => edit({ address: event.currentTarget.value })}
                onKeyDown={submitOnEnter}
              />
            ))
          )}
        </div>
        <div class="row switches">
          <Switch label={say.readOnly} note={say.readOnlyNote} isOn={draft.readOnly || isAlwaysReadOnly} isFixed={isAlwaysReadOnly} onSet={(readOnly) => edit({ readOnly })} />
          <Switch label={say.extract} note={say.extractNote} isOn={draft.extracts} onSet={(extracts) => edit({ extracts })} />
        </div>
        {draft.extracts && (
          <div class="row extraction">
            <label class="field">
              {say.fields}
              <input placeholder={say.fieldsHint} spellcheck={false} value={draft.fields} onInput={(event) => edit({ fields: event.currentTarget.value })} onKeyDown={submitOnEnter} />
            </label>
            <label class="field">
              {say.pages}
              <input title={say.badPages} value={draft.pages} onInput={(event) => edit({ pages: event.currentTarget.value })} onKeyDown={submitOnEnter} />
            </label>
          </div>
        )}
        <Values draft={draft} onChange={onChange} />
        <details>
          <summary>{say.more}</summary>
          <label class="field">
            {say.decider}
            <select value={draft.decider} onChange={(event) => edit({ decider: event.currentTarget.value as Draft["decider"] })}>
              {Object.entries(say.deciders).map(([kind, name]) => (
                <option value={kind}>{kind === "auto" ? `${name} (${say.deciders[hasKey ? "jev" : "local"]})` : name}</option>
              ))}
            </select>
          </label>
          <label class="field">
            {say.expect}
            <input value={draft.expect} onInput={(event) => edit({ expect: event.currentTarget.value })} />
          </label>
          <div class="row switches">
            <Switch label={say.remember} note={say.rememberNote} isOn={draft.remembers} onSet={(remembers) => edit({ remembers })} />
            <Switch label={say.writePlan} note={say.writePlanNote} isOn={draft.writePlan} onSet={(writePlan) => edit({ writePlan })} />
          </div>
        </details>
      </fieldset>
    </section>
  );
}

function Switch({ label, note, isOn, isFixed, onSet }: { label: string; note: string; isOn: boolean; isFixed?: boolean; onSet(isOn: boolean): void }) {
  return (
    <label title={note}>
      <input type="checkbox" checked={isOn} disabled={isFixed} onChange={() => onSet(!isOn)} /> {label}
    </label>
  );
}

function Values({ draft, onChange }: Editing) {
  const say = words();
  const edit = (update: (values: NamedValue[]) => NamedValue[]) => onChange((draft) => ({ ...draft, values: update(draft.values) }));
  const editRow = (at: number, change: Partial<NamedValue>) => edit((values) => values.map((row, index) => (index === at ? { ...row, ...change } : row)));
  const [lastName, addButton, isAdding] = [useRef<HTMLInputElement>(null), useRef<HTMLButtonElement>(null), useRef(false)];
  useLayoutEffect(() => {
    if (isAdding.current) lastName.current?.focus();
    isAdding.current = false;
  });

  function add() {
    isAdding.current = true;
    edit((values) => [...values, { name: "", text: "", isSecret: false }]);
  }

  function remove(at: number) {
    addButton.current?.focus();
    edit((values) => values.toSpliced(at, 1));
  }

  return (
    <>
      {draft.values.map(({ name, text, isSecret }, at) => (
        <div key={at} class="row value">
          <input ref={at === draft.values.length - 1 ? lastName : undefined} aria-label={say.valueName} placeholder={say.valueName} value={name} onInput={(event) => editRow(at, { name: event.currentTarget.value })} />
          <input
            aria-label={say.valueText}
            placeholder={say.valueText}
            {...(isSecret ? { type: "password" } : { type: "text" })}
            autocomplete="off"
            spellcheck={false}
            value={text}
            onInput={(event) => editRow(at, { text: event.currentTarget.value })}
          />
          <button type="button" class="plain" aria-pressed={isSecret} aria-label={say.secret} title={say.secret} onClick={() => editRow(at, { isSecret: !isSecret })}>
            <Icon name="lock" />
          </button>
          <IconButton icon="close" label={say.removeValue} onClick={() => remove(at)} />
        </div>
      ))}
      <button ref={addButton} type="button" class="plain add" onClick={add}>
        <Icon name="plus" /> {say.addValue}
      </button>
    </>
  );
}

/** What a past run was asked to do. */
export function Recap({ story: { start } }: { story: Story }) {
  const say = words();
  if (!start) return null;
  const facts = [
    ...(start.place === "current" ? [] : [[say.startIn, "url" in start.place ? start.place.url : start.place.app]]),
    ...start.known.filter(({ kind }) => kind !== "quote").map(({ kind, name, text }) => [name, kind === "secret" ? "••••••" : text]),
    ...start.expect.map((text) => [say.expect, text]),
  ];
  return (
    <section class="card composer">
      <h2 class="label">{say.goal}</h2>
      <p class="goal">{start.goal || say.extract}</p>
      <Facts facts={facts} />
      <time class="faint">{new Date(start.ts).toLocaleString(document.documentElement.lang)}</time>
    </section>
  );
}

export function Facts({ facts }: { facts: string[][] }) {
  return (
    <dl class="facts">
      {facts.map(([name, value]) => (
        <div>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
