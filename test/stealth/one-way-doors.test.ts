import { Obstacle, OpenFor } from 'foecraft';
import { levelFromTiled, worldFromScene } from 'foecraft/formats';
import { describe, expect, test } from 'vitest';
import { ofType, placeOf, play } from '../enemies/stage.ts';
import { SETTINGS, worldIn } from './settings.ts';
import { expectToResume, why } from './stage.ts';

const ROWS = [
  '#############',
  '#.....#.....#',
  '#...........#',
  '#.....#.....#',
  '#.....#.....#',
  '#...........#',
  '#.....#.....#',
  '#############',
];
const [UPPER, LOWER] = [40, 88].map((y) => ({ x: 104, y, size: [16, 16] }));
const uses = (events) => ofType(events, 'opened').map(({ source, target }) => [source, target]);

describe.each(SETTINGS)('on %s', (setting) => {
  test('a patrol goes out by one one-way door and back by the other, across a save and a rollback', () => {
    const world = worldIn(setting, ROWS);
    const out = world.spawn('door', { ...UPPER, name: 'out', openFor: { teams: [1], from: 'left' } });
    const back = world.spawn('door', { ...LOWER, openFor: { teams: [1], from: 'right' } });
    const route = [
      [150, 40],
      [60, 40],
    ];
    const guard = world.spawn('guard', { x: 60, y: 40, speed: 90, route });
    const events = play(world, 1.7);
    expect(why(world, guard)).toMatch(/may open .*out.*, but only from the left/);
    expectToResume(world, worldIn(setting, ROWS), 0.3);
    events.push(...play(world, 3));
    expect(uses(events).slice(0, 3)).toEqual([out, back, out].map((door) => [guard, door]));
  });

  test('with no other way, one on the wrong side gives up and the door stays shut', () => {
    const world = worldIn(setting, ROWS);
    for (const place of [UPPER, LOWER]) world.spawn('door', { ...place, openFor: { teams: [1], from: 'left' } });
    const walker = world.spawn('walker', { x: 130, y: 40, goal: [60, 40] });
    expect(play(world, 1.5).map(({ type, detail }) => [type, detail])).toEqual([['stuck', 'unreachable']]);
    expect(placeOf(world, walker).x).toBeGreaterThan(112);
  });

  test('a key for one walker is no use to another of its team', () => {
    const world = worldIn(setting, ROWS);
    const door = world.spawn('door', { ...UPPER, openFor: { names: ['cook', 'warden'] } });
    const [warden] = ['warden', 'ward'].map((name, i) =>
      world.spawn('walker', { name, x: 70 - 40 * i, y: 40, goal: [150 + 20 * i, 40] }),
    );
    const events = play(world, 3.5);
    expect([uses(events), ofType(events, 'arrived').length]).toEqual([[[warden, door]], 2]);
    expect(why(world, door)).toContain('"cook" and "warden" may open it.');
  });
});

test.each([
  ['above', [1, 0]],
  ['below', [0, 1]],
])('a door opens from %s', (from, passes) => {
  const turned = [...ROWS[0]].map((_, x) => ROWS.map((row, y) => (x === 6 && y === 5 ? '#' : row[x])).join(''));
  const opened = [70, 140].map((y) => {
    const world = worldIn('tiles', turned);
    world.spawn('door', { x: 40, y: 104, size: [16, 16], openFor: { teams: 1, from } });
    world.spawn('walker', { x: 40, y, goal: [40, 210 - y] });
    return uses(play(world, 1)).length;
  });
  expect(opened).toEqual(passes);
});

test("a level's properties and a scene's keys make one-way doors and keys", async () => {
  const door = (id, values) => ({
    id,
    name: `door ${id}`,
    type: 'door',
    ...{ x: 16 * id, y: 16, width: 16, height: 16 },
    properties: Object.entries(values).map(([name, value]) => ({
      name,
      value,
      type: typeof value === 'number' ? 'int' : 'string',
    })),
  });
  const objects = [
    door(1, { openFor: 1 }),
    door(2, { 'openFor.teams': '1, 2', 'openFor.names': 'warden', 'openFor.from': 'below' }),
  ];
  const map = {
    type: 'map',
    orientation: 'orthogonal',
    width: 8,
    height: 4,
    tilewidth: 16,
    tileheight: 16,
    tilesets: [],
  };
  const level = await levelFromTiled(
    { ...map, layers: [{ type: 'objectgroup', name: 'things', objects }] },
    'doors.tmj',
  );
  const entities = [{ kind: 'door', x: 80, y: 24, openFor: { names: 'cook', from: 'right' } }];
  const world = worldFromScene({
    url: 'doors.json',
    level,
    loadedLevel: level,
    seed: 0,
    tickRate: 60,
    entities,
    files: [],
  });
  expect(
    world.query(OpenFor, Obstacle).map((one) =>
      why(world, one)
        .split('\n')
        .find((line) => line.includes('may open')),
    ),
  ).toEqual([
    'Walkers of team 1 may open it.',
    'Walkers of team 1 or 2 and "warden" may open it, but only from below.',
    '"cook" may open it, but only from the right.',
  ]);
});

test.each([
  [{ from: 'left' }, 'have "teams" or "names"'],
  [{ teams: [1], from: 'north' }, '"from" of "openFor"'],
  [{ names: [''] }, 'A name of "openFor"'],
  [{ team: [1] }, 'teams'],
  [null, 'list of teams'],
])('%j is refused', (who, message) => {
  expect(() => OpenFor(who)).toThrow(message);
});
