import type { Simulation } from '../../core/bodies/index.ts';
import { IntList, type Kernels, type Query, type Region } from '../../core/ecs/index.ts';
import { PackedGrid } from '../../core/space/index.ts';
import type { WaveKernel } from './arena-wavefront.ts';
import { COLUMNS, HEIGHT, HELD, NEXT_HELD, NEXT_VX, NEXT_VY, RADIUS, SPEED, VX, VY, WIDTH, X, Y } from './columns.ts';
import { KERNEL_TEXT } from './kernel-bytes.ts';

/** A body stops this many times their summed radii behind another. */
export const MARGIN = 1.0625;
/** A giant has over this many times the mean radius. The squares are sized for the others. */
const GIANT_RATIO = 2;
/** In a horde of fewer, squares of any size cost little, and nobody counts as a giant. */
const FEWEST_WITH_GIANTS = 256;

type HordeKernel =
  | WaveKernel
  | 'findRange'
  | 'sortIntoSquares'
  | 'copyIn'
  | 'copyOut'
  | 'copyHeldOut'
  | 'describe'
  | 'findCells'
  | 'lineUp'
  | 'face'
  | 'setTargets'
  | 'surveyContacts'
  | 'settle'
  | 'checkSwerves'
  | 'moveFreeBoxes';

type Places = { x: Float32Array; y: Float32Array };

/** The columns of Swarmer that moving uses. */
export interface Swarmers {
  readonly speed: Float32Array;
  readonly reach: Float32Array;
  readonly held: Uint16Array;
  readonly target: Float64Array;
}

/**
 * A tick's working copy of all swarmers, sorted by square. Slot order is random in space, so each column is copied in
 * once and out once, and the work between reads memory in order.
 */
export class HordeGrid extends PackedGrid {
  readonly kernels: Kernels<HordeKernel>;
  /** An entry's number in a column is at `column * stride + entry`. */
  readonly bodies: Region<Float32Array>;
  stride = 0;
  /** The greatest radius, giants apart. */
  widest = 0;
  /** The greatest top speed. */
  fastest = 0;
  /** The entries that are wider than `widest`. */
  readonly giants = new IntList();
  /** The entries that the last `findNear` found. */
  readonly found = new IntList();
  readonly #sim: Simulation;
  readonly #swarmers: Swarmers;
  readonly #query: Query;
  /** The result of `rangeOf`. */
  readonly #range: Region<Float32Array>;
  /** The sort's scratch, by slot. */
  readonly #squares: Region<Int32Array>;
  /** The greatest radius of all. */
  #greatest = 0;

  constructor(sim: Simulation, swarmers: Swarmers, query: Query) {
    const { arena } = sim.ecs;
    super(arena);
    this.kernels = arena.startKernels(KERNEL_TEXT);
    this.bodies = arena.region(Float32Array);
    this.#sim = sim;
    this.#swarmers = swarmers;
    this.#query = query;
    this.#range = arena.region(Float32Array, 2);
    this.#squares = arena.region(Int32Array);
  }

  /** Sorts the swarmers, and copies in what they are. It may grow the arena. */
  gather(): void {
    const sim = this.#sim;
    const count = this.#query.refresh();
    this.#squares.reserve(32 * this.#query.refreshBits());
    this.#measureBodies(count);
    this.build(
      this.#query.slots,
      count,
      sim.transforms.fields,
      this.reachOf(this.widest),
      this.reachOf(this.#greatest),
    );
    // Columns a power of two apart would compete for the same cache sets.
    this.stride = (count | 31) + 17;
    this.bodies.reserve(COLUMNS * this.stride);
    this.#copyIn(sim.colliders.fields.width, WIDTH);
    this.#copyIn(sim.colliders.fields.height, HEIGHT);
    this.#copyIn(this.#swarmers.speed, SPEED);
    this.#copyIn(sim.velocities.fields.x, VX, true);
    this.#copyIn(sim.velocities.fields.y, VY, true);
    this.#describe();
    this.giants.length = 0;
    if (this.#greatest > this.widest) this.#listGiants();
  }

  /** Copies the results back. */
  scatter(): void {
    const { kernels, slots, count, stride } = this;
    const { x: vx, y: vy } = this.#sim.velocities.fields;
    const { held } = this.#swarmers;
    if (kernels) {
      kernels.copyOut(slots.pointer, count, vx.byteOffset, this.pointerTo(NEXT_VX));
      kernels.copyOut(slots.pointer, count, vy.byteOffset, this.pointerTo(NEXT_VY));
      kernels.copyHeldOut(slots.pointer, count, held.byteOffset, this.bodies.pointer, 4 * stride);
      return;
    }
    const bodies = this.bodies.view;
    for (let entry = 0; entry < count; entry++) {
      const slot = slots.view[entry]!;
      vx[slot] = bodies[NEXT_VX * stride + entry]!;
      vy[slot] = bodies[NEXT_VY * stride + entry]!;
      held[slot] = bodies[NEXT_HELD * stride + entry]!;
    }
  }

  pointerTo(column: number): number {
    return this.bodies.pointer + 4 * column * this.stride;
  }

  /** How far apart two bodies of this radius can be and still heed each other. */
  reachOf(radius: number): number {
    return 2 * MARGIN * radius + Math.min(2 * radius, this.fastest * this.#sim.dt);
  }

  /** The least and the greatest of a column among the swarmers. It is good until the next call. */
  rangeOf(column: Float32Array): Float32Array {
    const query = this.#query;
    const range = this.#range.view;
    if (this.kernels) {
      this.kernels.findRange(query.bits.pointer, query.refreshBits(), column.byteOffset, this.#range.pointer);
      return range;
    }
    range[0] = Infinity;
    range[1] = -Infinity;
    for (let i = 0, count = query.refresh(); i < count; i++) {
      const value = column[query.slots[i]!]!;
      if (value < range[0]) range[0] = value;
      if (value > range[1]) range[1] = value;
    }
    return range;
  }

  /** Lists the entries in the squares within `circle[2]` of `(circle[0], circle[1])`, and returns how many they are. */
  findNear(circle: Float64Array): number {
    const { found, columns } = this;
    const starts = this.starts.view;
    const left = this.columnAt(this.packX(circle[0]! - circle[2]!));
    const right = this.columnAt(this.packX(circle[0]! + circle[2]!));
    const bottom = this.rowAt(this.packY(circle[1]! + circle[2]!));
    found.length = 0;
    for (let row = this.rowAt(this.packY(circle[1]! - circle[2]!)); row <= bottom; row++) {
      const end = starts[row * columns + right + 1]!;
      for (let entry = starts[row * columns + left]!; entry < end; entry++) found.push(entry);
    }
    return found.length;
  }

  protected override measure(slots: Int32Array, count: number, place: Places, bounds: Float32Array): void {
    if (place !== this.#sim.transforms.fields) {
      super.measure(slots, count, place, bounds);
      return;
    }
    for (let axis = 0; axis < 2; axis++) {
      const range = this.rangeOf(axis === 0 ? place.x : place.y);
      bounds[axis] = range[0]!;
      bounds[axis + 2] = range[1]!;
    }
  }

  protected override sort(members: Int32Array, place: Places): void {
    const { kernels, slots, count } = this;
    // Packed places are outside the arena.
    if (!kernels || place !== this.#sim.transforms.fields) {
      super.sort(members, place);
      return;
    }
    kernels.sortIntoSquares(
      this.#query.bits.pointer,
      this.#query.refreshBits(),
      place.x.byteOffset,
      place.y.byteOffset,
      this.left,
      this.top,
      this.scale,
      this.columns,
      this.rows,
      this.#squares.pointer,
      this.starts.pointer,
      slots.pointer,
    );
    kernels.copyIn(slots.pointer, count, place.x.byteOffset, this.x.pointer);
    kernels.copyIn(slots.pointer, count, place.y.byteOffset, this.y.pointer);
  }

  /** Whether all swarmers have the same value in a column. */
  isUniform(column: Float32Array): boolean {
    const range = this.rangeOf(column);
    return range[0] === range[1];
  }

  #measureBodies(count: number): void {
    const { width, height } = this.#sim.colliders.fields;
    const { slots } = this.#query;
    this.fastest = this.rangeOf(this.#swarmers.speed)[1]!;
    const sampled = this.isUniform(width) && this.isUniform(height) ? 1 : count;
    let sum = 0;
    let greatest = 0;
    for (let i = 0; i < sampled; i++) {
      const side = Math.min(width[slots[i]!]!, height[slots[i]!]!);
      sum += side;
      if (side > greatest) greatest = side;
    }
    this.widest = this.#greatest = 0.5 * greatest;
    const limit = (GIANT_RATIO * sum) / sampled;
    if (count >= FEWEST_WITH_GIANTS && greatest > limit) this.widest = 0.5 * this.#greatestSideUpTo(limit, count);
  }

  #greatestSideUpTo(limit: number, count: number): number {
    const { width, height } = this.#sim.colliders.fields;
    const { slots } = this.#query;
    let greatest = 0;
    for (let i = 0; i < count; i++) {
      const side = Math.min(width[slots[i]!]!, height[slots[i]!]!);
      if (side > greatest && side <= limit) greatest = side;
    }
    return greatest;
  }

  #listGiants(): void {
    const { count, stride, widest } = this;
    const bodies = this.bodies.view;
    for (let entry = 0; entry < count; entry++) if (bodies[RADIUS * stride + entry]! > widest) this.giants.push(entry);
  }

  #copyIn(bySlot: Float32Array, column: number, varies = false): void {
    const { kernels, slots, count } = this;
    const bodies = this.bodies.view;
    const start = column * this.stride;
    if (!varies && this.isUniform(bySlot)) bodies.fill(bySlot[slots.view[0]!]!, start, start + count);
    else if (kernels) kernels.copyIn(slots.pointer, count, bySlot.byteOffset, this.pointerTo(column));
    else for (let entry = 0; entry < count; entry++) bodies[start + entry] = bySlot[slots.view[entry]!]!;
  }

  #describe(): void {
    const { kernels, count, stride, x, y } = this;
    const { held } = this.#swarmers;
    if (kernels && !this.isPacked) {
      kernels.describe(
        this.slots.pointer,
        count,
        x.pointer,
        y.pointer,
        held.byteOffset,
        this.bodies.pointer,
        4 * stride,
      );
      return;
    }
    const slots = this.slots.view;
    const bodies = this.bodies.view;
    for (let entry = 0; entry < count; entry++) {
      const slot = slots[entry]!;
      const radius = 0.5 * Math.min(bodies[WIDTH * stride + entry]!, bodies[HEIGHT * stride + entry]!);
      // Each is seen up to 1% of its radius off, so that those on one spot or in one line can part.
      bodies[X * stride + entry] = this.packX(x.view[entry]!) + radius * 4.6e-12 * Math.imul(slot, 0xc13fa9a9);
      bodies[Y * stride + entry] = this.packY(y.view[entry]!) + radius * 4.6e-12 * Math.imul(slot, 0x91e10da5);
      bodies[RADIUS * stride + entry] = radius;
      bodies[HELD * stride + entry] = held[slot]!;
    }
  }
}
