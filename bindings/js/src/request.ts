import { axes, type CellLike } from "./cell.js";
import * as check from "./check.js";
import type { Grid } from "./grid.js";
import { register, type Scripts } from "./host.js";
import { putRule, type Rule } from "./rules.js";
import { type Spot, spotScript } from "./spot.js";
import { putCells, sent } from "./wire.js";

/** A way to search. Both give a cheapest path. */
export type Engine = "astar" | "jump";

/** How a search guesses the cost that remains. `"none"` is Dijkstra's algorithm; the last two may overshoot. */
export type Estimate = "auto" | "none" | "manhattan" | { readonly inflated: number };

export interface RequestOptions {
  /** Rules that bind this request only. They run after the finder's. */
  rules?: readonly Rule[];
  /** Counts as a goal every cell this many steps or fewer from a named one, on an empty grid. */
  within?: number;
  /** Counts such a cell only if it also sees that goal. */
  inSight?: boolean;
  /** If no goal can be reached, gives the path that comes nearest, as the failure's `closest`. */
  closest?: boolean;
  /** Lets the mover step out of a start that is a wall, or that a rule refuses. */
  allowBlockedStart?: boolean;
  /** Lets the last step enter a goal that is a wall, such as a chair. */
  allowBlockedGoal?: boolean;
  /** Is added at each change of direction. */
  turnCost?: number;
  /** The adjacent cell that the mover faces at its start, for `turnCost`. */
  facing?: CellLike;
  /** Gives up after this many units of work. */
  maxWork?: number;
  /** Looks only for paths that cost this much or less. */
  maxCost?: number;
  /** In a queue, a higher one goes first. */
  priority?: number;
  /** In place of the finder's choice. */
  engine?: Engine;
  estimate?: Estimate;
}

type NamedGoal =
  | { to: CellLike; toAny?: never; toWhere?: never }
  | { toAny: readonly CellLike[]; to?: never; toWhere?: never };

/** One cell, the cheapest of many, or the cheapest that passes a test. */
export type Goal = NamedGoal | { toWhere: (at: Spot) => boolean; to?: never; toAny?: never };

/** Asks for a path. */
export type Request = { from: CellLike } & Goal & RequestOptions;

/** Asks for the cells that cost `budget` or less to reach. */
export type RangeRequest = { from: CellLike; budget: number } & Omit<RequestOptions, "maxCost">;

/** Asks for the way from everywhere. */
export type FieldRequest = Goal & RequestOptions;

/** Asks about the routes from many starts. */
export type BetweenRequest = { fromAny: readonly CellLike[] } & NamedGoal & RequestOptions;

type AnyRequest = Partial<
  { from: CellLike; fromAny: readonly CellLike[]; budget: number } & Goal & RequestOptions
>;

// These four lists are in the order of engine/request.rs.
const FLAGS = ["inSight", "closest", "allowBlockedStart", "allowBlockedGoal"] as const;
const ESTIMATES = ["auto", "none", "manhattan"];
/** @internal */
export const ENGINES: readonly Engine[] = ["astar", "jump"];
/** @internal */
export const OPTIONS = [
  ...FLAGS,
  "within",
  "maxWork",
  "priority",
  "turnCost",
  "estimate",
  "engine",
  "facing",
  "rules",
  "maxCost",
];

const KEYS = {
  path: ["from", "to", "toAny", "toWhere", ...OPTIONS],
  range: ["from", "budget", ...OPTIONS.slice(0, -1)],
  field: ["to", "toAny", "toWhere", ...OPTIONS],
  between: ["fromAny", "to", "toAny", ...OPTIONS],
};

/** @internal A request as the engine takes it. Later changes to the user's object don't touch it. */
export interface Encoded {
  readonly numbers: Float64Array;
  readonly scripts: Scripts;
  /** The options that still bind a path when it is checked or smoothed. */
  readonly terms: RequestOptions;
}

const steps = (value: unknown, what: string): number => check.whole(value, what, 0);

/** @internal */
export function encode(kind: keyof typeof KEYS, request: AnyRequest, grid: Grid): Encoded {
  const { from, fromAny, to, toAny, toWhere, estimate, engine, facing, rules } = check.keys(
    request,
    "a request",
    KEYS[kind],
  );
  const numbers: number[] = [];
  const scripts: Scripts = new Map();
  if (kind === "between") putCells(numbers, fromAny as CellLike[], "fromAny");
  else if (kind === "field") numbers.push(0);
  else numbers.push(1, ...axes(from as CellLike, "from"));

  const goals = Number(to !== undefined) + Number(toAny !== undefined) + Number(toWhere !== undefined);
  if (kind !== "range" && goals !== 1) throw new TypeError("a request takes one of to, toAny and toWhere");
  if (to !== undefined) numbers.push(1, ...axes(to, "to"));
  else putCells(numbers, toAny === undefined ? [] : toAny, "toAny");
  numbers.push(
    toWhere === undefined ? Number.NaN : goalTest(check.callable(toWhere, "toWhere"), grid, scripts),
  );

  for (const name of FLAGS) numbers.push(check.optional(request[name], name, check.flag));
  const isInflated = typeof estimate === "object";
  numbers.push(
    check.optional(request.within, "within", steps),
    check.optional(request.maxWork, "maxWork", check.amount),
    check.optional(request.priority, "priority", check.whole),
    kind === "range" ? check.number(request.budget, "budget") : check.optional(request.maxCost, "maxCost"),
    check.optional(request.turnCost, "turnCost"),
    isInflated
      ? check.number(check.keys(estimate, "estimate", ["inflated"]).inflated, "inflated")
      : Number.NaN,
    isInflated || estimate === undefined ? Number.NaN : check.choice(estimate, "estimate", ESTIMATES),
    engine === undefined ? Number.NaN : check.choice(engine, "engine", ENGINES),
  );
  putCells(numbers, facing === undefined ? [] : [facing], "facing");
  numbers.push(rules === undefined ? 0 : check.list(rules, "rules").length);
  for (const rule of rules ?? []) putRule(numbers, rule, grid, scripts);
  const { turnCost, allowBlockedStart, allowBlockedGoal } = request;
  const terms = { rules: rules?.slice(), turnCost, facing, allowBlockedStart, allowBlockedGoal };
  return { numbers: sent(numbers), scripts, terms };
}

function goalTest(test: (at: Spot) => boolean, grid: Grid, scripts: Scripts): number {
  return register(
    scripts,
    spotScript(grid, (at) => check.flag(test(at), "the result of toWhere"), 1, false),
  );
}
