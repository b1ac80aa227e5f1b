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
