import { effect } from "@preact/signals";
import { Maximize, Minus, Plus } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { IconButton } from "../ui/controls";
import { useKeys } from "../ui/keys";
import type { Camera } from "./camera";
import type { Input } from "./input";
import { type Cell, contains } from "./layout";
import { Pen } from "./pen";

/** What to say of the cell under the pointer. */
export interface Tip {
  title?: string;
  lines?: string[];
  refusal?: string;
}

interface Props {
  input: Input;
  label: string;
  /** Is called again whenever a signal that it read has changed. */
  draw(pen: Pen): void;
  describe(cell: Cell): Tip | undefined;
  pans?: boolean;
  children?: ComponentChildren;
}

/** Draws at most once a frame. Returns the function that stops it. */
function keepDrawn(canvas: HTMLCanvasElement, camera: Camera, draw: (pen: Pen) => void): () => void {
  const context = canvas.getContext("2d")!;
  let [frame, unsubscribe] = [0, (): void => {}];
  const paint = (): void => {
    let isDrawn = false;
    unsubscribe();
    unsubscribe = effect(() => {
      if (isDrawn) frame = requestAnimationFrame(paint);
      else draw(new Pen(context, camera));
      isDrawn = true;
    });
  };
  const observer = new ResizeObserver(() => {
    camera.size.value = [canvas.clientWidth, canvas.clientHeight];
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    cancelAnimationFrame(frame);
    paint();
  });
  observer.observe(canvas);
  return () => {
    observer.disconnect();
    cancelAnimationFrame(frame);
    unsubscribe();
  };
}

function Tooltip({ input, describe }: Pick<Props, "input" | "describe">): JSX.Element | null {
  const { camera, cursor, isDragging } = input;
  const cell = cursor.value;
  const tip = cell && !isDragging.value && contains(camera.layout.value, cell) && describe(cell);
  if (!cell || !tip) return null;
  const [[x, y], [width, height]] = [camera.pixelOf(cell), camera.size.value];
  const gap = camera.pose.scale / 2 + 8;
  // It slides along its own width as the cell crosses the screen, and so never leaves it.
  const style = {
    left: `${x}px`,
    top: `${y > height / 2 ? y - gap : y + gap}px`,
    translate: `${(-100 * x) / width}% ${y > height / 2 ? -100 : 0}%`,
  };
  return (
    <div class="tip" role="tooltip" aria-live="polite" style={style}>
      {tip.title && <b>{tip.title}</b>}
      {tip.lines?.map((line) => (
        <span key={line}>{line}</span>
      ))}
      {tip.refusal && <span class="refusal">{tip.refusal}</span>}
    </div>
  );
}

/** A map to pan, zoom and act on. */
export function Board({ input, label, draw, describe, pans, children }: Props): JSX.Element {
  const { camera } = input;
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(
    () =>
      keepDrawn(canvas.current!, camera, (pen) => {
        draw(pen);
        const cell = input.cursor.value;
        const style = { stroke: "ink", width: 2 * pen.pixel, alpha: 0.6 } as const;
        if (cell && contains(pen.layout, cell)) pen.tile(cell, style, Math.max(1, 8 * pen.pixel));
      }),
    [input, camera, draw],
  );
  const [zoomIn, zoomOut] = [(): void => camera.zoom(1.5), (): void => camera.zoom(1 / 1.5)];
  useKeys({ "+": zoomIn, "=": zoomIn, "-": zoomOut, "0": () => camera.fit() });

  return (
    <div class="board">
      <canvas
        ref={canvas}
        tabIndex={0}
        aria-label={label}
        style={{ cursor: input.isOverHandle.value ? "move" : pans ? "grab" : "crosshair" }}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          input.pointerDown(event);
        }}
        onPointerMove={(event) => input.pointerMove(event)}
        onPointerUp={(event) => input.pointerUp(event)}
        onPointerCancel={(event) => input.pointerUp(event)}
        onPointerLeave={(event) => input.pointerLeave(event)}
        // Or Chromium takes a quick stroke for a fling, and spends the next tap on stopping it.
        onTouchMove={(event) => event.preventDefault()}
        onWheel={(event) => input.wheel(event)}
        onKeyDown={(event) => input.keyDown(event)}
        onKeyUp={(event) => event.key === "Shift" && input.release()}
        onBlur={() => input.blur()}
        onContextMenu={(event) => event.preventDefault()}
      />
      <p class="key-hint">
        <kbd>Arrows</kbd> aim <kbd>Enter</kbd> clicks <kbd>Shift</kbd> + <kbd>Arrows</kbd> drag
      </p>
      <div class="zoom" data-fitted={camera.chosen.value === null}>
        <IconButton icon={Plus} label="Zoom in" shortcut="+" onClick={zoomIn} />
        <IconButton icon={Minus} label="Zoom out" shortcut="-" onClick={zoomOut} />
        <IconButton icon={Maximize} label="Fit the map" shortcut="0" onClick={() => camera.fit()} />
      </div>
      <Tooltip input={input} describe={describe} />
      {children}
    </div>
  );
}
