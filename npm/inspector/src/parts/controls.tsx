import { useEffect } from "preact/hooks";
import type { State } from "../backend.js";
import { words } from "../words/index.js";
import { Icon, type IconName } from "./icon.js";

interface Props {
  state: State;
  /** Starts a run, or changes the pace of the one under way. */
  onGo(stepwise: boolean): void;
  onExecute(): void;
  onStop(): void;
}

export function Controls({ state: { isRunning, isStepwise, question }, onGo, onExecute, onStop }: Props) {
  const say = words();
  const isPaused = !!question && !question.gate;

  useEffect(() => {
    if (!isRunning) return;
    const stopOnEscape = (event: KeyboardEvent) => event.key === "Escape" && !event.isComposing && onStop();
    addEventListener("keydown", stopOnEscape);
    return () => removeEventListener("keydown", stopOnEscape);
  }, [isRunning]);

  return (
    <div class="controls">
      <Control icon="play" label={say.runAutomatically} look={isRunning ? "" : "primary"} isOn={!isRunning || isStepwise} onPress={() => onGo(false)} />
      <Control icon="stop" label={say.stop} look="danger" isOn={isRunning} onPress={onStop} />
      <Control icon="choose" label={say.chooseNext} look="" isOn={!isRunning || !isStepwise} onPress={() => onGo(true)} />
      <Control icon="execute" label={say.execute} look={isPaused ? "primary" : ""} isOn={isPaused} onPress={onExecute} />
    </div>
  );
}

/** A disabled button would lose the keyboard's focus between two steps. */
function Control({ icon, label, look, isOn, onPress }: { icon: IconName; label: string; look: string; isOn: boolean; onPress(): void }) {
  return (
    <button type="button" class={look} aria-disabled={!isOn} onClick={() => isOn && onPress()}>
      <Icon name={icon} /> {label}
    </button>
  );
}
