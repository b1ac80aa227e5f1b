import { clamp, type Point } from '../core/math/index.ts';
import { areaOf, type Geometry, type Outline, outlineOf, stampShape } from './shapes.ts';
import type { SolidGrid, Stamp } from './solid-grid.ts';

/** A corner this near a grid line, in tiles, was meant to be on it. */
const ON_LINE = 1 / 1024;
/** Shapes are kept this near the origin, where a 32-bit position is still exact to one unit. */
const FARTHEST = 1 << 24;

/** A polygon or a line through some points. */
export function geometryThrough(route: Outline, closed: boolean): Geometry {
  const [x, y] = route[0]!;
  return { shape: closed ? 'polygon' : 'polyline', x, y, width: 0, height: 0, rotation: 0, route, closed };
}

/** A shape's corners, without repeats. A curve gets 8 to 64 of them, by its size. */
function cornersOf(geometry: Geometry): Outline {
  const steps = clamp(Math.ceil(Math.sqrt(Math.max(geometry.width, geometry.height) / 2)), 2, 16);
  return outlineOf(geometry, steps).filter(([x, y], i, all) => i === 0 || x !== all[i - 1]![0] || y !== all[i - 1]![1]);
}

/** A shape with each of its corners moved. */
export function moveGeometry(geometry: Geometry, move: (x: number, y: number) => Point): Geometry {
  const route = cornersOf(geometry).map(([x, y]): [number, number] => {
    const moved = move(x, y);
    return [moved.x, moved.y];
  });
  return geometryThrough(route, geometry.shape !== 'polyline');
}

/** Whether a polygon is made of whole tiles, as far as it lies in the level. */
function followsGrid({ originX, originY, tileWidth, tileHeight, width, height }: SolidGrid, corners: Outline): boolean {
  const onLine = (a: number, b: number, size: number): boolean =>
    Math.abs(a - b) < ON_LINE && (a <= 0 || a >= size || Math.abs(a - Math.round(a)) < ON_LINE);
  return corners.every(([x, y], i) => {
    const [lastX, lastY] = corners.at(i - 1)!;
    return (
      onLine((x - originX) / tileWidth, (lastX - originX) / tileWidth, width) ||
      onLine((y - originY) / tileHeight, (lastY - originY) / tileHeight, height)
    );
  });
}

/**
 * Adds a collision shape as it is drawn. One that follows the grid becomes whole tiles, so that a level of such
 * shapes stays a plain tile level, and so does a point. `tile` is the cell whose edits remove it.
 */
export function addDrawnShape(grid: SolidGrid, geometry: Geometry, stamp: Stamp, tile?: [number, number]): void {
  const points = grid.exact && stamp.blocks !== 0 ? cornersOf(geometry) : [];
  const closed = areaOf(geometry) > 0;
  const whole =
    points.length < 2 ||
    points.some(([x, y]) => !(Math.abs(x) <= FARTHEST && Math.abs(y) <= FARTHEST)) ||
    (closed && !grid.layout?.staggered && followsGrid(grid, points));
  stampShape(grid, geometry, whole ? stamp : { ...stamp, shaped: true });
  if (!whole) grid.addShape({ points, closed, blocks: stamp.blocks, ...(tile && { tile }) });
}
