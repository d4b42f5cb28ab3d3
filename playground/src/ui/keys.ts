import { useEffect, useRef } from "preact/hooks";

/** The keys that the focused control needs for itself. */
function isTaken({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.matches("select, input[type=text], input[type=number]")) return true;
  return key === " " && target.matches("button, summary, input:not([type=range])");
}

/** Shortcuts, for as long as the component is shown. Names are as `"s"`, `"Home"` or `"Ctrl+Shift+z"`. */
export function useKeys(keys: Record<string, () => void>): void {
  const latest = useRef(keys);
  latest.current = keys;
  useEffect(() => {
    const listen = (event: KeyboardEvent): void => {
      const key = event.key?.length === 1 ? event.key.toLowerCase() : event.key;
      const prefix = event.ctrlKey || event.metaKey ? (event.shiftKey ? "Ctrl+Shift+" : "Ctrl+") : "";
      const action = latest.current[prefix + key];
      if (!action || event.altKey || isTaken(event)) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, []);
}
