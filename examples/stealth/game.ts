import { createWorld, levelFromRows } from 'foecraft';

const rows = [
  '########################################',
  '#.....#.................#..............#',
  '#.....#....##.....##....#..............#',
  '#.....#....##.....##...................#',
  '#.......................#..............#',
  '#.....#.................#..............#',
  '###.#########..##########..............#',
  '#.........#.............#..............#',
  '#...##....#...#.....#...#..............#',
  '#...##..................#..............#',
  '#.........#...#.....#...#..............#',
  '#.........#.............#..............#',
  '########################################',
];

export const world = createWorld({ level: levelFromRows(rows, { tileSize: 16 }), seed: 1 });
export const players = [32, 64].map((x) => world.spawn('player', { x, y: 32, speed: 80, health: 300, noise: 40 }));

// biome-ignore format: routes read best unbroken
const [hall, cellar] = [[[360, 24], [360, 80], [136, 80], [136, 24]], [[24, 176], [136, 176]]] as const;
world.spawn('guard', { x: 136, y: 24, route: hall, loop: true });
world.spawn('guard', { x: 136, y: 176, route: cellar });
world.spawn('guard', { x: 280, y: 152, heading: [-1, 0] });
world.spawn('archer', { x: 360, y: 120, heading: [-1, 0], band: [80, 120] });
for (let i = 0; i < 200; i++) {
  world.spawn('swarmer', { x: 416 + 14 * (i % 15), y: 24 + 12 * Math.floor(i / 15), size: [8, 8], speed: 20 });
}
