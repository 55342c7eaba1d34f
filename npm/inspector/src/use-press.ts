import { useLayoutEffect, useState } from "preact/hooks";

/** The usual limit of a double click. */
const DOUBLE_CLICK_MS = 500;

/**
 * The props of a button that acts once for a double click or a held key. A run can choose its next action between
 * the two clicks, and the second must not carry out what nobody has seen.
 */
export function usePress(onPress: () => void, isOn = true) {
  const [wasJustClicked, setJustClicked] = useState(false);
  useLayoutEffect(() => {
    if (!wasJustClicked) return;
    const timer = setTimeout(() => setJustClicked(false), DOUBLE_CLICK_MS);
    return () => clearTimeout(timer);
  }, [wasJustClicked]);

  const isReady = isOn && !wasJustClicked;
  return {
    // With `disabled`, the button would lose the keyboard's focus between two steps.
    "aria-disabled": !isReady,
    onKeyDown: (event: KeyboardEvent) => event.repeat && event.key === "Enter" && event.preventDefault(),
    // `detail` counts the clicks in a row, and is 0 for a key.
    onClick({ detail }: MouseEvent) {
      if (!isReady || detail > 1) return;
      setJustClicked(detail === 1);
      onPress();
    },
  };
}
