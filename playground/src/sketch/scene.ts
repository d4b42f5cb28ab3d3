/** Between sketches and the package's scenes. */

import { type Cell, Finder, type Grid, WALL } from "tilepath";
import type { Scene } from "tilepath/maps";
import { number } from "../ui/words";
import { PLAIN_SEARCH, requestOf, type Sketch, type Table } from "./sketch";
import { gridOf } from "./world";

const MAX_CELLS = 2 ** 23;
/** The widest bitmap that every browser draws, at two pixels to a hex. */
const MAX_SIDE = 8191;

/** The map readers are a download of their own, which only files and links need. */
export const readers = (): Promise<typeof import("tilepath/maps")> => import("tilepath/maps");

/** Takes the scene's first `find`, on the map as the steps before it leave it. Frees the scene's grid. */
export function fromScene({ title, grid, movement, rules, steps }: Scene): Sketch {
  try {
    const { shape, width, height, depth, origin, wrap } = grid;
    if (width * height * depth > MAX_CELLS || Math.max(width, height) > MAX_SIDE) {
      const limit = `${number(MAX_CELLS)} cells, and ${number(MAX_SIDE)} a side`;
      throw new Error(
        `it is ${[width, height, ...(depth > 1 ? [depth] : [])].join(" × ")}, and the playground takes up to ${limit}`,
      );
    }
    const { rules: own = [], ...question } =
      firstQuestion(grid, steps) ?? farApart({ grid, movement, rules });
    const table = (values: Float64Array): Table =>
      Array.from({ length: height * depth }, (_, y) => values.subarray(y * width, (y + 1) * width));
    return {
      title,
      frame: { shape, width, height, depth, origin, wrap, links: grid.links() },
      weights: table(grid.weights()),
      layers: new Map(grid.layers.map((name) => [name, table(grid.layer(name))])),
      movement,
      rules: [...rules, ...own],
      ...question,
      search: PLAIN_SEARCH,
    };
  } finally {
    grid.free();
  }
}

export async function toSceneText(sketch: Sketch): Promise<string> {
  const { writeScene } = await readers();
  const { title, movement, rules } = sketch;
  const grid = gridOf(sketch);
  try {
    return writeScene({ title, grid, movement, rules, steps: [{ find: requestOf(sketch) }] });
  } finally {
    grid.free();
  }
}

type Question = Pick<Sketch, "start" | "goals" | "options"> & { rules?: Sketch["rules"] };

function firstQuestion(grid: Grid, steps: Scene["steps"]): Question | undefined {
  if (!steps.some((step) => "find" in step)) return undefined;
  for (const step of steps) {
    if ("find" in step) {
      const { from, to, toAny, rules, ...options } = step.find as SceneRequest;
      return { start: from, goals: toAny ?? [to!], rules, options };
    }
    if (!("set" in step)) continue;
    if ("layer" in step.set) grid.setValue(step.set.at, step.set.layer, step.set.value);
    else grid.set(step.set.at, step.set.weight);
  }
}

/** A request as a scene can hold it. */
type SceneRequest = Omit<Sketch["options"], "rules"> & {
  from: Cell;
  to?: Cell;
  toAny?: Cell[];
  rules?: Sketch["rules"];
};

/** A trip worth seeing: across the largest region that a few tries come upon. */
function farApart({ grid, movement, rules }: Pick<Scene, "grid" | "movement" | "rules">): Question {
  const weights = grid.weights();
  const trip = (start: number, goal: number): Question => ({
    start: grid.cellAt(Math.max(start, 0)),
    goals: [grid.cellAt(Math.max(goal, 0))],
    options: {},
  });
  const isOpen = (weight: number): boolean => weight !== WALL;
  // A field over millions of voxels takes seconds.
  if (grid.depth > 1) return trip(weights.findIndex(isOpen), weights.findLastIndex(isOpen));

  const finder = new Finder(grid, { ...movement, rules });
  const survey = (goal: number): { goal: number; farthest: number; size: number } => {
    const field = finder.field({ to: grid.cellAt(goal) });
    const costs = field.costs();
    field.free();
    let [farthest, size] = [goal, 0];
    for (let index = 0; index < costs.length; index++) {
      if (costs[index] === Infinity) continue;
      size++;
      if (costs[index]! > costs[farthest]!) farthest = index;
    }
    return { goal, farthest, size };
  };
  const open = weights.reduce((sum, weight) => sum + Number(isOpen(weight)), 0);
  let best = { goal: 0, farthest: 0, size: 0 };
  for (const share of [0.5, 0, 0.25, 0.75]) {
    const from = Math.floor(grid.height * share) * grid.width + Math.floor(grid.width * share);
    const region = survey(from + Math.max(weights.subarray(from).findIndex(isOpen), 0));
    if (region.size > best.size) best = region;
    if (best.size > open / 3) break;
  }
  const { goal, farthest } = survey(best.farthest);
  finder.free();
  // Left to right reads best.
  return farthest % grid.width > goal % grid.width && !rules.length
    ? trip(goal, farthest)
    : trip(farthest, goal);
}
