import { createRandom, Transform } from 'foecraft';
import { bat, crawler, hopper, leaper, pacer, thrower } from 'foecraft/bestiary';
import { loadWorld, saveWorld } from 'foecraft/formats';
import { expect, test } from 'vitest';
import { run } from '../support/worlds.ts';
import { randomLevel, stage, standing } from './stage.ts';

const BEASTS = [pacer, hopper, leaper, bat, crawler, thrower];
const LEVELS = Number(process.env.FOECRAFT_RUNS ?? 100);
const TICKS = 600;

test('on seeded levels, with knocks, no beast is in a wall or stuck, and a save at any tick resumes to the same hash', () => {
  const faults = [];
  const harmful = new Set();
  for (let seed = 0; seed < LEVELS; seed++) {
    const rows = randomLevel(seed);
    const random = createRandom(seed);
    const floors = rows.flatMap((text, row) =>
      [...text].flatMap((tile, column) =>
        tile === '.' && rows[row + 1]?.[column] === '#' ? [standing(column, row)] : [],
      ),
    );
    const anyFloor = () => floors[Math.floor(random() * floors.length)];
    const { world, level } = stage(rows, { enemies: BEASTS, seed });
    const route = Array.from({ length: 5 }, anyFloor).map(({ x, y }) => [x, y]);
    const hero = world.spawn('player', { ...anyFloor(), legs: {}, route, loop: true, health: 1e6 });
    const beasts = BEASTS.map((kind) => world.spawn(kind, { ...anyFloor(), health: 1e6 }));
    const step = () => {
      if (world.tick % 40 === 39) world.damage(beasts[((world.tick + 1) / 40) % 6], 1, hero, { knockback: 30 });
      return run(world, 1);
    };
    const savedAt = Math.floor(random() * (TICKS - 60));
    let [save, hash] = [undefined, ''];
    while (world.tick < TICKS) {
      if (world.tick === savedAt) save = saveWorld(world);
      const fault = (entity, what) => faults.push(`level ${seed}, tick ${world.tick}: ${world.kindOf(entity)} ${what}`);
      for (const { type, source, target, detail } of step()) {
        if (type === 'stuck' && detail === 'blocked') fault(source, 'is stuck');
        if (type === 'damaged' && target === hero) harmful.add(world.kindOf(source));
      }
      if (world.tick === savedAt + 60) hash = world.hash();
      for (const body of [hero, ...beasts]) {
        const { x, y } = world.get(body, Transform);
        const { column, row } = level.cellAt({ x, y });
        if ((rows[row]?.[column] ?? '#') === '#') fault(body, 'is in a wall');
      }
    }
    loadWorld(world, save);
    while (world.tick < savedAt + 60) step();
    if (world.hash() !== hash) faults.push(`level ${seed}: the save of tick ${savedAt} resumes to another hash`);
  }
  expect(faults.slice(0, 20)).toEqual([]);
  expect([...harmful].sort()).toEqual(BEASTS.map(({ name }) => name).sort());
}, 240_000);
