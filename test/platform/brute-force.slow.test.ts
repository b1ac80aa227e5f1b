import {
  createCoreWorld,
  createRandom,
  levelFromRows,
  platformModule,
  platformPathfinderOf,
  walkerModule,
} from 'foecraft';
import { expect, test } from 'vitest';
import { searchInputs } from './oracle.ts';
import { GRAVITY, legend, randomLevel, standing, travel } from './stage.ts';

const LEVELS = Number(process.env.FOECRAFT_RUNS ?? 200);
const FIRST = Number(process.env.FOECRAFT_SEED ?? 0);

const BODIES = [
  { size: [12, 12], speed: 60, legs: { jumpHeight: 48 } },
  { size: [12, 12], speed: 100, legs: { jumpHeight: 52 } },
  { size: [10, 22], speed: 120, legs: { jumpHeight: 36 } },
  { size: [20, 14], speed: 80, legs: { jumpHeight: 68, climbs: false } },
  { size: [12, 14], speed: 80, legs: { jumpHeight: 22, airJumps: 1 } },
];

/** Every tile with a level floor at which the body fits, clear of slopes and spikes. */
function goalsOf(rows, [width, height]) {
  const spread = width > 16 ? [-1, 0, 1] : [0];
  const open = (column, row) => spread.every((side) => '.-H'.includes(rows[row]?.[column + side] ?? '#'));
  return rows.flatMap((text, row) =>
    [...text].flatMap((_, column) =>
      open(column, row) && (height <= 16 || open(column, row - 1)) && '#-'.includes(rows[row + 1]?.[column] ?? '.')
        ? [standing(column, row, height)]
        : [],
    ),
  );
}

test('on seeded levels, walkers get where a search over all inputs gets, and every jump lands as planned', () => {
  const tally = { reachable: 0, reached: 0, unreachable: 0, moves: 0 };
  const faults = [];
  const missed = [];
  for (let seed = FIRST; seed < FIRST + LEVELS; seed++) {
    const rows = randomLevel(seed);
    const body = BODIES[seed % BODIES.length];
    const level = levelFromRows(rows, { legend });
    const world = createCoreWorld({ level, gravity: GRAVITY, modules: [platformModule, walkerModule], capacity: 8 });
    const goals = goalsOf(rows, body.size);
    const start = goals[Math.floor(createRandom(seed)() * goals.length)];
    const places = searchInputs(level, start, body);
    for (const goal of goals) {
      const walker = world.spawn('walker', { ...start, ...body });
      world.step();
      const plan = platformPathfinderOf(world, walker).find(start, goal);
      const { status, at, events, count } = travel(world, walker, goal);
      const what = `seed ${seed}, from ${start.x},${start.y} to ${goal.x},${goal.y}`;
      const arrived = status === 'arrived' && Math.hypot(at.x - goal.x, at.y - goal.y) < 0.01;
      const flights = (plan?.links ?? []).filter(({ kind }) => kind === 'jump' || kind === 'drop');
      // A flight that catches a ladder doesn't land.
      const planned = flights.map(({ to }) => to);
      const strays = events.filter(
        ({ type, x, y }) => type === 'landed' && !planned.some((to) => Math.hypot(to.x - x, to.y - y) < 0.1),
      );
      tally.moves += flights.length;
      if (strays.length > 0 || count('hazard') > 0) faults.push(`${what}: it missed a link`);
      if (plan ? !arrived : status !== 'unreachable' || count('jumped') > 0)
        faults.push(`${what}: ${status} at ${at.x},${at.y}`);
      if (places.has(`${Math.floor(goal.x / 16)},${goal.y}`)) {
        tally.reachable++;
        tally.reached += +arrived;
        if (!arrived) missed.push(what);
      } else tally.unreachable += +!arrived;
      world.destroyEntity(walker);
    }
  }
  expect(faults).toEqual([]);
  expect(tally.reached / tally.reachable, missed.join('\n')).toBeGreaterThanOrEqual(0.99);
  expect(Math.min(tally.reachable, tally.moves, 10 * tally.unreachable)).toBeGreaterThan(10 * LEVELS);
}, 240_000);
