/** The controls that Watch and Your map share. */

import { ChevronsUp, ChevronUp, CirclePlay, CircleX, Eraser, Hand, UserRound } from "lucide-preact";
import type { JSX } from "preact";
import { Choice, Swatch, type Tool } from "../ui/controls";
import { useKeys } from "../ui/keys";
import type { Editor, ToolName } from "./editor";

export const TOOLS: Record<ToolName, Tool> = {
  wall: { label: "Wall", hint: "Paint walls", picture: <Swatch colour="wall" /> },
  sand: { label: "Sand", hint: "Paint ground that costs twice as much", picture: <Swatch colour="sand" /> },
  swamp: {
    label: "Swamp",
    hint: "Paint ground that costs five times as much",
    picture: <Swatch colour="swamp" />,
  },
  hill: {
    label: "Hill",
    hint: "Paint ground at height 1",
    picture: <Swatch colour="cliff" icon={ChevronUp} />,
  },
  cliff: {
    label: "Cliff",
    hint: "Paint ground at height 2",
    picture: <Swatch colour="cliff" icon={ChevronsUp} />,
  },
  occupied: {
    label: "Person",
    hint: "Stand someone on a tile",
    picture: <Swatch colour="rule" icon={UserRound} />,
  },
  erase: { label: "Erase", hint: "Paint plain ground", picture: <Swatch colour="faint" icon={Eraser} /> },
  pan: {
    label: "Look",
    hint: "Move the map, and look at cells",
    picture: <Swatch colour="faint" icon={Hand} />,
  },
  start: { label: "Start", hint: "Place the start", picture: <Swatch colour="start" icon={CirclePlay} /> },
  goal: { label: "Goal", hint: "Place the goal", picture: <Swatch colour="goal" icon={CircleX} /> },
};

export function toolsNamed<T extends ToolName>(names: readonly T[]): Record<T, Tool> {
  return Object.fromEntries(names.map((name) => [name, TOOLS[name]])) as Record<T, Tool>;
}

export function useEndKeys(editor: Editor): void {
  useKeys({ s: () => editor.useAtCursor("start"), g: () => editor.useAtCursor("goal") });
}

export function DiagonalsChoice({ editor }: { editor: Editor }): JSX.Element {
  const { movement, frame } = editor.sketch;
  return (
    <Choice
      label="Diagonals"
      options={{ never: "Never", both_free: "Both free", one_free: "One free", always: "Always" }}
      value={movement.diagonals ?? "both_free"}
      disabled={frame.shape.startsWith("hex")}
      onChange={(diagonals) => editor.change({ movement: { ...movement, diagonals } })}
    />
  );
}
