import { COSTLY_RATIO, greatestCostAlong, groundCost } from '../../core/bodies/index.ts';
import type { Point } from '../../core/math/index.ts';
import { clamp, lengthOf } from '../../core/math/index.ts';
import type { Sweep } from '../../core/space/index.ts';

/** A body that a jam's plan must go round, since it can't be asked to move. */
export interface Disc extends Point {
  radius: number;
}

/** Cells are numbered in a square of this side, with the origin in its middle. */
const SIDE = 64;
const STEPS = [1, SIDE, -1, -SIDE];

/** The square grid round a jam, on which its walkers are shifted like the pieces of a sliding puzzle. */
export class JamGrid {
  readonly pitch: number;
  readonly #origin: Point;
  readonly #box: Sweep;
  readonly #fixed: readonly Disc[];
  readonly #costLimit: number;
  readonly #neighbours = new Map<number, number[]>();

  /** `box` has the size of the largest walker. The grid lies so that such a box covers as few tiles as it can. */
  constructor(box: Sweep, centre: Point, fixed: readonly Disc[]) {
    const { level, halfWidth, halfHeight } = box;
    const { tileWidth, tileHeight, originX, originY } = level;
    const snap = (at: number, origin: number, tile: number, half: number): number => {
      const offset = Math.ceil((2 * half) / tile) % 2 === 0 && half > 0 ? 0 : 0.5;
      return origin + tile * (Math.round((at - origin) / tile - offset) + offset);
    };
    this.pitch = Math.min(tileWidth, tileHeight);
    this.#origin = {
      x: snap(centre.x, originX, tileWidth, halfWidth),
      y: snap(centre.y, originY, tileHeight, halfHeight),
    };
    this.#box = box;
    this.#fixed = fixed;
    this.#costLimit = COSTLY_RATIO * groundCost(level, centre.x, centre.y);
  }

  centre(cell: number): Point {
    const { tileWidth, tileHeight } = this.#box.level;
    return {
      x: this.#origin.x + ((cell % SIDE) - SIDE / 2) * tileWidth,
      y: this.#origin.y + (Math.floor(cell / SIDE) - SIDE / 2) * tileHeight,
    };
  }

  /** The cells within two steps of a point that the box can go straight to from there, the nearest first. */
  cellsNear(point: Point, reachable = true): number[] {
    const { tileWidth, tileHeight } = this.#box.level;
    const column = Math.round((point.x - this.#origin.x) / tileWidth) + SIDE / 2;
    const row = Math.round((point.y - this.#origin.y) / tileHeight) + SIDE / 2;
    if (Math.min(column, row) < 3 || Math.max(column, row) > SIDE - 4) return [];
    const cells = Array.from({ length: 25 }, (_, i) => (row - 2 + Math.floor(i / 5)) * SIDE + column - 2 + (i % 5));
    const usable = cells.filter((cell) => this.isClear(reachable ? point : this.centre(cell), this.centre(cell)));
    return usable.sort((a, b) => this.distance(a, point) - this.distance(b, point) || a - b);
  }

  distance(cell: number, { x, y }: Point): number {
    const centre = this.centre(cell);
    return lengthOf(centre.x - x, centre.y - y);
  }

  neighbours(cell: number): readonly number[] {
    let found = this.#neighbours.get(cell);
    if (found) return found;
    const inside = (other: number): boolean =>
      other % SIDE > 0 && other % SIDE < SIDE - 1 && other > SIDE && other < SIDE * (SIDE - 1);
    found = STEPS.map((step) => cell + step).filter(
      (other) => inside(other) && this.isClear(this.centre(cell), this.centre(other)),
    );
    this.#neighbours.set(cell, found);
    return found;
  }

  /** Whether the box can go straight between two points: past walls and fixed bodies, and over no deadly ground. */
  isClear(from: Point, to: Point): boolean {
    const box = Object.assign(this.#box, { x: to.x, y: to.y, dx: to.x - from.x, dy: to.y - from.y });
    if (box.overlaps() || Object.assign(box, { x: from.x, y: from.y }).run()) return false;
    if (greatestCostAlong(box) > this.#costLimit) return false;
    const own = Math.min(box.halfWidth, box.halfHeight);
    return this.#fixed.every((disc) => {
      const share = clamp(
        ((disc.x - from.x) * box.dx + (disc.y - from.y) * box.dy) / (box.dx * box.dx + box.dy * box.dy) || 0,
        0,
        1,
      );
      const gap = lengthOf(from.x + share * box.dx - disc.x, from.y + share * box.dy - disc.y) - disc.radius - own;
      // One that already touches a body may leave it.
      return gap > -1e-3 || (share === 0 && from !== to && (box.dx !== 0 || box.dy !== 0));
    });
  }

  /** The shortest way from a cell to the nearest that is `wanted`, both included, that avoids `shut`. */
  way(from: number, wanted: (cell: number) => boolean, shut = -1): number[] | undefined {
    const parents = new Map([[from, -1]]);
    for (const [cell] of parents) {
      if (wanted(cell)) {
        const way = [];
        for (let at = cell; at >= 0; at = parents.get(at)!) way.push(at);
        return way.reverse();
      }
      for (const next of this.neighbours(cell)) if (next !== shut && !parents.has(next)) parents.set(next, cell);
    }
    return undefined;
  }
}
