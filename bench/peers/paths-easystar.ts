import EasyStar from 'easystarjs';
import type { Point } from 'foecraft';
import type { Finder } from '../grid-paths/queries.ts';
import { TILE } from '../rooms.ts';

export function easyStarFinder(rows: readonly string[]): Finder {
  const finder = new EasyStar.js();
  finder.setGrid(rows.map((row) => [...row].map((tile) => (tile === '#' ? 1 : 0))));
  finder.setAcceptableTiles([0]);
  finder.enableDiagonals();
  finder.disableCornerCutting();
  finder.enableSync();
  const tile = (value: number): number => Math.floor(value / TILE);
  return (from, to) => {
    let points: Point[] = [];
    finder.findPath(tile(from.x), tile(from.y), tile(to.x), tile(to.y), (path) => {
      points = path.map(({ x, y }) => ({ x: (x + 0.5) * TILE, y: (y + 0.5) * TILE }));
    });
    finder.calculate();
    return points;
  };
}
