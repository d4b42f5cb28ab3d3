import assert from "node:assert/strict";
import { test } from "node:test";
import { Finder, Grid, WALL } from "./built.js";

test("every way to spell a grid gives the same weights", () => {
  const edited = new Grid(3, 2);
  edited.fill([[2, -5], { x: 9, y: 0 }], WALL);
  edited.set([0, 1], 3);
  const grids = [
    edited,
    edited.clone(),
    Grid.fromRows(["..#", "3.."]),
    Grid.fromRows(["..🌲", "~.."], { legend: { "🌲": WALL, "~": 3 } }),
    Grid.fromArray([[1, 1, WALL], Float32Array.of(3, 1, 1)]),
    Grid.fromArray(Uint8Array.of(0, 0, 1, 3, 0, 0), { width: 3, legend: { 0: 1, 1: WALL } }),
  ];
  for (const grid of grids) {
    assert.deepEqual([grid.width, grid.height, grid.depth, grid.shape], [3, 2, 1, "square"]);
    assert.deepEqual([...grid.weights()], [1, 1, WALL, 3, 1, 1]);
  }
});

test("voxels come from floors, nested arrays or a flat one", () => {
  const grids = [
    Grid.fromFloors([[".#"], [".2"]]),
    Grid.fromArray([[[1, WALL]], [[1, 2]]]),
    Grid.fromArray([1, WALL, 1, 2], { width: 2, height: 1, shape: "voxel" }),
  ];
  for (const grid of grids) {
    assert.deepEqual(new Finder(grid).find([0, 0, 0], [1, 0, 1]).cells.flat(), [0, 0, 0, 0, 0, 1, 1, 0, 1]);
  }
  assert.equal(new Grid(2, 2, { depth: 1 }).shape, "voxel");
});

test("indices and cells agree under an origin", () => {
  const grid = new Grid(3, 2, { depth: 2, origin: [-5, 7, -1] });
  grid.set([-4, 8, 0], 9);
  assert.equal(grid.weights()[grid.indexOf([-4, 8, 0])], 9);
  for (let index = 0; index < 12; index++) assert.equal(grid.indexOf(grid.cellAt(index)), index);
  assert.deepEqual(
    [grid.indexOf([-6, 7, 0]), grid.get([0, 0]), grid.contains([-5, 7])],
    [-1, undefined, true],
  );
});

test("a finder sees edits, layers and links made after it", () => {
  const grid = Grid.fromRows(["..#.."]);
  const finder = new Finder(grid);
  assert.equal(finder.find([0, 0], [4, 0]).status, "unreachable");
  grid.addLink([1, 0], [3, 0], 0.5);
  assert.deepEqual(finder.find([0, 0], [4, 0]).links.flat(2), [1, 0, 3, 0]);
  grid.setLayer("danger", 2);
  finder.addRule({ toll: { layer: "danger" } });
  grid.setValue([4, 0], "danger", 0);
  assert.equal(finder.find([0, 0], [4, 0]).cost, 6.5);
  assert.equal(grid.removeLink([1, 0], [3, 0]), 0.5);
  grid.setWeights([1, 1, 5, 1, 1]);
  assert.equal(finder.find([0, 0], [4, 0]).cost, 14);
});

test("hexes have centres, neighbours and axial coordinates", () => {
  const grid = new Grid(3, 3, { shape: "hex_odd_r" });
  assert.deepEqual(grid.centre([2, 1]), [2.5, Math.sqrt(0.75)]);
  assert.deepEqual(grid.nearest([2.3, 0.6]), [2, 1]);
  assert.equal(grid.neighbours([1, 1]).length, 6);
  assert.deepEqual([...grid.toAxial([2, 2]), ...grid.toCell(1, 2)], [1, 2, 2, 2]);
  assert.equal(grid.distance("manhattan", [0, 0], [2, 2]), 3);
});

test("a bad grid is refused with its cause", () => {
  const cases = [
    [() => Grid.fromRows([]), /at least one cell/],
    [() => Grid.fromRows("..#"), /rows must be an array/],
    [() => Grid.fromRows(["..", "."]), /row 1 has 1 tiles/],
    [() => Grid.fromRows([".x"]), /unknown tile 'x'/],
    [() => Grid.fromRows([".."], { legend: { ab: 1 } }), /one character/],
    [() => Grid.fromRows([".."], { shape: "hex" }), /unknown shape "hex"/],
    [() => Grid.fromRows([".."], { wraps: ["x"] }), /unknown key "wraps"/],
    [() => Grid.fromRows([".."], { layers: { height: [[1], [2]] } }), /must fit a grid of 2×1/],
    [() => Grid.fromFloors([[".."], ["..", ".."]]), /each floor/],
    [() => Grid.fromArray([[0, 1]]), /legend/],
    [() => Grid.fromArray([[1, 1], [1]]), /each row/],
    [() => Grid.fromArray([[1, "1"]]), /must be a number, not "1"/],
    [() => Grid.fromArray([[1, -1]]), /-1.0 is not a weight/],
    [() => Grid.fromArray([1, 1, 1]), /width/],
    [() => Grid.fromArray([1, 1, 1], { width: 2 }), /must fit/],
    [() => new Grid(1.5, 2), /whole number/],
    [() => new Grid(0, 2), /at least one cell/],
    [() => new Grid(100_000, 100_000), /past this package's limit/],
  ];
  for (const [make, message] of cases) assert.throws(make, message);
});

test("a bad edit changes nothing", () => {
  const grid = Grid.fromRows(["12"]);
  assert.throws(() => grid.set([0, 0], 0), /not a weight/);
  assert.throws(() => grid.set([2, 0], 1), /off the grid/);
  assert.throws(() => grid.set([0.5, 0], 5), /whole numbers/);
  assert.throws(() => grid.setWeights([5, -1]), /not a weight/);
  assert.throws(() => grid.setLayer("height", [1, Number.NaN]), /must be a number/);
  assert.throws(() => grid.setValue([0, 0], "height", 1), /no layer "height"/);
  assert.deepEqual([[...grid.weights()], grid.layers], [[1, 2], []]);
});
