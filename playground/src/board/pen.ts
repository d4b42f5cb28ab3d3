import type { Camera } from "./camera";
import { type Cell, cellsOf, centre, extent, hexCorners, type Layout, type Point } from "./layout";
import { type Colour, type Palette, palette } from "./palette";

export interface Style {
  fill?: Colour;
  stroke?: Colour;
  /** In cells. */
  width?: number;
  alpha?: number;
  dash?: number[];
  dashOffset?: number;
}

interface TextStyle {
  /** In cells. */
  size: number;
  colour: Colour;
  weight?: number;
  halo?: Colour;
}

/** Draws one frame, in the units of the plane. */
export class Pen {
  readonly context: CanvasRenderingContext2D;
  readonly camera: Camera;
  readonly layout: Layout;
  readonly colours: Palette = palette.value;
  /** The size of one pixel of the screen. */
  readonly pixel: number;

  constructor(context: CanvasRenderingContext2D, camera: Camera) {
    this.context = context;
    this.camera = camera;
    this.layout = camera.layout.value;
    this.pixel = 1 / camera.pose.scale;
    const [along, across] = camera.turn([camera.pose.scale, 0]);
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    context.transform(along, across, across, along, ...camera.toScreen([0, 0]));
    context.lineCap = context.lineJoin = "round";
  }

  centre(cell: Cell): Point {
    return centre(this.layout.shape, cell);
  }

  /** Fills and strokes whatever `outline` adds to the path. */
  shape(style: Style, outline: (context: CanvasRenderingContext2D) => void): void {
    const { context, colours } = this;
    context.beginPath();
    outline(context);
    context.globalAlpha = style.alpha ?? 1;
    if (style.fill) {
      context.fillStyle = colours[style.fill];
      context.fill();
    }
    if (style.stroke) {
      context.strokeStyle = colours[style.stroke];
      context.lineWidth = style.width ?? this.pixel;
      context.setLineDash(style.dash ?? []);
      context.lineDashOffset = style.dashOffset ?? 0;
      context.stroke();
    }
    context.globalAlpha = 1;
  }

  /** What shows in the seams between the tiles. */
  backdrop(): void {
    if (this.layout.shape !== "square") {
      for (const cell of cellsOf(this.camera.visible())) this.tile(cell, { fill: "seam" }, 1.1);
      return;
    }
    const { left, top, width, height } = extent(this.layout);
    const rim = 2 * this.pixel;
    this.shape({ fill: "seam" }, (path) =>
      path.roundRect(left - rim, top - rim, width + 2 * rim, height + 2 * rim, 0.1 + rim),
    );
  }

  /** A cell, with a seam round it. `size` shrinks it, and `rise` moves it up the screen. */
  tile(cell: Cell, style: Style, size = 1, rise = 0): void {
    const [[x, y], [dx, dy]] = [this.centre(cell), this.camera.turn([0, -rise])];
    const side = size - Math.min(1.5 * this.pixel, 0.05);
    if (this.layout.shape === "square") return this.square([x + dx, y + dy], side, style);
    const corners = hexCorners(this.layout.shape);
    this.polygon(
      corners.map(([across, down]) => [x + dx + across * side, y + dy + down * side]),
      style,
    );
  }

  square([x, y]: Point, side: number, style: Style, rounding = 0.1): void {
    // Round corners are slow, and can't be seen on small cells.
    const radius = side / this.pixel < 16 ? 0 : side * rounding;
    this.shape(style, (path) => path.roundRect(x - side / 2, y - side / 2, side, side, radius));
  }

  disc([x, y]: Point, radius: number, style: Style): void {
    this.shape(style, (path) => path.arc(x, y, radius, 0, 2 * Math.PI));
  }

  line(points: readonly Point[], style: Style): void {
    this.shape(style, (path) => {
      for (const [x, y] of points) path.lineTo(x, y);
    });
  }

  polygon(points: readonly Point[], style: Style): void {
    this.line([...points, ...points.slice(0, 1)], style);
  }

  /** Draws with the origin at `point`, and x along `angle`. */
  at([x, y]: Point, angle: number, scale: number, draw: () => void): void {
    this.context.save();
    this.context.translate(x, y);
    this.context.rotate(angle);
    this.context.scale(scale, scale);
    draw();
    this.context.restore();
  }

  /** Upright and centred, however the camera is turned. */
  text(text: string, point: Point, { size, colour, weight = 500, halo }: TextStyle): void {
    const { context, colours } = this;
    const [x, y] = this.camera.toScreen(point);
    context.save();
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.font = `${weight} ${Math.round(size / this.pixel)}px Inter, sans-serif`;
    context.textAlign = "center";
    context.textBaseline = "middle";
    if (halo) {
      context.setLineDash([]);
      context.strokeStyle = colours[halo];
      context.lineWidth = 4;
      context.strokeText(text, x, y);
    }
    context.fillStyle = colours[colour];
    context.fillText(text, x, y);
    context.restore();
  }
}

export const heading = (from: Point, to: Point): number => Math.atan2(to[1] - from[1], to[0] - from[0]);
