import { useEffect } from "preact/hooks";

/** After a stall, or in a hidden tab, time doesn't leap. */
const LONGEST_FRAME = 0.1;

/** Calls `tick` with the seconds that have passed, at each frame while `isRunning`. */
export function useFrames(isRunning: boolean, tick: (seconds: number) => void): void {
  useEffect(() => {
    if (!isRunning) return;
    let before: number | undefined;
    let frame = requestAnimationFrame(function next(now) {
      frame = requestAnimationFrame(next);
      tick(Math.min((now - (before ?? now)) / 1000, LONGEST_FRAME));
      before = now;
    });
    return () => cancelAnimationFrame(frame);
  }, [isRunning, tick]);
}
