import { defineComponent, defineSystem, type World } from 'foecraft';
import { endRound, outcomeOf, roundOf } from '../round.ts';
import { HEIGHT, WIDTH } from './field.ts';
import { boss, dart, Foe, gunship, missile, saucer, wasp } from './foes.ts';
import { Pilot } from './ships.ts';

/** The wave under way, from 0, and the ticks since it was announced. */
export const Waves = defineComponent('Waves', { wave: 'u8', age: 'u32' }, { pooled: true });

/** Ticks for which a wave is announced before it comes. */
export const WARNING = 100;

/** `count` foes, the first at `at` seconds and the rest `gap` seconds apart. */
interface Squad {
  at: number;
  count: number;
  gap: number;
  spawn(world: World, index: number): void;
}

const EDGE = WIDTH + 14;

const darts = (at: number, count: number, gap: number, speed: number): Squad => ({
  at,
  count,
  gap,
  spawn: (world) => world.spawn(dart, { x: EDGE, y: 24 + world.random() * (HEIGHT - 40), speed }),
});

const saucers = (at: number, y: number, prize = false): Squad => ({
  at,
  count: 6,
  gap: 0.4,
  spawn: (world, i) => world.spawn(saucer, { x: EDGE, y, prize: prize && i === 5 }),
});

const wasps = (at: number, y: number): Squad => ({
  at,
  count: 7,
  gap: 0.22,
  spawn: (world) => world.spawn(wasp, { x: EDGE, y }),
});

const missiles = (at: number, count: number): Squad => ({
  at,
  count,
  gap: 0.9,
  spawn: (world, i) => world.spawn(missile, { x: EDGE, y: i % 2 ? 40 : HEIGHT - 30 }),
});

const gunships = (at: number, ...rows: number[]): Squad => ({
  at,
  count: rows.length,
  gap: 1.2,
  spawn: (world, i) => world.spawn(gunship, { x: EDGE, y: rows[i]!, prize: i === 0 }),
});

const mothership: Squad = {
  at: 0.5,
  count: 1,
  gap: 1,
  spawn(world) {
    const players = world.query(Pilot).filter((ship) => world.get(ship, Pilot).joined).length;
    world.spawn(boss, { x: WIDTH + 30, y: HEIGHT / 2, health: boss.defaults.health! * (0.4 + 0.6 * players) });
  },
};

export const WAVES: readonly { title: string; squads: readonly Squad[] }[] = [
  { title: 'Kamikazes', squads: [darts(0, 6, 0.9, 65), darts(6, 10, 0.45, 75)] },
  { title: 'Weavers', squads: [saucers(0, 70), saucers(3, 160, true), saucers(6, 110), darts(7, 6, 0.7, 80)] },
  { title: 'Swoopers', squads: [wasps(0, 36), wasps(3, 195), wasps(6, 50), wasps(6, 180), darts(4, 5, 1, 80)] },
  { title: 'Gunships', squads: [gunships(0, 60, 170), darts(4, 8, 0.9, 85), saucers(8, 115)] },
  { title: 'Missiles', squads: [missiles(0, 8), saucers(3, 110, true), wasps(7, 36), darts(9, 8, 0.5, 90)] },
  { title: 'All at once', squads: [gunships(0, 110, 50, 180), darts(2, 24, 0.4, 90), wasps(6, 195), missiles(10, 4)] },
  { title: 'Mothership', squads: [mothership] },
];

export const waveSystem = defineSystem({
  name: 'waves',
  phase: 'input',
  query: [Waves],
  run(world) {
    if (outcomeOf(world) !== 'playing') return;
    const round = roundOf(world);
    const { wave, age } = world.get(round, Waves);
    let coming = false;
    for (const { at, count, gap, spawn } of WAVES[wave]!.squads) {
      for (let i = 0; i < count; i++) {
        const due = WARNING + Math.round((at + i * gap) * world.tickRate);
        if (due === age) spawn(world, i);
        coming ||= due >= age;
      }
    }
    if (coming || world.query(Foe).length > 0) world.set(round, Waves, { age: age + 1 });
    else if (wave + 1 < WAVES.length) world.set(round, Waves, { wave: wave + 1, age: 0 });
    else endRound(world, true);
  },
});
