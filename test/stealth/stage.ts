import { clueModule, stealthModule } from 'foecraft';
import { camera, hound } from 'foecraft/bestiary';
import { expect } from 'vitest';
import { explain } from '../../src/debug/explain.ts';
import { loadWorld, saveWorld } from '../../src/formats/save/save.ts';
import { play, room, stage } from '../enemies/stage.ts';

export const hall = (rows = room(30, 12)) =>
  stage(rows, { modules: [stealthModule, clueModule], enemies: [camera, hound] });

export const why = (world, entity) => explain(world, entity).sentences.join('\n');

/** The next seconds must go the same way after a rollback, and in a fresh world that loads a save. */
export function expectToResume(world, fresh, seconds) {
  const snapshot = world.snapshot();
  loadWorld(fresh, saveWorld(world));
  const run = (one) => [play(one, seconds), one.hash()];
  const first = run(world);
  expect(run(fresh)).toEqual(first);
  world.restore(snapshot);
  expect(run(world)).toEqual(first);
}
