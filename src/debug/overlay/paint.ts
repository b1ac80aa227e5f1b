import { lengthOf, type Point } from '../../core/math/index.ts';
import { Labels } from './labels.ts';
import type { Overlay, OverlayShape } from './shapes.ts';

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

const cssColor = (color: number): string => `#${color.toString(16).padStart(6, '0')}`;

function traceLine(context: OverlayContext, points: readonly Point[]): void {
  for (const [i, { x, y }] of points.entries()) context[i === 0 ? 'moveTo' : 'lineTo'](x, y);
}

function trace(context: OverlayContext, shape: Exclude<OverlayShape, { type: 'text' }>, toScreen: ToScreen): void {
  if ('points' in shape) {
    traceLine(
      context,
      shape.points.map((point) => toScreen(point)),
    );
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

function write(context: OverlayContext, text: string, { x, y }: Point, opacity: number): void {
  context.globalAlpha = opacity;
  context.strokeStyle = '#10131c';
  context.lineWidth = 3;
  context.strokeText(text, x, y);
  context.fillText(text, x, y);
}

/** Tiles and arrows that look alike go into one path, which is quicker and leaves no seams between them. */
function joins(a: OverlayShape | undefined, b: OverlayShape | undefined): boolean {
  if (!a || !b || a.layer !== b.layer || (a.layer !== 'tiles' && a.layer !== 'flow')) return false;
  return a.color === b.color && a.fill === b.fill && a.stroke === b.stroke;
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
  for (const [i, shape] of overlay.shapes.entries()) {
    if (!joins(overlay.shapes[i - 1], shape)) {
      context.fillStyle = context.strokeStyle = cssColor(shape.color);
      context.setLineDash(shape.dashed ? [4, 4] : []);
      context.beginPath();
    }
    if (shape.type === 'text') {
      write(context, shape.text, labels.place(shape.text, toScreen({ x: shape.x, y: shape.y })), shape.fill);
      continue;
    }
    trace(context, shape, toScreen);
    if (joins(shape, overlay.shapes[i + 1])) continue;
    context.lineWidth = shape.type === 'line' ? 1.5 : 1;
    context.globalAlpha = shape.fill;
    if (shape.fill > 0) context.fill();
    context.globalAlpha = shape.stroke;
    if (shape.stroke > 0) context.stroke();
  }
  context.restore();
}
