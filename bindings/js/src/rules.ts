import { axes, type CellLike, corners, type Rect } from "./cell.js";
import * as check from "./check.js";
import { type Grid, METRICS, type Metric } from "./grid.js";
import { register, type Script, type Scripts } from "./host.js";
import { type Spot, spotScript } from "./spot.js";
import { putCells, putText } from "./wire.js";

interface BuiltIns {
  /** Refuses the cells within `radius`. With `escape`, a mover inside may still walk outward. */
  avoid: { at: CellLike; radius: number; escape?: boolean; metric?: Metric };
  /** Limits the layer `height`, and how much it changes in a step. */
  height: { min?: number; max?: number; maxClimb?: number; maxDrop?: number };
  /** Refuses cells where the layer `occupancy` plus `weight` is past `capacity`, but not the start. */
  occupancy: { capacity: number; weight?: number };
  /** A thin wall between two adjacent cells. */
  fence: { from: CellLike; to: CellLike; oneWay?: boolean };
  /** Charges a layer's value on entering a cell. */
  toll: { layer: string };
  /** Refuses these cells, such as those of all units, but never the mover's start. A scene can't hold it. */
  blocked: readonly CellLike[];
}

/** A rule as data, such as `{ avoid: { at: [2, 1], radius: 3 } }`. The engine never leaves WebAssembly for it. */
export type BuiltInRule = { [Name in keyof BuiltIns]: Pick<BuiltIns, Name> }[keyof BuiltIns];

/** A rule of your own, with one function or more. Each may be asked in any order, and about any cell. */
export interface CustomRule {
  /** What a refusal calls it. */
  name?: string;
  /** Where it applies. A small area makes a rule nearly free. */
  area?: Rect;
  /**
   * By default a rule is asked afresh for each request, so it may read any state. With `false`, a finder
   * asks it ahead of time and after edits, and searches pay nothing; it must then depend on the grid alone.
   */
  isLive?: boolean;
  /** Whether a mover may be here. A refused cell is a wall in every way. */
  allowsCell?(at: Spot): boolean;
  /** Whether a mover may step between these adjacent cells. */
  allowsStep?(from: Spot, to: Spot): boolean;
  /** What entering costs on top of the weight: zero or more. */
  toll?(at: Spot): number;
}

/** Refuses a cell, refuses a step, or adds a toll. */
export type Rule = BuiltInRule | CustomRule;

/** In the order of engine/request.rs. */
const BUILT_INS: { [Name in keyof BuiltIns]: (numbers: number[], rule: BuiltIns[Name]) => void } = {
  avoid(numbers, rule) {
    const {
      at,
      radius,
      escape: mayEscape,
      metric,
    } = check.keys(rule, "avoid", ["at", "radius", "escape", "metric"]);
    numbers.push(
      ...axes(at, "at"),
      check.number(radius, "radius"),
      check.optional(mayEscape, "escape", check.flag),
    );
    numbers.push(check.choice(metric ?? METRICS[0], "metric", METRICS));
  },
  height(numbers, rule) {
    const names = ["min", "max", "maxClimb", "maxDrop"] as const;
    check.keys(rule, "height", names);
    numbers.push(...names.map((name) => check.optional(rule[name], name)));
  },
  occupancy(numbers, rule) {
    const { capacity, weight } = check.keys(rule, "occupancy", ["capacity", "weight"]);
    numbers.push(check.number(capacity, "capacity"), check.optional(weight, "weight"));
  },
  fence(numbers, rule) {
    const { from, to, oneWay } = check.keys(rule, "fence", ["from", "to", "oneWay"]);
    numbers.push(...axes(from, "from"), ...axes(to, "to"), check.optional(oneWay, "oneWay", check.flag));
  },
  toll(numbers, rule) {
    putText(numbers, check.text(check.keys(rule, "toll", ["layer"]).layer, "layer"));
  },
  blocked(numbers, cells) {
    putCells(numbers, cells, "blocked");
  },
};

const NAMES = Object.keys(BUILT_INS) as (keyof BuiltIns)[];

/** @internal Writes a rule, and puts its functions among `scripts`. */
export function putRule(numbers: number[], rule: Rule, grid: Grid, scripts: Scripts): void {
  const [name, ...others] = Object.keys(check.object(rule, "a rule")) as (keyof BuiltIns)[];
  const data = (rule as BuiltIns)[name];
  if (NAMES.includes(name) && others.length === 0 && typeof data !== "function") {
    numbers.push(NAMES.indexOf(name));
    BUILT_INS[name](numbers, data as never);
    return;
  }
  const custom = rule as CustomRule;
  const isLive = check.flag(custom.isLive ?? true, "isLive");
  numbers.push(NAMES.length);
  putFunctions<Spot>(numbers, custom, "allowsCell", scripts, (ask) => spotScript(grid, ask, 0, !isLive));
  numbers.push(isLive, ...(custom.area === undefined ? [0] : [1, ...corners(custom.area)]));
}

/** @internal Writes the name and the functions of a rule for places of type `P`, as engine/script.rs reads them. */
export function putFunctions<P>(
  numbers: number[],
  rule: { name?: string },
  allowsPlace: string,
  scripts: Scripts,
  script: (ask: (from: P, to: P) => number) => Script,
): void {
  const names = [allowsPlace, "allowsStep", "toll"];
  const functions = rule as Record<string, ((...places: P[]) => unknown) | undefined>;
  const stray = Object.keys(rule).find((key) => /^allow|^live$/i.test(key) && !names.includes(key));
  if (stray !== undefined || names.every((name) => functions[name] === undefined)) {
    const builtIn = allowsPlace === "allowsCell" ? `, or has just one of the keys ${NAMES.join(", ")}` : "";
    const found = Object.keys(rule).join(", ") || "no keys";
    throw new TypeError(`a rule has functions among ${names.join(", ")}${builtIn}; this one has ${found}`);
  }
  putText(numbers, check.text(rule.name ?? "rule", "a rule's name"));
  for (const name of names) {
    const ask = functions[name];
    if (ask === undefined) {
      numbers.push(Number.NaN);
      continue;
    }
    const [checked, what] = [name === "toll" ? check.number : check.flag, `the result of ${name}`];
    check.callable(ask, name);
    const asked =
      name === "allowsStep"
        ? (from: P, to: P) => checked(ask.call(rule, from, to), what)
        : (at: P) => checked(ask.call(rule, at), what);
    numbers.push(register(scripts, script(asked)));
  }
}
