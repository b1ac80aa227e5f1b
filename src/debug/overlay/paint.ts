import type { Overlay, OverlayShape } from '../../core/debug/index.ts';
import { lengthOf, type Point } from '../../core/math/index.ts';
import { Labels } from './labels.ts';

/** The part of a Canvas 2D context that the painter uses. */
export interface OverlayContext {
  fillStyle: unknown;
  strokeStyle: unknown;
  globalAlpha: number;
  lineWidth: number;
  lineJoin: string;
  font: string;
  textAlign: string;
  textBaseline: string;
  save(): void;
  restore(): void;
  beginPath(): void;
  closePath(): void;
  moveTo(x: number, y: number): void;
  lineTo(x: number, y: number): void;
  arc(x: number, y: number, radius: number, start: number, end: number): void;
  fill(): void;
  stroke(): void;
  setLineDash(segments: number[]): void;
  fillText(text: string, x: number, y: number): void;
  strokeText(text: string, x: number, y: number): void;
}

type ToScreen = (point: Point) => Point;

/** A marker filled this solidly needs no outline of the same color. */
const SOLID = 0.8;

const cssColor = (color: number): string => `#${color.toString(16).padStart(6, '0')}`;

function traceLine(context: OverlayContext, points: readonly Point[], toScreen?: ToScreen): void {
  for (let i = 0; i < points.length; i++) {
    const { x, y } = toScreen ? toScreen(points[i]!) : points[i]!;
    if (i === 0) context.moveTo(x, y);
    else context.lineTo(x, y);
  }
}

function trace(context: OverlayContext, shape: Exclude<OverlayShape, { type: 'text' }>, toScreen: ToScreen): void {
  if ('points' in shape) {
    traceLine(context, shape.points, toScreen);
    if (shape.type === 'polygon') context.closePath();
    return;
  }
  const { x, y } = toScreen({ x: shape.x, y: shape.y });
  if (shape.type === 'circle') {
    const rim = toScreen({ x: shape.x + shape.radius, y: shape.y });
    context.arc(x, y, lengthOf(rim.x - x, rim.y - y), 0, 2 * Math.PI);
    return;
  }
  const half = shape.size / 2;
  const at = (across: number, down: number): Point => ({ x: x + across * half, y: y + down * half });
  if (shape.symbol === 'dot') context.arc(x, y, half, 0, 2 * Math.PI);
  if (shape.symbol === 'diamond') traceLine(context, [at(0, -1), at(1, 0), at(0, 1), at(-1, 0), at(0, -1)]);
  if (shape.symbol === 'cross') for (const side of [-1, 1]) traceLine(context, [at(-1, side), at(1, -side)]);
}

function paintText(context: OverlayContext, text: string, { x, y }: Point, opacity: number): void {
  context.globalAlpha = opacity;
  context.strokeStyle = '#10131c';
  context.lineWidth = 3;
  context.strokeText(text, x, y);
  context.fillText(text, x, y);
}

function paintPath(context: OverlayContext, shape: OverlayShape): void {
  const { type, fill, stroke } = shape;
  const isCross = shape.type === 'marker' && shape.symbol === 'cross';
  if (fill > 0 && !isCross) {
    context.globalAlpha = fill;
    context.fill();
  }
  if (stroke <= 0 || (type === 'marker' && !isCross && fill >= SOLID)) return;
  // Lines of one pixel are drawn several times faster, so only opaque ones, such as the selected path, are wider.
  context.lineWidth = type === 'line' && stroke === 1 ? 1.5 : 1;
  context.globalAlpha = stroke;
  context.stroke();
}

/** Tiles and arrows that look alike go into one path, which is quicker and leaves no seams between them. */
function sharePath(a: OverlayShape | undefined, b: OverlayShape | undefined): boolean {
  if (!a || !b || a.layer !== b.layer || (a.layer !== 'tiles' && a.layer !== 'flow')) return false;
  return a.color === b.color && a.fill === b.fill && a.stroke === b.stroke && a.dashed === b.dashed;
}

/**
 * Paints an overlay on a Canvas 2D context. `toScreen` turns world units into the context's, in which lines,
 * markers and texts keep their size at any zoom. It doesn't clear the canvas.
 */
export function paintOverlay(context: OverlayContext, overlay: Overlay, toScreen: ToScreen = (point) => point): void {
  const labels = new Labels();
  context.save();
  context.lineJoin = 'round';
  context.font = '600 11px system-ui, sans-serif';
  context.textAlign = 'center';
  context.textBaseline = 'bottom';
  const { shapes } = overlay;
  // The context parses each color that it is given, so only changes are passed on.
  let color = -1;
  let dashed: boolean | undefined;
  for (let i = 0; i < shapes.length; i++) {
    const shape = shapes[i]!;
    if (shape.color !== color) context.fillStyle = context.strokeStyle = cssColor(shape.color);
    if (Boolean(shape.dashed) !== dashed) context.setLineDash(shape.dashed ? [4, 4] : []);
    color = shape.color;
    dashed = Boolean(shape.dashed);
    if (shape.type === 'text') {
      paintText(context, shape.text, labels.place(shape.text, toScreen({ x: shape.x, y: shape.y })), shape.fill);
      color = -1;
      continue;
    }
    if (!sharePath(shapes[i - 1], shape)) context.beginPath();
    trace(context, shape, toScreen);
    if (!sharePath(shape, shapes[i + 1])) paintPath(context, shape);
  }
  context.restore();
}
