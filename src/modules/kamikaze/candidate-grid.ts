import type { Arena, Region } from '../../core/ecs/index.ts';

/** Far more than 32-bit rounding can move a squared distance or the edge of a square, as a share of it. */
const MARGIN = 1e-5;

/**
 * For each square of a grid, the few players that can be the nearest to some point in it. It halves the
 * area again and again, dropping each player that another beats everywhere in the part. Only those beaten
 * by more than rounding are dropped, so the result is the same as trying every player.
 */
export class CandidateGrid {
  /** The area to cover, which the caller sets: left, top, right, bottom. */
  readonly bounds: Region<Float32Array>;
  /** The start and end in `lists` of each square's candidates, row by row. */
  readonly squares: Region<Int32Array>;
  readonly lists: Region<Int32Array>;
  side = 1;
  /** Squares to a world unit, exact as 32-bit floats. */
  scaleX = 0;
  scaleY = 0;
  #used = 0;

  constructor(arena: Arena) {
    this.bounds = arena.region(Float32Array, 4);
    this.squares = arena.region(Int32Array);
    this.lists = arena.region(Int32Array);
  }

  /** `players` holds x and y in the first two of each four numbers. It may grow the arena. */
  build(players: Region<Float32Array>, count: number, chasers: number): void {
    const bounds = this.bounds.view;
    this.side = 1;
    while (this.side * this.side < Math.min(8 * count, chasers / 32)) this.side *= 2;
    this.scaleX = Math.fround(this.side / Math.max(1, bounds[2]! - bounds[0]!));
    this.scaleY = Math.fround(this.side / Math.max(1, bounds[3]! - bounds[1]!));
    this.squares.reserve(2 * this.side * this.side);
    this.lists.reserve(count);
    for (let player = 0; player < count; player++) this.lists.view[player] = player;
    this.#used = count;
    this.#narrow(players, 0, 0, this.side, 0, count);
  }

  #narrow(players: Region<Float32Array>, column: number, row: number, span: number, from: number, to: number): void {
    const start = this.#used;
    this.lists.reserve(start + to - from);
    this.#filter(players.view, column, row, span, from, to);
    const end = this.#used;
    if (span > 1 && end - start > 1) {
      const half = span >> 1;
      for (let part = 0; part < 4; part++) {
        this.#narrow(players, column + half * (part & 1), row + half * (part >> 1), half, start, end);
      }
      return;
    }
    const squares = this.squares.view;
    for (let down = row; down < row + span; down++) {
      for (let at = 2 * (down * this.side + column), last = at + 2 * span; at < last; at += 2) {
        squares[at] = start;
        squares[at + 1] = end;
      }
    }
  }

  /** Appends those of a list that the player nearest to a part's centre doesn't beat at every corner. */
  #filter(places: Float32Array, column: number, row: number, span: number, from: number, to: number): void {
    const lists = this.lists.view;
    const centreX = this.bounds.view[0]! + (column + span / 2) / this.scaleX;
    const centreY = this.bounds.view[1]! + (row + span / 2) / this.scaleY;
    const halfX = (span / 2 + MARGIN * this.side) / this.scaleX;
    const halfY = (span / 2 + MARGIN * this.side) / this.scaleY;
    let bestX = 0;
    let bestY = 0;
    let best = Infinity;
    for (let entry = from; entry < to; entry++) {
      const x = places[4 * lists[entry]!]! - centreX;
      const y = places[4 * lists[entry]! + 1]! - centreY;
      if (x * x + y * y >= best) continue;
      bestX = x;
      bestY = y;
      best = x * x + y * y;
    }
    const slack = MARGIN * (halfX * halfX + halfY * halfY);
    for (let entry = from; entry < to; entry++) {
      const x = places[4 * lists[entry]!]! - centreX;
      const y = places[4 * lists[entry]! + 1]! - centreY;
      const mostGained = 2 * (halfX * Math.abs(x - bestX) + halfY * Math.abs(y - bestY));
      if ((x * x + y * y) * (1 - MARGIN) - best - mostGained <= slack) lists[this.#used++] = lists[entry]!;
    }
  }
}
