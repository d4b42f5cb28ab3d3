import { between, type Cell, distance, type Point } from "../board/layout";
import type { Colour } from "../board/palette";
import { heading, type Pen } from "../board/pen";
import { drawGoal, drawHatching, drawWall } from "../board/sprites";
import { type Game, type Mob, type Tower, towerAt } from "./game";
import {
  BASE,
  BLAST,
  BREEDS,
  CELLS,
  GATES,
  isRock,
  MOB_KINDS,
  type MobKind,
  rangeOf,
  sizeOf,
  WAVES,
} from "./rulebook";
import { AFTERGLOW, game, happenings, input, isMob, kindAt, offerAt, routes, swarm, tool } from "./state";
import type { Happening } from "./tick";

function drawRock(pen: Pen, cell: Cell): void {
  const outline: Point[] = [
    [-0.36, -0.12],
    [-0.12, -0.36],
    [0.26, -0.3],
    [0.38, 0.08],
    [0.16, 0.36],
    [-0.26, 0.3],
  ];
  pen.at(pen.centre(cell), cell[0] * 2 + cell[1] * 5, 1, () => {
    pen.polygon(outline, { fill: "rock", stroke: "rock", width: 0.12 });
    pen.polygon(
      outline.map(([x, y]) => [x / 2, y / 2 - 0.04]),
      { fill: "white", alpha: 0.22 },
    );
  });
}

function drawGate(pen: Pen, [x, y]: Cell): void {
  pen.square([x + 0.5, y + 0.5], 1.94, { fill: "ground" }, 0.05);
  pen.square([x + 0.5, y + 0.5], 1.94, { fill: "start", alpha: 0.2 }, 0.05);
  for (const left of [x + 0.1, x + 0.6]) {
    pen.line(
      [
        [left, y + 0.15],
        [left + 0.3, y + 0.5],
        [left, y + 0.85],
      ],
      { stroke: "start", width: 0.13 },
    );
  }
}

function drawTower(pen: Pen, { kind, cell, level, aim, reload }: Tower): void {
  drawWall(pen, cell);
  if (kind === "wall") return;
  const point = pen.centre(cell);
  pen.at(point, kind === "frost" ? 0 : aim, 0.78 + level * 0.1, () => {
    const recoil = Math.max(reload - 0.3, 0) * 0.08;
    if (kind === "bow")
      pen.polygon(
        [
          [0.34 - recoil, 0],
          [-0.22, -0.24],
          [-0.1, 0],
          [-0.22, 0.24],
        ],
        { fill: kind, stroke: kind, width: 0.06 },
      );
    if (kind === "cannon") {
      pen.line(
        [
          [0, 0],
          [0.32 - recoil, 0],
        ],
        { stroke: kind, width: 0.19 },
      );
      pen.disc([0, 0], 0.24, { fill: kind, stroke: "wallEdge", width: 0.04 });
    }
    for (const spoke of kind === "frost" ? [0, 1, 2] : []) {
      pen.at([0, 0], (spoke * Math.PI) / 3, 1, () =>
        pen.line(
          [
            [-0.28, 0],
            [0.28, 0],
          ],
          { stroke: kind, width: 0.09 },
        ),
      );
    }
  });
  for (let pip = 1; pip < level; pip++)
    pen.disc([point[0] - 0.5 + pip * 0.17, point[1] + 0.32], 0.055, { fill: "white" });
}

function drawMob(pen: Pen, mob: Mob, time: number): void {
  const { kind, x, y, health, fullHealth } = mob;
  const radius = { walker: 0.31, flier: 0.23, brute: 0.72, coward: 0.27 }[kind];
  const sway = Math.sin(time * 11 + (x + y) * 3);
  const style = {
    fill: kind,
    stroke: mob.pace < 1 ? "frost" : "ground",
    width: mob.pace < 1 ? 0.09 : 0.05,
  } as const;
  const ahead: Point = [mob.to[0] + (sizeOf(kind) - 1) / 2, mob.to[1] + (sizeOf(kind) - 1) / 2];
  if (kind === "flier") pen.disc([x + 0.1, y + 0.25], 0.22, { fill: "wallEdge", alpha: 0.18 });
  pen.at([x, y], heading([x, y], ahead) + sway * 0.1, 1, () => {
    const span = 0.42 + sway * 0.1;
    if (kind === "flier")
      pen.polygon(
        [
          [0.2, 0],
          [-0.22, -span],
          [-0.12, 0],
          [-0.22, span],
        ],
        style,
      );
    if (kind === "brute") pen.square([0, 0], radius * 2, style, 0.3);
    else if (kind === "coward") pen.square([0, 0], radius * 2, style, 0.25);
    else pen.disc([0, 0], radius, style);
    for (const side of [-1, 1]) {
      pen.disc([radius * 0.35, side * radius * 0.4], radius * 0.3, { fill: "white" });
      pen.disc([radius * 0.45, side * radius * 0.4], radius * 0.15, { fill: "wallEdge" });
    }
  });
  if (health === fullHealth) return;
  const [half, rise] = [Math.max(radius, 0.28), radius + 0.17];
  const at = (across: number): Point => {
    const [dx, dy] = pen.camera.turn([across, -rise]);
    return [x + dx, y + dy];
  };
  pen.line([at(-half), at(half)], { stroke: "seam", width: 0.1 });
  pen.line([at(-half), at(half * ((2 * health) / fullHealth - 1))], { stroke: "start", width: 0.07 });
}

/** `age` runs from 0 to 1. */
function drawHappening(pen: Pen, happening: Happening, age: number): void {
  const at = pen.centre(happening.at);
  const ripple = (colour: Colour, radius: number, life: number): void => {
    if (age < life)
      pen.disc(at, radius * Math.sqrt(0.2 + (0.8 * age) / life), {
        fill: colour,
        alpha: 0.4 * (1 - age / life),
      });
  };
  if (happening.kind === "breach") return ripple("danger", 2.5, 1);
  if (happening.kind === "death") {
    const { kind, isPractice } = happening.mob;
    ripple(kind, sizeOf(kind) * 0.6, 0.5);
    const [dx, dy] = pen.camera.turn([0, -age * 0.7]);
    if (!isPractice)
      pen.text(`+${BREEDS[kind].bounty}`, [at[0] + dx, at[1] + dy], {
        size: 0.34,
        weight: 700,
        colour: "ink",
        halo: "ground",
      });
    return;
  }
  if (happening.kind === "cannon") ripple("cannon", BLAST, 0.6);
  if (age > 0.2) return;
  const streak = [
    between(happening.from, at, 0.15 + age * 3),
    between(happening.from, at, Math.min(0.5 + age * 4, 1)),
  ];
  pen.line(streak, { stroke: happening.kind, width: happening.kind === "bow" ? 0.07 : 0.16 });
}

/** The ways of the kinds that are about, about to come, or in hand. */
function drawLanes(pen: Pen, { mobs, coming, wave, time }: Game): void {
  const isAbout = (kind: MobKind): boolean =>
    tool.value === kind || [...mobs, ...coming.map(({ mob }) => mob)].some((mob) => mob.kind === kind);
  MOB_KINDS.forEach((kind, index) => {
    if (!isAbout(kind) && (coming.length || !WAVES[wave]?.[kind])) return;
    // Each is set off a little, so that none hides another.
    const [half, shift] = [(sizeOf(kind) - 1) / 2, [0, 0.16, 0, -0.16][index]!];
    const style = { stroke: kind, width: 0.09, alpha: 0.75, dash: [0.001, 0.24], dashOffset: time * 0.6 };
    for (const lane of routes.lanes(kind))
      pen.line(
        // From the base, so that the dots of lanes that have joined fall on one another.
        lane.toReversed().map(([x, y]) => [x + half + shift / 2, y + half - shift]),
        style,
      );
  });
}

function drawSwarm({ context, colours, pixel }: Pen, mobs: readonly Mob[]): void {
  const side = Math.max(0.085, 2 * pixel);
  MOB_KINDS.forEach((kind) => {
    context.fillStyle = colours[kind];
    mobs.forEach((mob, index) => {
      // Each keeps to a place of its own in the cell.
      const [dx, dy] = [((index * 0.7549) % 1) - 0.55, ((index * 0.5698) % 1) - 0.55];
      if (mob.kind === kind) context.fillRect(mob.x + dx * 0.85, mob.y + dy * 0.85, side, side);
    });
  });
}

/** The reach of the tower under the cursor, or of the one that would be built there. */
function drawReach(pen: Pen, now: Game, cell: Cell): void {
  const [inHand, standing] = [tool.value, towerAt(now, cell)];
  const isBuilding = inHand !== "sell" && !isMob(inHand) && !offerAt(cell).refusal;
  const kind = isBuilding && kindAt(inHand, cell);
  const tower = kind ? { kind, level: standing?.kind === kind ? standing.level + 1 : 1 } : standing;
  if (!tower || tower.kind === "wall") return;
  pen.disc(pen.centre(cell), rangeOf(tower), { fill: tower.kind, alpha: 0.14 });
  pen.disc(pen.centre(cell), rangeOf(tower), { stroke: tower.kind, width: 1.5 * pen.pixel });
}

export function draw(pen: Pen): void {
  const now = game.value;
  routes.follow(now.towers);
  const sealed = routes.sealed(now.mobs);
  pen.backdrop();
  for (const cell of CELLS) {
    pen.tile(cell, { fill: "ground" });
    if (isRock(cell)) drawRock(pen, cell);
    else if (sealed(cell) && distance(cell, BASE)) drawHatching(pen, cell, "danger");
  }
  for (const gate of GATES) drawGate(pen, gate);
  for (const tower of now.towers) {
    if (tower.kind === "frost")
      pen.disc(pen.centre(tower.cell), rangeOf(tower), { fill: "frost", alpha: 0.14 });
  }
  for (const tower of now.towers) drawTower(pen, tower);
  drawLanes(pen, now);
  drawSwarm(pen, swarm.value);
  drawGoal(pen, pen.centre(BASE), 0.44);
  for (const kind of ["brute", "walker", "coward", "flier"]) {
    for (const mob of now.mobs) if (mob.kind === kind) drawMob(pen, mob, now.time);
  }
  for (const happening of happenings.value) {
    const age = (now.time - happening.time) / AFTERGLOW;
    if (age >= 0 && age < 1) drawHappening(pen, happening, age);
  }
  if (input.cursor.value) drawReach(pen, now, input.cursor.value);
}
