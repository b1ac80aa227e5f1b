import { Blocks, hide, memoriesOf, Obstacle, Transform, Wariness } from 'foecraft';
import { expect, test } from 'vitest';
import { overlayOf } from '../../src/debug/overlay/overlay.ts';
import { ofType, placeOf, play, room, statesOf } from '../enemies/stage.ts';
import { SETTINGS, worldIn } from './settings.ts';
import { expectToResume, hall, why } from './stage.ts';

/** A thief out of sight kills someone in front of a guard. */
function murder(between?, thiefY = 170) {
  const world = hall();
  const guard = world.spawn('guard', { x: 40, y: 96 });
  const thief = world.spawn('player', { x: 450, y: thiefY });
  const victim = world.spawn('walker', { x: 160, y: 96, clue: 'body' });
  if (between) world.spawn(between.kind, { size: [8, 192], x: 100, y: 96, ...between.options });
  expect(ofType(play(world, 0.2), 'noticed')).toEqual([]);
  world.damage(victim, 1000, thief);
  return { world, guard };
}

test("a body in view gives its own place and not the player's, once, and leaves the guard wary", () => {
  const { world, guard } = murder();
  const events = play(world, 0.5);
  expect(memoriesOf(world, guard)).toMatchObject([{ entity: 0, x: 160, y: 96, alert: true }]);
  expect(why(world, guard)).toContain('It has noticed a body at (160, 96).');
  expect(overlayOf(world, { layers: ['memory'] }).shapes).toContainEqual(
    expect.objectContaining({ symbol: 'cross', x: 160 }),
  );
  expectToResume(world, hall(), 1);
  events.push(...play(world, 20));
  expect(ofType(events, 'noticed')).toMatchObject([{ source: guard, detail: 'body', x: 160, y: 96 }]);
  expect(statesOf(events, guard)).toEqual(['search', 'return', 'patrol']);
  expect(world.get(guard, Wariness).level).toBeGreaterThan(0.8);
});

test('where the unsensed killer stands changes nothing that the guard does', () => {
  const [one, other] = [170, 24].map((y) => {
    const { world, guard } = murder(undefined, y);
    const places = [];
    play(world, 6, () => places.push(placeOf(world, guard)));
    return places;
  });
  expect(one).toEqual(other);
  expect(one[150].x).toBeGreaterThan(140);
});

test.each([
  ['behind a wall', { kind: 'obstacle' }, 0],
  ['behind glass', { kind: 'obstacle', options: { blocks: Blocks.Movement | Blocks.Shots } }, 1],
  ['in the dark', { kind: 'lightArea', options: { x: 160 } }, 0],
])('a body %s is noticed so many times: %j, %d', (_, between, times) => {
  expect(ofType(play(murder(between).world, 1), 'noticed')).toHaveLength(times);
});

test('a body in a hiding place is not found', () => {
  const { world } = murder();
  const [{ other: corpse }] = ofType(play(world, 1 / 60), 'dropped');
  hide(world, corpse, world.spawn('hidingPlace', { x: 160, y: 96 }));
  expect(ofType(play(world, 1), 'noticed')).toEqual([]);
});

test('a door is noticed each time that it is opened, and a gem when it is gone or moved', () => {
  const world = hall();
  const guard = world.spawn('guard', { x: 40, y: 96, speed: 0, turnRate: 0 });
  const door = world.spawn('door', { x: 120, y: 60, clue: 'open' });
  const [gem, vase] = [96, 120].map((y) => world.spawn('exit', { x: 120, y, clue: 'missing' }));
  const noticed = () => ofType(play(world, 0.5), 'noticed', guard).map(({ detail, y }) => `${detail} ${y}`);
  expect(noticed()).toEqual([]);
  for (const open of [true, false, true]) {
    world.set(door, Obstacle, { open });
    expect(noticed()).toEqual(open ? ['open 60'] : []);
  }
  world.destroyEntity(gem);
  expect(noticed()).toEqual(['missing 96']);
  world.set(vase, Transform, { x: 400 });
  expect([noticed(), noticed()]).toEqual([['missing 120'], []]);
  expect(world.statusOf(guard).state).toBe('suspicious');
});

test('footprints lead a guard along the trail to one that it never saw', () => {
  const world = hall();
  const thief = world.spawn('player', {
    x: 80,
    y: 96,
    clue: 'trail',
    route: [
      [400, 96],
      [400, 160],
    ],
  });
  play(world, 7);
  const guard = world.spawn('guard', { x: 40, y: 96 });
  play(world, 1);
  expect(memoriesOf(world, guard)).toMatchObject([{ entity: 0 }]);
  expectToResume(world, hall(), 1);
  expect(ofType(play(world, 8), 'spotted', guard)).toMatchObject([{ target: thief }]);
});

test('a wary guard is alerted sooner', () => {
  const [calm, wary] = [0, 1].map((level) => {
    const world = hall();
    const guard = world.spawn('guard', { x: 40, y: 96, memory: { noticeTime: 1 } });
    world.addComponent(guard, Wariness({ level }));
    world.spawn('player', { x: 140, y: 96 });
    return ofType(play(world, 2), 'state').find(({ detail }) => detail === 'chase').tick;
  });
  expect(wary).toBeLessThan(calm / 2);
});

test.each(SETTINGS)('on %s, a guard walks to a body, and overlooks one who crouches behind low cover', (setting) => {
  const world = worldIn(setting, room(16, 8));
  const guard = world.spawn('guard', { x: 40, y: 56 });
  const victim = world.spawn('guard', { x: 110, y: 56, clue: 'body' });
  world.spawn('lowCover', { x: 176, y: 64, size: [8, 96] });
  world.spawn('player', { x: 188, y: 56, crouching: true });
  world.damage(victim, 1e6);
  const events = play(world, 0.5);
  expectToResume(world, worldIn(setting, room(16, 8)), 0.3);
  events.push(...play(world, 0.7));
  expect([ofType(events, 'noticed', guard).length, ofType(events, 'spotted')]).toEqual([1, []]);
  expect(world.transform(guard).getPosition().x).toBeGreaterThan(95);
});

test('a clue that could never show is refused', () => {
  const spawn = (options) => () => hall().spawn('guard', { x: 40, y: 40, ...options });
  expect(spawn({ clue: 'open' })).toThrow('is for a door');
  expect(spawn({ clue: 'body', death: {} })).toThrow('needs a corpse');
  expect(spawn({ clue: 'blood' })).toThrow('"clue"');
});
