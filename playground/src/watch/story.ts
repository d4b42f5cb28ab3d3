/** A traced search, as steps to replay and a sentence for each. */

import {
  type Answer,
  type Cell,
  type Event,
  type Finder,
  type Request,
  type RequestOptions,
  WALL,
} from "tilepath";
import { isLeap, isSame } from "../board/layout";
import { blockerName } from "../sketch/rules";
import type { Search } from "../sketch/sketch";
import { count, number, place, sentence } from "../ui/words";

export type Visit = Extract<Event, { g: number }>;
export type Refusal = Extract<Event, { kind: "refused" }>;
/** An event, or one arrow followed on the way back from the goal. */
export type Step = Event | { kind: "traced"; cell: Cell; parent: Cell };

/** What the search knew after some steps. The maps go by a cell as a string. */
export interface Moment {
  visits: Map<string, Visit>;
  refusals: Map<string, Refusal>;
  /** The part of the path that has been traced back. */
  route: readonly Cell[];
  /** At the end, the cheapest path, if the search missed it. */
  missed: readonly Cell[];
  /** None at the very beginning and the very end. */
  latest?: Step;
}

export function optionsOf({ method, estimate }: Search): RequestOptions {
  if (method === "jump") return { engine: "jump" };
  if (method === "dijkstra") return { engine: "astar", estimate: "none" };
  return { engine: "astar", estimate: estimate === "doubled" ? { inflated: 2 } : estimate };
}

export class Story {
  readonly steps: Step[];
  readonly answer: Answer;
  /** The cheapest path, which a poor estimate can miss. */
  readonly best: Answer;

  constructor(finder: Finder, request: Request, search: Search) {
    const { events, answer } = finder.trace({ ...request, ...optionsOf(search) });
    this.answer = answer;
    this.best = finder.solve(request);
    // That a wall or the map's edge can't be entered goes without saying.
    const isPlain = (event: Event): boolean =>
      event.kind === "refused" && (finder.grid.get(event.to) ?? WALL) === WALL;
    this.steps = [...events].filter((event) => !isPlain(event));

    const parents = new Map(
      this.steps.flatMap((step) => (step.kind === "closed" ? [[`${step.cell}`, step.parent]] : [])),
    );
    const { cells } = this;
    // A jump's parent lies several cells back along the path.
    for (let at = cells.length - 1; at > 0; ) {
      const [cell, parent] = [cells[at]!, parents.get(`${cells[at]}`)];
      const before = cells.findLastIndex((other, index) => index < at && !!parent && isSame(other, parent));
      at = before < 0 ? at - 1 : before;
      this.steps.push({ kind: "traced", cell, parent: cells[at]! });
    }
  }

  /** One more than the steps, for the summing up. */
  get length(): number {
    return this.steps.length + 1;
  }

  private get cells(): readonly Cell[] {
    return (this.answer.found ? this.answer : this.answer.closest)?.cells ?? [];
  }

  /** Whether a path of this cost is dearer than the cheapest. */
  misses(cost: number): boolean {
    return cost > this.best.cost * (1 + 1e-6);
  }

  after(steps: number): Moment {
    const moment: Moment = {
      visits: new Map(),
      refusals: new Map(),
      route: [],
      missed: [],
      latest: this.steps[steps - 1],
    };
    for (const step of this.steps.slice(0, steps)) {
      if (step.kind === "refused") moment.refusals.set(`${step.to}`, step);
      else if (step.kind !== "traced") moment.visits.set(`${step.cell}`, step);
    }
    const { latest } = moment;
    if (steps >= this.length) {
      moment.route = this.cells;
      if (this.misses(this.answer.cost)) moment.missed = this.best.cells;
    }
    if (latest?.kind === "traced") moment.route = this.cells.slice(this.cells.indexOf(latest.parent));
    return moment;
  }

  /** What the last of that many steps did. */
  tell(steps: number): string {
    if (steps >= this.length) return this.outcome();
    const step = this.steps[steps - 1];
    if (!step) return "Nothing is known yet but the start and the goal.";
    if (step.kind === "refused") {
      const reason =
        step.by === "wall" ? "it would cut a wall’s corner" : `${blockerName(step.by)} refuses it`;
      return `Can’t step from ${place(step.from)} to ${place(step.to)}: ${reason}.`;
    }
    const at = place(step.cell);
    if (step.kind === "traced")
      return `Traced the path back along the arrow from ${at} to ${place(step.parent)}.`;
    const sum = `G ${number(step.g)} + H ${number(step.h)} = F ${number(step.f)}`;
    if (step.kind === "improved")
      return `Found a cheaper way to ${at}, so its parent changes to ${place(step.parent!)}: ${sum}.`;
    if (step.kind === "opened") {
      if (!step.parent) return `Opened the start, ${at}: ${sum}.`;
      return `${isLeap(step.parent, step.cell) ? "Jumped to" : "Opened"} ${at} from ${place(step.parent)}: ${sum}.`;
    }
    if (this.answer.found && this.steps[steps]?.kind === "traced") {
      return `The goal, ${at}, has the lowest F of all open cells, so the search is over.`;
    }
    return `Closed ${at}, as its F of ${number(step.f)} is the lowest of all open cells.`;
  }

  private outcome(): string {
    const { answer, best } = this;
    if (!answer.found) return `No path. ${sentence(answer.message)}`;
    const found = `Found a path of ${count(answer.steps, "step")} that costs ${number(answer.cost)}`;
    return this.misses(answer.cost)
      ? `${found}, but missed the dotted one, which costs ${number(best.cost)}.`
      : `${found}, and none is cheaper.`;
  }
}
