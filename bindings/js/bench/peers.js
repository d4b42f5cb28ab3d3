// Each peer, set up on a grid of ours. It gives a function that readies one trip, which is not timed, and
// returns the search, which is. A search gives the points of its path.

import EasyStar from "easystarjs";
import createPlanner from "l1-path-finder";
import ndarray from "ndarray";
import PF from "pathfinding";

function rowsOf(grid, value) {
  const weights = grid.weights();
  return Array.from({ length: grid.height }, (_, y) =>
    Array.from(weights.subarray(y * grid.width, (y + 1) * grid.width), value),
  );
}

/** It spoils its grid with each search, so it needs a new copy every time. */
function pathFinding(grid, Finder, diagonals) {
  const nodes = new PF.Grid(rowsOf(grid, (weight) => Number(weight === Infinity)));
  const finder =
    diagonals === "never"
      ? new Finder({ diagonalMovement: PF.DiagonalMovement.Never, heuristic: PF.Heuristic.manhattan })
      : new Finder({
          diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles,
          heuristic: PF.Heuristic.octile,
        });
  return ([from, to]) => {
    const copy = nodes.clone();
    return () => finder.findPath(...from, ...to, copy);
  };
}

export const aStar = (grid, diagonals) => pathFinding(grid, PF.AStarFinder, diagonals);
export const jumpPoint = (grid, diagonals) => pathFinding(grid, PF.JumpPointFinder, diagonals);

/** Exact only in four directions: with diagonals, its estimate overshoots. */
export function easyStar(grid) {
  const star = new EasyStar.js();
  const weights = [...new Set(grid.weights())].filter(Number.isFinite);
  star.setGrid(rowsOf(grid, (weight) => (weight === Infinity ? 0 : weight)));
  star.setAcceptableTiles(weights);
  for (const weight of weights) star.setTileCost(weight, weight);
  star.enableSync();
  return ([from, to]) =>
    () => {
      let points;
      star.findPath(...from, ...to, (path) => {
        points = path;
      });
      star.calculate();
      return points;
    };
}

/** Four directions, on walls alone. Its points are a flat list. */
export function l1(grid) {
  const walls = Uint8Array.from(grid.weights(), (weight) => weight === Infinity);
  const planner = createPlanner(ndarray(walls, [grid.width, grid.height], [1, grid.width]));
  return ([from, to]) => {
    const points = [];
    planner.search(from[0], from[1], to[0], to[1], points);
    return points;
  };
}

/** What a peer's path costs, whichever way it spells its points. */
export function price(grid, points) {
  const numbers = points.flatMap((point) => (point.x === undefined ? point : [point.x, point.y]));
  let [x, y] = numbers;
  let cost = 0;
  for (let place = 2; place < numbers.length; place += 2) {
    while (x !== numbers[place] || y !== numbers[place + 1]) {
      const [dx, dy] = [Math.sign(numbers[place] - x), Math.sign(numbers[place + 1] - y)];
      [x, y] = [x + dx, y + dy];
      cost += Math.hypot(dx, dy) * grid.get([x, y]);
    }
  }
  return cost;
}
