import { createWorld } from 'foecraft';
import { expect, test } from 'vitest';
import { run } from '../support/worlds.ts';
import { closestPair, watch } from './stage.ts';

/** Two blocks of 200, `apart` units from each other, that each close in on a point. */
function twoCrowds(kind, apart, kernels?) {
  const world = createWorld({ kernels });
  const crowds = [0, apart].map((origin) => {
    if (kind === 'swarmer') world.spawn('player', { x: origin + 140, y: origin - 40, health: 1e9 });
    return Array.from({ length: 200 }, (_, i) =>
      world.spawn(kind, {
        x: origin + 14 * (i % 20),
        y: origin + 14 * Math.floor(i / 20),
        ...(kind === 'walker' && { goal: [origin + 140, origin - 40] }),
      }),
    );
  });
  return { world, crowds };
}

test.each(['swarmer', 'walker'])(
  'two crowds of the kind %s, 60,000 units apart, each come to rest without stacking',
  (kind) => {
    const { world, crowds } = twoCrowds(kind, 60_000);
    run(world, 600);
    for (const crowd of crowds) expect(closestPair(world, crowd)).toBeGreaterThan(11);
    for (const crowd of crowds) expect(closestPair(world, crowd)).toBeLessThan(13);
  },
);

test('hordes far apart hash alike on both kinds of kernel', () => {
  const [simd, scalar] = [undefined, 'scalar'].map((kernels) => twoCrowds('swarmer', 60_000, kernels).world);
  expect(watch(simd, 90, () => simd.hash())).toEqual(watch(scalar, 90, () => scalar.hash()));
});
