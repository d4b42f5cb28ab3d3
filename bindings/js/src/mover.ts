import * as engine from "../wasm/engine.js";
import * as check from "./check.js";
import { Grid } from "./grid.js";
import { type Fault, hosted, newId, register, type Scripts } from "./host.js";
import { Resource } from "./resource.js";
import { putRule, type Rule } from "./rules.js";
import { readingScript, type Tile } from "./spot.js";
import { sent } from "./wire.js";

/** When a mover may step diagonally: never, if both cells beside the step are clear, if one is, or always. */
export type Diagonals = "never" | "both_free" | "one_free" | "always";

/** The limits of a mover that walks among voxels, in cells. The defaults are 1, 3 and 2. */
export interface Gravity {
  jump?: number;
  fall?: number;
  headroom?: number;
}

/** How a mover steps. */
export interface Movement {
  /** The default is `"both_free"`, which cuts no corner. */
  diagonals?: Diagonals;
  /** The length of a diagonal step, from 1 to 2. The default is √2. */
  diagonalCost?: number;
  /** The mover covers `size`×`size` cells, from its position toward +x and +y. */
  size?: number;
  /** Makes it a walker among voxels. Without this it flies. */
  gravity?: Gravity;
}

export interface FinderOptions extends Movement {
  /** Rules that bind every request. */
  rules?: readonly Rule[];
  /** This mover's own weight for a tile, or `WALL`. It is asked ahead of time, so it must depend on the tile alone. */
  reading?: (tile: Tile) => number;
}

/** Names a finder's rule, so that it can be replaced or removed. */
export type RuleId = number;

const DIAGONALS: readonly Diagonals[] = ["never", "both_free", "one_free", "always"];
const LIMITS = ["jump", "fall", "headroom"] as const;

/** @internal */
export const NO_SCRIPTS: Scripts = new Map();

/** The part of a `Finder` that is not its questions: its grid, its movement and its rules. */
export abstract class Mover extends Resource {
  readonly grid: Grid;
  /** The settings that it was made with. */
  readonly movement: Readonly<Movement>;
  readonly #rules = new Map<RuleId, { rule: Rule; scripts: Scripts }>();
  readonly #scripts: Scripts = new Map();

  constructor(grid: Grid, options: FinderOptions = {}) {
    super();
    this.grid = check.instance(grid, Grid, "a finder's grid");
    const known = ["diagonals", "diagonalCost", "size", "gravity", "rules", "reading"];
    const { rules = [], reading, ...movement } = check.keys(options, "a finder's options", known);
    const { diagonals = "both_free", diagonalCost, size, gravity } = movement;
    const settings = [
      check.optional(reading, "reading", (_, what) =>
        register(this.#scripts, readingScript(grid, check.callable(reading as () => number, what))),
      ),
      check.choice(diagonals, "diagonals", DIAGONALS),
      check.optional(diagonalCost, "diagonalCost"),
      check.optional(size, "size", (side, what) => check.whole(side, what, 0)),
    ];
    if (gravity !== undefined) {
      const limits = { ...check.keys(gravity, "gravity", LIMITS) };
      const small = (value: unknown, what: string): number => check.whole(value, what, 0, 255);
      settings.push(1, ...LIMITS.map((name) => check.optional(limits[name], name, small)));
      movement.gravity = Object.freeze(limits);
    }
    this.movement = Object.freeze(movement);
    this.hold(new engine.Finder(sent(settings)));
    for (const rule of check.list(rules, "rules")) this.addRule(rule);
  }

  /** @internal */
  get raw(): engine.Finder {
    return this.idle() as engine.Finder;
  }

  /** The rules, in order. */
  get rules(): ReadonlyMap<RuleId, Rule> {
    return new Map([...this.#rules].map(([id, { rule }]) => [id, rule]));
  }

  /** Adds a rule that binds every later request. To change its settings afterwards, use `replaceRule`. */
  addRule(rule: Rule): RuleId {
    const id = newId();
    this.#setRule(id, rule);
    return id;
  }

  /** Puts a rule in another's place, under the same id. */
  replaceRule(id: RuleId, rule: Rule): void {
    this.#setRule(this.#known(id), rule);
  }

  removeRule(id: RuleId): void {
    this.raw.removeRule(this.#known(id));
    this.#dropScripts(id);
    this.#rules.delete(id);
  }

  #known(id: RuleId): RuleId {
    return this.#rules.has(id) ? id : check.refuse("a rule's id", "one that this finder gave", id);
  }

  #setRule(id: RuleId, rule: Rule): void {
    const numbers: number[] = [];
    const scripts: Scripts = new Map();
    putRule(numbers, rule, this.grid, scripts);
    this.raw.setRule(this.grid.raw, id, sent(numbers));
    this.#dropScripts(id);
    for (const [number, script] of scripts) this.#scripts.set(number, script);
    this.#rules.set(id, { rule, scripts });
  }

  #dropScripts(id: RuleId): void {
    for (const number of this.#rules.get(id)?.scripts.keys() ?? []) this.#scripts.delete(number);
  }

  /** @internal Whether a call could come back into JavaScript, even with a request that has no functions. */
  get hasScripts(): boolean {
    return this.#scripts.size > 0;
  }

  /**
   * @internal Makes a call that may ask the user's functions: the finder's, and `scripts`. Meanwhile those
   * can't change the grid, nor use the finder or the `task`. After one throws, the task is told to start over.
   */
  run<A>(scripts: Scripts, work: (finder: engine.Finder, grid: engine.Grid) => A, task?: Task): A {
    this.idle();
    return this.peek(work, scripts, task);
  }

  /** @internal As `run`, for a call that reads only tiles, which a rule of this very finder may make. */
  peek<A>(work: (finder: engine.Finder, grid: engine.Grid) => A, scripts = NO_SCRIPTS, task?: Task): A {
    const [finder, grid] = [this.held() as engine.Finder, this.grid.raw];
    if (scripts.size === 0 && !this.hasScripts) return work(finder, grid);
    const call = (): A => this.locked(() => this.grid.locked(() => work(finder, grid)));
    const locked = task ? (): A => task.locked(call) : call;
    return hosted(scripts, this.#scripts, locked, (fault) => {
      // Inside another call, the exception goes on to that one.
      if (fault.isBaked && this.users === 0) finder.forget();
      task?.startOver(fault);
    });
  }
}

/** @internal Work that lasts from one call to the next. */
export interface Task extends Resource {
  startOver(fault: Fault): void;
}
