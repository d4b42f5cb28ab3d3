import { type Cell, Grid, WALL } from "tilepath";
import { cellsOf } from "../board/layout";
import { fromScene } from "../sketch/scene";
import type { Sketch } from "../sketch/sketch";

export interface Lesson extends Partial<Pick<Sketch, "rules" | "options" | "search">> {
  title: string;
  text: string;
  /** `S` is the start, `G` the goal and `C` a goal on a wall. `~` is swamp, `:` sand, `^` a hill, `A` a cliff, `o` a person. */
  rows: string[];
}

export const LESSONS: Lesson[] = [
  {
    title: "Dead end",
    text: "A* heads for the goal, fills the pocket, and only then goes round. Drag the start, or draw a wall.",
    rows: [
      "...............",
      "...............",
      ".....#####.....",
      ".........#.....",
      "..S......#.....",
      ".........#..G..",
      "......####.....",
      "......#........",
      "...............",
    ],
  },
  {
    title: "Straight run",
    text: "With nothing in the way the estimate is exact, so A* never strays. See below what Dijkstra does without one.",
    rows: [
      "...............",
      "...............",
      "...............",
      "...............",
      "..S.........G..",
      "...............",
      "...............",
      "...............",
      "...............",
    ],
  },
  {
    title: "Corners",
    text: "May a step cut a corner, or slip between two? Try each mode of Diagonals: all four give a different path.",
    rows: [
      "...............",
      "...............",
      "....#....#.....",
      ".....#....#....",
      ".S....#....#.G.",
      ".......#...#...",
      "......#....#...",
      ".....#....#....",
      "....#....#.....",
    ],
  },
  {
    title: "A swamp",
    text: "Swamp costs 5 a step and sand 2. The cheapest path is not the shortest: it crosses where the swamp is thin.",
    rows: [
      ".....:~~~~:....",
      "......:~::.....",
      "......:~:......",
      ".....:~~~:.....",
      ".S..:~~~~~:..G.",
      "...:~~~~~~~:...",
      "...:~~~~~~~:...",
      "....:~~~~~:....",
      ".....:~~~~:....",
    ],
  },
  {
    title: "Chair",
    text: "Nobody walks through a chair, yet you can sit on one. Switch off “The goal may be a wall”, and no search even starts.",
    options: { allowBlockedGoal: true },
    rows: [
      "......#########",
      "......#.......#",
      "..S...#..#.#..#",
      "......#.#####.#",
      "......#.#####.#",
      "......#..#.C..#",
      "..............#",
      "......#.......#",
      "......#########",
    ],
  },
  {
    title: "Manhattan",
    text: "Manhattan distance guesses too high where diagonals are allowed. It searches less, and misses the shortest path.",
    search: { method: "astar", estimate: "manhattan" },
    rows: [
      "...............",
      "...#.........G.",
      "...#......##...",
      "...#...........",
      "...#...........",
      "...#...........",
      "...#...........",
      ".S.#...........",
      "...............",
    ],
  },
  {
    title: "Rules",
    text: "A cliff too steep to climb, people in the way, and a zone to avoid. Point at a cell to see what refuses it, or drag the zone.",
    rules: [
      { height: { maxClimb: 1 } },
      { occupancy: { capacity: 1 } },
      { avoid: { at: [11, 3], radius: 2 } },
    ],
    rows: [
      "....AAA........",
      "....AAA........",
      ".S..AAA.......G",
      "....AAA........",
      "....AAA.o......",
      "....AAA.o......",
      "...^AAA..o.....",
      "...^AAA^.......",
      "....AAA^.......",
    ],
  },
];

export function sketchOf({ title, rows, rules = [], text: _, ...rest }: Lesson): Sketch {
  const table = (values: Record<string, number>, other: number): number[][] =>
    rows.map((row) => [...row].map((symbol) => values[symbol] ?? other));
  const layers = { height: table({ "^": 1, A: 2 }, 0), occupancy: table({ o: 1 }, 0) };
  const grid = Grid.fromArray(
    table({ "#": WALL, C: WALL, ":": 2, "~": 5 }, 1),
    rules.length ? { layers } : {},
  );
  const cells = cellsOf({ left: 0, top: 0, width: grid.width, height: grid.height });
  const find = (symbols: string): Cell => cells.find(([x, y]) => symbols.includes(rows[y]![x]!))!;
  const steps = [{ find: { from: find("S"), to: find("GC") } }];
  return { ...fromScene({ title, grid, movement: {}, rules, steps }), ...rest };
}
