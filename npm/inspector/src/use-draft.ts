// The form's contents. They outlive a reload, and follow a run that another window started.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { State } from "./backend.js";
import { BLANK, type Draft, draftOf, withoutSecrets } from "./draft.js";
import { withStorage } from "./storage.js";
import type { Start } from "./story.js";

const KEY = "jev-cu.draft.1";

interface Saved {
  draft: Draft;
  /** The last run that the form knew of. */
  runId: string | undefined;
  /** What the flags filled in. A server that was restarted with other flags gets a fresh form. */
  initial: string;
}

export function useDraft(initial: Partial<Draft>, start: Start | undefined, state: State) {
  const [saved] = useState(() => {
    const saved = withStorage(() => JSON.parse(sessionStorage.getItem(KEY) ?? "null") as Saved | null);
    return saved?.initial === JSON.stringify(initial) ? saved : undefined;
  });
  const [draft, setDraft] = useState<Draft>({ ...BLANK, ...initial, ...saved?.draft });
  const runId = useRef(saved?.runId);
  /** True while this form has asked for a run that has not begun yet. A run from another window replaces the form. */
  const awaitsOwnRun = useRef(false);

  useLayoutEffect(() => {
    if (!start || start.runId === runId.current) return;
    if (!awaitsOwnRun.current) setDraft((draft) => draftOf(start, state, draft));
    [runId.current, awaitsOwnRun.current] = [start.runId, false];
  }, [start?.runId]);

  // Save only when the page closes. Saving at each keystroke would store a secret before its lock is pressed.
  useLayoutEffect(() => {
    const kept = (): Saved => ({ draft: withoutSecrets(draft), runId: runId.current, initial: JSON.stringify(initial) });
    const save = () => withStorage(() => sessionStorage.setItem(KEY, JSON.stringify(kept())));
    addEventListener("pagehide", save);
    return () => removeEventListener("pagehide", save);
  }, [draft]);

  return { draft, setDraft, awaitsOwnRun };
}
