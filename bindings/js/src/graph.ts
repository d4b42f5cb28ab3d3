// The same search on a graph of your own.

import * as engine from "../wasm/engine.js";
import * as check from "./check.js";
import { EventLog, Events } from "./events.js";
import { hosted, register, type Script, type Scripts } from "./host.js";
import { type Effort, type NoPath as GridNoPath, readEffort, readFailure } from "./path.js";
import { Resource } from "./resource.js";
import { putFunctions } from "./rules.js";
import { Reader, sent } from "./wire.js";

/** Nodes of any type, and the one-way steps between them. */
export interface Graph<N> {
  neighbours(node: N): Iterable<N>;
  /** Zero or more, or `WALL`. The default is 1. */
  cost?(from: N, to: N): number;
  /** A guess at the cost to a goal. The path is a cheapest one if it is never too high. The default is 0. */
  estimate?(from: N, goal: N): number;
  /** What tells nodes apart. By default they are compared as the keys of a `Map` are, and arrays by their JSON. */
  key?(node: N): unknown;
}

/** A rule with one function or more, as on a grid. */
export interface Rule<N> {
  name?: string;
  allowsNode?(node: N): boolean;
  allowsStep?(from: N, to: N): boolean;
  toll?(node: N): number;
}

export type Request<N> = {
  from: N;
  rules?: readonly Rule<N>[];
  /** Gives up after expanding this many nodes. On a graph with no end, it is what stops a search that has no path. */
  maxWork?: number;
  maxCost?: number;
} & ({ to: N; toAny?: never } | { toAny: readonly N[]; to?: never });

export interface Path<N> {
  readonly found: true;
  readonly status: "found";
  readonly cost: number;
  readonly effort: Effort;
  /** From the start to the goal. */
  readonly nodes: readonly N[];
}

export interface NoPath extends Omit<GridNoPath, "cell" | "cells" | "waypoints" | "closest"> {
  readonly nodes: readonly [];
}

export type Answer<N> = Path<N> | NoPath;

/** A search that advances a slice at a time. */
export class Search<N> extends Resource {
  readonly #graph: Graph<N>;
  readonly #isTraced: boolean;
  readonly #scripts: Scripts = new Map();
  readonly #request: number[];
  /** The engine knows nodes by their places here. */
  readonly #nodes: N[] = [];
  readonly #places = new Map<unknown, number>();

  constructor(graph: Graph<N>, request: Request<N>);
  /** @internal */
  constructor(graph: Graph<N>, request: Request<N>, isTraced: boolean);
  constructor(graph: Graph<N>, request: Request<N>, isTraced = false) {
    super();
    check.callable(check.object(graph, "a graph").neighbours, "neighbours");
    const known = ["from", "to", "toAny", "rules", "maxWork", "maxCost"];
    const {
      from,
      to,
      toAny,
      rules = [],
      maxWork = Infinity,
      maxCost = Infinity,
    } = check.keys(request, "a request", known);
    if (from === undefined || (to === undefined) === (toAny === undefined)) {
      throw new TypeError("a request takes from, and one of to and toAny");
    }
    this.#graph = graph;
    this.#isTraced = isTraced;
    const nodes = this.#nodes;
    const script = (ask: (from: N, to: N) => number): Script => ({
      run: (first: number, second: number) => ask(nodes[first], nodes[second]),
      fallback: 0,
      isBaked: false,
    });
    const neighbours = (node: number): Uint32Array =>
      Uint32Array.from([...graph.neighbours(nodes[node])].map((next) => this.#place(next)));
    const functions = [
      { run: neighbours, fallback: new Uint32Array(), isBaked: false },
      script((a, b) => (graph.cost ? check.number(graph.cost(a, b), "the result of cost") : 1)),
      script((a, b) => (graph.estimate ? check.number(graph.estimate(a, b), "the result of estimate") : 0)),
    ];
    const goals = check.list(toAny ?? [to as N], "toAny");
    this.#request = [
      ...functions.map((one) => register(this.#scripts, one)),
      this.#place(from),
      goals.length,
      ...goals.map((goal) => this.#place(goal)),
      check.amount(maxWork, "maxWork"),
      check.number(maxCost, "maxCost"),
      check.list(rules, "rules").length,
    ];
    for (const rule of rules) {
      putFunctions(this.#request, check.object(rule, "a rule"), "allowsNode", this.#scripts, script);
    }
    this.#startOver();
  }

  /** A search that records what it does. Get its events with `takeEvents`. */
  static traced<N>(graph: Graph<N>, request: Request<N>): Search<N> {
    return new Search(graph, request, true);
  }

  #place(node: N): number {
    // No two arrays are the same to a map, so a search among [x, y] would never end.
    const key = this.#graph.key?.(node) ?? (Array.isArray(node) ? JSON.stringify(node) : node);
    let place = this.#places.get(key);
    if (place === undefined) {
      place = this.#nodes.push(node) - 1;
      this.#places.set(key, place);
    }
    return place;
  }

  #startOver(): void {
    this.hold(new engine.GraphSearch(this.#isTraced, sent(this.#request)));
  }

  get #raw(): engine.GraphSearch {
    return this.idle() as engine.GraphSearch;
  }

  /** Expands up to this many nodes, and returns the answer if it has one. A call after that starts over. */
  advance(budget: number): Answer<N> | undefined {
    const [raw, work] = [this.#raw, check.amount(budget, "a budget")];
    const slice = (): number | undefined => this.locked(() => raw.advance(work));
    const reply = hosted(this.#scripts, this.#scripts, slice, () => this.#startOver());
    if (reply === undefined) return undefined;
    const wire = new Reader(reply);
    const failure = readFailure(wire);
    if (failure) {
      const { found, status, message, rule, effort, cost } = failure;
      return { found, status, message, rule, effort, cost, nodes: [] };
    }
    const [cost, effort] = [wire.number(), readEffort(wire)];
    return { found: true, status: "found", cost, effort, nodes: wire.list(() => this.#nodes[wire.whole()]) };
  }

  /** The work so far. */
  get effort(): Effort {
    return readEffort(new Reader(this.#raw.effort()));
  }

  /** The events since the last call, if the search is traced. */
  takeEvents(): Events<N> {
    return new Events(
      new EventLog().append(new Reader(this.#raw.takeEvents())),
      (place) => this.#nodes[place],
    );
  }
}

/** The cheapest path for a request, or why there is none. */
export function solve<N>(graph: Graph<N>, request: Request<N>): Answer<N> {
  const search = new Search(graph, request);
  try {
    for (;;) {
      const answer = search.advance(Infinity);
      if (answer) return answer;
    }
  } finally {
    search.free();
  }
}

/** The cheapest path between two nodes, or why there is none. */
export function find<N>(graph: Graph<N>, from: N, to: N): Answer<N> {
  return solve(graph, { from, to });
}
