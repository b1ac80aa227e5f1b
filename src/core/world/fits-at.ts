import { checkCoordinate } from '../bodies/index.ts';
import type { Point } from '../math/index.ts';
import { checkPair } from '../math/index.ts';
import { Blocks, Sweep } from '../space/index.ts';
import { type SweepOptions, sweepBox } from './casts.ts';
import type { World } from './world.ts';

/** Whether a box with its centre at a point is clear of walls and obstacles, and of any `entities` that are asked for. */
export function fitsAt(world: World, place: Point, options: SweepOptions): boolean {
  const centre = { x: checkCoordinate("fitsAt's x", place?.x), y: checkCoordinate("fitsAt's y", place.y) };
  const [width, height] = checkPair("fitsAt's size", options?.size, 0);
  if (sweepBox(world, centre, centre, options)) return false;
  const { blocks: mask = Blocks.Movement, ignore = 0 } = options;
  world.sim.level.sync();
  const box = { ...centre, halfWidth: width / 2, halfHeight: height / 2, mask, ignore };
  return !Object.assign(new Sweep(world.level), box).overlaps();
}
