/** The rules that the page has switches for. */

import type { BuiltInRule } from "tilepath";
import { type Sketch, withLayer } from "./sketch";

type Kind = "avoid" | "height" | "occupancy";
export type Avoid = Extract<BuiltInRule, { avoid: unknown }>["avoid"];

export const hasRule = ({ rules }: Sketch, kind: Kind): boolean => rules.some((rule) => kind in rule);

export function withRule(sketch: Sketch, kind: Kind, isOn: boolean): Sketch {
  if (hasRule(sketch, kind) === isOn) return sketch;
  if (!isOn) return { ...sketch, rules: sketch.rules.filter((rule) => !(kind in rule)) };
  const { origin, width, height } = sketch.frame;
  const rule: BuiltInRule = {
    avoid: { avoid: { at: [origin[0] + (width >> 1), origin[1] + (height >> 1)] as const, radius: 2 } },
    height: { height: { maxClimb: 1 } },
    occupancy: { occupancy: { capacity: 1 } },
  }[kind];
  return { ...(kind === "avoid" ? sketch : withLayer(sketch, kind)), rules: [...sketch.rules, rule] };
}

/** The zones to avoid, each with its place among the rules. */
export function zonesOf({ rules }: Sketch): { index: number; zone: Avoid }[] {
  return rules.flatMap((rule, index) => ("avoid" in rule ? [{ index, zone: rule.avoid }] : []));
}

export function withZone(sketch: Sketch, index: number, avoid: Avoid): Sketch {
  return { ...sketch, rules: sketch.rules.with(index, { avoid }) };
}

/** What the engine names as having refused a cell or a step, as a part of a sentence. */
export function blockerName(by: string): string {
  return by === "wall" ? "a wall" : by === "diagonals" ? "the diagonal mode" : `the rule “${by}”`;
}
