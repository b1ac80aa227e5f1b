import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { bestiaryAsJson } from '../../scripts/bestiary-json.ts';
import { kindsSchema } from '../../scripts/kinds-schema.ts';
import { kindsFromJson } from '../../src/formats/index.ts';
import { sampleWorld } from '../../src/formats/kinds/build.ts';

const schema = kindsSchema();
const validate = new Ajv({ strict: false }).compile(schema);
const errorsOf = (json: unknown) => (validate(json) ? [] : validate.errors!.slice(0, 4));

test('the schema takes the bundled scenes, the example and the bestiary', () => {
  for (const path of ['scenes/courtyard.json', 'scenes/horde.json', 'examples/phaser/enemies.json'])
    expect(errorsOf(JSON.parse(readFileSync(path, 'utf8'))), path).toEqual([]);
  for (const [name, kind] of Object.entries(bestiaryAsJson()))
    expect(errorsOf(JSON.parse(JSON.stringify({ kinds: { [name]: kind } }))), name).toEqual([]);
});

test('it describes every key of a module', () => {
  const { properties } = (schema.definitions as { kind: { properties: object } }).kind;
  expect(Object.keys(properties)).toEqual(expect.arrayContaining(sampleWorld().spawnOptions.keys));
  expect(JSON.stringify(schema)).toContain('How far the observer sees');
});

test.each<[object, boolean]>([
  [{ extends: 'guard', chasePace: 2, legs: { jumpHeight: 52 }, attacks: { a: { shape: 'beam' }, b: null } }, true],
  [{ extends: 'spawner', waves: [{ enemies: { guard: 2 } }] }, true],
  [
    {
      brain: {
        stateMachine: { a: { run: { wait: { read: 'targetAge' } }, to: { a: { not: 'isAlert' } }, done: 'a' } },
      },
    },
    true,
  ],
  [
    {
      brain: {
        weightedRandom: [
          [1, 'chase'],
          [2, { cooldown: [1, 'shout'] }],
        ],
      },
    },
    true,
  ],
  [{ extends: 'guard', chasePase: 2 }, false],
  [{ extends: 'kamikaze', sight: {} }, false],
  [{ extends: 'guard', sight: { rays: 2 } }, false],
  [{ extends: 'guard', attacks: { a: { shape: 'cone' } } }, false],
  [{ extends: 'spawner', waves: [{ foes: {} }] }, false],
  [{ health: 3 }, false],
  [{ brain: { chase: { pase: 1 } } }, false],
  [{ brain: { cooldown: 1 } }, false],
  [{ brain: 'sequence' }, false],
  [{ brain: { stateMachine: { a: { run: { chase: { pase: 1 } } } } } }, false],
  [{ brain: { stateMachine: { a: { run: 'chase', to: { a: 3 } } } } }, false],
])('it agrees with the reader on %j', (kind, good) => {
  const json = { kinds: { orc: kind } };
  expect(errorsOf(json).length === 0, JSON.stringify(errorsOf(json))).toBe(good);
  if (good) kindsFromJson(json);
  else expect(() => kindsFromJson(json)).toThrow();
});
