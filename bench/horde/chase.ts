import * as Foecraft from 'foecraft';
import { createPathfinder, createRandom, levelFromRows, type World } from 'foecraft';
import { freeSpot, roomRows, TILE } from '../rooms.ts';

/** Swarmers all over a map of rooms, after 4 players that walk to and fro across it and cannot die. */
export function hordeWorld(count: number, side: number, library = Foecraft): World {
  const rows = roomRows(side);
  const level = levelFromRows(rows, { tileSize: TILE });
  const world = library.createWorld({ capacity: count + 4, level: library.levelFromRows(rows, { tileSize: TILE }) });
  const random = createRandom(2);
  const finder = createPathfinder(level);
  for (let player = 0; player < 4; player++) {
    const start = freeSpot(rows, random);
    const { points } = finder.find(start, freeSpot(rows, random), { radius: 7 })!;
    const route = [...points, ...[...points].reverse()].map(({ x, y }) => [x, y] as const);
    world.spawn('player', { ...start, route, loop: true, health: 1e9 });
  }
  for (let i = 0; i < count; i++) world.spawn('swarmer', freeSpot(rows, random));
  return world;
}

/** Swarmers all over a field of wedges, after a player who walks along two of its sides. */
export function hordeAmongShapes(count: number): World {
  const shapes = Array.from({ length: 64 }, (_, i) => {
    const [x, y] = [60 + 150 * (i % 8), 60 + 150 * (i >> 3)];
    return {
      points: [
        [x, y],
        [x + 70, y + 16],
        [x + 16, y + 60],
      ] as const,
    };
  });
  const level = Foecraft.levelFromShapes({ bounds: [0, 0, 1280, 1280], shapes });
  const world = Foecraft.createWorld({ capacity: count + 1, level });
  const route = [
    [20, 20],
    [1240, 20],
    [1240, 1240],
    [1240, 20],
  ] as const;
  world.spawn('player', { x: 20, y: 20, route, loop: true, health: 1e9 });
  const random = createRandom(1);
  for (let i = 0; i < count; i++) world.spawn('swarmer', { x: 10 + 1260 * random(), y: 10 + 1260 * random() });
  return world;
}
