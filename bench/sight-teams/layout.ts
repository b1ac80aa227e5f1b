import { createRandom } from 'foecraft';
import { freeSpot, roomRows } from '../rooms.ts';
import type { SightLayout } from '../sight.ts';

/** As many observers as targets, all over the map. */
export function layOut(side: number, length: number): SightLayout {
  const random = createRandom(5);
  const rows = roomRows(side);
  const observers = Array.from({ length }, () => ({ ...freeSpot(rows, random), facing: Math.floor(8 * random()) }));
  return { rows, observers, targets: Array.from({ length }, () => freeSpot(rows, random)) };
}
