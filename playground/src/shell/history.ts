import { computed, signal } from "@preact/signals";
import * as v from "valibot";

export interface Timeline<T> {
  past: T[];
  present: T;
  future: T[];
}

export function Timeline<T>(value: v.GenericSchema<T>): v.GenericSchema<Timeline<T>> {
  return v.object({ past: v.array(value), present: value, future: v.array(value) }) as v.GenericSchema<
    Timeline<T>
  >;
}

/** The bytes that a value holds beyond the parts in `counted`, to which it adds its own. */
type Weigh<T> = (value: T, counted: Set<unknown>) => number;

const MAX_UNDOS = 100;
/** All of a history is stored at each change, so it must stay light. One undo is always kept. */
const MAX_BYTES = 32 * 2 ** 20;

/** A value with undo and redo. */
export class History<T> {
  readonly timeline;
  readonly present = computed(() => this.timeline.value.present);

  private readonly weigh: Weigh<T>;

  constructor(present: T, weigh: Weigh<T> = () => 0) {
    this.weigh = weigh;
    this.timeline = signal<Timeline<T>>({ past: [], present, future: [] });
  }

  commit(next: T): void {
    const { past, present } = this.timeline.value;
    if (next === present) return;
    const counted = new Set();
    let bytes = this.weigh(next, counted) + this.weigh(present, counted);
    const tooOld = past.findLastIndex((value) => (bytes += this.weigh(value, counted)) > MAX_BYTES);
    const kept = [...past.slice(tooOld + 1), present].slice(-MAX_UNDOS);
    this.timeline.value = { past: kept, present: next, future: [] };
  }

  /** Changes the value without making a step to undo. */
  amend(next: T): void {
    this.timeline.value = { ...this.timeline.value, present: next };
  }

  /** Returns a way to make many changes that are undone as one. */
  gesture(): (next: T) => void {
    let before: T[] | undefined;
    return (next) => {
      if (next === this.present.value) return;
      if (before === this.timeline.value.past) this.amend(next);
      else this.commit(next);
      before = this.timeline.value.past;
    };
  }

  undo(): void {
    const { past, present, future } = this.timeline.value;
    if (!past.length) return;
    this.timeline.value = { past: past.slice(0, -1), present: past.at(-1)!, future: [present, ...future] };
  }

  redo(): void {
    const { past, present, future } = this.timeline.value;
    if (!future.length) return;
    this.timeline.value = { past: [...past, present], present: future[0]!, future: future.slice(1) };
  }
}
