/** Things that look the same in every view. */

import type { Cell, Point } from "./layout";
import type { Colour } from "./palette";
import { heading, type Pen } from "./pen";

/** A block that stands a little proud of the ground. */
export function drawWall(pen: Pen, cell: Cell): void {
  pen.tile(cell, { fill: "wallEdge" });
  pen.tile(cell, { fill: "wall" }, 0.93, 0.03);
}

export function drawHatching(pen: Pen, cell: Cell, colour: Colour): void {
  pen.tile(cell, { fill: colour, alpha: 0.2 });
  pen.at(pen.centre(cell), -Math.PI / 4, pen.layout.shape === "square" ? 1 : 0.85, () => {
    for (const y of [-0.24, 0, 0.24]) {
      const reach = 0.54 - Math.abs(y);
      pen.line(
        [
          [-reach, y],
          [reach, y],
        ],
        { stroke: colour, width: 0.035, alpha: 0.45 },
      );
    }
  });
}

const CROSS: Point[] = [
  [-1, -1],
  [1, 1],
  [0, 0],
  [1, -1],
  [-1, 1],
];

export function drawCross(pen: Pen, point: Point, size: number, stroke: Colour): void {
  pen.at(point, 0, size, () => pen.line(CROSS, { stroke, width: 0.75 }));
}

/** A round token that stays large enough to grab. Returns its radius. */
export function drawToken(pen: Pen, point: Point, fill: Colour, size = 0.36): number {
  const radius = Math.max(size, 9 * pen.pixel);
  pen.disc(point, radius * 1.3, { fill, alpha: 0.22 });
  pen.disc(point, radius, { fill, stroke: "white", width: radius / 7 });
  return radius;
}

export function drawStart(pen: Pen, point: Point, angle = 0): void {
  const radius = drawToken(pen, point, "start");
  const arrow: Point[] = [
    [-0.22, -0.36],
    [0.4, 0],
    [-0.22, 0.36],
  ];
  pen.at(point, angle, radius, () => pen.polygon(arrow, { fill: "white", stroke: "white", width: 0.14 }));
}

export function drawGoal(pen: Pen, point: Point, size?: number): void {
  drawCross(pen, point, drawToken(pen, point, "goal", size) * 0.32, "white");
}

export function drawArrow(pen: Pen, from: Point, toward: Point, stroke: Colour, length = 0.34): void {
  const [tail, tip] = [-length / 2, length / 2];
  const points: Point[] = [
    [tail, 0],
    [tip, 0],
    [tip - 0.09, -0.08],
    [tip, 0],
    [tip - 0.09, 0.08],
  ];
  pen.at(from, heading(from, toward), 1, () =>
    pen.line(points, { stroke, width: Math.max(0.035, pen.pixel) }),
  );
}
