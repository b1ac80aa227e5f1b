import { createWorld, levelFromRows } from '../../src/index.ts';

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
