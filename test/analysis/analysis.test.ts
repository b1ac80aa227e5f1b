import { readFileSync } from 'node:fs';
import { checkSight, defineSystem, Sentry } from 'foecraft';
import { checkScene, findProblems, followWay, mapExposure, solveStealth } from 'foecraft/analysis';
import { levelFromTiled, sceneFromJson, sceneOfLevel, worldFromScene } from 'foecraft/formats';
import { readScene } from 'foecraft/node';
import { expect, test } from 'vitest';
import { foecraft, scratchFolder } from '../support/cli.ts';
import { positionOf } from '../support/worlds.ts';

const file = scratchFolder();
const sceneOf = (rows, ...entities) => sceneFromJson({ format: 1, level: { rows }, entities }, 'a.json');

const hall = [
  '###############',
  '#....#...#....#',
  '#....#...#....#',
  '#....#...#....#',
  '#.............#',
  '###############',
];
const hero = { kind: 'player', name: 'hero', x: 24, y: 24 };
const exit = { kind: 'exit', x: 216, y: 24 };
const eye = { kind: 'sentry', name: 'eye', x: 120, y: 24, heading: [0, 1], sight: { range: 80 } };

/** Makes sentries look down for three seconds, then up for three. */
const blink = defineSystem({
  name: 'blink',
  phase: 'input',
  run(world) {
    for (const sentry of world.query(Sentry)) world.transform(sentry).setHeading(0, world.tick % 360 < 180 ? 1 : -1);
  },
});

function playUnseen(scene, way, options = {}) {
  const world = worldFromScene(scene, options);
  const player = world.findEntity('hero');
  const spotted = [];
  while (world.tick <= way.at(-1).time * 60) {
    followWay(world, player, way);
    world.step();
    spotted.push(...world.events.filter(({ type }) => type === 'spotted'));
  }
  return { spotted, end: positionOf(world, player) };
}

test('the solver waits for a watcher to look away, and its way plays out unseen', async () => {
  const scene = await sceneOf(hall, hero, exit, eye);
  const { outcome, way } = solveStealth(scene, { systems: [blink] });
  expect(outcome).toBe('found');
  expect(way.reduce((sum, { wait }) => sum + wait, 0)).toBeGreaterThan(1);
  const { spotted, end } = playUnseen(scene, way, { systems: [blink] });
  expect(spotted).toEqual([]);
  expect(Math.max(Math.abs(end.x - exit.x), Math.abs(end.y - exit.y))).toBeLessThan(12);
});

test('with the only door always watched it finds no way, and says within what bounds and where it stopped', async () => {
  const { outcome, summary, stoppedAt, way } = solveStealth(await sceneOf(hall, hero, exit, eye), { seconds: 60 });
  expect([outcome, way]).toEqual(['none', []]);
  expect(summary).toMatch(/within 60 s of play, on points 8 units apart/);
  expect(stoppedAt.length).toBeGreaterThan(0);
  expect(stoppedAt.filter(({ x, y }) => x > 96 || y < 48)).toEqual([]);
});

test('a way that the real simulation sees is never reported', async () => {
  // This watcher looks away only while there is no player, which is how patrols are recorded.
  const wary = defineSystem({
    name: 'wary',
    phase: 'input',
    run: (world) => world.transform(world.findEntity('eye')).setHeading(0, world.findEntity('hero') ? 1 : -1),
  });
  expect(solveStealth(await sceneOf(hall, hero, exit, eye), { systems: [wary], seconds: 20 }).outcome).toBe('none');
});

test('a still sentry watches just the tiles that it sees, and a blinking one half the time', async () => {
  const scene = await sceneOf(hall, hero, eye);
  const observer = { x: 120, y: 24, heading: { x: 0, y: 1 }, range: 80 };
  const seen = Array.from({ length: 90 }, (_, i) =>
    Number(checkSight(scene.level, observer, { x: 16 * (i % 15) + 8, y: 16 * Math.floor(i / 15) + 8 }).visible),
  );
  const still = mapExposure(scene);
  expect([[...still.shares], still.cycleSeconds]).toEqual([seen, 0]);
  const blinking = mapExposure(scene, { systems: [blink] });
  expect(blinking.cycleSeconds).toBeCloseTo(6, 0);
  expect(blinking.shares[4 * 15 + 7]).toBeCloseTo(0.5, 1);
});

test.each([
  ['in-wall', { x: 82, y: 24 }, { kind: 'sentry', x: 82, y: 24 }],
  ['unreachable', { x: 88, y: 24 }, { kind: 'walker', x: 56, y: 56, goal: [88, 24] }],
  ['narrow-gap', { x: 88, y: 72 }, { kind: 'walker', x: 48, y: 48, size: [24, 24], goal: [192, 48] }],
  ['narrow-gap', { x: 88, y: 72 }, { kind: 'walker', x: 48, y: 48, size: [12, 18], goal: [192, 48] }],
  ['in-view', { x: 24, y: 24 }, { kind: 'sentry', x: 56, y: 24, heading: [-1, 0] }],
  ['blocked-route', { x: 74, y: 40 }, { kind: 'player', x: 24, y: 40, route: [[120, 40]] }],
  ['unreachable', { x: 216, y: 24 }, exit, { kind: 'obstacle', x: 88, y: 72, size: [16, 16] }],
  ['behind-door', { x: 216, y: 24 }, exit, { kind: 'door', x: 88, y: 72, size: [16, 16] }],
  ['behind-door', { x: 216, y: 24 }, exit, { kind: 'door', x: 216, y: 24, size: [16, 16] }],
  ['in-wall', { x: 88, y: 24 }, { ...exit, x: 88 }],
  ['in-wall', { x: 88, y: 24 }, { ...exit, x: 88, size: [4, 4] }],
  ['in-wall', { x: 400, y: 24 }, { ...exit, x: 400 }],
  ['in-wall', { x: 216, y: 24 }, exit, { kind: 'obstacle', x: 216, y: 24, size: [16, 16] }],
])('a problem of type %s is found at %j', async (type, at, ...entities) => {
  expect(findProblems(await sceneOf(hall, hero, ...entities))).toMatchObject([
    { type, ...at, place: expect.stringMatching(/^a.json, entities/) },
  ]);
});

test('an exit is an error exactly where it overlaps no floor that the player can reach', async () => {
  const rows = ['#########', '#..#.##.#', '#....##.#', '#########'];
  const floor = [1, 2, 4].map((column) => [column, 1]).concat([1, 2, 3, 4].map((column) => [column, 2]));
  for (let x = 4; x <= 140; x += 4) {
    for (const y of [8, 12, 24]) {
      const overlaps = floor.some(
        ([column, row]) => Math.max(Math.abs(16 * column + 8 - x), Math.abs(16 * row + 8 - y)) < 14,
      );
      const problems = findProblems(await sceneOf(rows, hero, { ...exit, x, y, size: [12, 12] }));
      expect(problems.length, `at ${x}, ${y}`).toBe(overlaps ? 0 : 1);
    }
  }
});

test('objects that may be the game’s own enemies are reported, and leave a way unconfirmed', async () => {
  const range = [{ name: 'range', type: 'int', value: 99 }];
  const check = async (object, options = {}, properties = []) => {
    const cast = [{ type: 'player', x: 24, y: 24 }, { type: 'exit', x: 72, y: 24 }, object];
    const objects = cast.map((one, i) => ({ id: i + 1, x: 8, y: 24, ...one }));
    const size = { width: 6, height: 3, tilewidth: 16, tileheight: 16 };
    const map = { type: 'map', ...size, properties, layers: [{ type: 'objectgroup', name: 'cast', objects }] };
    const { problems, stealth } = checkScene(sceneOfLevel(await levelFromTiled(map, 'a.tmj')), {
      seconds: 5,
      ...options,
    });
    return [problems.map(({ type }) => type), stealth.leftOut, stealth.summary.includes('simulation confirms')];
  };
  const [unconfirmed, clear] = [
    [['unknown-kind'], ['owl'], false],
    [[], undefined, true],
  ];
  expect(await check({ type: 'owl' })).toEqual(unconfirmed);
  expect(await check({ name: 'owl', properties: range })).toEqual(unconfirmed);
  expect(await check({ type: 'owl', properties: range }, { enemies: [] })).toEqual(unconfirmed);
  expect(await check({ type: 'gem' }, { enemies: [] })).toEqual(clear);
  expect(await check({ type: 'gem' }, {}, [{ name: 'ignoreClasses', value: 'chest, Gem' }])).toEqual(clear);
  expect(await check({ name: 'a note' })).toEqual(clear);
});

test('check exits with 2 on errors, and on warnings only when strict', async () => {
  const write = (name, ...entities) => file(name, { format: 1, level: { rows: hall }, entities });
  const [sound, watched, walled] = [
    write('a.json', hero, exit),
    write('b.json', hero, exit, eye),
    write('c.json', { ...hero, x: 8 }),
  ];
  const codes = [];
  for (const words of [[sound, '--strict'], [watched], [watched, '--strict'], [walled]])
    codes.push((await foecraft('check', ...words)).code);
  expect(codes).toEqual([0, 0, 2, 2]);
  const { stdout } = await foecraft('check', watched, '--json', '--svg', file('b.svg'));
  expect(JSON.parse(stdout)).toMatchObject({
    ok: true,
    problems: [{ type: 'no-unseen-way' }],
    stealth: { outcome: 'none' },
    exposure: { width: 15 },
  });
  expect(readFileSync(file('b.svg'), 'utf8')).toContain('where the search was stopped');
});

test('the bundled stealth level can be crossed unseen, until a sentry watches the only door to its exit', async () => {
  const scene = await readScene('scenes/stealth.tmj');
  const { problems, stealth, exposure } = checkScene(scene);
  expect([problems, stealth.outcome]).toEqual([[], 'found']);
  expect(exposure.cycleSeconds).toBeGreaterThan(5);
  expect(playUnseen(scene, stealth.way).spotted).toEqual([]);

  const door = stealth.way.at(-1);
  const sentry = { kind: 'sentry', x: door.x, y: door.y + 48, heading: [0, 1] };
  const watched = solveStealth({ ...scene, entities: [sentry] }, { seconds: 60 });
  expect(watched.outcome).toBe('none');
  const belowDoor = watched.stoppedAt.filter(({ x, y }) => Math.abs(x - door.x) < 64 && y < sentry.y + 160);
  expect(Math.min(...belowDoor.map(({ y }) => y))).toSatisfy((y) => y > sentry.y && y < Infinity);
});

test('a body is not too large for a gap that its narrow side fits', async () => {
  const flat = { kind: 'walker', x: 48, y: 48, size: [18, 12], goal: [192, 48] };
  expect(findProblems(await sceneOf(hall, hero, flat))).toEqual([]);
});
