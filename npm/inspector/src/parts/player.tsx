import { duration } from "../format.js";
import type { Story } from "../story.js";
import type { Selection } from "../view.js";
import { words } from "../words/index.js";
import { IconButton } from "./icon.js";

export function Player({ story: { moments }, selection }: { story: Story; selection: Selection }) {
  const say = words();
  const { position, isPlaying } = selection;
  return (
    <div class="player">
      <IconButton icon={isPlaying ? "pause" : "play"} label={isPlaying ? say.pause : say.play} onClick={selection.togglePlaying} />
      <input
        type="range"
        aria-label={say.position}
        min={0}
        max={moments.length - 1}
        value={position}
        style={{ "--share": position / Math.max(moments.length - 1, 1) }}
        onInput={(event) => selection.select(event.currentTarget.valueAsNumber)}
      />
      <span class="figure">
        {duration(moments[position]?.at ?? 0)} / {duration(moments.at(-1)?.at ?? 0)}
      </span>
    </div>
  );
}
