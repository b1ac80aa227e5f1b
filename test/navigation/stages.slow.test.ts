import { expect, test } from 'vitest';
import { createRandom } from '../../src/core/math/random.ts';
import { createLevel } from '../../src/core/space/level.ts';
import { PathSearch } from '../../src/modules/paths/path-search.ts';
import { somewhere } from './oracles.ts';

test('a path in stages fits the body, is little longer than the whole, and depends on no cache', () => {
  const random = createRandom(8);
  const [width, height] = [1500, 720];
  const blocks = Uint8Array.from({ length: width * height }, (_, i) => {
    const [x, y] = [i % width, Math.floor(i / width)];
    const barrier = x === 700 && y > 20;
    return barrier || random() < (x % 21 && y % 21 ? 0.01 : 0.85) ? 15 : 0;
  });
  const level = createLevel({ width, height, tileWidth: 16, tileHeight: 16, blocks });
  const [whole, cold, warm] = [new PathSearch(level), new PathSearch(level, true), new PathSearch(level, true)];
  expect([...warm.warmUp(6, 6)].length).toBeGreaterThan(5);
  const ratios: number[] = [];
  for (let query = 0; query < 40; query++) {
    const [from, to] = [somewhere(level, random), somewhere(level, random)];
    const [shortest, path, again] = [whole, cold, warm].map((search) => {
      expect(search.search(from.x, from.y, to.x, to.y, 6, 'any-angle', true)).toBe(true);
      return { points: [...search.points.subarray(0, 2 * search.pointCount)], length: search.length };
    });
    expect(again).toEqual(path);
    const { points } = path!;
    for (let at = 2; at < points.length; at += 2) {
      expect(whole.fits(points[at - 2]!, points[at - 1]!, points[at]!, points[at + 1]!, 6)).toBe(true);
    }
    expect(points.slice(-2)).toEqual(shortest!.points.slice(-2));
    ratios.push(path!.length / shortest!.length);
  }
  expect(Math.max(...ratios)).toBeGreaterThan(1);
  expect(Math.max(...ratios)).toBeLessThan(1.15);
  expect(ratios.reduce((a, b) => a + b) / ratios.length).toBeLessThan(1.05);
});
