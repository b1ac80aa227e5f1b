import { IntList } from '../../core/ecs/index.ts';
import { RADIUS, X, Y } from './columns.ts';
import { type HordeGrid, MARGIN } from './horde-grid.ts';

/** A giant is paired with at most this many others that are giants too, so that a heap of them costs no more than a crowd. */
const MAX_GIANT_PAIRS = 24;

/** The neighbours that a look at the nine squares round each entry misses, because one of the two is a giant. */
export class GiantPairs {
  /** The entries that have such neighbours. */
  readonly entries = new IntList();
  /** Linked lists, as pairs of a neighbour and the index of the next pair. Index 0 ends a list. */
  readonly links = new IntList();
  /** By entry, the index of its first pair. */
  firsts = new Int32Array(0);
  readonly #grid: HordeGrid;
  readonly #circle = new Float64Array(3);

  constructor(grid: HordeGrid) {
    this.#grid = grid;
  }

  find(): void {
    const { giants, stride } = this.#grid;
    const { entries, links } = this;
    for (let i = 0; i < entries.length; i++) this.firsts[entries.items[i]!] = 0;
    entries.length = links.length = 0;
    if (giants.length === 0) return;
    if (this.firsts.length < stride) this.firsts = new Int32Array(2 * stride);
    links.push(0);
    for (let i = 0; i < giants.length; i++) this.#pairWithSmaller(giants.items[i]!);
  }

  #pairWithSmaller(giant: number): void {
    const grid = this.#grid;
    const { stride, widest } = grid;
    const bodies = grid.bodies.view;
    const x = bodies[X * stride + giant]!;
    const y = bodies[Y * stride + giant]!;
    const radius = bodies[RADIUS * stride + giant]!;
    const column = grid.columnAt(x);
    const row = grid.rowAt(y);
    const reach = grid.reachOf(radius);
    const starts = grid.starts.view;
    this.#circle[0] = grid.x.view[giant]!;
    this.#circle[1] = grid.y.view[giant]!;
    this.#circle[2] = reach;
    for (let i = 0, count = grid.findNear(this.#circle), large = 0; i < count; i++) {
      const other = grid.found.items[i]!;
      const theirs = bodies[RADIUS * stride + other]!;
      if (theirs > radius || (theirs === radius && other >= giant)) continue;
      const dx = bodies[X * stride + other]! - x;
      const dy = bodies[Y * stride + other]! - y;
      // The slack covers how far off each is seen.
      const heeded = reach - MARGIN * (radius - theirs) + 0.03 * radius;
      if (dx * dx + dy * dy > heeded * heeded || (theirs > widest && ++large > MAX_GIANT_PAIRS)) continue;
      if (!this.#seesBySquares(column, row, other, starts)) this.#link(giant, other);
      const theirColumn = grid.columnAt(bodies[X * stride + other]!);
      if (!this.#seesBySquares(theirColumn, grid.rowAt(bodies[Y * stride + other]!), giant, starts))
        this.#link(other, giant);
    }
  }

  /** Whether an entry is in the nine squares round one. */
  #seesBySquares(column: number, middle: number, entry: number, starts: Int32Array): boolean {
    const { columns, rows } = this.#grid;
    for (let row = Math.max(0, middle - 1); row < Math.min(rows, middle + 2); row++) {
      const first = starts[row * columns + Math.max(0, column - 1)]!;
      if (entry >= first && entry < starts[row * columns + Math.min(columns, column + 2)]!) return true;
    }
    return false;
  }

  #link(entry: number, neighbour: number): void {
    const { links, firsts } = this;
    if (firsts[entry] === 0) this.entries.push(entry);
    links.push(neighbour);
    links.push(firsts[entry]!);
    firsts[entry] = links.length - 2;
  }
}
