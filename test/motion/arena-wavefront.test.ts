import { expect, test } from 'vitest';
import { createRandom } from '../../src/core/math/random.ts';
import { createLevel, IMPASSABLE } from '../../src/core/space/level.ts';
import { createWorld } from '../../src/index.ts';
import { ArenaWavefront, type WaveKernel } from '../../src/modules/hordes/arena-wavefront.ts';
import { KERNEL_TEXT } from '../../src/modules/hordes/kernel-bytes.ts';
import { FlowField } from '../../src/modules/paths/flow-field.ts';

const SIDE = 60;

const read = (field: FlowField, [x, y]: readonly [number, number]) =>
  field.sample(x, y) ? [field.goal, field.distance, field.headingX, field.headingY] : null;

// A cost of 200 takes a key past the end of the queue's ring.
test.each([1, 0.5, 200])(
  'the wavefront kernel and its twin agree through edits, with some tiles of cost %d',
  (cost) => {
    const random = createRandom(4);
    const blocks = Array.from({ length: SIDE * SIDE }, () => (random() < 0.1 ? 15 : 0));
    const costs = blocks.map(() => (random() < 0.2 ? cost : 1));
    const world = createWorld({
      level: createLevel({ width: SIDE, height: SIDE, tileWidth: 16, tileHeight: 11, blocks, costs }),
    });
    const { level, ecs } = world.sim;
    const wave = new ArenaWavefront(level, ecs.arena, ecs.arena.startKernels<WaveKernel>(KERNEL_TEXT)!);
    const fields = [new FlowField(level, IMPASSABLE, false, wave), new FlowField(level)] as const;
    const spot = () => [16 * SIDE * random(), 11 * SIDE * random()] as const;
    let reached = 0;
    for (let round = 0; round < 24; round++) {
      if (round % 4 === 1) world.setTile(round, 30, round % 8 === 1 ? true : { cost: 7 });
      if (round === 12) world.reserve(50_000);
      const goals = [spot(), spot(), spot()];
      // Some spreads are short, so that the next one clears only the cells that were reached.
      const places = round % 3 ? Array.from({ length: 200 }, spot) : goals.map(([x, y]) => [x + 16, y] as const);
      for (const field of fields)
        field.setGoals(Float64Array.from(goals.flat()), 3, round < 16 ? 5 : 9, round % 5 ? Infinity : 150);
      const [ours, twin] = fields.map((field) => places.map((place) => read(field, place)));
      expect(ours).toEqual(twin);
      reached += twin!.filter(Boolean).length;
    }
    expect(reached).toBeGreaterThan(1000);
  },
);
