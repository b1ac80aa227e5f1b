import type { Point } from 'foecraft';
import { TILE } from '../rooms.ts';

/**
 * The true shortest length for a point, by A* over all pairs of corners that see each other. It shares
 * nothing with Foecraft. The map must have no walls that meet only at a corner, and no straight way.
 */
export function exactSolver(rows: readonly string[]): (from: Point, to: Point) => number {
  const side = rows[0]!.length + 1;
  const free = (x: number, y: number): number => (rows[y]?.[x] === '.' ? 1 : 0);
  const isCorner = (x: number, y: number): boolean =>
    free(x, y) + free(x - 1, y) + free(x, y - 1) + free(x - 1, y - 1) === 3;

  const cornersSeenFrom = (x: number, y: number): number[] => {
    const seen: number[] = [];
    // Follows a beam of slopes through a row, from `near` to `far` rows away.
    const beam = (row: number, way: number, near: number, low: number, high: number): void => {
      const edge = way > 0 ? row + 1 : row;
      const far = Math.abs(edge - y);
      for (let column = Math.ceil(x + low * near) - 1; column <= x + high * near; column++) {
        if (!free(column, row)) continue;
        const left = rows[row]!.lastIndexOf('#', column) + 1 - x;
        column = rows[row]!.indexOf('#', column);
        const from = Math.max(low, left / far, near ? left / near : low);
        const to = Math.min(high, (column - x) / far, near ? (column - x) / near : high);
        if (from > to) continue;
        for (let at = Math.ceil(x + from * far - 1e-9); at <= x + to * far + 1e-9; at++) {
          if (isCorner(at, edge)) seen.push(edge * side + at);
        }
        beam(row + way, way, far, from, to);
      }
    };
    beam(Math.floor(y), 1, 0, -2 * side, 2 * side);
    beam(Math.ceil(y) - 1, -1, 0, -2 * side, 2 * side);
    for (const way of Number.isInteger(y) ? [-1, 1] : []) {
      for (let at = x + way; free(at - (way + 1) / 2, y) || free(at - (way + 1) / 2, y - 1); at += way) {
        if (isCorner(at, y)) seen.push(y * side + at);
      }
    }
    return seen;
  };

  const links = new Map<number, number[]>();
  const between = (corner: number, x: number, y: number): number =>
    Math.sqrt(((corner % side) - x) ** 2 + (Math.floor(corner / side) - y) ** 2);
  return (from, to) => {
    const [goalX, goalY] = [to.x / TILE, to.y / TILE];
    const last = new Set(cornersSeenFrom(goalX, goalY));
    const spent = new Float64Array(side * (rows.length + 1)).fill(Infinity);
    const waiting: Set<number>[] = [];
    const relax = (corners: number[], x: number, y: number, soFar: number): void => {
      for (const corner of corners) {
        const total = soFar + between(corner, x, y);
        if (total >= spent[corner]! - 1e-9) continue;
        spent[corner] = total;
        const key = Math.floor(total + between(corner, goalX, goalY) + 1e-6);
        waiting[key] ??= new Set();
        waiting[key].delete(corner);
        waiting[key].add(corner);
      }
    };
    relax(cornersSeenFrom(from.x / TILE, from.y / TILE), from.x / TILE, from.y / TILE, 0);
    let best = Infinity;
    for (let key = 0; key <= best && key < waiting.length; key++) {
      for (const corner of waiting[key] ?? []) {
        const [x, y] = [corner % side, Math.floor(corner / side)];
        if (last.has(corner)) best = Math.min(best, spent[corner]! + between(corner, goalX, goalY));
        if (!links.has(corner)) links.set(corner, cornersSeenFrom(x, y));
        relax(links.get(corner)!, x, y, spent[corner]!);
      }
    }
    return best * TILE;
  };
}
