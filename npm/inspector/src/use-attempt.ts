import { useLayoutEffect, useState } from "preact/hooks";
import { type Message, Refusal, type State, type Store } from "./backend.js";

/** A value that changes whenever the run moves on, which is when an earlier refusal stops being true. */
const situationOf = ({ records, isRunning, isOffline, question }: State) => [records[0]?.runId, isRunning, isOffline, question?.id].join();

/** Sends the person's commands. A refusal shows until the next command, or until the run has moved on. */
export function useAttempt(store: Store<State>) {
  const [refused, setRefused] = useState<{ message: Message; situation: string }>();
  const isCurrent = refused?.situation === situationOf(store.value);
  const dismiss = () => setRefused(undefined);
  useLayoutEffect(() => void (isCurrent || dismiss()), [isCurrent, refused]);

  async function attempt(command: () => Promise<void> | undefined) {
    dismiss();
    try {
      await command();
    } catch (error) {
      setRefused({ message: error instanceof Refusal ? error.say : (error as Error).message, situation: situationOf(store.value) });
    }
  }

  return { refusal: isCurrent ? refused.message : undefined, attempt, dismiss };
}
