// The fixtures are files that users hold. Never write them again: a later format adds its own beside them.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Obstacle } from '../../src/core/bodies/components.ts';
import { loadWorld, openReplay, playReplay, saveWorld } from '../../src/formats/index.ts';
import { createWorld } from '../../src/index.ts';
import { Sight } from '../../src/modules/sight/sight.ts';
import { level } from './worlds.ts';

const [save, replay] = ['save', 'replay'].map((kind) =>
  readFileSync(`test/saves/fixtures/format-1.${kind}.json`, 'utf8'),
);

test('a format-1 save opens whole, in mid-chase', () => {
  const world = createWorld({ level });
  expect(loadWorld(world, save).data).toEqual({ score: 1200 });
  const { components, tables, entities } = JSON.parse(save);
  expect(JSON.parse(saveWorld(world))).toMatchObject({ components, tables, entities });

  const [hero, guard, door] = ['héro', 'guard', 'door'].map((name) => world.findEntity(name));
  expect(world.statusOf(guard)).toEqual({ state: 'chase', target: hero });
  expect(world.get(guard, Sight).range).toBe(200);
  expect(world.get(door, Obstacle).open).toBe(true);
  expect(world.level.costAt(3, 5)).toBe(3);

  const harm = new Set();
  for (let tick = 0; tick < 300; tick++) {
    world.step();
    for (const { type, source } of world.events) harm.add(`${world.nameOf(source)} ${type}`);
  }
  expect([...harm]).toEqual(expect.arrayContaining(['archer hit', 'guard struck']));
});

test('a format-1 replay opens, and its commands take effect', () => {
  const { world } = playReplay(openReplay(replay)).runTo();
  const [hero, guard, door] = ['héro', 'guard', 'door'].map((name) => world.findEntity(name));
  expect(world.tick).toBe(66);
  expect(world.transform(hero).getPosition().x).toBeCloseTo(37.2, 3);
  expect(world.get(guard, Sight).range).toBe(200);
  expect(world.get(door, Obstacle).open).toBe(true);
});
