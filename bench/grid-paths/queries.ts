import { createRandom, type Point } from 'foecraft';
import { race, type Timing } from '../measure.ts';
import { freeSpot, roomRows, TILE } from '../rooms.ts';

/** Finds a path between two tile centres and returns its points, in world units. */
export type Finder = (from: Point, to: Point) => Point[];

const WARM_UP = 30;
const apart = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);
const random = createRandom(7);

export const rows = roomRows(512);

/** 300 pairs of places that are more than 256 tiles apart. */
export const queries = Array.from({ length: 300 }, (): [Point, Point] => {
  for (;;) {
    const [from, to] = [freeSpot(rows, random), freeSpot(rows, random)];
    if (apart(from, to) > 256 * TILE) return [from, to];
  }
});

/** Gives every finder every query once, after 30 to warm up. */
export function raceQueries<Name extends string>(
  finders: Record<Name, Finder>,
): { timings: Record<Name, Timing>; lengths: Record<Name, number[]> } {
  const lengths = {} as Record<Name, number[]>;
  const contenders = {} as Record<Name, () => void>;
  const paths = {} as Record<Name, Point[][]>;
  const names = Object.keys(finders) as Name[];
  for (const name of names) {
    let asked = 0;
    paths[name] = [];
    contenders[name] = () => {
      const query = asked++ % queries.length;
      paths[name][query] = finders[name](...queries[query]!);
    };
  }
  const timings = race(contenders, { rounds: queries.length / 10, calls: 10, warmUp: WARM_UP });
  for (const name of names) {
    lengths[name] = paths[name].map((points, query) => {
      if (!(points.length > 0 && apart(points.at(-1)!, queries[query]![1]) < 0.1)) {
        throw new Error(`${name} did not reach the goal of query ${query}.`);
      }
      return points.slice(1).reduce((sum, point, i) => sum + apart(point, points[i]!), 0);
    });
  }
  return { timings, lengths };
}

/** How much longer than the shortest each path is, in percent. */
export function excess(lengths: number[], shortest: number[]): { least: number; mean: number; most: number } {
  const all = lengths.map((length, i) => 100 * (length / shortest[i]! - 1));
  return { least: Math.min(...all), mean: all.reduce((a, b) => a + b) / all.length, most: Math.max(...all) };
}
