import { words } from "../words/index.js";

/** The steps that a chat model drafted. */
export function Plan({ steps }: { steps: string[] }) {
  const say = words();
  return (
    <details class="plan" open>
      <summary>{say.plan}</summary>
      <ol aria-label={say.plan}>
        {steps.map((step) => (
          <li>{step}</li>
        ))}
      </ol>
    </details>
  );
}
