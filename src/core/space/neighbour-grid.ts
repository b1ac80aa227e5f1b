import type { Arena, IntList, Region } from '../ecs/index.ts';

/**
 * Entities sorted by the square they stand in, row by row and by slot within a square, so that the
 * neighbours in a run of squares lie side by side. It lives in the arena, for kernels.
 */
export class NeighbourGrid {
  count = 0;
  left = 0;
  top = 0;
  /** Squares to a world unit. It is exact as a 32-bit float, like `left` and `top`. */
  scale = 1;
  columns = 1;
  rows = 1;
  /** Square `row * columns + column` holds the entries from `starts[square]` up to `starts[square + 1]`. */
  readonly starts: Region<Int32Array>;
  readonly slots: Region<Int32Array>;
  readonly x: Region<Float32Array>;
  readonly y: Region<Float32Array>;
  /** Squares may be up to this many times the size asked for, so that few of them are empty. */
  protected stretch = 1;
  /** Where `collect` looks: the left, top, right and bottom, in world units. */
  readonly box = new Float64Array(4);
  /** The squares at those edges. */
  readonly #edges = new Int32Array(4);
  #squares = new Int32Array(0);
  readonly #bounds = new Float32Array(4);

  constructor(arena: Arena) {
    this.starts = arena.region(Int32Array);
    this.slots = arena.region(Int32Array);
    this.x = arena.region(Float32Array);
    this.y = arena.region(Float32Array);
  }

  /**
   * Sorts the first `count` of `slots` into squares of side `size`, or larger ones if the entities are
   * spread too thin for that. It may grow the arena.
   */
  build(slots: Int32Array, count: number, place: { x: Float32Array; y: Float32Array }, size: number): void {
    this.measure(slots, count, place, this.#bounds);
    this.#fit(count, size);
    const squareCount = this.columns * this.rows;
    this.count = count;
    this.starts.reserve(squareCount + 2);
    this.slots.reserve(count);
    this.x.reserve(count);
    this.y.reserve(count);
    this.starts.view.fill(0, 0, squareCount + 2);
    this.sort(slots, place);
  }

  /** Finds the least x and y, then the greatest. */
  protected measure(
    slots: Int32Array,
    count: number,
    place: { x: Float32Array; y: Float32Array },
    bounds: Float32Array,
  ): void {
    measure(slots, count, place.x, place.y, bounds);
  }

  /** Fills `starts`, which is zeroed, and the entries. */
  protected sort(slots: Int32Array, place: { x: Float32Array; y: Float32Array }): void {
    if (this.#squares.length < this.count) this.#squares = new Int32Array(this.slots.length);
    // Each long loop ends a function: V8 compiles a loop while it first runs, and trips for ever on what follows it.
    this.#tally(slots, place.x, place.y, this.starts.view);
    accumulate(this.starts.view, this.columns * this.rows);
    this.#scatter(slots, place.x, place.y, this.starts.view);
  }

  #tally(slots: Int32Array, x: Float32Array, y: Float32Array, starts: Int32Array): void {
    const squares = this.#squares;
    const { count, left, top, scale, columns, rows } = this;
    for (let i = 0; i < count; i++) {
      // As `rowAt` and `columnAt`, for places known to be inside.
      const row = Math.min(rows - 1, Math.fround(Math.fround(y[slots[i]!]! - top) * scale) | 0);
      const square = row * columns + Math.min(columns - 1, Math.fround(Math.fround(x[slots[i]!]! - left) * scale) | 0);
      squares[i] = square;
      starts[square + 2]!++;
    }
  }

  #scatter(slots: Int32Array, x: Float32Array, y: Float32Array, starts: Int32Array): void {
    const { count } = this;
    const squares = this.#squares;
    const sortedSlots = this.slots.view;
    const sortedX = this.x.view;
    const sortedY = this.y.view;
    for (let i = 0; i < count; i++) {
      const slot = slots[i]!;
      const entry = starts[squares[i]! + 1]!++;
      sortedSlots[entry] = slot;
      sortedX[entry] = x[slot]!;
      sortedY[entry] = y[slot]!;
    }
  }

  /** Adds the slots of the entries in `box` to `found`. */
  collect(found: IntList): void {
    const { box, columns } = this;
    const edges = this.#edges;
    // As `columnAt` and `rowAt`, whose arguments V8 would box.
    for (let i = 0, packed = this.packedBox(); i < 4; i++) {
      const square = Math.fround(Math.fround(packed[i]! - (i & 1 ? this.top : this.left)) * this.scale);
      edges[i] = Math.max(0, Math.min((i & 1 ? this.rows : columns) - 1, square));
    }
    const starts = this.starts.view;
    const x = this.x.view;
    const y = this.y.view;
    for (let row = edges[1]!; row <= edges[3]!; row++) {
      const end = starts[row * columns + edges[2]! + 1]!;
      for (let entry = starts[row * columns + edges[0]!]!; entry < end; entry++) {
        if (+(x[entry]! >= box[0]!) & +(y[entry]! >= box[1]!) & +(x[entry]! <= box[2]!) & +(y[entry]! <= box[3]!))
          found.push(this.slots.view[entry]!);
      }
    }
  }

  /** `box` in the coordinates of the squares. Only a `PackedGrid` changes it. */
  protected packedBox(): Float64Array {
    return this.box;
  }

  /** The column of squares at `x`, or the nearest one. It rounds as a kernel does. */
  columnAt(x: number): number {
    return Math.max(0, Math.min(this.columns - 1, Math.fround(Math.fround(x - this.left) * this.scale))) | 0;
  }

  rowAt(y: number): number {
    return Math.max(0, Math.min(this.rows - 1, Math.fround(Math.fround(y - this.top) * this.scale))) | 0;
  }

  #fit(count: number, size: number): void {
    const bounds = count > 0 ? this.#bounds : this.#bounds.fill(0);
    const most = 8 * count + 1;
    const width = bounds[2]! - bounds[0]!;
    const height = bounds[3]! - bounds[1]!;
    const spacing = Math.sqrt((width * height) / (count + 1));
    const least = spacing > 1.5 * size ? this.stretch * size : size;
    const side = Math.max(least, 1e-6, Math.sqrt((width * height) / most), (width + height) / most);
    this.left = bounds[0]!;
    this.top = bounds[1]!;
    this.scale = Math.fround(1 / side);
    this.columns = ((width * this.scale) | 0) + 1;
    this.rows = ((height * this.scale) | 0) + 1;
  }
}

function measure(slots: Int32Array, count: number, x: Float32Array, y: Float32Array, bounds: Float32Array): void {
  bounds[0] = bounds[1] = Infinity;
  bounds[2] = bounds[3] = -Infinity;
  for (let i = 0; i < count; i++) {
    const atX = x[slots[i]!]!;
    const atY = y[slots[i]!]!;
    if (atX < bounds[0]) bounds[0] = atX;
    if (atY < bounds[1]) bounds[1] = atY;
    if (atX > bounds[2]) bounds[2] = atX;
    if (atY > bounds[3]) bounds[3] = atY;
  }
}

function accumulate(starts: Int32Array, last: number): void {
  for (let square = 2, sum = 0; square <= last; square++) {
    sum = (sum + starts[square]!) | 0;
    starts[square] = sum;
  }
}
