import { Eye, FolderOpen } from "lucide-preact";
import type { JSX } from "preact";
import { Board } from "../board/Board";
import type { Pen } from "../board/pen";
import { chooseFiles, openIn } from "../shell/transfer";
import { DiagonalsChoice, toolsNamed, useEndKeys } from "../sketch/controls";
import { drawGround } from "../sketch/ground";
import { drawHandles, drawRoute, drawRules } from "../sketch/marks";
import { Button, Figures, Section, Slider, Tools } from "../ui/controls";
import { count, milliseconds, number, sentence } from "../ui/words";
import { isWatchable, WATCH_LIMIT } from "../watch/state";
import { ReadingForm } from "./ReadingForm";
import { editor, result, source, TOOL_NAMES } from "./state";

function draw(pen: Pen): void {
  const { answer } = result.value;
  drawGround(pen, editor);
  drawRules(pen, editor);
  drawRoute(pen, editor, (answer.found ? answer : answer.closest)?.cells ?? []);
  drawHandles(pen, editor);
}

function Panel(): JSX.Element {
  const { sketch, floor } = editor;
  const { width, height, depth, origin } = sketch.frame;
  const {
    answer: { effort },
    elapsed,
  } = result.value;
  const lowest = origin[2] ?? 0;
  return (
    <aside>
      <section>
        <button type="button" class="dropzone" onClick={chooseFiles}>
          <FolderOpen size={22} />
          <b>Open a map, or drop it anywhere</b>
          <small>
            Tiled, LDtk, PNG, CSV, text, Moving AI or a scene. Bring its tilesets along. Nothing is uploaded.
          </small>
        </button>
      </section>
      {source.value && <ReadingForm source={source.value} />}
      <Section title="This map">
        <h3>{sketch.title ?? "Untitled"}</h3>
        <Figures
          figures={{
            Size: [width, height, ...(floor === undefined ? [] : [depth])].join(" × "),
            "Search time": elapsed < 0.1 ? "under 0.1 ms" : milliseconds(elapsed),
            Engine: effort ? { astar: "A*", jump: "Jumping" }[effort.engine] : "None",
            "Cells expanded": number(effort?.expanded ?? 0),
          }}
        />
        {floor !== undefined && (
          <Slider
            label="Floor"
            min={lowest}
            max={lowest + depth - 1}
            value={floor}
            onChange={(z) => (editor.chosenFloor.value = z)}
          />
        )}
        <DiagonalsChoice editor={editor} />
        <Button
          icon={Eye}
          label="Watch this search"
          disabled={!isWatchable(sketch)}
          onClick={() => openIn("watch", sketch)}
        />
        {!isWatchable(sketch) && <p class="note">{WATCH_LIMIT}.</p>}
      </Section>
    </aside>
  );
}

export function YourMap(): JSX.Element {
  useEndKeys(editor);
  const { answer } = result.value;
  return (
    <>
      <div class="stage">
        <Tools tools={toolsNamed(TOOL_NAMES)} chosen={editor.tool} />
        <Board
          input={editor.input}
          label="Your map"
          draw={draw}
          describe={(cell) => editor.describe(cell)}
          pans={editor.tool.value === "pan"}
        />
        <div class="deck">
          <p class="narration" aria-live="polite">
            {answer.found
              ? `The cheapest path takes ${count(answer.steps, "step")} and costs ${number(answer.cost)}. Drag either end.`
              : `No path. ${sentence(answer.message)}`}
          </p>
        </div>
      </div>
      <Panel />
    </>
  );
}
