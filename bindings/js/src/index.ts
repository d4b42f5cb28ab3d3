export type { Cell, CellLike, Point, Rect } from "./cell.js";
export { EVENT_KINDS, type Event, Events, type RefusedStep, type Visit } from "./events.js";
export { Field } from "./field.js";
export { type Explanation, Finder, type Readiness, type Trace } from "./finder.js";
export * as graph from "./graph.js";
export { type Axis, Grid, type GridOptions, type Link, type Metric, type Shape, WALL } from "./grid.js";
export type { Diagonals, FinderOptions, Gravity, Movement, RuleId } from "./mover.js";
export { type Answer, type Effort, type NoPath, Path, SmoothPath } from "./path.js";
export { type Index, Preparation, type PrepareOptions } from "./preparation.js";
export { Queue } from "./queue.js";
export { Range } from "./range.js";
export type {
  BetweenRequest,
  Engine,
  Estimate,
  FieldRequest,
  Goal,
  RangeRequest,
  Request,
  RequestOptions,
} from "./request.js";
export type { BuiltInRule, CustomRule, Rule } from "./rules.js";
export { type Chokepoints, Search } from "./search.js";
export type { Spot, Tile } from "./spot.js";
export type { Values } from "./values.js";
