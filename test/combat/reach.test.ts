import { createWorld } from 'foecraft';
import { expect, test } from 'vitest';
import { lost, room, run } from '../attacks/stage.ts';

test.each([
  [[16, 16], 8],
  [[48, 48], 8],
  [[96, 96], 8],
  [[48, 16], 0],
  [[48, 48], 0],
])('a guard destroys a structure of %j with a reach of %i', (size, reach) => {
  const world = createWorld({ level: room(24, 15) });
  const hut = world.spawn('obstacle', { x: 216, y: 120, size, health: 50, team: 0 });
  world.spawn('guard', { x: 100, y: 120, melee: { reach } });
  run(world, 600);
  expect(world.isAlive(hut)).toBe(false);
});

test.each(['player', 'walker'])('a reach of 0 strikes a %s that it touches, from any side', (kind) => {
  for (const [x, y] of [
    [100, 120],
    [130, 60],
    [170, 190],
  ]) {
    const world = createWorld({ level: room(24, 15) });
    const target = world.spawn(kind, { x: 180, y: 120, health: 1000, team: 0 });
    world.spawn('guard', { x, y, heading: [180 - x, 120 - y], melee: { reach: 0 } });
    run(world, 400);
    expect(lost(world, target)).toBeGreaterThanOrEqual(30);
  }
});
