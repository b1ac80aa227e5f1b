import { Blocks, createRandom, createWorld, levelFromShapes, Projectile, Velocity } from 'foecraft';
import { afterEach, expect, test, vi } from 'vitest';
import { FreeFlight } from '../../src/modules/combat/free-flight.ts';
import { room } from '../attacks/stage.ts';
import { run } from '../support/worlds.ts';

afterEach(() => void vi.restoreAllMocks());

const shaped = (blocks) => {
  const shapes = [
    {
      points: [
        [60, 60],
        [170, 90],
        [80, 150],
      ],
      blocks,
    },
    {
      points: [
        [208, 20],
        [208, 200],
      ],
      closed: false,
      blocks,
    },
  ];
  return levelFromShapes({ bounds: [-8, -8, 320, 320], shapes });
};

/** 600 projectiles of all sizes and speeds among moving bodies and obstacles of many teams. */
function barrage(level, kernels?) {
  const world = createWorld({ level, kernels, capacity: 1024 });
  const random = createRandom(1);
  const body = () => ({ x: (level ? 0 : -150) + 300 * random(), y: 300 * random(), team: Math.floor(32 * random()) });
  for (let i = 0; i < 12; i++) {
    const foe = world.spawn('exit', { ...body(), size: [30 * random(), 30 * random()], health: 200 });
    world.addComponent(foe, Velocity(20, -10));
    world.spawn('obstacle', { ...body(), size: [2 * i, 9], blocks: i % 2 ? Blocks.Shots : Blocks.Movement });
    world.setHostile(i, i + 7, false);
  }
  for (let i = 0; i < 600; i++) {
    const flight = { speed: 900 * random() ** 3, radius: 9 * random() ** 2, range: 200 * random() };
    const arrow = world.spawn('arrow', { ...body(), ...flight, heading: [random() - 0.5, (i % 9) * (random() - 0.5)] });
    world.set(arrow, Projectile, { friendlyFire: i % 5 === 0, linger: 0.1 });
  }
  return { events: run(world, 60), hash: world.hash() };
}

test.each([
  ['tiles', room(20, 20, (x, y) => (3 * x + 5 * y) % 17 === 0), true],
  ['open space', undefined, true],
  ['shapes', shaped(Blocks.Everything), true],
  ['shapes that stop only shots', shaped(Blocks.Shots), false],
])('projectiles that skip the sweep end as swept ones do, among %s', (_, level, skips) => {
  const { run: original } = FreeFlight.prototype;
  let skipped = 0;
  vi.spyOn(FreeFlight.prototype, 'run').mockImplementation(function (projectiles) {
    const left = original.call(this, projectiles);
    skipped += projectiles.refresh() - left;
    return left;
  });
  const quick = barrage(level);
  expect(skipped > 5000).toBe(skips);
  expect(quick).toEqual(barrage(level, 'scalar'));
});

test('projectiles that pass through a friend are not swept, and those that near a foe are', () => {
  const spy = vi.spyOn(FreeFlight.prototype, 'run');
  const swept = [0, 1].map((team) => {
    const world = createWorld();
    world.spawn('exit', { x: 100, y: 100, size: [40, 40], health: 1e6, team });
    for (let i = 0; i < 40; i++) world.spawn('arrow', { x: 90 + i / 2, y: 100, team: 0 });
    world.step();
    return spy.mock.results.at(-1).value;
  });
  expect(swept).toEqual([0, 40]);
});
