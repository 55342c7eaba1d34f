// The buttons that start, pace and stop a run.
import { useLayoutEffect, useRef } from "preact/hooks";
import type { State } from "../backend.js";
import { usePress } from "../use-press.js";
import { words } from "../words/index.js";
import { Icon, type IconName } from "./icon.js";

interface Props {
  state: State;
  /** Starts a run, or changes the pace of the one under way. */
  onGo(stepwise: boolean): void;
  onExecute(): void;
  onStop(): void;
}

export function Controls({ state: { isRunning, isStepwise, isOffline, question }, onGo, onExecute, onStop }: Props) {
  const say = words();
  const isPaused = !!question && !question.gate;
  const group = useFocusFallback();

  useLayoutEffect(() => {
    if (!isRunning) return;
    // In a field, Escape belongs to the field: it clears a filter, or ends a composition.
    const stopOnEscape = ({ key, target }: KeyboardEvent) => key === "Escape" && !(target instanceof Element && target.matches(":read-write")) && onStop();
    addEventListener("keydown", stopOnEscape);
    return () => removeEventListener("keydown", stopOnEscape);
  }, [isRunning]);

  return (
    <div ref={group} class="controls" role="group" aria-label={say.controls} tabIndex={-1}>
      <Control icon="play" label={say.runAutomatically} look={isRunning ? "" : "primary"} isOn={!isOffline && (!isRunning || isStepwise)} onPress={() => onGo(false)} />
      <Control icon="stop" label={say.stop} look="danger" isOn={isRunning} onPress={onStop} />
      <Control icon="choose" label={say.chooseNext} look="" isOn={!isOffline && (!isRunning || !isStepwise)} onPress={() => onGo(true)} />
      <Control icon="execute" label={say.execute} look={isPaused ? "primary" : ""} isOn={isPaused} onPress={onExecute} />
    </div>
  );
}

function Control({ icon, label, look, isOn, onPress }: { icon: IconName; label: string; look: string; isOn: boolean; onPress(): void }) {
  return (
    <button type="button" class={look} {...usePress(onPress, isOn)}>
      <Icon name={icon} /> {label}
    </button>
  );
}

/**
 * Takes the focus when the element that had it is removed or disabled, as Approve is once it is pressed. The group
 * takes it instead of a button, so that a second Enter does nothing.
 */
function useFocusFallback() {
  const group = useRef<HTMLDivElement>(null);
  const focused = useRef(document.activeElement);
  useLayoutEffect(() => {
    const note = () => (focused.current = document.activeElement);
    addEventListener("focusin", note);
    return () => removeEventListener("focusin", note);
  }, []);
  useLayoutEffect(() => {
    if (focused.current?.isConnected === false || focused.current?.matches(":disabled")) group.current?.focus({ preventScroll: true });
  });
  return group;
}
