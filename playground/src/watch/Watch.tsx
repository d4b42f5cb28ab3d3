import { ChevronLeft, ChevronRight, Pause, Play, SkipBack, SkipForward } from "lucide-preact";
import type { JSX } from "preact";
import { Board, type Tip } from "../board/Board";
import type { Cell } from "../board/layout";
import { toolsNamed, useEndKeys } from "../sketch/controls";
import { blockerName } from "../sketch/rules";
import { IconButton, Swatch, Tools } from "../ui/controls";
import { useFrames } from "../ui/frames";
import { useKeys } from "../ui/keys";
import { number, place } from "../ui/words";
import { draw, NUMBERS } from "./draw";
import { Panel } from "./Panel";
import { editor, isPlaying, moment, play, seek, speed, step, story, TOOL_NAMES, togglePlay } from "./state";

function describe(cell: Cell): Tip {
  const tip = editor.describe(cell);
  const [visit, refusal] = [moment.value.visits.get(`${cell}`), moment.value.refusals.get(`${cell}`)];
  if (visit) {
    const sum = `G ${number(visit.g)} so far + H ${number(visit.h)} to go = F ${number(visit.f)}`;
    tip.lines = [`${visit.kind === "closed" ? "Closed" : "Open"}: ${sum}`];
  }
  if (refusal)
    tip.refusal ??= `The step from ${place(refusal.from)} is refused by ${blockerName(refusal.by)}`;
  return tip;
}

function Player(): JSX.Element {
  const [back, forward] = [(): void => seek(step.value - 1), (): void => seek(step.value + 1)];
  const [rewind, finish] = [(): void => seek(0), (): void => seek(null)];
  useKeys({ " ": togglePlay, ",": back, ".": forward, Home: rewind, End: finish });
  useFrames(isPlaying.value, play);
  const { length } = story.value;
  return (
    <div class="deck">
      <p class="narration" aria-live={isPlaying.value ? "off" : "polite"}>
        {story.value.tell(step.value)}
      </p>
      <div class="player">
        <IconButton icon={SkipBack} label="Rewind" shortcut="Home" onClick={rewind} />
        <IconButton icon={ChevronLeft} label="Step back" shortcut="," onClick={back} />
        <IconButton
          primary
          icon={isPlaying.value ? Pause : Play}
          label={isPlaying.value ? "Pause" : "Play the search"}
          shortcut="Space"
          onClick={togglePlay}
        />
        <IconButton icon={ChevronRight} label="Step forward" shortcut="." onClick={forward} />
        <IconButton icon={SkipForward} label="Skip to the end" shortcut="End" onClick={finish} />
        <input
          type="range"
          aria-label="Step of the search"
          max={length}
          value={step.value}
          onInput={(event) => seek(event.currentTarget.valueAsNumber)}
        />
        <span class="counter">
          {number(step.value)} / {number(length)}
        </span>
        <button
          type="button"
          class="icon"
          title="Speed"
          onClick={() => (speed.value = speed.value >= 4 ? 0.25 : speed.value * 4)}
        >
          {speed.value < 1 ? "¼" : speed.value}×
        </button>
      </div>
    </div>
  );
}

function Legend(): JSX.Element {
  return (
    <p class="legend">
      <span>
        <Swatch colour="open" /> Open
      </span>
      <span>
        <Swatch colour="closed" /> Closed
      </span>
      <span>
        <b>←</b> Parent
      </span>
      {editor.camera.pose.scale < NUMBERS ? (
        <span>Zoom in for F, G and H</span>
      ) : (
        <span>
          <b>F</b> above = <b>G</b> so far + <b>H</b> to go
        </span>
      )}
    </p>
  );
}

export function Watch(): JSX.Element {
  useEndKeys(editor);
  return (
    <>
      <div class="stage">
        <Tools tools={toolsNamed(TOOL_NAMES)} chosen={editor.tool} />
        <Board
          input={editor.input}
          label="The map"
          draw={draw}
          describe={describe}
          pans={editor.tool.value === "pan"}
        />
        <Legend />
        <Player />
      </div>
      <Panel />
    </>
  );
}
