import type { Point } from 'foecraft';
import type { Box } from './camera.ts';
import { COLOURS } from './colours.ts';
import { drawUpright } from './projection.ts';

export function pointsOf(pairs: readonly (readonly [number, number])[]): Point[] {
  return pairs.map(([x, y]) => ({ x, y }));
}

/** Draws at places in the world with widths and sizes in CSS pixels, so that marks read the same at any zoom. */
export class Pen {
  readonly context: CanvasRenderingContext2D;
  /** A CSS pixel in world units. */
  readonly pixel: number;
  readonly visible: Box;

  constructor(context: CanvasRenderingContext2D, zoom: number, visible: Box) {
    this.context = context;
    this.pixel = 1 / zoom;
    this.visible = visible;
  }

  /** Whether anything within `reach` world units of a point may be in view. */
  sees({ x, y }: Point, reach: number): boolean {
    const { left, top, right, bottom } = this.visible;
    return x + reach > left && x - reach < right && y + reach > top && y - reach < bottom;
  }

  path(points: readonly Point[], closed = false): this {
    this.context.beginPath();
    for (const { x, y } of points) this.context.lineTo(x, y);
    if (closed) this.context.closePath();
    return this;
  }

  box(x: number, y: number, width: number, height: number): this {
    this.context.beginPath();
    this.context.rect(x, y, width, height);
    return this;
  }

  disc({ x, y }: Point, pixels: number): this {
    this.context.beginPath();
    this.context.arc(x, y, pixels * this.pixel, 0, 2 * Math.PI);
    return this;
  }

  fill(style: string | CanvasGradient): this {
    this.context.fillStyle = style;
    this.context.fill();
    return this;
  }

  stroke(colour: string, pixels = 1, dash: readonly number[] = []): this {
    const { context, pixel } = this;
    Object.assign(context, { strokeStyle: colour, lineWidth: pixels * pixel, lineJoin: 'round' });
    context.setLineDash(dash.map((length) => length * pixel));
    context.stroke();
    return this;
  }

  /** An arrowhead on each leg that has room for one. */
  arrows(points: readonly Point[], colour: string): void {
    for (let i = 1; i < points.length; i++) {
      const [from, to] = [points[i - 1]!, points[i]!];
      const length = Math.hypot(to.x - from.x, to.y - from.y);
      if (length < 36 * this.pixel) continue;
      const [dx, dy] = [(5 * this.pixel * (to.x - from.x)) / length, (5 * this.pixel * (to.y - from.y)) / length];
      const [x, y] = [0.3 * from.x + 0.7 * to.x, 0.3 * from.y + 0.7 * to.y];
      this.path(
        [
          { x: x + dx, y: y + dy },
          { x: x - dx - dy, y: y - dy + dx },
          { x: x - dx + dy, y: y - dy - dx },
        ],
        true,
      ).fill(colour);
    }
  }

  /** Text on a dark pill, centred `down` CSS pixels below a point. */
  label(text: string, { x, y }: Point, down: number, colour: string = COLOURS.text): void {
    const { context, pixel } = this;
    const short = text.length > 40 ? `${text.slice(0, 39)}…` : text;
    drawUpright(context, { x, y }, () => {
      context.transform(pixel, 0, 0, pixel, x, y + down * pixel);
      Object.assign(context, { font: '500 11px system-ui, sans-serif', textAlign: 'center', textBaseline: 'middle' });
      const width = context.measureText(short).width + 10;
      context.beginPath();
      context.roundRect(-width / 2, -8, width, 16, 8);
      this.fill(`${COLOURS.ink}d0`);
      context.fillStyle = colour;
      context.fillText(short, 0, 0.5);
    });
  }
}
