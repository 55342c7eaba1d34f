import { DEMO_GOALS } from "../draft.js";
import { words } from "../words/index.js";
import { Icon } from "./icon.js";

export function Welcome({ onDemo }: { onDemo(goal: string): void }) {
  const say = words();
  return (
    <section class="card welcome">
      <Sketch />
      <h2>{say.welcomeTitle}</h2>
      <p>{say.welcome}</p>
      <div class="demos">
        {(["search", "held"] as const).map((demo) => (
          <button type="button" onClick={() => onDemo(DEMO_GOALS[demo])}>
            <strong>
              <Icon name={demo === "held" ? "shield" : "play"} /> {say.demos[demo][0]}
            </strong>
            <span>{say.demos[demo][1]}</span>
          </button>
        ))}
      </div>
      <p class="faint">{say.demoNote}</p>
    </section>
  );
}

export function Opening() {
  return (
    <section class="card welcome opening">
      <Sketch />
      <p>{words().opening}</p>
    </section>
  );
}

function Sketch() {
  return (
    <div class="sketch" aria-hidden="true">
      {[1, 2, 3].map((index) => (
        <div class={index === 3 ? "box chosen" : "box"}>
          <span>{index}</span>
        </div>
      ))}
    </div>
  );
}
