// Slow, obvious answers to check the fast ones against.
import fc from 'fast-check';
import type { Point } from '../../src/core/math/geometry.ts';
import { createRandom } from '../../src/core/math/random.ts';
import { createLevel, type Level } from '../../src/core/space/level.ts';

export const centre = (level: Level, column: number, row: number): Point => ({
  x: level.originX + (column + 0.5) * level.tileWidth,
  y: level.originY + (row + 0.5) * level.tileHeight,
});

/** Random levels, some with oblong tiles or a far origin, and a source of more random numbers. */
export const levels = ({ side = 24, costs = false } = {}) =>
  fc
    .record({
      width: fc.integer({ min: 2, max: side }),
      height: fc.integer({ min: 2, max: side }),
      tile: fc.constantFrom([16, 16], [16, 16], [24, 10], [0.3, 0.3]),
      origin: fc.constantFrom(0, -256, 100.1),
      walls: fc.constantFrom(0.03, 0.1, 0.2, 0.35),
      uneven: fc.constantFrom(0.005, 0.05, 1),
      seed: fc.integer({ min: 0, max: 1e9 }),
    })
    .map(({ width, height, tile, origin, walls, uneven, seed }) => {
      const random = createRandom(seed);
      const each = (draw: () => number) => Array.from({ length: width * height }, draw);
      const level = createLevel({
        width,
        height,
        tileWidth: tile[0],
        tileHeight: tile[1],
        originX: origin,
        originY: -origin,
        blocks: each(() => (random() < walls ? 15 : 0)),
        costs: costs
          ? each(() => (random() < uneven ? [1, 1, 1, 1, 0.5, 3, 900][Math.floor(random() * 7)]! : 1))
          : undefined,
      });
      return { level, seed };
    });

/** A random place in the level, often on a tile's centre, edge or corner. */
export function somewhere(level: Level, random: () => number): Point {
  const along = (tiles: number) => (random() < 0.4 ? Math.floor(random() * tiles * 2) / 2 : random() * tiles);
  return {
    x: level.originX + along(level.width) * level.tileWidth,
    y: level.originY + along(level.height) * level.tileHeight,
  };
}

/** The cost of the cheapest grid path from a tile to each tile, by `row * width + column`. */
export function dijkstra(level: Level, column: number, row: number, radius = 0, diagonals = true): number[] {
  const { width, height, tileWidth, tileHeight } = level;
  const free = (x: number, y: number) =>
    !level.isSolid(x, y) && !overlaps(level, centre(level, x, y), centre(level, x, y), radius);
  const open = Array.from({ length: width * height }, (_, i) => free(i % width, Math.floor(i / width)));
  const isOpen = (x: number, y: number) => level.contains(x, y) && open[y * width + x];
  const best = open.map(() => Infinity);
  if (!isOpen(column, row)) return best;
  best[row * width + column] = 0;
  const waiting = new Set([row * width + column]);
  while (waiting.size > 0) {
    const at = [...waiting].reduce((a, b) => (best[b]! < best[a]! ? b : a));
    waiting.delete(at);
    const [x, y] = [at % width, Math.floor(at / width)];
    for (const dx of [-1, 0, 1]) {
      for (const dy of [-1, 0, 1]) {
        if (dx && dy && !diagonals) continue;
        if (!isOpen(x + dx, y + dy) || !isOpen(x + dx, y) || !isOpen(x, y + dy)) continue;
        const cost = (level.costAt(x, y) + level.costAt(x + dx, y + dy)) / 2;
        const total = best[at]! + cost * Math.hypot(dx * tileWidth, dy * tileHeight);
        if (total >= best[at + dy * width + dx]!) continue;
        best[at + dy * width + dx] = total;
        waiting.add(at + dy * width + dx);
      }
    }
  }
  return best;
}

/** Whether the segment enters the open box. */
function enters(a: Point, b: Point, left: number, top: number, right: number, bottom: number): boolean {
  let [from, to] = [0, 1];
  for (const [start, delta, low, high] of [
    [a.x, b.x - a.x, left, right],
    [a.y, b.y - a.y, top, bottom],
  ] as const) {
    if (delta === 0 && (start <= low || start >= high)) return false;
    if (delta === 0) continue;
    from = Math.max(from, Math.min((low - start) / delta, (high - start) / delta));
    to = Math.min(to, Math.max((low - start) / delta, (high - start) / delta));
  }
  return from < to;
}

/** Whether a square body overlaps a solid on its way from `a` to `b`, or a point runs along a seam. */
export function overlaps(level: Level, a: Point, b: Point, radius: number): boolean {
  const { tileWidth, tileHeight } = level;
  const grow = radius - 1e-6;
  const bottom = level.rowAt(Math.max(a.y, b.y) + radius) + 1;
  const right = level.columnAt(Math.max(a.x, b.x) + radius) + 1;
  for (let row = level.rowAt(Math.min(a.y, b.y) - radius) - 1; row <= bottom; row++) {
    for (let column = level.columnAt(Math.min(a.x, b.x) - radius) - 1; column <= right; column++) {
      if (!level.isSolid(column, row)) continue;
      const [x, y] = [level.originX + column * tileWidth, level.originY + row * tileHeight];
      const wide = tileWidth * (level.isSolid(column + 1, row) ? 2 : 1);
      const tall = tileHeight * (level.isSolid(column, row + 1) ? 2 : 1);
      if (enters(a, b, x - grow, y - grow, x + wide + grow, y + tileHeight + grow)) return true;
      if (enters(a, b, x - grow, y - grow, x + tileWidth + grow, y + tall + grow)) return true;
      const block = wide > tileWidth && level.isSolid(column + 1, row + 1);
      if (block && enters(a, b, x - grow, y - grow, x + wide + grow, y + tall + grow)) return true;
    }
  }
  return false;
}

/** The true shortest length for a body with a radius above 0, over all pairs of grown corners. */
export function shortestLength(level: Level, from: Point, to: Point, radius: number): number {
  const points = [from, to];
  for (let row = 0; row < level.height; row++) {
    for (let column = 0; column < level.width; column++) {
      const { x, y } = centre(level, column, row);
      for (const corner of level.isSolid(column, row) ? [0, 1, 2, 3] : []) {
        const point = {
          x: x + (corner & 1 ? -1 : 1) * (level.tileWidth / 2 + radius),
          y: y + (corner & 2 ? -1 : 1) * (level.tileHeight / 2 + radius),
        };
        if (!overlaps(level, point, point, radius)) points.push(point);
      }
    }
  }
  const best = points.map((_, i) => (i ? Infinity : 0));
  const waiting = new Set(points.keys());
  while (waiting.has(1)) {
    const at = [...waiting].reduce((a, b) => (best[b]! < best[a]! ? b : a));
    waiting.delete(at);
    for (const next of waiting) {
      const total = best[at]! + Math.hypot(points[next]!.x - points[at]!.x, points[next]!.y - points[at]!.y);
      if (total < best[next]! && !overlaps(level, points[at]!, points[next]!, radius)) best[next] = total;
    }
  }
  return best[1]!;
}

export const legs = (points: Point[]): [Point, Point][] => points.slice(1).map((point, i) => [points[i]!, point]);
