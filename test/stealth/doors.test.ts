import { clueModule, createWorld, doorModule, levelFromRows, levelFromShapes, Obstacle, OpenFor } from 'foecraft';
import { expect, test } from 'vitest';
import { ofType, placeOf, play, room } from '../enemies/stage.ts';
import { expectToResume, why } from './stage.ts';

const box = (left, top, right, bottom) => ({
  points: [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ],
});

/** A wall at x = 168, with a doorway at y = 40 and a gap at the bottom. */
const LEVELS = {
  tiles: () =>
    levelFromRows(room(21, 12).map((row, y) => (y === 2 || y > 8 ? row : `${row.slice(0, 10)}#${row.slice(11)}`))),
  shapes: () => levelFromShapes({ bounds: [0, 0, 336, 176], shapes: [box(160, 0, 176, 32), box(160, 48, 176, 144)] }),
};
const house = (level = 'tiles') => createWorld({ level: LEVELS[level](), modules: [doorModule, clueModule] });
const DOOR = { name: 'gate', x: 168, y: 40, size: [16, 16], openFor: [1] };

test.each(Object.keys(LEVELS))(
  'on %s, one who may open the door takes it and shuts it, and its ally goes round',
  (level) => {
    const world = house(level);
    world.setHostile(1, 2, false);
    const door = world.spawn('door', DOOR);
    const keeper = world.spawn('walker', { x: 100, y: 60, team: 1, goal: [260, 30] });
    const ally = world.spawn('walker', { x: 80, y: 30, team: 2, goal: [260, 60] });
    play(world, 0.3);
    expect([why(world, keeper), why(world, ally)]).toEqual([
      expect.stringMatching(/leads through .*gate/),
      expect.stringMatching(/can't open .*gate/),
    ]);
    const lowest = [0, 0];
    const events = play(world, 8, () => {
      for (const [i, walker] of [keeper, ally].entries()) lowest[i] = Math.max(lowest[i], placeOf(world, walker).y);
    });
    expect(lowest.map((y) => y > 144)).toEqual([false, true]);
    expect(events.map(({ type, source }) => [type, source])).toEqual([
      ['opened', keeper],
      ['shut', 0],
      ['arrived', keeper],
      ['arrived', ally],
    ]);
    expect(world.get(door, Obstacle).open).toBe(false);
  },
);

test('a save or a rollback in the doorway goes on alike, and a guard is not startled by a door that it opens', () => {
  const world = house();
  const door = world.spawn('door', { ...DOOR, clue: 'open' });
  const guard = world.spawn('guard', {
    x: 120,
    y: 40,
    route: [
      [220, 40],
      [120, 40],
    ],
  });
  const events = play(world, 0.8);
  expect(world.get(door, Obstacle).open).toBe(true);
  expectToResume(world, house(), 1.2);
  events.push(...play(world, 3));
  // Each leg and its pause take 2.2 s, so in 5 s it comes to the door three times.
  expect([ofType(events, 'opened', guard).length, ofType(events, 'noticed')]).toEqual([3, []]);
});

test('a door stays shut to one who walks past, stays open on a body, and stays as the game set it', () => {
  const world = house();
  const door = world.spawn('door', DOOR);
  world.spawn('walker', { x: 154, y: 24, goal: [154, 100] });
  expect(ofType(play(world, 2), 'opened')).toEqual([]);
  world.spawn('walker', { x: 150, y: 40, goal: [260, 40] });
  play(world, 0.5);
  const thief = world.spawn('player', { x: 160, y: 40 });
  expect(ofType(play(world, 2), 'shut')).toEqual([]);
  world.destroyEntity(thief);
  expect(ofType(play(world, 0.1), 'shut')).toHaveLength(1);
  world.set(door, Obstacle, { open: true });
  expect(ofType(play(world, 0.1), 'shut')).toEqual([]);
});

test('a walker whose key is taken on the way goes round', () => {
  const world = house();
  const door = world.spawn('door', DOOR);
  world.spawn('walker', { x: 60, y: 40, goal: [260, 40] });
  play(world, 0.5);
  world.addComponent(door, OpenFor([]));
  expect(play(world, 8).map(({ type }) => type)).toEqual(['arrived']);
});

test('mistakes are named', () => {
  expect(() => createWorld().spawn('door', DOOR)).toThrow('doorModule');
  expect(() => house().spawn('guard', DOOR)).toThrow('is for a door');
  expect(() => house().spawn('door', { ...DOOR, openFor: 'guards' })).toThrow('list of teams');
  expect(() => house().spawn('door', { ...DOOR, openFor: [32] })).toThrow('A team of "openFor"');
});
