import { Obstacle } from '../../src/core/bodies/components.ts';
import { createRandom } from '../../src/core/math/random.ts';
import { levelFromRows } from '../../src/core/space/rows.ts';
import { createWorld } from '../../src/index.ts';

export const level = levelFromRows(
  [
    '################',
    '#..............#',
    '#..............#',
    '#......#.......#',
    '#......#.......#',
    '#..............#',
    '#..............#',
    '################',
  ],
  { tileSize: 16 },
);

/** A small world in which something of every sort of state changes. */
export function busyWorld(options = {}) {
  const world = createWorld({ level, seed: 5, ...options });
  const route = [
    [200, 24],
    [200, 100],
    [24, 100],
    [24, 24],
  ] as const;
  world.spawn('player', { name: 'hero', x: 24, y: 24, route, loop: true, health: 10_000 });
  world.spawn('sentry', { name: 'eye', x: 88, y: 40, heading: [-1, 0] });
  world.createEntity('spare');
  world.spawn('door', { name: 'door', x: 120, y: 40, size: [16, 16] });
  for (let i = 0; i < 4; i++) world.spawn('kamikaze', { x: 40 + 30 * i, y: 30, speed: 50 });
  return world;
}

export function run(world, ticks) {
  for (let i = 0; i < ticks; i++) world.step();
  return world;
}

/** A save or replay as someone edited it on purpose. */
export function edit(text, change) {
  const data = JSON.parse(text);
  change(data);
  return JSON.stringify({ ...data, checksum: 'edited' });
}

/** Rooms of a seeded shape, with a noisy player among guards, archers, walkers, kamikazes and doors. */
export function garrison(seed, options = {}) {
  const random = createRandom(seed);
  const below = (count) => Math.floor(random() * count);
  const [width, height] = [14 + below(10), 10 + below(6)];
  const tile = (x, y) => (x % (width - 1) === 0 || y % (height - 1) === 0 || random() < 0.1 ? '#' : '.');
  const rows = Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => tile(x, y)).join(''));
  const world = createWorld({ level: levelFromRows(rows, { tileSize: 16 }), seed, capacity: 256, ...options });
  const place = (): [number, number] => {
    const [column, row] = [below(width), below(height)];
    return rows[row][column] === '.' ? [16 * column + 8, 16 * row + 8] : place();
  };
  const spawn = (kind, own = {}) => {
    const [x, y] = place();
    return world.spawn(kind, { x, y, ...own });
  };
  spawn('player', { name: 'hero', health: 1e5, noise: 70 });
  spawn('door', { name: 'door', size: [16, 16] });
  spawn('sentry');
  for (let i = 0; i < 2; i++) {
    spawn('guard', { route: [place(), place()] });
    spawn('archer');
    spawn('walker', { goal: place() });
    spawn('kamikaze', { speed: 10 + below(30) });
  }
  return world;
}

/** Runs a garrison with input that follows from the tick alone, so that any copy of it gets the same. */
export function raid(world, ticks) {
  const [hero, door] = ['hero', 'door'].map((name) => world.findEntity(name));
  for (let i = 0; i < ticks; i++) {
    const random = createRandom(world.tick);
    if (world.tick % 40 === 0) world.setInput(hero, { x: 2 * random() - 1, y: 2 * random() - 1 });
    if (world.tick % 70 === 0) world.set(door, Obstacle, { open: random() < 0.5 });
    if (world.tick % 130 === 50) world.setTile(3, 3, { cost: 1 + 3 * random() });
    world.step();
  }
  return world;
}
