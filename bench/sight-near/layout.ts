import { createRandom } from 'foecraft';
import { freeSpot, roomRows } from '../rooms.ts';
import { RANGE, type SightLayout } from '../sight.ts';

/** Observers that each stand within range of a target, and face a random way. */
export function layOut(side: number, observerCount: number, targetCount: number): SightLayout {
  const random = createRandom(3);
  const rows = roomRows(side);
  const targets = Array.from({ length: targetCount }, () => freeSpot(rows, random));
  const observers: SightLayout['observers'] = [];
  while (observers.length < observerCount) {
    const { x, y } = freeSpot(rows, random);
    const near = targets.some((target) => Math.hypot(target.x - x, target.y - y) <= RANGE);
    if (near) observers.push({ x, y, facing: Math.floor(8 * random()) });
  }
  return { rows, observers, targets };
}
