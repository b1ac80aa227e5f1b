import { lengthOf } from '../math/index.ts';
import type { Level, Sweep } from '../space/index.ts';
import { MAX_LEVEL_SIDE } from '../space/index.ts';
import type { Simulation } from './simulation.ts';

/** Ground that costs this many times more than where a body is counts as deadly: only a path may lead a body onto it. */
export const COSTLY_RATIO = 8;

/** What the ground at a point costs a path. */
export function groundCost(level: Level, x: number, y: number): number {
  return level.costs ? level.costAt(level.columnAt(x), level.rowAt(y)) : 1;
}

/** The greatest cost under the centre of a sweep's box as it moves, looked at four times in each tile. */
export function greatestCostAlong({ level, x, y, dx, dy }: Sweep): number {
  if (!level.costs) return 1;
  const samples =
    Math.min(
      4 * MAX_LEVEL_SIDE,
      Math.ceil(4 * Math.max(Math.abs(dx) / level.tileWidth, Math.abs(dy) / level.tileHeight)),
    ) || 1;
  let greatest = 0;
  for (let i = 0; i <= samples; i++)
    greatest = Math.max(greatest, groundCost(level, x + (dx * i) / samples, y + (dy * i) / samples));
  return greatest;
}

/** Whether a sweep's move would take it onto deadly ground. */
export function entersCostlyGround(sweep: Sweep): boolean {
  return (
    sweep.level.costs !== null && greatestCostAlong(sweep) > COSTLY_RATIO * groundCost(sweep.level, sweep.x, sweep.y)
  );
}

/**
 * Drops the part of a body's Velocity by which a crowd would push it onto deadly ground. `wantX` and `wantY` are the
 * way that it wants to go: where that leads onto such ground too, its path does, and it goes.
 */
export function keepOffCostlyGround(sim: Simulation, slot: number, wantX: number, wantY: number): void {
  const { level, dt } = sim;
  const [x, y] = [sim.transforms.fields.x[slot]!, sim.transforms.fields.y[slot]!];
  const { x: vx, y: vy } = sim.velocities.fields;
  const limit = COSTLY_RATIO * groundCost(level, x, y);
  if (groundCost(level, x + vx[slot]! * dt, y + vy[slot]! * dt) <= limit) return;
  const ahead = (0.5 * level.tileWidth) / (lengthOf(wantX, wantY) || 1);
  if (groundCost(level, x + wantX * ahead, y + wantY * ahead) > limit) return;
  if (groundCost(level, x + vx[slot]! * dt, y) > limit) vx[slot] = 0;
  if (groundCost(level, x + vx[slot]! * dt, y + vy[slot]! * dt) > limit) vy[slot] = 0;
}
