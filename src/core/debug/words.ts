import type { Entity } from '../ecs/index.ts';
import { slotOf } from '../ecs/index.ts';
import type { Point } from '../math/index.ts';
import { lengthOf } from '../math/index.ts';
import type { Blocker } from '../space/index.ts';
import type { World } from '../world/index.ts';
import { labelOf } from './label.ts';

/** A number as explanations give it: to one decimal. */
export const round = (value: number): number => Math.round(value * 10) / 10;
export const place = ({ x, y }: Point): string => `(${Math.round(x)}, ${Math.round(y)})`;
export const percent = (share: number): string => `${Math.round(100 * share)}%`;

/** A tile or an entity that was in the way, in words. */
export function blockerName(world: World, blocker: Blocker): string {
  if ('entity' in blocker) return labelOf(world, blocker.entity);
  const { column, row } = blocker;
  if (blocker.shape !== undefined) return `shape ${blocker.shape} of the level, at column ${column}, row ${row}`;
  return world.level.contains(column, row) ? `the tile at column ${column}, row ${row}` : "the level's edge";
}

/** The living entities among `candidates`, the nearest first. */
export function byDistance(
  world: World,
  entity: Entity,
  candidates: readonly Entity[],
): { entity: Entity; distance: number }[] {
  const { x, y } = world.sim.transforms.fields;
  const slot = slotOf(entity);
  return candidates
    .filter((other) => other !== entity && !world.sim.isSpent(slotOf(other)))
    .map((other) => ({ entity: other, distance: lengthOf(x[slotOf(other)]! - x[slot]!, y[slotOf(other)]! - y[slot]!) }))
    .sort((a, b) => a.distance - b.distance);
}
