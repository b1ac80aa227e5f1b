import { expect, test } from 'vitest';
import { players, world } from '../../examples/stealth/game.ts';
import { ofType, play } from './stage.ts';

test('in the stealth example, players who walk out are chased, shot at and swarmed', () => {
  expect(world.entityCount).toBe(206);
  const events = [
    [0, 1, 0.5],
    [1, 0, 1.9],
    [0, 1, 1],
    [0, 0, 30],
  ].flatMap(([x, y, seconds]) => {
    for (const player of players) if (world.isAlive(player)) world.setInput(player, { x: x!, y: y! });
    return play(world, seconds!);
  });
  const strikers = new Set(ofType(events, 'struck').map(({ source }) => world.kindOf(source)));
  expect([[...strikers].sort(), ofType(events, 'hit').length > 0]).toEqual([['guard', 'swarmer'], true]);
});
