import { IntList } from '../ecs/index.ts';
import { lengthOf } from '../math/index.ts';
import { Blocks, IMPASSABLE, type Level, Ray, roundToLattice, SUBTILES } from '../space/index.ts';

/**
 * How far places are from one point, round walls and obstacles, out to a limit. Where the way is not
 * straight it steps between the centres of tiles, so it may be some 8% and a tile too long. Set `x`, `y` and
 * `limit`, call `begin`, and then ask: the tiles are flooded only as far as an answer needs. Among shapes a navmesh gives it exactly.
 */
export class Flood {
  x = 0;
  y = 0;
  limit = 0;
  /** Half the size of the body that goes. It counts only among shapes, where a gap may have any width. */
  halfWidth = 0;
  halfHeight = 0;
  /** The place that `measure` asks about, and its answer: Infinity beyond the limit. */
  toX = 0;
  toY = 0;
  distance = 0;
  readonly ray: Ray;
  readonly #level: Level;
  readonly #mask: number;
  /** The start and the place asked about, on the ray lattice. */
  readonly #ends = new Float64Array(4);
  /** The cells reached. */
  readonly #reached = new IntList();
  readonly #queue = new IntList();
  /** By cell, how much of the limit is left there; 0 where it didn't reach. */
  #left = new Float32Array(0);
  /** Cells up to this far off have spread to their neighbours; 0 before the flood starts. */
  #horizon = 0;
  /** The length of a step: none, across, down and diagonal. */
  readonly #steps: Float64Array;

  /** `mask` is the `Blocks` flag of what stops it. */
  constructor(level: Level, mask: number) {
    this.#level = level;
    this.#mask = mask === Blocks.Movement ? IMPASSABLE : mask;
    this.ray = new Ray(level, mask);
    this.#steps = Float64Array.of(0, level.tileWidth, level.tileHeight, lengthOf(level.tileWidth, level.tileHeight));
  }

  begin(): void {
    const level = this.#level;
    level.sync();
    this.#horizon = 0;
    // What is left is kept in 32 bits, which a vast limit would swamp.
    if (level.bounded) this.limit = Math.min(this.limit, 0x10000 * level.tileWidth);
  }

  /** Sets `distance`, and tells whether it is within the limit. */
  measure(): boolean {
    const level = this.#level;
    this.distance = lengthOf(this.toX - this.x, this.toY - this.y);
    if (this.distance > this.limit) this.distance = Infinity;
    else if (level.bounded) {
      const ends = this.#ends;
      ends[0] = this.x;
      ends[1] = this.y;
      ends[2] = this.toX;
      ends[3] = this.toY;
      roundToLattice(level, ends);
      const sized = level.geometry && this.halfWidth > 0 && this.distance > 0;
      if (sized || !this.#clear(ends[0] | 0, ends[1] | 0, ends[2] | 0, ends[3] | 0)) {
        if (level.geometry) level.geometry.paths(level).measure(this);
        else this.#measureOverTiles();
      }
    }
    return this.distance <= this.limit;
  }

  #measureOverTiles(): void {
    if (this.#horizon === 0) this.#flood();
    for (this.#link(false); this.distance > this.#horizon && this.#horizon < this.limit; this.#link(false))
      this.#flood();
  }

  #clear(x0: number, y0: number, x1: number, y1: number): boolean {
    if (this.#level.obstacles.count > 0) {
      this.ray.focus(Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1));
    }
    return this.ray.clear(x0, y0, x1, y1);
  }

  /** Joins the start, or the place asked about, to the centres of the nine tiles round it. */
  #link(start: boolean): void {
    const level = this.#level;
    const x = this.#ends[start ? 0 : 2]! | 0;
    const y = this.#ends[start ? 1 : 3]! | 0;
    this.distance = Infinity;
    for (let i = 0; i < 9; i++) {
      const column = Math.floor(x / SUBTILES) + (i % 3) - 1;
      const row = Math.floor(y / SUBTILES) + ((i / 3) | 0) - 1;
      if (!level.contains(column, row)) continue;
      const cell = level.cellIndex(column | 0, row | 0);
      if (start ? level.cells[cell]! & this.#mask : this.#left[cell] === 0) continue;
      const dx = column * SUBTILES + SUBTILES / 2 - x;
      const dy = row * SUBTILES + SUBTILES / 2 - y;
      // One step in from the place, so that a place on a wall's very edge counts as outside the wall.
      if (!this.#clear(x + Math.sign(dx), y + Math.sign(dy), x + dx, y + dy)) continue;
      const rest = this.limit - lengthOf(dx * level.tileWidth, dy * level.tileHeight) / SUBTILES;
      if (!start) this.distance = Math.min(this.distance, 2 * this.limit - rest - this.#left[cell]!);
      else if (rest > 0) {
        this.#left[cell] = rest;
        this.#reached.push(cell);
      }
    }
  }

  /** Starts the flood, or takes it half as far again. How it got somewhere never changes a distance. */
  #flood(): void {
    const { cells, stride, obstacles } = this.#level;
    const reached = this.#reached;
    const queue = this.#queue;
    const mask = this.#mask;
    if (this.#left.length === 0) this.#left = new Float32Array(cells.length);
    const left = this.#left;
    const { x, y, limit } = this;
    queue.length = 0;
    if (this.#horizon === 0) {
      for (let i = 0; i < reached.length; i++) left[reached.items[i]!] = 0;
      reached.length = 0;
      this.#link(true);
    }
    for (let i = 0; i < reached.length; i++) {
      if (left[reached.items[i]!]! <= limit - this.#horizon || this.#horizon === 0) queue.push(reached.items[i]!);
    }
    this.#horizon = Math.max(1.5 * this.#horizon, 4 * this.#steps[3]!);
    const least = limit - this.#horizon;
    // Tiles are marked where an obstacle stops movement. For sound, each step near one takes a ray.
    const careful =
      mask !== IMPASSABLE &&
      obstacles.count > 0 &&
      obstacles.gather(x - limit, y - limit, x + limit, y + limit, mask) > 0;
    const steps = this.#steps;
    for (let head = 0; head < queue.length; head++) {
      const cell = queue.items[head]!;
      if (left[cell]! < least) continue;
      for (let down = -1; down <= 1; down++) {
        for (let across = -1; across <= 1; across++) {
          const next = cell + across + down * stride;
          const rest = Math.fround(left[cell]! - steps[(across & 1) + 2 * (down & 1)]!);
          if (rest <= left[next]! || (cells[next]! | cells[cell + across]! | cells[next - across]!) & mask) continue;
          if (careful) {
            const fromX = (cell % stride) * SUBTILES - SUBTILES / 2;
            const fromY = ((cell / stride) | 0) * SUBTILES - SUBTILES / 2;
            if (!this.#clear(fromX, fromY, fromX + across * SUBTILES, fromY + down * SUBTILES)) continue;
          }
          if (left[next] === 0) reached.push(next);
          left[next] = rest;
          queue.push(next);
        }
      }
    }
  }
}
