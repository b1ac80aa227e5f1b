import { expect, test } from 'vitest';
import { hunt } from './house.ts';

/** In how many of 100 levels a guard gives chase within some seconds. */
function finds(seconds: number, options: Parameters<typeof hunt>[1]) {
  let found = 0;
  for (let seed = 0; seed < 100; seed++) {
    const { world } = hunt(seed, options);
    let chased = false;
    while (!chased && world.tick < seconds * world.tickRate) {
      world.step();
      chased = world.events.some(({ type, detail }) => type === 'state' && detail === 'chase');
    }
    if (chased) found++;
  }
  return found;
}

test.each([
  ['stock guards', 12, {}],
  ['guards that search for all of the time', 30, { searchTime: 30, searchSpots: 1000, memory: { duration: 30 } }],
])('%s find a hidden player at least twice as often as a squad', { timeout: 120_000 }, (_, seconds, options) => {
  const [alone, together] = [finds(seconds, options), finds(seconds, { ...options, squad: 'watch' })];
  expect(alone).toBeGreaterThan(0);
  expect(together).toBeGreaterThanOrEqual(2 * alone);
});
