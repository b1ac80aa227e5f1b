import type { Bounds, Point } from '../core/math/index.ts';
import type { Sweep } from '../core/space/index.ts';

/** How far a player's box must reach into an exit to have arrived, in world units. */
export const EXIT_DEPTH = 0.5;

/** The ends and the middle of a span, and each place in it where a box of this half size touches a tile's edge. */
function stopsAlong(from: number, to: number, half: number, origin: number, tile: number, tiles: number): number[] {
  const stops = [(from + to) / 2, from, to];
  const last = Math.min(tiles, Math.ceil((to + half - origin) / tile));
  for (let edge = Math.max(0, Math.floor((from - half - origin) / tile)); edge <= last; edge++) {
    stops.push(origin + edge * tile - half, origin + edge * tile + half);
  }
  return stops.filter((stop) => stop >= from && stop <= to);
}

/** Places where the box of `sweep` is in an exit and in no wall. The exit's centre comes first, if it is one. */
export function* spotsIn(exit: Bounds, sweep: Sweep): Generator<Point> {
  const { level, halfWidth, halfHeight } = sweep;
  const [reachX, reachY] = [Math.max(0, halfWidth - EXIT_DEPTH), Math.max(0, halfHeight - EXIT_DEPTH)];
  const { originX, originY, tileWidth, tileHeight, width, height } = level;
  const xs = stopsAlong(exit.left - reachX, exit.right + reachX, halfWidth, originX, tileWidth, width);
  for (const y of stopsAlong(exit.top - reachY, exit.bottom + reachY, halfHeight, originY, tileHeight, height)) {
    for (const x of xs) if (!Object.assign(sweep, { x, y }).overlaps()) yield { x, y };
  }
}
