import { expect, test } from 'vitest';
import { Velocity } from '../../src/core/bodies/components.ts';
import type { WorldEvent } from '../../src/core/ecs/events.ts';
import type { Entity } from '../../src/core/ecs/schema.ts';
import type { World } from '../../src/core/world/world.ts';
import { loadWorld, saveWorld } from '../../src/formats/storage.ts';
import { createPathfinder } from '../../src/modules/paths/pathfinder.ts';
import { randomLevel } from './random-levels.ts';
import { distance, play, stage } from './stage.ts';

const SEEDS = Array.from({ length: Number(process.env.FOECRAFT_LEVELS ?? 100) }, (_, i) => i + 1);

/** A player that walks for ever between places, by the shortest ways. */
function spawnWanderer(world: World, stops: [number, number][], speed: number) {
  const finder = createPathfinder(world.level);
  const route = stops.flatMap(([x, y], i) => {
    const [toX, toY] = stops[(i + 1) % stops.length]!;
    const { points } = finder.find({ x, y }, { x: toX, y: toY }, { mode: 'any-angle', radius: 7 })!;
    return points.slice(1).map((point) => [point.x, point.y] as const);
  });
  return world.spawn('player', { x: stops[0]![0], y: stops[0]![1], route, loop: true, speed, health: 1e6, noise: 40 });
}

function garrison(seed: number) {
  const { rows, spot, random } = randomLevel(seed);
  const world = stage(rows, { seed });
  const enemies = (['guard', 'guard', 'guard', 'archer'] as const).map((kind, i) => {
    const route = [spot(), spot(), spot()];
    return world.spawn(kind, { x: route[0]![0], y: route[0]![1], loop: i === 1, ...(i === 2 ? {} : { route }) });
  });
  const hero = spawnWanderer(world, [spot(), spot(), spot(), spot()], 50 + 50 * random());
  return { world, rows, enemies, hero, random };
}

test('over 100 random levels an archer hits a steadily walking player with 80% of its arrows, and no wall in its line', () => {
  const all = { fired: 0, hit: 0, short: 0 };
  const steady = { fired: 0, hit: 0 };
  for (const seed of SEEDS) {
    const { rows, spot } = randomLevel(seed);
    const world = stage(rows, { seed });
    const route = [spot(), spot(), spot()];
    world.spawn('archer', { x: route[0]![0], y: route[0]![1], route });
    const hero = spawnWanderer(world, [spot(), spot(), spot(), spot()], 45);
    const shots = new Map<Entity, WorldEvent & { range: number }>();
    let [turnedAt, velocity] = [0, { x: 0, y: 0 }];
    play(world, 30, () => {
      const now = world.get(hero, Velocity);
      if (Math.hypot(now.x - velocity.x, now.y - velocity.y) > 1) turnedAt = world.tick;
      velocity = now;
      for (const event of world.events) {
        if (event.type === 'fired') shots.set(event.other, { ...event, range: distance(world, event.source, hero) });
        const shot = shots.get(event.other);
        if (!shot || (event.type !== 'hit' && event.type !== 'lodged')) continue;
        for (const tally of turnedAt < shot.tick ? [all, steady] : [all]) {
          tally.fired++;
          if (event.type === 'hit') tally.hit++;
        }
        // No arrow that was aimed at a walker can end nearer than the walker could have come to meet it.
        const flown = Math.hypot(event.x - shot.x, event.y - shot.y);
        if (event.type === 'lodged' && flown < (shot.range * 240) / (240 + 45) - 4) all.short++;
      }
    });
  }
  expect(all.fired).toBeGreaterThan(4 * SEEDS.length);
  expect(all.hit / all.fired).toBeGreaterThanOrEqual(0.8);
  expect(steady.hit / steady.fired).toBeGreaterThanOrEqual(0.95);
  expect(all.short).toBe(0);
}, 120_000);

test('over 100 random levels a save at a random tick resumes to the same hash', () => {
  for (const seed of SEEDS) {
    const { world, rows, random } = garrison(seed);
    play(world, 8 * random());
    const loaded = stage(rows);
    expect(loadWorld(loaded, saveWorld(world)).resets).toEqual([]);
    for (const each of [world, loaded]) play(each, 2);
    expect(loaded.hash(), `seed ${seed}`).toBe(world.hash());
  }
}, 120_000);
