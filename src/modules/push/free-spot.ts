import type { Simulation } from '../../core/bodies/index.ts';
import type { Entity } from '../../core/ecs/index.ts';
import type { Point } from '../../core/math/index.ts';
import { lengthOf } from '../../core/math/index.ts';
import { Sweep } from '../../core/space/index.ts';

/** The most rings of spots that a search tries round its point. */
const MOST_RINGS = 64;

/** A box, and how far from its place it may be put. */
export interface SpotRequest extends Point {
  width: number;
  height: number;
  /** In world units. */
  within: number;
  /** An obstacle that doesn't count: the body itself. */
  ignore?: Entity;
}

/** The nearest spot where a box is clear of walls and obstacles, of those on a fine lattice round its place. */
export function freeSpotNear({ level }: Simulation, request: SpotRequest): Point | undefined {
  const { x, y, within } = request;
  const box = new Sweep(level);
  const step = Math.max(level.tileWidth / 8, within / MOST_RINGS);
  box.halfWidth = request.width / 2;
  box.halfHeight = request.height / 2;
  box.ignore = request.ignore ?? 0;
  level.sync();
  let best: Point | undefined;
  let nearest = Infinity;
  for (let ring = 0; ring * step <= Math.min(within, nearest); ring++) {
    for (let row = -ring; row <= ring; row++) {
      for (let column = -ring; column <= ring; column += Math.abs(row) === ring ? 1 : 2 * ring) {
        const distance = step * lengthOf(column, row);
        box.x = Math.fround(x + column * step);
        box.y = Math.fround(y + row * step);
        if (distance > within || distance >= nearest || box.overlaps()) continue;
        best = { x: box.x, y: box.y };
        nearest = distance;
      }
    }
  }
  return best;
}
