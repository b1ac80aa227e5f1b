import { levelFromRows } from '../../src/core/space/rows.ts';
import { createWorld } from '../../src/index.ts';

const level = levelFromRows(
  [
    '######################',
    '#..........#.........#',
    '#..........#.........#',
    '#...##...............#',
    '#...##.....#....##...#',
    '#..........#....##...#',
    '#..........#.........#',
    '#####..#######..######',
    '#....................#',
    '#.......#.....#......#',
    '#.......#.....#......#',
    '#....................#',
    '######################',
  ],
  { tileSize: 16 },
);

export const HOSTILE_NAME = '<img src=x onerror=alert(1)>';

/** The game that the page runs, and that Node runs beside it. */
export function makeGame() {
  const world = createWorld({ level, seed: 3 });
  world.spawn('player', {
    name: 'hero',
    x: 120,
    y: 56,
    health: 10_000,
    route: [
      [150, 56],
      [150, 100],
      [104, 100],
      [104, 140],
    ],
    loop: true,
    noise: 60,
  });
  world.spawn('sentry', { name: 'eye', x: 232, y: 56, heading: [-1, 0] });
  world.spawn('sentry', { name: HOSTILE_NAME, x: 40, y: 168, heading: [1, 0] });
  world.spawn('walker', { name: 'porter', x: 320, y: 170, speed: 30, goal: [30, 30] });
  world.spawn('door', { name: 'gate', x: 240, y: 120, size: [32, 16] });
  world.spawn('guard', {
    name: 'captain',
    x: 40,
    y: 90,
    route: [
      [40, 30],
      [120, 30],
    ],
  });
  world.spawn('archer', { name: 'bow', x: 160, y: 30, heading: [-1, 1] });
  return world;
}
