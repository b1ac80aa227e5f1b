import { createRandom, createWorld, levelFromRows, levelFromShapes, Walker } from 'foecraft';
import { expect, test } from 'vitest';
import { Arena } from '../../src/core/ecs/index.ts';
import { Neighbours } from '../../src/core/space/index.ts';
import { KERNEL_TEXT } from '../../src/modules/walkers/kernel-bytes.ts';
import { watch } from './stage.ts';

const PILLARS = Array.from({ length: 20 }, (_, row) => (row % 4 === 2 ? '..#.' : '....').repeat(5));

/** Walkers of every size, speed and priority that cross a square. Some start on top of each other, or have no size. */
function addCrowd(world, count, origin = 0) {
  const random = createRandom(3);
  const pick = (...choices) => choices[Math.floor(random() * choices.length)];
  const spot = () => [origin + 8 + 16 * Math.floor(20 * random()), origin + 8 + 64 * Math.floor(5 * random())];
  for (let i = 0; i < count; i++) {
    const [x, y] = spot();
    const side = pick(0, 4, 8, 12, 12, 16);
    world.spawn('walker', {
      x,
      y,
      size: [side, side],
      speed: pick(0, 30, 60, 60, 400),
      priority: pick(0, 0, 1, 2),
      acceleration: pick(0, 300),
      ...(i % 5 > 0 && { goal: spot() }),
    });
  }
}

const SCENES = {
  'among pillars': (world) => addCrowd(world, 121),
  'among doors and mud': (world) => {
    addCrowd(world, 121);
    for (let i = 0; i < 8; i++) world.spawn('door', { x: 24 + 40 * i, y: 100 + 16 * (i % 3), size: [6, 20] });
    for (let i = 0; i < 20; i++) world.setTile(i, 9 + (i % 4 === 2 ? 2 : 0), { cost: 4 });
  },
  'among slanted walls': (world) => addCrowd(world, 121),
  'among doors in open space': (world) => {
    addCrowd(world, 80);
    for (let i = 0; i < 8; i++) world.spawn('door', { x: 24 + 40 * i, y: 100, size: [6, 20] });
  },
  'under a level of detail': (world) => {
    addCrowd(world, 121);
    world.spawn('player', { x: 60, y: 72 });
  },
  'round a giant and a player': (world) => {
    addCrowd(world, 60);
    world.spawn('walker', { x: 160, y: 160, size: [90, 90], goal: [0, 0] });
    world.spawn('player', { x: 60, y: 70 });
  },
  'in two crowds far apart': (world) => {
    for (const origin of [0, 60_000]) addCrowd(world, 140, origin);
  },
  'beside foes that they may not see': (world) => {
    for (let i = 0; i < 40; i++)
      world.spawn('guard', { x: 18 * (i % 8), y: 18 * (i >> 3), team: 1 + (i % 2), route: [[60, 40]], health: 1e6 });
  },
};

const WEDGE = {
  points: [
    [100, 90],
    [220, 120],
    [130, 128],
  ],
};
const OPTIONS = {
  'among pillars': { level: levelFromRows(PILLARS) },
  'among doors and mud': { level: levelFromRows(PILLARS) },
  'among slanted walls': {
    level: levelFromShapes({ bounds: [0, 0, 320, 320], shapes: [WEDGE] }),
  },
  'under a level of detail': { level: levelFromRows(PILLARS), levelOfDetail: { radius: 64 } },
};

test.each(Object.keys(SCENES))('walkers %s hash alike on both kinds of kernel', (name) => {
  const [simd, scalar] = ['simd', 'scalar'].map((kernels) => {
    const world = createWorld({ kernels, ...OPTIONS[name] });
    SCENES[name](world);
    expect(world.sim.ecs.arena.startKernels(KERNEL_TEXT) !== null).toBe(kernels === 'simd');
    expect(world.query(Walker).length).toBeGreaterThanOrEqual(40);
    return watch(world, 150, () => world.hash());
  });
  expect(simd).toEqual(scalar);
});

test('the neighbours found are the nearest within range, in order, to a part in a thousand', () => {
  const random = createRandom(1);
  const [x, y] = [0, 1].map(() => Float32Array.from({ length: 300 }, () => 400 * random() * random()));
  const grid = new Neighbours(new Arena(1, false), 7);
  grid.build(Int32Array.from(x.keys()), 300, { x, y }, 24);
  grid.range = 50;
  for (let entry = 0; entry < 300; entry++) {
    const slot = grid.slots.view[entry];
    const nearest = [...x.keys()].map((other) => Math.hypot(x[other] - x[slot], y[other] - y[slot]));
    nearest.sort((a, b) => a - b).shift();
    const count = grid.find(entry);
    for (let i = 0; i < count; i++) expect(Math.abs(Math.sqrt(grid.squares[i]) / nearest[i] - 1)).toBeLessThan(1e-3);
    if (count < 7) expect(nearest[count]).toBeGreaterThan(0.999 * 50);
    if (count > 0) expect(nearest[count - 1]).toBeLessThan(50);
  }
});
