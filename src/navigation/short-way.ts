import { lengthOf } from '../math/index.ts';
import { Blocks, type Level, OCCUPIED } from '../space/index.ts';
import { TINY } from './clearance.ts';
import { type Footing, Spot } from './footing.ts';
import type { Polyline } from './polyline.ts';

/** A path is looked at again if it is at most this many tiles long, and this many times the straight line or more. */
const SHORT = 16;
const ROUNDABOUT = 1.08;
const MOST_CORNERS = 48;

class Corner extends Spot {
  /** The best way to it from the start so far, and the straight line from it to the goal. */
  spent = 0.5;
  left = 0.5;
  parent = 0;
  done = false;
}

/**
 * Makes a short path the very shortest, by trying every pair of corners that could improve on it. The corner graph may
 * pass a wall on the wrong side, which costs about a tile: nothing on a long way, but up to a quarter of a short one.
 */
export class ShortWay {
  readonly #level: Level;
  /** The goal, the start, and then the corners. */
  readonly #corners = Array.from({ length: MOST_CORNERS + 3 }, () => new Corner());
  #count = 0;

  constructor(level: Level) {
    this.#level = level;
  }

  improve(line: Polyline, body: Footing): void {
    const corners = this.#corners;
    const { tileWidth, tileHeight } = this.#level;
    const goal = corners[0]!;
    const start = corners[1]!;
    let length = 0;
    for (let at = 2, { points } = line; at < 2 * line.count; at += 2) {
      length += lengthOf((points[at]! - points[at - 2]!) * tileWidth, (points[at + 1]! - points[at - 1]!) * tileHeight);
    }
    line.read(0, start);
    line.read(line.count - 1, goal);
    const straight = lengthOf((goal.x - start.x) * tileWidth, (goal.y - start.y) * tileHeight);
    if (length > SHORT * Math.max(tileWidth, tileHeight) || length <= ROUNDABOUT * straight) return;
    goal.spent = length * (1 - 1e-6);
    goal.parent = goal.left = start.spent = 0;
    start.done = false;
    this.#gather(body);
    this.#search(body);
    if (goal.parent === 0) return;
    // Parents lead from the goal to the start, so turn them round.
    let next = -1;
    for (let at = 0; at !== 1; ) {
      const { parent } = corners[at]!;
      corners[at]!.parent = next;
      next = at;
      at = parent;
    }
    line.count = 1;
    for (; next >= 0; next = corners[next]!.parent) line.add(corners[next]!);
  }

  /** Lists where the body stands at each outer corner of a wall that lies near enough to help. */
  #gather({ halfX, halfY }: Footing): void {
    const { cells, stride, width, height, tileWidth, tileHeight } = this.#level;
    const corners = this.#corners;
    const goal = corners[0]!;
    const start = corners[1]!;
    const reachX = goal.spent / tileWidth / 2 + halfX;
    const reachY = goal.spent / tileHeight / 2 + halfY;
    const firstColumn = Math.max(2, Math.ceil((start.x + goal.x) / 2 - reachX)) | 0;
    const lastColumn = Math.min(width, (start.x + goal.x) / 2 + reachX) | 0;
    const lastRow = Math.min(height, (start.y + goal.y) / 2 + reachY) | 0;
    const wall = Blocks.Movement | OCCUPIED;
    this.#count = 2;
    for (let row = Math.max(2, Math.ceil((start.y + goal.y) / 2 - reachY)) | 0; row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        const cell = row * stride + column;
        const walls =
          (cells[cell - stride - 1]! & wall ? 1 : 0) |
          (cells[cell - stride]! & wall ? 2 : 0) |
          (cells[cell - 1]! & wall ? 4 : 0) |
          (cells[cell]! & wall ? 8 : 0);
        if (walls === 0 || walls & (walls - 1)) continue;
        const corner = corners[this.#count]!;
        corner.x = column + (walls & 5 ? 1 : -1) * Math.max(halfX, 3 * TINY);
        corner.y = row + (walls & 3 ? 1 : -1) * Math.max(halfY, 3 * TINY);
        corner.left = lengthOf((goal.x - corner.x) * tileWidth, (goal.y - corner.y) * tileHeight);
        corner.spent = Infinity;
        corner.done = false;
        const before = lengthOf((start.x - corner.x) * tileWidth, (start.y - corner.y) * tileHeight);
        if (before + corner.left < goal.spent && this.#count < MOST_CORNERS + 2) this.#count++;
      }
    }
  }

  #search(body: Footing): void {
    const { tileWidth, tileHeight } = this.#level;
    const corners = this.#corners;
    const goal = corners[0]!;
    for (let at = 1; at > 0; ) {
      const from = corners[at]!;
      from.done = true;
      let best = 0;
      for (let i = 0; i < this.#count; i++) {
        const to = corners[i]!;
        if (to.done) continue;
        const spent = from.spent + lengthOf((to.x - from.x) * tileWidth, (to.y - from.y) * tileHeight);
        if (spent < to.spent && spent + to.left < goal.spent && body.passes(from, to, 1)) {
          to.spent = spent;
          to.parent = at;
        }
        if (to.spent + to.left < corners[best]!.spent + corners[best]!.left) best = i;
      }
      at = best;
    }
  }
}
