import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { Collider, createWorld, FoecraftError, Route, Sight } from 'foecraft';
import { levelFromTiled, loadAseprite, loadScene, sceneFromJson, sceneOfLevel, worldFromScene } from 'foecraft/formats';
import { readScene } from 'foecraft/node';
import { afterEach, expect, test, vi } from 'vitest';
import { scratchFolder } from '../support/cli.ts';
import { positionOf, run } from '../support/worlds.ts';

const file = scratchFolder();
const worldOf = async (json) => worldFromScene(await sceneFromJson({ format: 1, ...json }, 'a.json'));
const names = (world) => world.query().map((entity) => world.nameOf(entity));

afterEach(() => vi.restoreAllMocks());

test.each(readdirSync('scenes').filter((name) => /\.(json|tmj)$/.test(name)))(
  '%s runs with the unportable parts of Math and Date made to throw',
  async (name) => {
    const play = async () => {
      const world = worldFromScene(await readScene(`scenes/${name}`));
      run(world, 90);
      return world.hash();
    };
    const expected = await play();
    const refuse = () => {
      throw new Error('unportable');
    };
    const banned = [
      'sin',
      'cos',
      'tan',
      'asin',
      'acos',
      'atan',
      'atan2',
      'pow',
      'exp',
      'log',
      'log2',
      'cbrt',
      'hypot',
      'random',
    ];
    for (const method of banned) vi.spyOn(Math, method).mockImplementation(refuse);
    const now = Date.now;
    Date.now = refuse;
    const hash = await play().finally(() => {
      Date.now = now;
    });
    expect(hash).toBe(expected);
  },
);

test('a count scatters whole bodies over free floor, by seed, and numbers their names', async () => {
  const level = { rows: ['######', '#....#', '#.#..#', '######'] };
  const entities = [
    { kind: 'sentry', count: 200, area: [0, 0, 70, 64] },
    { kind: 'obstacle', x: 40, y: 24, size: [6, 6] },
  ];
  const [world, same, other] = await Promise.all([1, 1, 2].map((seed) => worldOf({ level, entities, seed })));
  for (const sentry of world.query(Sight)) {
    const { left, top, right, bottom } = world.transform(sentry).getBounds();
    const walls = [left, right].flatMap((x) => [top, bottom].map((y) => world.level.isSolid(x >> 4, y >> 4)));
    expect([...walls, right > 70, left < 43 && right > 37 && top < 27 && bottom > 21]).toEqual(Array(6).fill(false));
  }
  expect(names(world).slice(-3)).toEqual(['sentry#199', 'sentry#200', 'obstacle']);
  expect(
    [same, other].map((each) => positionOf(each, each.query()[0]).x === positionOf(world, world.query()[0]).x),
  ).toEqual([true, false]);
});

test('a body that fits its corridor exactly is still placed', async () => {
  const world = await worldOf({
    level: { rows: ['###', '#.#', '###'] },
    entities: [{ kind: 'sentry', size: [16, 16], count: 1, area: [0, 0, 48, 48] }],
  });
  expect(positionOf(world, world.findEntity('sentry#1'))).toEqual({ x: 24, y: 24 });
});

test('objects become entities by class or else by name, with their properties and routes', async () => {
  const properties = (values) =>
    Object.entries(values).map(([name, value]) => ({
      name,
      value,
      type: typeof value === 'number' ? 'float' : 'string',
    }));
  const objects = [
    {
      id: 1,
      type: 'Sentry',
      name: 'eye',
      x: 16,
      y: 16,
      width: 10,
      height: 8,
      properties: properties({ FOV: 45, range: '99', heading: 'Up', loot: 'gold' }),
    },
    {
      id: 2,
      type: 'npc',
      name: 'PLAYER',
      x: 8,
      y: 8,
      polygon: [
        { x: 0, y: 0 },
        { x: 30, y: 0 },
        { x: 30, y: 30 },
      ],
    },
    { id: 3, type: 'obstacle', x: 40, y: 0, width: 20, height: 4, rotation: 90 },
    { id: 4, type: 'chest', x: 0, y: 0 },
    { id: 5, type: 'kamikaze', x: 0, y: 32, width: 16, height: 16, properties: properties({ count: 2 }) },
  ];
  const map = {
    type: 'map',
    orientation: 'orthogonal',
    width: 4,
    height: 4,
    tilewidth: 16,
    tileheight: 16,
    tilesets: [],
    layers: [{ type: 'objectgroup', name: 'things', objects }],
  };
  const world = worldFromScene(sceneOfLevel(await levelFromTiled(map, 'map.tmj')));
  const [eye, hero, crate] = world.query();
  expect(names(world)).toEqual(['eye', 'PLAYER', 'obstacle', 'kamikaze#1', 'kamikaze#2']);
  expect([positionOf(world, eye), world.get(eye, Collider), world.transform(eye).getDirection()]).toEqual([
    { x: 21, y: 20 },
    { width: 10, height: 8 },
    'up',
  ]);
  expect(world.get(eye, Sight)).toMatchObject({ fov: 45, range: 99 });
  expect(world.get(hero, Route)).toMatchObject({ points: [8, 8, 38, 8, 38, 38], loop: true });
  expect(world.transform(crate).getBounds()).toEqual({ left: 36, top: 0, right: 40, bottom: 20 });
});

test('a scene saved with a byte-order mark, CRLF, UTF-16, backslashes, other case or numbers as text is the same scene', async () => {
  file('Vieille Cour é.txt', '####\n#..#\n####\n');
  const clean = {
    format: 1,
    level: 'Vieille Cour é.txt',
    seed: 3,
    entities: [{ kind: 'player', name: '7', x: 24, y: 24, route: [[40, 24]] }],
  };
  const text = JSON.stringify(clean, null, 2);
  const variants = [
    text,
    `\ufeff${text.replaceAll('\n', '\r\n')}`,
    Buffer.from(`\ufeff${text}`, 'utf16le'),
    Buffer.from(text, 'latin1'),
    text.replace('"7"', '" 7 ", "health": null'),
    text.replace('Vieille Cour', '.\\\\vieille cour').replace('player', 'Player'),
    text.replace(/(?<=\s)\d+(?=,?\n)/g, '"$&"'),
  ];
  const hashes = await Promise.all(
    variants.map(async (contents, i) => worldFromScene(await readScene(file(`${i}.json`, contents))).hash()),
  );
  expect(new Set(hashes).size).toBe(1);
});

test.each([
  [{ entites: [] }, /a.json: A scene has no key "entites". Did you mean "entities"/],
  [{ format: 2, future: true }, /format 2.*Update Foecraft/],
  [{ level: { rows: ['##', '#'] } }, /a.json, "level": Row 1 has 1 tiles/],
  [
    { entities: [{ kind: 'sentry', name: 'eye', x: 0, y: 0, sped: 1 }] },
    /entities\[0\] \("eye"\).*"sped". Did you mean "speed"/,
  ],
  [{ entities: [{ kind: 'kamikaze', x: 0, y: 0, route: [] }] }, /"kamikaze" has no key "route"/],
  [{ entities: [{ knd: 'player' }] }, /Did you mean "kind"/],
  [{ entities: [{ kind: 'plyer' }] }, /Did you mean "player"/],
  [{ entities: [{ kind: 'player', x: 1 }] }, /"y" must be a finite number/],
  [{ entities: [{ kind: 'player', x: 1e99, y: 0 }] }, /"x".*overflows/],
  [{ entities: [{ kind: 'player', x: 1, y: 1, route: [[1]] }] }, /"route"\[0\] must be a list of two numbers/],
  [{ entities: [{ kind: 'kamikaze', count: 5, x: 0, y: 0 }] }, /"count" needs an "area"/],
  [
    { entities: [{ kind: 'kamikaze', count: 1e12, area: [0, 0, 1, 1] }] },
    /"count" must be a whole number from 0 to 1000000/,
  ],
  [
    { level: { rows: ['#'] }, entities: [{ kind: 'sentry', count: 1, area: [0, 0, 16, 16] }] },
    /12×12 body fits nowhere/,
  ],
])('the scene %j is refused by place', async (json, message) => {
  await expect(worldOf(json)).rejects.toThrow(message);
});

test('a scene with any one value replaced runs or is refused clearly', async () => {
  const scene = JSON.parse(readFileSync('test/scenes/fixtures/format-1.json', 'utf8'));
  const places = (value) =>
    typeof value === 'object'
      ? Object.keys(value).flatMap((key) => [[key], ...places(value[key]).map((rest) => [key, ...rest])])
      : [];
  const odd = fc.oneof(
    fc.constantFrom(null, '', 'x', -1, 0, 0.5, 1e-40, 1e9, 1e38, 1e308, true, [], {}, [[]], [0, 0], '__proto__'),
    fc.jsonValue({ maxDepth: 2 }),
  );
  let ran = 0;
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...places(scene)), odd, async (path, value) => {
      const changed = structuredClone(scene);
      path.slice(0, -1).reduce((parent, key) => parent[key], changed)[path.at(-1)] = value;
      const fetch = async () => ({ ok: false, status: 404, arrayBuffer: async () => new ArrayBuffer(0) });
      const world = await sceneFromJson(changed, 'a.json', { fetch })
        .then(worldFromScene)
        .catch((error) => {
          expect(error).toBeInstanceOf(FoecraftError);
          expect(error.message).toMatch(/^a\.json/);
        });
      if (!world) return;
      run(world, 20);
      ran++;
      expect(
        world.query().filter((entity) => !Number.isFinite(positionOf(world, entity).x + positionOf(world, entity).y)),
      ).toEqual([]);
    }),
    { numRuns: 1200 },
  );
  expect(ran).toBeGreaterThan(50);
});

test('a level, or a scene that was not awaited, is refused with the mend', () => {
  expect(() => worldFromScene(createWorld().level)).toThrow(/needs a scene.*sceneOfLevel/);
  expect(() => worldFromScene(Promise.resolve())).toThrow(/got a promise. Await it/);
});

test("a server's stand-in page for a missing file is called what it is", async () => {
  const fetch = async () => new Response('<!doctype html><title>Game</title>');
  for (const load of [loadScene, loadAseprite])
    await expect(load('a.json', { fetch })).rejects.toThrow(/is a web page/);
});
