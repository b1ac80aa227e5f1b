import { type Bounds, cosDegrees, sinDegrees } from '../core/math/index.ts';
import type { LevelObject } from './loaded-level.ts';
import type { SolidGrid, Stamp } from './solid-grid.ts';

export type Geometry = Pick<LevelObject, 'shape' | 'x' | 'y' | 'width' | 'height' | 'rotation' | 'route' | 'closed'>;

export type Outline = readonly (readonly [number, number])[];

/** Straight pieces in a quarter of an ellipse. They stray from it by under 0.01% of its radius. */
const ARC_STEPS = 64;

/** Turns an offset clockwise, and adds it to a point. */
export function turnAbout(x: number, y: number, degrees: number): (dx: number, dy: number) => [number, number] {
  const [cos, sin] = degrees === 0 ? [1, 0] : [cosDegrees(degrees), sinDegrees(degrees)];
  return (dx, dy) => [x + dx * cos - dy * sin, y + dx * sin + dy * cos];
}

/** The box round some points. */
export function boxAround(points: Outline): Bounds {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }
  return { left, top, right, bottom };
}

/** The corners of a shape, in order, with `steps` straight pieces for each quarter of a curve. */
export function outlineOf({ shape, x, y, width, height, rotation, route }: Geometry, steps = ARC_STEPS): Outline {
  if (route) return route;
  const place = turnAbout(x, y, rotation);
  const [w, h] = [width / 2, height / 2];
  if (shape !== 'ellipse' && shape !== 'capsule') return [place(-w, -h), place(w, -h), place(w, h), place(-w, h)];
  const [rx, ry] = shape === 'ellipse' ? [w, h] : [Math.min(w, h), Math.min(w, h)];
  return [0, 1, 2, 3].flatMap((quarter) =>
    Array.from({ length: steps + 1 }, (_, step) => {
      const angle = 90 * (quarter + step / steps);
      const [signX, signY] = [quarter === 0 || quarter === 3 ? 1 : -1, quarter < 2 ? 1 : -1];
      return place(signX * (w - rx) + rx * cosDegrees(angle), signY * (h - ry) + ry * sinDegrees(angle));
    }),
  );
}

/** The area that a shape encloses, roughly if it is round or crosses itself. Lines and points have none. */
export function areaOf({ shape, width, height, route }: Geometry): number {
  if (!route) return width * height * (shape === 'ellipse' || shape === 'capsule' ? Math.PI / 4 : 1);
  if (shape === 'polyline') return 0;
  const [x, y] = route[0]!;
  let [signed, largest] = [0, 0];
  for (let i = 2; i < route.length; i++) {
    const [[ax, ay], [bx, by]] = [route[i - 1]!, route[i]!];
    const triangle = ((ax - x) * (by - y) - (bx - x) * (ay - y)) / 2;
    signed += triangle;
    largest = Math.max(largest, Math.abs(triangle));
  }
  return Math.abs(signed) || largest;
}

/** Visits the cells that a segment passes through. One that runs along a grid line takes the cells after it. */
function crossCells(
  grid: SolidGrid,
  [ax, ay]: readonly [number, number],
  [bx, by]: readonly [number, number],
  visit: (column: number, row: number) => void,
): void {
  const span = (a: number, b: number, size: number): [number, number] => {
    const first = Math.floor(Math.min(a, b));
    return [Math.max(0, first), Math.min(size - 1, Math.max(first, Math.ceil(Math.max(a, b)) - 1))];
  };
  const [top, bottom] = span(ay, by, grid.height);
  const xAt = (y: number): number =>
    ax + ((Math.min(Math.max(y, Math.min(ay, by)), Math.max(ay, by)) - ay) * (bx - ax)) / (by - ay);
  for (let row = top; row <= bottom; row++) {
    const [left, right] = ay === by ? span(ax, bx, grid.width) : span(xAt(row), xAt(row + 1), grid.width);
    grid.spend(8 + Math.max(0, right - left));
    for (let column = left; column <= right; column++) visit(column, row);
  }
}

/** Stamps the cells whose centres are inside. Returns whether any centre is, even beyond the level's sides. */
function fillCentres(grid: SolidGrid, corners: Outline, stamp: Stamp, partial: ReadonlySet<number>): boolean {
  const ys = corners.map(([, y]) => y);
  const top = Math.max(-1, Math.ceil(ys.reduce((a, b) => Math.min(a, b)) - 0.5));
  const bottom = Math.min(grid.height + 1, Math.ceil(ys.reduce((a, b) => Math.max(a, b)) - 0.5));
  grid.spend(Math.max(0, bottom - top) * (corners.length + 16));
  let covered = false;
  for (let row = top; row < bottom; row++) {
    const y = row + 0.5;
    const crossings: number[] = [];
    for (let i = 0; i < corners.length; i++) {
      const a = corners[i]!;
      const b = corners[(i + 1) % corners.length]!;
      if (a[1] <= y !== b[1] <= y) crossings.push(a[0] + ((y - a[1]) * (b[0] - a[0])) / (b[1] - a[1]));
    }
    crossings.sort((a, b) => a - b);
    for (let i = 0; i < crossings.length; i += 2) {
      const [first, after] = [Math.ceil(crossings[i]! - 0.5), Math.ceil(crossings[i + 1]! - 0.5)];
      covered ||= first < after;
      const [left, right] = [Math.max(0, first), Math.min(grid.width, after)];
      grid.spend(Math.max(0, right - left));
      for (let column = left; column < right; column++) {
        grid.mark(column, row, stamp, partial.size > 0 && partial.has(row * grid.width + column));
      }
    }
  }
  return covered;
}

/** Stamps the hexagons or diamonds whose centres a shape covers or, if it covers none, those along its edges. */
function stampStaggered(grid: SolidGrid, geometry: Geometry, stamp: Stamp): void {
  const { width, height, tileWidth, tileHeight } = grid;
  const layout = grid.layout!;
  const corners = outlineOf(geometry, 16);
  const { left, top, right, bottom } = boxAround(corners);
  const [from, to] = [layout.cellAt({ x: left, y: top }), layout.cellAt({ x: right, y: bottom })];
  let covered = false;
  for (let row = Math.max(0, from.row - 1); areaOf(geometry) > 0 && row <= Math.min(height - 1, to.row + 1); row++) {
    for (let column = Math.max(0, from.column - 1); column <= Math.min(width - 1, to.column + 1); column++) {
      const { x, y } = layout.cellCenter(column, row);
      grid.spend(corners.length);
      const crossed = corners.filter(([ax, ay], i) => {
        const [bx, by] = corners.at(i - 1)!;
        return ay <= y !== by <= y && x < ax + ((y - ay) * (bx - ax)) / (by - ay);
      });
      if (crossed.length % 2 === 0) continue;
      covered = true;
      grid.mark(column, row, stamp);
    }
  }
  for (let i = 0; !covered && i < corners.length; i++) {
    const [[ax, ay], [bx, by]] = [corners[i]!, corners.at(i === 0 && geometry.shape === 'polyline' ? 0 : i - 1)!];
    const steps = Math.ceil(4 * (Math.abs(bx - ax) / tileWidth + Math.abs(by - ay) / tileHeight)) + 1;
    grid.spend(8 * steps);
    for (let step = 0; step <= steps; step++) {
      const { column, row } = layout.cellAt({ x: ax + ((bx - ax) * step) / steps, y: ay + ((by - ay) * step) / steps });
      grid.mark(column, row, stamp, true);
    }
  }
}

/** Stamps the cells whose centres a shape covers or, if it covers none, the cells that it crosses. */
export function stampShape(grid: SolidGrid, geometry: Geometry, stamp: Stamp): void {
  if (grid.layout?.staggered) {
    stampStaggered(grid, geometry, stamp);
    return;
  }
  // Turning leaves crumbs, which must not push an edge that lies on a grid line into the next cell.
  const snap = (tiles: number): number => Math.round(tiles * 65536) / 65536;
  const corners = outlineOf(geometry).map(([x, y]): [number, number] => [
    snap((x - grid.originX) / grid.tileWidth),
    snap((y - grid.originY) / grid.tileHeight),
  ]);
  const filled = areaOf(geometry) > 0;
  const crossed = new Set<number>();
  const edges = geometry.shape === 'polyline' ? Math.max(1, corners.length - 1) : corners.length;
  for (let i = 0; i < edges; i++) {
    const [a, b] = [corners[i]!, corners[(i + 1) % corners.length]!];
    const onGridLine = [0, 1].some((axis) => a[axis] === b[axis] && Number.isInteger(a[axis]));
    const still =
      a[0] === b[0] && a[1] === b[1] && corners.length > 1 && (geometry.route || geometry.width + geometry.height > 0);
    if ((filled && onGridLine) || still) continue;
    crossCells(grid, a, b, (column, row) => crossed.add(row * grid.width + column));
  }
  if (filled && fillCentres(grid, corners, stamp, crossed)) return;
  for (const cell of crossed) grid.mark(cell % grid.width, Math.floor(cell / grid.width), stamp, true);
}
