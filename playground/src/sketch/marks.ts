/** Draws what stands on a sketch's ground: rules, the path, and the things to drag. */

import { type Cell, WALL } from "tilepath";
import { between, cellsOf, contains, distance, isLeap, type Point } from "../board/layout";
import { heading, type Pen } from "../board/pen";
import { drawGoal, drawHatching, drawStart, drawToken } from "../board/sprites";
import type { Editor } from "./editor";
import { DETAIL } from "./ground";
import { zonesOf } from "./rules";
import { requestOf, valueAt } from "./sketch";

function drawPerson(pen: Pen, [x, y]: Point): void {
  pen.disc([x, y - 0.14], 0.13, { fill: "faint" });
  pen.shape({ fill: "faint" }, (path) =>
    path.roundRect(x - 0.22, y + 0.04, 0.44, 0.24, [0.2, 0.2, 0.05, 0.05]),
  );
}

export function drawRules(pen: Pen, editor: Editor): void {
  const { sketch, finder } = editor;
  if (pen.pixel <= 1 / DETAIL && (sketch.rules.length || sketch.layers.size)) {
    const request = requestOf(sketch);
    for (const cell of cellsOf(pen.camera.visible()).map((cell) => editor.lift(cell))) {
      if (valueAt(sketch, cell) === WALL) continue;
      const by = finder.blockerAt(request, cell);
      if (valueAt(sketch, cell, "occupancy") > 0) {
        if (by) pen.tile(cell, { fill: "rule", alpha: 0.2 });
        drawPerson(pen, pen.centre(cell));
      } else if (by && by !== "wall") drawHatching(pen, cell, "rule");
    }
  }
  for (const rule of sketch.rules) {
    if (!("fence" in rule) || (rule.fence.from as Cell)[2] !== editor.floor) continue;
    const [from, to] = [pen.centre(rule.fence.from as Cell), pen.centre(rule.fence.to as Cell)];
    if (distance(from, to) > 1.5) continue;
    const bar: Point[] = [
      [0, -0.42],
      [0, 0.42],
    ];
    pen.at(between(from, to, 0.5), heading(from, to), 1, () => pen.line(bar, { stroke: "rule", width: 0.1 }));
  }
  for (const { from, to } of sketch.frame.links) {
    const width = Math.max(0.04, pen.pixel);
    pen.line([pen.centre(from), pen.centre(to)], {
      stroke: "rule",
      width,
      dash: [width, 3 * width],
      alpha: 0.7,
    });
    pen.disc(pen.centre(to), 0.2, { stroke: "rule", width });
  }
}

/** Draws a line through cells. What lies on other floors, and links and seams, are faint. */
export function drawRoute(pen: Pen, { floor }: Editor, cells: readonly Cell[], isThin = false): void {
  const lines: Record<"plain" | "faint", Point[][]> = { plain: [], faint: [] };
  const visible = pen.camera.visible();
  let [line, lineKind]: [Point[], string?] = [[]];
  cells.forEach((cell, index) => {
    const before = cells[index - 1] ?? cell;
    const kind = isLeap(before, cell) || cell[2] !== floor ? "faint" : "plain";
    // A path can have tens of thousands of cells, so those that would not show are left out.
    if (!contains(visible, cell) && !isLeap(before, cell)) lineKind = undefined;
    else {
      if (kind !== lineKind) lines[kind].push((line = [pen.centre(before)]));
      if (line.length > 1 && distance(line.at(-2)!, line.at(-1)!) < 2 * pen.pixel) line.pop();
      line.push(pen.centre(cell));
      lineKind = kind;
    }
  });
  const width = isThin ? 0.045 : Math.max(0.11, 3 * pen.pixel);
  for (const line of lines.faint) pen.line(line, { stroke: "path", width: width / 2, alpha: 0.5 });
  for (const line of isThin ? [] : lines.plain)
    pen.line(line, { stroke: "ground", width: width * 1.7, alpha: 0.8 });
  for (const line of lines.plain) pen.line(line, { stroke: "path", width });
}

export function drawHandles(pen: Pen, { sketch }: Editor): void {
  for (const { zone } of zonesOf(sketch)) {
    const point = pen.centre(zone.at as Cell);
    const radius = drawToken(pen, point, "rule");
    pen.at(point, 0, radius, () =>
      pen.line(
        [
          [-0.42, 0],
          [0.42, 0],
        ],
        { stroke: "white", width: 0.28 },
      ),
    );
  }
  for (const goal of sketch.goals) drawGoal(pen, pen.centre(goal));
  drawStart(pen, pen.centre(sketch.start));
}
