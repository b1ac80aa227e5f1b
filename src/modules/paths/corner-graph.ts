import { IMPASSABLE, type Level } from '../../core/space/index.ts';
import { Clearance } from './clearance.ts';
import { withRoom } from './grow.ts';
import { Landmarks } from './landmarks.ts';
import { Regions } from './regions.ts';

// A node's row in `nodes`.
export const FIRST_LINK = 0;
export const END_LINK = 1;
/** The `ruler` that the links were measured by, or 0. */
export const RULER = 2;
/** The edit count when the links were last known to be right, or 0. */
const CHECKED = 3;
/** How many cells away the scan for links looked. */
const REACH = 4;
export const NODE_SIZE = 5;

// A node's place is packed into one number, because searches wait mostly for memory.
export const columnOf = (place: number): number => place & 0x1fff;
export const rowOf = (place: number): number => (place >> 13) & 0x1fff;
/** Which way the wall's corner lies from the cell: -1, 1, or 0 if there is one on each side. */
export const leanXOf = (place: number): number => (place << 4) >> 30;
export const leanYOf = (place: number): number => place >> 28;

/** Edits are dated by squares of 2^4 cells a side. */
const SECTOR = 4;

/** The rows of cells whose nodes are numbered together. */
const STRIP = 16;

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

/**
 * The cells diagonally off a wall's corner, each linked to those it reaches without passing another:
 * a simple subgoal graph. Shortest paths bend only there. Links are found when first needed and
 * again after an edit near them. Node numbers depend on history, but the order of links does not.
 * Columns and rows here count the level's border.
 */
export class CornerGraph extends Clearance {
  readonly regions: Regions;
  nodes = new Int32Array(64 * NODE_SIZE);
  places = new Int32Array(64);
  /** One more than the highest node. Node 0 means none. */
  nodeCount = 1;
  /** The nodes that each node links to. What `scan` found lies from `linkCount` to the index it returns. */
  links = new Int32Array(256);
  linkCount = 0;
  /** The length of each link, which a search writes. */
  lengths = new Float64Array(256);
  /** Rises whenever lengths are to be measured another way. It is odd for straight lines and even for grid steps. */
  ruler = 1;
  /** For grid steps, and for straight lines. */
  readonly landmarks = [new Landmarks(), new Landmarks()];

  readonly #nodeAt: Int32Array;
  /** A bit for each closed or corner cell, by rows and again by columns, so that scans skip 32 at once. */
  readonly #rowStops: Int32Array;
  readonly #columnStops: Int32Array;
  readonly #editedAt: Int32Array;
  #edits = 0;
  #deadLinks = 0;
  #reach = 0;
  #inOrder = false;

  constructor(level: Level, columns: number, rows: number) {
    super(level, columns, rows, IMPASSABLE);
    const { length } = this.open;
    this.regions = new Regions(length, level.stride);
    this.#nodeAt = new Int32Array(length);
    this.#rowStops = new Int32Array((length >> 5) + 1);
    this.#columnStops = new Int32Array((length >> 5) + 1);
    this.#editedAt = new Int32Array(this.#sector(level.width + 1, level.height + 1) + 1);
  }

  protected override rebuild(): void {
    super.rebuild();
    this.regions.rebuild(this.open);
    this.#nodeAt.fill(0);
    this.nodes.fill(0);
    this.nodeCount = 1;
    this.#noteEdit();
    this.linkCount = this.#deadLinks = 0;
    this.#inOrder = false;
    // Strip by strip, so that nodes which lie near each other do so in memory too.
    const { stride, height } = this.level;
    for (let top = 0; top < height + 2; top += STRIP) {
      for (let column = 0; column < stride; column++) {
        for (let row = top; row < Math.min(top + STRIP, height + 2); row++) this.#classify(row * stride + column);
      }
    }
  }

  protected override flip(cell: number): void {
    super.flip(cell);
    const { stride } = this.level;
    if (this.open[cell]) this.regions.open(cell);
    else this.regions.close(cell);
    this.#noteEdit();
    for (let i = 0; i < 9; i++) {
      const near = cell + (i % 3) - 1 + (((i / 3) | 0) - 1) * stride;
      this.#classify(near);
      this.#editedAt[this.#sector(near % stride, (near / stride) | 0)] = this.#edits;
    }
    if (2 * this.#deadLinks <= this.linkCount + this.nodeCount) return;
    this.linkCount = this.#deadLinks = 0;
    this.nodes.fill(0);
  }

  /** Makes sure that a node's links are those of today's level. */
  link(node: number): void {
    if (this.nodes[node * NODE_SIZE + CHECKED] !== this.#edits) this.#relink(node);
  }

  /** Finds all links afresh in the order of the nodes, once, before a search that would find them in any order. */
  linkInOrder(): void {
    if (this.#inOrder) return;
    this.#inOrder = true;
    this.linkCount = this.#deadLinks = 0;
    this.nodes.fill(0);
    for (let node = 1; node < this.nodeCount; node++) {
      if (this.open[rowOf(this.places[node]!) * this.level.stride + columnOf(this.places[node]!)]) this.#relink(node);
    }
  }

  /** Lists the nodes that a cell reaches directly, diagonal steps first, and returns where the list ends. */
  scan(from: number): number {
    const { open } = this;
    const { stride } = this.level;
    const column = from % stride;
    const row = (from / stride) | 0;
    let end = this.linkCount;
    this.#reach = 0;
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
          clearBits(this.#columnStops, this.#turned(column + Math.imul(step, dx), row + Math.imul(step, dy)), dy);
        // Two quarters share each axis, and only one of them lists what lies on it.
        if (across < wide && (step || dy > 0)) end = this.#list(cell + (across + 1) * dx, end);
        if (down < tall && (step || dx > 0)) end = this.#list(cell + (down + 1) * dy * stride, end);
        wide = Math.min(wide, across);
        tall = Math.min(tall, down);
        this.#reach = Math.max(this.#reach, step + 1 + Math.max(wide, tall));
        if (!open[cell + dx] || !open[cell + dy * stride]) break;
        cell += dx + dy * stride;
        if (this.#rowStops[cell >> 5]! & (1 << cell)) {
          end = this.#list(cell, end);
          break;
        }
      }
    }
    return end;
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

  #noteEdit(): void {
    this.#edits++;
    for (const landmarks of this.landmarks) landmarks.forget();
  }

  #list(cell: number, end: number): number {
    if (!this.open[cell]) return end;
    this.links = withRoom(this.links, end + 1);
    this.lengths = withRoom(this.lengths, end + 1);
    this.links[end] = this.#nodeAt[cell]!;
    return end + 1;
  }

  #relink(node: number): void {
    const { nodes, level } = this;
    const at = node * NODE_SIZE;
    const column = columnOf(this.places[node]!);
    const row = rowOf(this.places[node]!);
    const reach = nodes[at + REACH]!;
    const checked = nodes[at + CHECKED]!;
    nodes[at + CHECKED] = this.#edits;
    let stale = checked === 0;
    const left = Math.max(0, column - reach);
    const right = Math.min(level.width + 1, column + reach);
    const bottom = Math.min(level.height + 1, row + reach);
    for (let y = Math.max(0, row - reach) & (-1 << SECTOR); y <= bottom && !stale; y += 1 << SECTOR) {
      for (let i = this.#sector(left, y); i <= this.#sector(right, y); i++) stale ||= this.#editedAt[i]! > checked;
    }
    if (!stale) return;
    this.#deadLinks += nodes[at + END_LINK]! - nodes[at + FIRST_LINK]!;
    nodes[at + FIRST_LINK] = this.linkCount;
    nodes[at + END_LINK] = this.linkCount = this.scan(row * level.stride + column);
    nodes[at + REACH] = this.#reach;
    nodes[at + RULER] = 0;
  }

  #sector(column: number, row: number): number {
    return (row >> SECTOR) * ((this.level.stride >> SECTOR) + 1) + (column >> SECTOR);
  }

  #turned(column: number, row: number): number {
    return column * (this.level.height + 2) + row;
  }

  #classify(cell: number): void {
    const { open } = this;
    const { stride } = this.level;
    const column = cell % stride;
    const row = (cell / stride) | 0;
    let stop = open[cell]! ^ 1;
    let leanX = 0;
    let leanY = 0;
    for (let quarter = 0; quarter < 4 && open[cell]; quarter++) {
      const dx = quarter & 1 ? -1 : 1;
      const dy = quarter & 2 ? -1 : 1;
      if (open[cell + dx + dy * stride] || !open[cell + dx] || !open[cell + dy * stride]) continue;
      stop = 1;
      leanX += dx;
      leanY += dy;
    }
    const turned = this.#turned(column, row);
    this.#rowStops[cell >> 5] = (this.#rowStops[cell >> 5]! & ~(1 << cell)) | (stop << cell);
    this.#columnStops[turned >> 5] = (this.#columnStops[turned >> 5]! & ~(1 << turned)) | (stop << turned);
    if (!stop || !open[cell]) return;
    if (!this.#nodeAt[cell]) {
      this.#nodeAt[cell] = this.nodeCount++;
      this.nodes = withRoom(this.nodes, this.nodeCount * NODE_SIZE);
      this.places = withRoom(this.places, this.nodeCount);
    }
    this.places[this.#nodeAt[cell]!] = column | (row << 13) | ((Math.sign(leanX) & 3) << 26) | (Math.sign(leanY) << 28);
  }
}
