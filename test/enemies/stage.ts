import type { WorldEvent } from '../../src/core/ecs/events.ts';
import type { Entity } from '../../src/core/ecs/schema.ts';
import { levelFromRows } from '../../src/core/space/rows.ts';
import type { World, WorldOptions } from '../../src/core/world/world.ts';
import { createWorld } from '../../src/index.ts';

/** An empty room of this many tiles, walls included. */
export const room = (width: number, height: number) =>
  Array.from({ length: height }, (_, y) =>
    y === 0 || y === height - 1 ? '#'.repeat(width) : `#${'.'.repeat(width - 2)}#`,
  );

export const stage = (rows: string[], options: WorldOptions = {}) =>
  createWorld({ level: levelFromRows(rows, { tileSize: 16 }), capacity: 256, ...options });

/** Steps for some seconds, and returns the events. */
export function play(world: World, seconds: number, afterTick?: () => void) {
  const events: WorldEvent[] = [];
  for (let i = 0; i < Math.round(seconds * world.tickRate); i++) {
    world.step();
    events.push(...world.events);
    afterTick?.();
  }
  return events;
}

export const ofType = (events: WorldEvent[], type: string, source?: Entity) =>
  events.filter((event) => event.type === type && (source === undefined || event.source === source));

export const statesOf = (events: WorldEvent[], entity: Entity) =>
  ofType(events, 'state', entity).map(({ detail }) => detail);

/** The ticks that each state lasted, but for the last. */
export const durationsOf = (events: WorldEvent[], entity: Entity) =>
  ofType(events, 'state', entity).flatMap(({ tick }, i, all) => (i === 0 ? [] : [tick - all[i - 1]!.tick]));

export const placeOf = (world: World, entity: Entity) => world.transform(entity).getPosition();

export function distance(world: World, one: Entity, other: Entity) {
  const [a, b] = [placeOf(world, one), placeOf(world, other)];
  return Math.hypot(a.x - b.x, a.y - b.y);
}
