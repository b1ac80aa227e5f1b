import { IntList } from '../../core/ecs/index.ts';
import { IMPASSABLE, type Level } from '../../core/space/index.ts';
import { Clearance } from './clearance.ts';
import { withRoom } from './grow.ts';

// A node's place is packed into one number, because searches wait mostly for memory.
export const columnOf = (place: number): number => place & 0x1fff;
export const rowOf = (place: number): number => (place >> 13) & 0x1fff;
/** On which side of the cell the wall's corner lies: -1, 1, or 0 if there is none or one on each side. */
export const sideXOf = (place: number): number => (place << 4) >> 30;
export const sideYOf = (place: number): number => place >> 28;

/** The rows of cells whose nodes are numbered together. */
const STRIP = 12;

/** How many clear bits follow bit `index` in `direction`, 1 or -1. */
function clearBits(bits: Int32Array, index: number, direction: number): number {
  const first = index + direction;
  let at = first >> 5;
  let word = bits[at]! & (direction > 0 ? -1 << first : -1 >>> ~first);
  while (word === 0) {
    at += direction;
    word = bits[at]!;
  }
  return Math.abs(32 * at + 31 - Math.clz32(direction > 0 ? word & -word : word) - first);
}

/** What caches the links of a graph, and so must hear of its changes. */
export interface LinkCache {
  /** All nodes have been numbered afresh. */
  clear(): void;
  /** The links of these nodes may have changed. Some may be new, and some gone. */
  invalidate(nodes: IntList): void;
}

/**
 * A simple subgoal graph. Its nodes are the cells diagonally off a wall's corner and those beside a cell of another
 * cost, since cheapest paths bend only there. Each is linked to the nodes that it reaches without passing another.
 * Node numbers depend on history, but the order of links does not. Columns and rows here count the level's border.
 */
export class CornerGraph extends Clearance {
  places = new Int32Array(64);
  /** One more than the highest node. Node 0 means none. */
  nodeCount = 1;
  /** The nodes that the last `scan` found. */
  readonly found = new IntList();
  readonly caches: LinkCache[] = [];

  readonly #nodeAt: Int32Array;
  /** A bit for each closed cell or node, by rows and again by columns, so that scans skip 32 at once. */
  readonly #rowStops: Int32Array;
  readonly #columnStops: Int32Array;
  /** The nodes whose links the edits in hand may have changed, and a flag by node for those listed. */
  readonly #affected = new IntList();
  #listed = new Int32Array(64);

  constructor(level: Level, columns: number, rows: number) {
    super(level, columns, rows, IMPASSABLE);
    const { length } = this.open;
    this.#nodeAt = new Int32Array(length);
    this.#rowStops = new Int32Array((length >> 5) + 1);
    this.#columnStops = new Int32Array((length >> 5) + 1);
  }

  override refresh(): void {
    super.refresh();
    this.regions.refresh();
    const affected = this.#affected;
    if (affected.length === 0) return;
    for (const cache of this.caches) cache.invalidate(affected);
    for (let i = 0; i < affected.length; i++) this.#listed[affected.items[i]!] = 0;
    affected.length = 0;
  }

  protected override rebuild(): void {
    super.rebuild();
    if (this.nodeCount > 1) this.#nodeAt.fill(0);
    this.nodeCount = 1;
    // Strip by strip, so that nodes which lie near each other do so in memory too.
    const { stride, height } = this.level;
    for (let top = 0; top < height + 2; top += STRIP) {
      for (let column = 0; column < stride; column++) {
        for (let row = top; row < Math.min(top + STRIP, height + 2); row++) this.#classify(column, row);
      }
    }
    for (const cache of this.caches) cache.clear();
  }

  /** A link that an edit makes or breaks passes through a cell next to it, and a scan from there finds both ends. */
  protected override update(cell: number, open: number): void {
    const { stride } = this.level;
    this.#listAffected(cell);
    super.update(cell, open);
    for (let i = 0; i < 9; i++) {
      const column = (cell % stride) + (i % 3) - 1;
      const row = ((cell / stride) | 0) + ((i / 3) | 0) - 1;
      if (this.level.contains(column - 1, row - 1)) this.#classify(column, row);
    }
    this.#listAffected(cell);
  }

  /** The cell of a node. */
  cellOf(node: number): number {
    return rowOf(this.places[node]!) * this.level.stride + columnOf(this.places[node]!);
  }

  /** False for a number whose cell has stopped being a node. It keeps the number, in case it becomes one again. */
  isLive(node: number): boolean {
    const cell = this.cellOf(node);
    return (this.open[cell]! & (this.#rowStops[cell >> 5]! >> cell)) === 1;
  }

  /** Fills `found` with the nodes that an open cell reaches directly, diagonal steps first. */
  scan(from: number): void {
    const { open } = this;
    const { stride } = this.level;
    const column = from % stride;
    const row = (from / stride) | 0;
    this.found.length = 0;
    for (let quarter = 0; quarter < 4; quarter++) {
      const dx = quarter & 1 ? -1 : 1;
      const dy = quarter & 2 ? -1 : 1;
      let cell = from;
      let wide = stride;
      let tall = open.length;
      for (let step = 0; ; step++) {
        const across = wide && clearBits(this.#rowStops, cell, dx);
        const down =
          tall &&
          clearBits(this.#columnStops, this.#transposed(column + Math.imul(step, dx), row + Math.imul(step, dy)), dy);
        // Two quarters share each axis, and only one of them lists what lies on it.
        if (across < wide && (step || dy > 0)) this.#list(cell + (across + 1) * dx);
        if (down < tall && (step || dx > 0)) this.#list(cell + (down + 1) * dy * stride);
        wide = Math.min(wide, across);
        tall = Math.min(tall, down);
        if (!open[cell + dx] || !open[cell + dy * stride]) break;
        cell += dx + dy * stride;
        if (this.#rowStops[cell >> 5]! & (1 << cell)) {
          this.#list(cell);
          break;
        }
      }
    }
  }

  /** The last cell from `cell` along its row, in `direction`, that is open with the one `beside` it. */
  laneEnd(cell: number, beside: number, direction: number): number {
    const { open } = this;
    let end = cell;
    // A wall that begins in the other row puts a corner in this one, so no skip misses it.
    while (open[end + direction] && open[end + direction + beside]) {
      end += direction * Math.max(1, clearBits(this.#rowStops, end, direction));
    }
    return end;
  }

  #list(cell: number): void {
    if (this.open[cell]) this.found.push(this.#nodeAt[cell]!);
  }

  #listAffected(cell: number): void {
    const { found } = this;
    this.#listed = withRoom(this.#listed, this.places.length);
    for (let i = 0; i < 9; i++) {
      const near = cell + (i % 3) - 1 + (((i / 3) | 0) - 1) * this.level.stride;
      if (!this.open[near]) continue;
      this.scan(near);
      if (this.#nodeAt[near]) found.push(this.#nodeAt[near]!);
      for (let at = 0; at < found.length; at++) {
        if (this.#listed[found.items[at]!]!++ === 0) this.#affected.push(found.items[at]!);
      }
    }
  }

  #transposed(column: number, row: number): number {
    return column * (this.level.height + 2) + row;
  }

  /** Decides whether a cell is a node, and whether it stops a scan. */
  #classify(column: number, row: number): void {
    const { open, middle } = this;
    const { stride, costs } = this.level;
    const cell = row * stride + column;
    let stop = open[cell]! ^ 1;
    let sideX = 0;
    let sideY = 0;
    if (!stop) {
      const topLeft = open[cell - 1]! & open[cell - stride]! & ~open[cell - stride - 1]!;
      const topRight = open[cell + 1]! & open[cell - stride]! & ~open[cell - stride + 1]!;
      const bottomLeft = open[cell - 1]! & open[cell + stride]! & ~open[cell + stride - 1]!;
      const bottomRight = open[cell + 1]! & open[cell + stride]! & ~open[cell + stride + 1]!;
      stop = topLeft | topRight | bottomLeft | bottomRight;
      sideX = topRight + bottomRight - topLeft - bottomLeft;
      sideY = bottomLeft + bottomRight - topLeft - topRight;
    }
    for (let above = cell - stride; costs && !stop && above <= cell + stride; above += stride) {
      for (let near = above - 1; near <= above + 1; near++) {
        if (open[near] && costs[near + middle] !== costs[cell + middle]) stop = 1;
      }
    }
    const turned = this.#transposed(column, row);
    this.#rowStops[cell >> 5] = (this.#rowStops[cell >> 5]! & ~(1 << cell)) | (stop << cell);
    this.#columnStops[turned >> 5] = (this.#columnStops[turned >> 5]! & ~(1 << turned)) | (stop << turned);
    if (!stop || !open[cell]) return;
    if (!this.#nodeAt[cell]) {
      this.#nodeAt[cell] = this.nodeCount++;
      this.places = withRoom(this.places, this.nodeCount);
    }
    this.places[this.#nodeAt[cell]!] = column | (row << 13) | ((Math.sign(sideX) & 3) << 26) | (Math.sign(sideY) << 28);
  }
}
