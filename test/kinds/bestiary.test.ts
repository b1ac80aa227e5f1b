import { expect, test } from 'vitest';
import { arenaOf } from '../../apps/playground/bestiary/arena.ts';
import { bestiaryAsJson } from '../../scripts/bestiary-json.ts';
import * as bestiary from '../../src/bestiary/index.ts';
import { sceneFromJson, worldFromScene } from '../../src/formats/index.ts';
import { play } from '../enemies/stage.ts';

const definitions = bestiaryAsJson();

async function hashesOf(name: string, kinds?: object) {
  const world = worldFromScene(await sceneFromJson({ ...arenaOf(name), kinds }));
  const [player, beast] = [world.findEntity('player'), world.findEntity(name)];
  return [1, 1, 1, 0, -1, 0].map((x, second) => {
    if (world.isAlive(player)) world.setInput(player, { x: 0.7 * x, y: 0 });
    if (second >= 2 && world.isAlive(beast)) world.damage(beast, 9, player);
    play(world, 1);
    return world.hash();
  });
}

test.each(Object.keys(bestiary))('the %s gives the same hashes from JSON as from TypeScript', async (name) => {
  const definition = JSON.parse(JSON.stringify(definitions[name]));
  const hashes = await hashesOf(name);
  expect(await hashesOf(name, { [name]: definition })).toEqual(hashes);
  if (definition.extends !== name) {
    expect(await hashesOf(name, { [name]: { ...definition, brain: { wait: 9 } } })).not.toEqual(hashes);
  }
});

test('those that use only stock nodes stand alone in JSON', () => {
  for (const name of ['critter', 'healer']) expect(definitions[name]).not.toHaveProperty('extends');
});
