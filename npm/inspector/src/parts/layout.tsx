// Arranges the parts for the window's width. The order in the DOM is the order on screen, so that Tab follows the eye.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

type Parts = Record<"form" | "timeline" | "attention" | "stage" | "data" | "decision" | "elements", ComponentChildren>;

/** The same widths as in styles/layout.css. */
const WIDER_THAN = [760, 1100].map((width) => matchMedia(`(width >= ${width}px)`));
const countColumns = () => 1 + WIDER_THAN.filter(({ matches }) => matches).length;

export function Layout({ form, timeline, attention, stage, data, decision, elements }: Parts) {
  const [count, setCount] = useState(countColumns);
  useLayoutEffect(() => {
    const update = () => setCount(countColumns());
    WIDER_THAN.forEach((query) => query.addEventListener("change", update));
    return () => WIDER_THAN.forEach((query) => query.removeEventListener("change", update));
  }, []);

  const arrangements = [
    [[form, attention, data, stage, timeline, decision, elements]],
    [[form, timeline], [attention, data, stage, decision, elements]],
    [[form, timeline], [stage, data, elements], [attention, decision]],
  ];
  return (
    <main>
      {arrangements[count - 1]?.map((parts) => (
        <div class="column">{parts}</div>
      ))}
    </main>
  );
}
