import type { Clearance } from './clearance.ts';
import { withRoom } from './grow.ts';

const SHIFT = 5;
/** The side of a sector, in cells. */
export const SECTOR = 1 << SHIFT;

/**
 * The connected regions of a grid, in two levels. The grid is cut into square sectors, the connected cells of one
 * sector are a part, and the connected parts are a region. So an edit relabels one sector and then at most the small
 * graph of parts, even if it splits the level in two. All numbers depend only on the grid as it is.
 */
export class Regions {
  /** Sectors in a row, and in all. Part `p` lies in sector `p % sectorCount`. */
  readonly across: number;
  readonly sectorCount: number;
  /** One more than the highest part. */
  partLimit = 0;
  /** For each sector, pairs of a part of its own and one that this touches in the next sector. */
  readonly joins: number[][];
  /** The mean cost of each part's cells. */
  meanCosts = new Float64Array(0);
  /** Counts the calls of `refresh` that found edits, and for each sector the last of those that changed it. */
  version = 0;
  readonly changedAt: Int32Array;

  readonly #clearance: Clearance;
  readonly #stride: number;
  /** Each cell's part among those of its sector, from 1, or 0 if it is closed. */
  readonly #labels: Uint16Array;
  readonly #partCounts: Uint16Array;
  readonly #edited = new Set<number>();
  readonly #stack = new Int32Array(SECTOR * SECTOR);
  #roots = new Int32Array(0);

  constructor(clearance: Clearance) {
    const { stride, height, cells } = clearance.level;
    this.#clearance = clearance;
    this.#stride = stride;
    this.across = Math.ceil(stride / SECTOR);
    this.sectorCount = this.across * Math.ceil((height + 2) / SECTOR);
    this.joins = Array.from({ length: this.sectorCount }, () => []);
    this.changedAt = new Int32Array(this.sectorCount);
    this.#labels = new Uint16Array(cells.length);
    this.#partCounts = new Uint16Array(this.sectorCount);
  }

  sectorOf(cell: number): number {
    const row = (cell / this.#stride) | 0;
    return (row >> SHIFT) * this.across + ((cell - row * this.#stride) >> SHIFT);
  }

  /** The cell at the top left of a sector. */
  cornerOf(sector: number): number {
    return SECTOR * (((sector / this.across) | 0) * this.#stride + (sector % this.across));
  }

  /** A cell's part, or -1 if it is closed. */
  partOf(cell: number): number {
    const label = this.#labels[cell]!;
    return label ? (label - 1) * this.sectorCount + this.sectorOf(cell) : -1;
  }

  /** Equal for open cells with a path between them, and less than `partLimit`. It is -1 for closed ones. */
  regionOf(cell: number): number {
    const part = this.partOf(cell);
    return part < 0 ? -1 : this.#roots[part]!;
  }

  /** At least how many columns or rows lie between a cell and any cell of a region. */
  gapTo(column: number, row: number, region: number): number {
    let least = Infinity;
    for (let part = 0; part < this.partLimit; part++) {
      if (this.#roots[part] !== region) continue;
      const sector = part % this.sectorCount;
      const x = Math.abs((sector % this.across) - (column >> SHIFT));
      least = Math.min(least, Math.max(x, Math.abs(((sector / this.across) | 0) - (row >> SHIFT))));
    }
    return (least - 1) * SECTOR;
  }

  /** Notes that a cell has opened, closed or changed its cost. */
  invalidate(cell: number): void {
    this.#edited.add(this.sectorOf(cell));
  }

  invalidateAll(): void {
    for (let sector = 0; sector < this.sectorCount; sector++) this.#edited.add(sector);
  }

  /** Catches up with the edits. Call it before reading. */
  refresh(): void {
    if (this.#edited.size > 0) this.#relabel();
  }

  #relabel(): void {
    const edited = this.#edited;
    let changed = false;
    this.version++;
    for (const sector of edited) changed = this.#label(sector) || changed;
    for (const sector of edited) {
      for (const next of [sector, sector - 1, sector + 1, sector - this.across, sector + this.across]) {
        if (next === sector || (this.joins[next] && !edited.has(next))) changed = this.#join(next) || changed;
      }
    }
    edited.clear();
    if (changed) this.#unite();
  }

  /** Floods the parts of a sector, and tells whether their number changed. */
  #label(sector: number): boolean {
    const { open, middle, level } = this.#clearance;
    const { costs, stride } = level;
    const labels = this.#labels;
    const stack = this.#stack;
    const corner = this.cornerOf(sector);
    const width = Math.min(SECTOR, stride - (corner % stride));
    const height = Math.min(SECTOR, level.height + 2 - ((corner / stride) | 0));
    for (let y = 0; y < height; y++) labels.fill(0, corner + y * stride, corner + y * stride + width);
    let count = 0;
    for (let seed = 0; seed < height * SECTOR; seed++) {
      const first = corner + (seed >> SHIFT) * stride + (seed % SECTOR);
      if (seed % SECTOR >= width || !open[first] || labels[first]) continue;
      labels[first] = ++count;
      stack[0] = seed;
      let size = 0;
      let sum = 0;
      for (let top = 1; top > 0; size++) {
        const at = stack[--top]!;
        const cell = corner + (at >> SHIFT) * stride + (at % SECTOR);
        sum += costs ? costs[cell + middle]! : 1;
        for (let side = -1; side <= 1; side += 2) {
          if (((at % SECTOR) + side) >>> SHIFT === 0 && open[cell + side] && !labels[cell + side]) {
            labels[cell + side] = count;
            stack[top++] = at + side;
          }
          if (((at >> SHIFT) + side) >>> SHIFT === 0 && open[cell + side * stride] && !labels[cell + side * stride]) {
            labels[cell + side * stride] = count;
            stack[top++] = at + side * SECTOR;
          }
        }
      }
      this.partLimit = Math.max(this.partLimit, count * this.sectorCount);
      this.meanCosts = withRoom(this.meanCosts, this.partLimit);
      this.meanCosts[(count - 1) * this.sectorCount + sector] = sum / size;
    }
    this.changedAt[sector] = this.version;
    const before = this.#partCounts[sector];
    this.#partCounts[sector] = count;
    return count !== before;
  }

  /** Lists the joins across the four edges of a sector, and tells whether they changed. */
  #join(sector: number): boolean {
    const labels = this.#labels;
    const stride = this.#stride;
    const corner = this.cornerOf(sector);
    const width = Math.min(SECTOR, stride - (corner % stride));
    const joins: number[] = [];
    for (let side = 0; side < 4; side++) {
      const [along, outward, length] = side & 1 ? [stride, 1, SECTOR] : [1, stride, width];
      const step = side & 2 ? outward : -outward;
      if (side === 3 && width < SECTOR) break;
      for (let i = 0, cell = corner + (side & 2 ? (SECTOR - 1) * outward : 0); i < length; i++, cell += along) {
        if (cell >= labels.length || !labels[cell] || !labels[cell + step]) continue;
        // Open cells side by side along an edge are of the same parts.
        if (i > 0 && labels[cell - along] && labels[cell - along + step]) continue;
        const own = this.partOf(cell);
        const other = this.partOf(cell + step);
        if (joins.at(-2) !== own || joins.at(-1) !== other) joins.push(own, other);
      }
    }
    const before = this.joins[sector]!;
    this.joins[sector] = joins;
    return joins.length !== before.length || joins.some((part, i) => part !== before[i]);
  }

  /** Union-find over all parts. The root of a region is its lowest part. */
  #unite(): void {
    this.#roots = withRoom(this.#roots, this.partLimit);
    const roots = this.#roots;
    const rootOf = (part: number): number => {
      let at = part;
      while (roots[at] !== at) at = roots[at] = roots[roots[at]!]!;
      return at;
    };
    for (let part = 0; part < this.partLimit; part++) roots[part] = part;
    for (const joins of this.joins) {
      for (let i = 0; i < joins.length; i += 2) {
        if (joins[i]! > joins[i + 1]!) continue;
        const a = rootOf(joins[i]!);
        const b = rootOf(joins[i + 1]!);
        roots[Math.max(a, b)] = Math.min(a, b);
      }
    }
    for (let part = 0; part < this.partLimit; part++) roots[part] = roots[roots[part]!]!;
  }
}
