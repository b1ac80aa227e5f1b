import * as Foecraft from 'foecraft';
import { createRandom, type World } from 'foecraft';
import { freeSpot, roomRows, TILE } from '../rooms.ts';

/** Two armies, a quarter of them archers, mixed through the same rooms. Nobody dies, so the fight never thins. */
export function createBattle(each: number, library = Foecraft): World {
  // As dense as the garrison.
  const rows = roomRows(Math.round(256 * Math.sqrt(each / 5000)));
  const random = createRandom(11);
  const level = library.levelFromRows(rows, { tileSize: TILE });
  const world = library.createWorld({ level, capacity: 4 * each, seed: 11 });
  const taken = new Set<string>();
  while (taken.size < 2 * each) {
    const { x, y } = freeSpot(rows, random);
    if (taken.has(`${x},${y}`)) continue;
    const index = taken.add(`${x},${y}`).size;
    const kind = (index >> 1) % 4 === 0 ? 'archer' : 'guard';
    world.spawn(kind, { x, y, team: 1 + (index % 2), health: 1e6, sight: { every: 4 } });
  }
  return world;
}
