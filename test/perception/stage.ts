import fc from 'fast-check';
import type { WorldEvent } from '../../src/core/ecs/events.ts';
import { levelFromRows } from '../../src/core/space/rows.ts';
import type { World, WorldOptions } from '../../src/core/world/world.ts';
import { createWorld } from '../../src/index.ts';

export const worldOf = (rows: string[], options: WorldOptions = {}) =>
  createWorld({ capacity: 256, level: levelFromRows(rows), ...options });

export const openRows = (width: number, height: number) => Array<string>(height).fill('.'.repeat(width));

/** Steps, and returns all the events. */
export function run(world: World, ticks: number, beforeTick?: () => void): WorldEvent[] {
  const events: WorldEvent[] = [];
  for (let i = 0; i < ticks; i++) {
    beforeTick?.();
    world.step();
    events.push(...world.events);
  }
  return events;
}

export const only = (events: readonly WorldEvent[], type: string) => events.filter((event) => event.type === type);

/** Maps of 12×12 tiles, a fifth of them walls. */
export const maps = fc.array(fc.string({ unit: fc.constantFrom(...'....#'), minLength: 12, maxLength: 12 }), {
  minLength: 12,
  maxLength: 12,
});

/** The centre of the n-th floor tile, counting round. */
export function floorAt(rows: string[], n: number) {
  const floors = rows.flatMap((row, y) => [...row].flatMap((tile, x) => (tile === '.' ? [{ x, y }] : [])));
  const { x, y } = floors[n % floors.length]!;
  return { x: 16 * x + 8, y: 16 * y + 8 };
}
