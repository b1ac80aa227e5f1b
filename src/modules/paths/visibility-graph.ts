import { lengthOf } from '../../core/math/index.ts';
import { Blocks, IMPASSABLE, type Level } from '../../core/space/index.ts';
import { EPSILON } from './clearance.ts';
import { type ClearanceTest, TilePoint } from './clearance-test.ts';
import type { Polyline } from './polyline.ts';

/** A path is looked at again if it is at most this many tiles long, and this many times the straight line or more. */
const SHORT = 16;
const DETOUR_RATIO = 1.08;
/** The most corners tried for such a path, and for a way round obstacles in open space. */
const FEW_CORNERS = 48;
const MANY_CORNERS = 256;
/** A way round a small obstacle may be this many tiles longer than the straight line, and twice the body's width. */
const DETOUR = 4;

class Corner extends TilePoint {
  /** The length of the best path to it so far, and the straight distance from it to the goal. */
  cost = 0;
  left = 0;
  parent = 0;
  done = false;
}

/** A* over the visibility graph of nearby corners. It is exact, and tests every pair, so it suits only a few corners. */
export class VisibilityGraph {
  /** About what the last `goRound` took, in the nodes of other searches. */
  work = 0;
  readonly #level: Level;
  /** The goal, the start, and then the corners. The one at `#count` is the next to be offered. */
  readonly #corners = [new Corner(), new Corner(), new Corner()];
  #count = 2;

  constructor(level: Level) {
    this.#level = level;
  }

  /**
   * Shortens a short path. The corner graph may pass a wall on the wrong side, which costs about a tile: nothing on a
   * long way, but up to a quarter of a short one.
   */
  improve(line: Polyline, body: ClearanceTest): void {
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
    if (length > SHORT * Math.max(tileWidth, tileHeight) || length <= DETOUR_RATIO * straight) return;
    goal.cost = length * (1 - 1e-6);
    this.#gatherWalls(body, IMPASSABLE);
    if (this.#search(body)) this.#trace(line);
  }

  /** Finds a way round the obstacles of open space, looking ever wider, and tells whether there is one. */
  goRound(from: TilePoint, to: TilePoint, body: ClearanceTest, line: Polyline): boolean {
    const { tileWidth, tileHeight, obstacles } = this.#level;
    const goal = this.#corners[0]!;
    const start = this.#corners[1]!;
    start.x = from.x;
    start.y = from.y;
    goal.x = to.x;
    goal.y = to.y;
    this.work = 0;
    const straight = lengthOf((to.x - from.x) * tileWidth, (to.y - from.y) * tileHeight);
    for (let slack = 2 * tileWidth, all = false; !all; slack *= 4) {
      goal.cost = straight + slack;
      this.#count = 2;
      all = this.#gatherObstacles(body);
      if (all) goal.cost = Infinity;
      this.work += obstacles.count + ((this.#count * this.#count) >> 3);
      // A body that has slid along an obstacle may overlap it by a rounding error.
      if (this.#search(body, body.isClear(from, from, 1) ? 1 : 0.999)) return this.#trace(line);
    }
    return false;
  }

  /** Finds a short way between two near places past walls and the true boxes of obstacles, and tells whether there is one. */
  detour(from: TilePoint, to: TilePoint, body: ClearanceTest, line: Polyline): boolean {
    const { tileWidth, tileHeight } = this.#level;
    const goal = Object.assign(this.#corners[0]!, { x: to.x, y: to.y });
    Object.assign(this.#corners[1]!, { x: from.x, y: from.y });
    goal.cost =
      lengthOf((to.x - from.x) * tileWidth, (to.y - from.y) * tileHeight) + (DETOUR + 4 * body.halfX) * tileWidth;
    this.#gatherWalls(body, Blocks.Movement);
    this.#gatherObstacles(body);
    return this.#search(body, body.isClear(from, from, 1) ? 1 : 0.999) && this.#trace(line);
  }

  #trace(line: Polyline): true {
    const corners = this.#corners;
    // Parents lead from the goal to the start, so turn them round.
    let next = -1;
    for (let at = 0; at !== 1; ) {
      const { parent } = corners[at]!;
      corners[at]!.parent = next;
      next = at;
      at = parent;
    }
    line.count = 0;
    line.add(corners[1]!);
    for (; next >= 0; next = corners[next]!.parent) line.add(corners[next]!);
    return true;
  }

  /** Keeps the corner at `#count` if a way past it could be short enough and there is room, and tells which. */
  #addCandidate(most: number): boolean {
    const { tileWidth, tileHeight } = this.#level;
    const corners = this.#corners;
    const goal = corners[0]!;
    const start = corners[1]!;
    const corner = corners[this.#count]!;
    corner.left = lengthOf((goal.x - corner.x) * tileWidth, (goal.y - corner.y) * tileHeight);
    corner.cost = Infinity;
    corner.done = false;
    const before = lengthOf((start.x - corner.x) * tileWidth, (start.y - corner.y) * tileHeight);
    if (before + corner.left >= goal.cost || this.#count >= most + 2) return false;
    if (++this.#count === corners.length) corners.push(new Corner());
    return true;
  }

  /** Lists where the body stands at the corners of obstacles, and tells whether looking wider would add none. */
  #gatherObstacles({ halfX, halfY }: ClearanceTest): boolean {
    const { obstacles, originX, originY, tileWidth, tileHeight } = this.#level;
    let all = true;
    for (let i = 0; i < 4 * obstacles.count; i++) {
      if (!(obstacles.blocks[i >> 2]! & Blocks.Movement)) continue;
      const corner = this.#corners[this.#count]!;
      const x = obstacles.boxes[(i & ~3) + 2 * (i & 1)]!;
      const y = obstacles.boxes[(i & ~3) + 1 + (i & 2)]!;
      corner.x = (x - originX) / tileWidth + 1 + (i & 1 ? 1 : -1) * Math.max(halfX, 3 * EPSILON);
      corner.y = (y - originY) / tileHeight + 1 + (i & 2 ? 1 : -1) * Math.max(halfY, 3 * EPSILON);
      if (!this.#addCandidate(MANY_CORNERS)) all = false;
    }
    return all || this.#count === MANY_CORNERS + 2;
  }

  /** Lists where the body stands at each outer corner of a wall that lies near enough to help. */
  #gatherWalls({ halfX, halfY }: ClearanceTest, mask: number): void {
    const { cells, stride, width, height, tileWidth, tileHeight } = this.#level;
    const corners = this.#corners;
    const goal = corners[0]!;
    const start = corners[1]!;
    const reachX = goal.cost / tileWidth / 2 + halfX;
    const reachY = goal.cost / tileHeight / 2 + halfY;
    const firstColumn = Math.max(2, Math.ceil((start.x + goal.x) / 2 - reachX)) | 0;
    const lastColumn = Math.min(width, (start.x + goal.x) / 2 + reachX) | 0;
    const lastRow = Math.min(height, (start.y + goal.y) / 2 + reachY) | 0;
    this.#count = 2;
    for (let row = Math.max(2, Math.ceil((start.y + goal.y) / 2 - reachY)) | 0; row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        const cell = row * stride + column;
        const walls =
          (cells[cell - stride - 1]! & mask ? 1 : 0) |
          (cells[cell - stride]! & mask ? 2 : 0) |
          (cells[cell - 1]! & mask ? 4 : 0) |
          (cells[cell]! & mask ? 8 : 0);
        if (walls === 0 || walls & (walls - 1)) continue;
        const corner = corners[this.#count]!;
        corner.x = column + (walls & 5 ? 1 : -1) * Math.max(halfX, 3 * EPSILON);
        corner.y = row + (walls & 3 ? 1 : -1) * Math.max(halfY, 3 * EPSILON);
        this.#addCandidate(FEW_CORNERS);
      }
    }
  }

  /** Whether there is a way shorter than the goal's `cost`, for the body at `scale` times its size. */
  #search(body: ClearanceTest, scale = 1): boolean {
    const { tileWidth, tileHeight } = this.#level;
    const corners = this.#corners;
    const goal = corners[0]!;
    goal.parent = goal.left = corners[1]!.cost = 0;
    for (let at = 1; at > 0; ) {
      const from = corners[at]!;
      from.done = true;
      let best = 0;
      for (let i = 0; i < this.#count; i++) {
        const to = corners[i]!;
        if (to.done) continue;
        const cost = from.cost + lengthOf((to.x - from.x) * tileWidth, (to.y - from.y) * tileHeight);
        if (cost < to.cost && cost + to.left < goal.cost && body.isClear(from, to, scale)) {
          to.cost = cost;
          to.parent = at;
        }
        if (to.cost + to.left < corners[best]!.cost + corners[best]!.left) best = i;
      }
      at = best;
    }
    return goal.parent !== 0;
  }
}
