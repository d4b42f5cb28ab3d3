import { between, contains, isLeap, isSame } from "../board/layout";
import type { Colour } from "../board/palette";
import type { Pen } from "../board/pen";
import { drawArrow, drawCross } from "../board/sprites";
import { drawGround } from "../sketch/ground";
import { drawHandles, drawRoute, drawRules } from "../sketch/marks";
import { valueAt } from "../sketch/sketch";
import { editor, moment } from "./state";
import type { Step, Visit } from "./story";

/** From this many pixels to a cell, it shows an arrow, and then its numbers too. */
const ARROWS = 18;
export const NUMBERS = 46;

/** On terrain, which must stay in sight, a cell is framed instead of filled. */
const EDGES = { open: "openEdge", closed: "closedEdge", trail: "path" } as const;

const short = (cost: number): string => cost.toFixed(cost < 99.95 ? 1 : 0).replace(/\.0$/, "");

function drawNumbers(pen: Pen, visit: Visit, halo?: Colour): void {
  const [x, y] = pen.centre(visit.cell);

  const [across, down] = pen.layout.shape === "square" ? [0.235, 0.31] : [0.22, 0.25];
  pen.text(short(visit.f), [x, y - 0.28], { size: 0.22, weight: 700, colour: "ink", halo });
  pen.text(short(visit.g), [x - across, y + down], { size: 0.17, colour: "faint", halo });
  pen.text(short(visit.h), [x + across, y + down], { size: 0.17, colour: "faint", halo });
}

/** Rings the cell that the step was about, and the one that it came from. */
function drawFocus(pen: Pen, step: Step): void {
  const width = Math.max(0.05, 2 * pen.pixel);
  if (step.kind === "refused") {
    pen.tile(step.from, { stroke: "ink", width });
    pen.tile(step.to, { stroke: "danger", width });
    return drawCross(pen, between(pen.centre(step.from), pen.centre(step.to), 0.5), 0.11, "danger");
  }
  if (step.kind === "traced") return pen.tile(step.parent, { stroke: "path", width });
  if (step.kind === "closed" || !step.parent) return pen.tile(step.cell, { stroke: "ink", width });
  pen.tile(step.parent, { stroke: "ink", width });
  pen.tile(step.cell, { stroke: "path", width });
}

export function draw(pen: Pen): void {
  const { sketch } = editor;
  const { visits, route, missed, latest } = moment.value;
  const [scale, visible] = [pen.camera.pose.scale, pen.camera.visible()];
  const shown = [...visits.values()].filter(({ cell }) => contains(visible, cell));

  // Among numbers the path's line is thin, so its cells are tinted.
  const trail = new Set(scale < NUMBERS ? [] : route.map(String));
  const isPlain = ({ cell }: Visit): boolean =>
    valueAt(sketch, cell) === 1 && !valueAt(sketch, cell, "height");
  const colourOf = ({ kind, cell }: Visit): keyof typeof EDGES =>
    trail.has(`${cell}`) ? "trail" : kind === "closed" ? "closed" : "open";

  drawGround(pen, editor, (cell) => visits.has(`${cell}`));
  for (const visit of shown) {
    if (isPlain(visit)) pen.tile(visit.cell, { fill: colourOf(visit) });
    else
      pen.tile(
        visit.cell,
        { stroke: EDGES[colourOf(visit)], width: scale < NUMBERS ? 0.12 : 0.06 },
        scale < NUMBERS ? 0.88 : 0.94,
      );
  }
  drawRules(pen, editor);
  for (const { cell, parent } of visits.values()) {
    if (!parent || !isLeap(cell, parent)) continue;
    pen.line([pen.centre(cell), pen.centre(parent)], {
      stroke: "arrow",
      width: 1.5 * pen.pixel,
      dash: [0.06, 0.14],
    });
  }
  pen.line(
    missed.map((cell) => pen.centre(cell)),
    { stroke: "start", width: 0.08, dash: [0.001, 0.18] },
  );
  if (trail.size) drawRoute(pen, editor, route, true);
  for (const { cell, parent } of scale < ARROWS ? [] : shown) {
    const colour = trail.has(`${cell}`) ? "ink" : "arrow";
    if (parent) drawArrow(pen, pen.centre(cell), pen.centre(parent), colour, scale < NUMBERS ? 0.4 : 0.26);
  }
  if (!trail.size) drawRoute(pen, editor, route);
  if (latest) drawFocus(pen, latest);
  const ends = [sketch.start, ...sketch.goals];
  for (const visit of scale < NUMBERS ? [] : shown) {
    if (!ends.some((end) => isSame(end, visit.cell)))
      drawNumbers(pen, visit, isPlain(visit) ? colourOf(visit) : undefined);
  }
  drawHandles(pen, editor);
}
