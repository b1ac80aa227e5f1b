import type { Bounds, Point } from '../../core/math/index.ts';
import type { Level } from '../../core/space/index.ts';

/** The box round a box whose corners have been moved, as by `project` or `unproject`. */
export function mapBounds({ left, top, right, bottom }: Bounds, move: (point: Point) => Point): Bounds {
  const corners = [left, right].flatMap((x) => [top, bottom].map((y) => move({ x, y })));
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  return { left: Math.min(...xs), top: Math.min(...ys), right: Math.max(...xs), bottom: Math.max(...ys) };
}

/** A level's `project` as a matrix, in the order that SVG, canvases and PixiJS take. */
export function projectionOf(level: Level | undefined): [number, number, number, number, number, number] {
  if (level?.orientation !== 'isometric') return [1, 0, 0, 1, 0, 0];
  const { tileWidth, tileHeight, apex = 0 } = level.layout!.options;
  return [tileWidth / tileHeight / 2, 0.5, -tileWidth / tileHeight / 2, 0.5, apex, 0];
}
