import { expect, test } from 'vitest';
import { critter } from '../../src/bestiary/index.ts';
import {
  kindsFromJson,
  kindsOfScene,
  optionsOfKind,
  sceneFromJson,
  tiledTypesOf,
  worldFromScene,
} from '../../src/formats/index.ts';
import { nested } from '../../src/formats/kinds/options.ts';
import { classOfKind, kindOfObject } from '../../src/formats/scene/kind-names.ts';
import * as f from '../../src/index.ts';
import { StoredAttacks } from '../../src/modules/attacks/components.ts';
import { readScene } from '../../src/node/index.ts';
import { play, room } from '../enemies/stage.ts';
import { foecraft, scratchFolder } from '../support/cli.ts';

const file = scratchFolder();
const TYPES = { number: 'float', boolean: 'bool', string: 'string' };

/** A scene on a Tiled map with these objects, each a class and its properties. */
function sceneWith(objects: [string, object?][], more = {}, level = {}) {
  const placed = objects.map(([type, given = {}], i) => {
    const properties = Object.entries(given).map(([name, value]) => ({ name, value, type: TYPES[typeof value] }));
    return { id: i + 1, type, name: `n${i}`, point: true, x: 24 + 16 * i, y: 24, properties };
  });
  const layers = [{ type: 'objectgroup', name: 'Things', objects: placed }];
  file('map.tmj', {
    type: 'map',
    orientation: 'orthogonal',
    width: 12,
    height: 4,
    tilewidth: 16,
    tileheight: 16,
    tilesets: [],
    layers,
  });
  return readScene(file('scene.json', { level: { file: 'map.tmj', ...level }, ...more }));
}

const kindsIn = (world: f.World) => world.query().map((entity) => world.kindOf(entity));
const OGRE = { extends: 'guard', attacks: { slam: { shape: 'circle', damage: 30, radius: 20 }, jab: { range: 10 } } };
const attacksOf = (world: f.World, entity: f.Entity) => JSON.parse(world.get(entity, StoredAttacks).definitions);

test('a beast counts by its prefixed class, and bare only when it is listed', async () => {
  const objects: [string][] = [['foecraft:critter'], ['Critter'], ['healer'], ['spawner']];
  expect(kindsIn(worldFromScene(await sceneWith(objects)))).toEqual(['critter']);
  expect(kindsIn(worldFromScene(await sceneWith(objects), { enemies: [critter] }))).toEqual(['critter', 'critter']);
  const listing = await sceneWith(objects, {
    kinds: { healer: { extends: 'healer' } },
    entities: [{ kind: 'critter', x: 9, y: 9 }],
  });
  expect(kindsIn(worldFromScene(listing))).toEqual(['critter', 'healer', 'critter']);
  const world = worldFromScene(await sceneWith(objects), { enemies: [f.defineKind('critter')] });
  expect([world.entityCount, world.query(f.Health).length]).toEqual([2, 0]);
});

test('every built-in kind is placed by the class that the editor gives it', async () => {
  const kinds = kindsOfScene({});
  const scene = await sceneWith(kinds.map((kind) => [classOfKind(kind)]));
  const objects = scene.loadedLevel!.objects;
  expect(objects.map((object) => kindOfObject(object, kindsOfScene({})))).toEqual(kinds);
  expect(kinds.map(classOfKind).join()).not.toContain('foecraft:foecraft:');
});

test('dotted properties set nested options, attacks included', async () => {
  const given = { 'melee.damage': 7, 'Memory.duration': '3', 'attacks.slam.damage': 9, armour: 2, chasePace: 1.5 };
  const scene = await sceneWith([['ogre', given]], { kinds: { ogre: OGRE } });
  const world = worldFromScene(scene);
  const ogre = world.findEntity('n0');
  expect([
    world.get(ogre, f.Melee).damage,
    world.get(ogre, f.Memory).duration,
    world.get(ogre, f.Guard).chasePace,
  ]).toEqual([7, 3, 1.5]);
  expect(attacksOf(world, ogre).slam).toMatchObject({ damage: 9, radius: 20 });
  expect(scene.loadedLevel!.warnings.filter((warning) => warning.includes('its property'))).toEqual([]);
});

test("a value that doesn't fit a newer key stays the game's, with a warning", async () => {
  const theirs = {
    legs: 8,
    armour: 'chain mail',
    patience: 'short',
    'melee.sound': 'clang',
    attacks: '{ oops',
    weight: 'heavy',
  };
  const scene = await sceneWith([['guard', { ...theirs, health: 5, stareTime: 4 }]]);
  const world = worldFromScene(scene);
  const guard = world.findEntity('n0');
  expect([world.get(guard, f.Health).max, world.get(guard, f.Guard).stareTime]).toEqual([5, 4]);
  for (const name of Object.keys(theirs))
    expect(scene.loadedLevel!.warnings.filter((warning) => warning.includes(`its property "${name}"`))).toHaveLength(1);
  expect(scene.loadedLevel!.objects[0]!.properties).toMatchObject(theirs);
  const wrong = await sceneWith([['guard', { health: 'lots' }]]);
  expect(() => worldFromScene(wrong)).toThrow(/"health"/);
});

test('a child changes one number of an inherited attack, or gives {}: the rest is the parent’s', async () => {
  const kinds = {
    ogre: OGRE,
    young: { extends: 'ogre', attacks: { slam: { damage: 5 } } },
    same: { extends: 'ogre', attacks: { slam: {} } },
    gentle: { extends: 'young', attacks: { jab: null } },
  };
  const world = f.createWorld({ enemies: kindsFromJson({ kinds }) });
  const [ogre, young, same, gentle] = Object.keys(kinds).map((kind) =>
    attacksOf(world, world.spawn(kind, { x: 0, y: 0 })),
  );
  expect(young).toEqual({ ...ogre, slam: { ...ogre.slam, damage: 5 } });
  expect([same, gentle]).toEqual([ogre, { slam: young.slam }]);
  const wrong = '{ "kinds": { "a": { "extends": "guard", "attacks": { "slam": { "range": 1,\n"windup": 1 } } } } }';
  expect(() => kindsFromJson(wrong)).toThrow(/line 2, kind "a", "attacks.slam.windup"/);
});

test('waves, attacks and deaths may name the kinds of their file, and reload', async () => {
  const kindsWith = (count: number) => ({
    nest: {
      extends: 'spawner',
      waves: Array(count).fill({ enemies: { imp: 1, critter: 1 }, delay: 0, interval: 0, survivors: 99 }),
      repeat: true,
    },
    imp: { extends: 'guard', attacks: { spit: { shape: 'projectiles', projectile: { kind: 'glob' } } } },
    glob: { extends: 'arrow' },
    hopper: { extends: 'guard', legs: { jumpHeight: 52 } },
    pawn: { extends: 'guard', steps: 4 },
  });
  const scene = await sceneFromJson({
    level: { rows: room(20, 12) },
    kinds: kindsWith(4),
    entities: [{ kind: 'nest', x: 160, y: 96 }],
  });
  const world = worldFromScene(scene);
  play(world, 0.2);
  const before = world.entityCount;
  f.reloadKinds(world, kindsFromJson({ kinds: kindsWith(1) }));
  play(world, 0.2);
  expect(new Set(kindsIn(world))).toEqual(new Set(['nest', 'imp', 'critter']));
  expect(world.entityCount).toBeGreaterThan(before);
  const misspelt = { nest: { extends: 'spawner', waves: [{ enemies: { gaurd: 1 } }] } };
  expect(() => kindsFromJson({ kinds: misspelt })).toThrow(/"waves\[0\].enemies.gaurd": .*Did you mean "guard"/);
});

test('the options that a kind lists, given back to spawn, make the same entity', () => {
  const enemies = kindsFromJson({ kinds: { ogre: { ...OGRE, shield: {}, armour: 2 } } });
  const keysOf = (name: string) =>
    optionsOfKind(kindsOfScene({}, { enemies }).find((kind) => kind.name === name)!).map(({ key }) => key);
  expect(keysOf('ogre')).toEqual(
    expect.arrayContaining([
      'health',
      'speed',
      'turnRate',
      'chasePace',
      'sight.range',
      'melee.damage',
      'armour',
      'shield.arc',
      'attacks.slam.windUp',
      'searchSpots',
    ]),
  );
  expect(keysOf('archer')).toEqual(expect.arrayContaining(['weapon.band', 'weapon.speed', 'memory.choose']));
  for (const kind of [...enemies, f.guard, f.archer, f.kamikaze, f.swarmer, f.flyer, critter]) {
    const listed = nested(Object.fromEntries(optionsOfKind(kind).map(({ key, value }) => [key, value])));
    const [plain, given] = [{}, listed].map((options) => {
      const world = f.createWorld({ enemies: [kind] });
      const entity = world.spawn(kind, { ...options, x: 0, y: 0 });
      if (kind === enemies[0]) world.removeComponent(entity, f.Attacks);
      return world.hash();
    });
    expect(given, kind.name).toBe(plain);
  }
});

test("kinds export as Tiled's custom types, whose defaults never outweigh a definition", async () => {
  const { stdout } = await foecraft('types', file('foes.json', { kinds: { ogre: OGRE } }));
  const types = JSON.parse(stdout);
  expect(types).toEqual(tiledTypesOf(kindsOfScene({}, { enemies: kindsFromJson({ kinds: { ogre: OGRE } }) })));
  expect(types.map(({ name }) => name)).toEqual(expect.arrayContaining(['guard', 'ogre', 'foecraft:critter']));
  expect(types.at(-1).members).toContainEqual({ name: 'attacks.slam.damage', type: 'float', value: 30 });
  const kinds = { ogre: { ...OGRE, health: 7 } };
  const scene = await sceneWith([['ogre', { 'sight.range': 50 }]], { kinds }, { project: file('types.json', stdout) });
  const world = worldFromScene(scene);
  expect(scene.loadedLevel!.objects[0]!.properties.health).toBe(100);
  expect([
    world.get(world.findEntity('n0'), f.Health).max,
    world.get(world.findEntity('n0'), f.Sight).loseRange,
  ]).toEqual([7, 60]);
});
