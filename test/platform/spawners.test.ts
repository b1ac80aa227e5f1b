import { spawner, waveOf } from 'foecraft';
import { expect, test } from 'vitest';
import { run } from '../support/worlds.ts';
import { stage } from './stage.ts';

// The player's ledge is 48 above the floor, and the pit's floor is 80 below that floor.
const ROWS = [
  '................',
  '.a..............',
  '###.............',
  '................',
  '................',
  '#########....###',
  '#########....###',
  '#########....###',
  '#########....###',
  '#########.b..###',
  '################',
];

function spawn(jumpHeight, options) {
  const { world, a, b } = stage(ROWS, { enemies: [spawner] });
  world.spawn('player', { ...a, legs: {} });
  const enemies = [{ kind: 'walker', count: 6, options: { legs: { jumpHeight } } }];
  const gate = world.spawn(spawner, { ...b, waves: [{ enemies, delay: 0, interval: 0 }], ...options });
  const spots = run(world, 120).filter(({ type }) => type === 'spawned');
  return { spots, hold: waveOf(world, gate).hold };
}

test('enemies with legs are spawned on floors from which their own jumps lead to the player', () => {
  const { spots } = spawn(48, { radius: 200 });
  expect(spots).toHaveLength(6);
  for (const { x, y } of spots) expect([y, x < 150 || x > 200]).toEqual([74, true]);
});

test('a spawner in a pit waits if its enemies could not jump out, unless it is told not to care', () => {
  expect(spawn(48, { radius: 24 })).toEqual({ spots: [], hold: 'unreachable' });
  expect(spawn(96, { radius: 24 }).spots).not.toEqual([]);
  expect(spawn(48, { radius: 24, reachable: false }).spots).not.toEqual([]);
});

test('a spawner in the air, whose area holds no floor, lets its enemies fall', () => {
  expect(spawn(48, { x: 100, y: 16, radius: 0 }).spots[0]).toMatchObject({ x: 100, y: 16 });
});
