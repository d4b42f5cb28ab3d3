// Is only compiled: each line that expects an error must have one.

import { type Cell, Finder, Grid, graph, type Path, Queue, type Range, Search } from "tilepath";

using finder = new Finder(new Grid(2, 2));
const answer = finder.find([0, 0], { x: 1, y: 1 });
export const cells: readonly Cell[] = answer.cells;
export const reason: string | Path = answer.found ? answer : answer.message;
export const range: Range | undefined = Search.range(finder, { from: [0, 0], budget: 3 }).advance(10);
export const towns: readonly string[] = graph.find({ neighbours: (town: string) => [town] }, "a", "b").nodes;

// @ts-expect-error: it may be no path
answer.positionAt(1);
// @ts-expect-error: a cell has two numbers or three
finder.find([0], [1, 1]);
// @ts-expect-error: one kind of goal
finder.solve({ from: [0, 0], to: [1, 1], toAny: [] });
// @ts-expect-error: no such mode
new Finder(finder.grid, { diagonals: "sometimes" });
// @ts-expect-error: a zone has a radius
finder.addRule({ avoid: { at: [0, 0] } });
// @ts-expect-error: a request needs its start
new Queue(finder).submit({ to: [1, 1] });
// @ts-expect-error: the engine's own objects are hidden
finder.raw;
