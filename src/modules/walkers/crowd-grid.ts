import type { Simulation } from '../../core/bodies/index.ts';
import { IntList, type Region } from '../../core/ecs/index.ts';
import { Neighbours } from '../../core/space/index.ts';
import { MAX_NEIGHBOURS } from './crowd-layout.ts';
import type { KernelView } from './kernel-view.ts';

type Places = { x: Float32Array; y: Float32Array };

/** A body is a giant if its radius is over this many times the mean. Everyone checks each giant, so only so many count. */
const GIANT_RATIO = 2;
const MAX_GIANTS = 64;

/** From this many members on, a thin crowd is quicker to search in larger squares. */
const LARGE_CROWD = 256;

/** The members of a crowd in grid order. The squares fit the usual body, and the few giants are listed apart. */
export class CrowdGrid extends Neighbours {
  readonly view: KernelView;
  protected readonly sim: Simulation;
  /** By slot, for those in the crowd. */
  protected readonly entries: Region<Int32Array>;
  /** Three columns of `count` numbers: how far each entry looks, and its column and row in the grid, with fractions. */
  protected readonly places: Region<Float32Array>;
  /** The greatest radius, giants aside. */
  protected widest = -0;
  /** The entries of the giants, whose centres may be far off when their edges are near. */
  protected readonly giants = new IntList();
  /** The members' slots, out of the arena, which may grow while they are sorted. */
  protected members = new Int32Array(0);
  #giantRadius = Infinity;
  /** The members' bounds, which only the kernel stores here, and the sum and the greatest of their radii. */
  readonly #measures: Region<Float64Array>;
  readonly #near = new IntList();

  constructor(sim: Simulation, view: KernelView) {
    const { arena } = sim.ecs;
    super(arena, MAX_NEIGHBOURS);
    this.view = view;
    this.sim = sim;
    this.entries = arena.region(Int32Array);
    this.places = arena.region(Float32Array);
    this.#measures = arena.region(Float64Array, 6);
  }

  /** The slots of the other bodies whose edges are within `radius` of an entity's centre. The next call reuses the array. */
  around(slot: number, radius: number): Int32Array {
    const { sim, giants } = this;
    const { x, y } = sim.transforms.fields;
    const near = this.#near;
    near.length = 0;
    const { box } = this;
    const reach = radius + this.widest;
    box[0] = x[slot]! - reach;
    box[1] = y[slot]! - reach;
    box[2] = x[slot]! + reach;
    box[3] = y[slot]! + reach;
    this.collect(near);
    const inBox = near.length;
    for (let i = 0; i < giants.length; i++) near.push(this.slots.view[giants.items[i]!]!);
    let count = 0;
    for (let i = 0; i < near.length; i++) {
      const other = near.items[i]!;
      const dx = x[other]! - x[slot]!;
      const dy = y[other]! - y[slot]!;
      const size = sim.radiusOf(other);
      const listedLater = i < inBox && size > this.#giantRadius;
      if (other !== slot && !listedLater && Math.sqrt(dx * dx + dy * dy) - size <= radius) near.items[count++] = other;
    }
    return near.items.subarray(0, count);
  }

  /** Sorts the first `count` of the follower's `active` slots. It may grow the arena. */
  protected arrange(active: Int32Array, count: number): void {
    const { sim, view, giants } = this;
    if (this.members.length < count) this.members = new Int32Array(active.length);
    const { members } = this;
    members.set(active.subarray(0, count));
    this.entries.reserve(sim.ecs.capacity);
    this.places.reserve(3 * count);
    if (view.kernels) view.kernels.measureMembers(view.pointer, count, this.#measures.pointer);
    else this.#measureRadii(count);
    this.#setGiantsApart(count);
    this.stretch = count < LARGE_CROWD ? 1 : 1.9;
    this.build(members, count, sim.transforms.fields, 4 * this.widest);
    if (!view.kernels || this.isPacked) this.#place();
    for (let i = 0; i < giants.length; i++) giants.items[i] = this.entries.view[giants.items[i]!]!;
  }

  /** The entry of a slot, or -1 if it is not in the crowd. */
  protected entryOf(slot: number): number {
    const entry = this.entries.view[slot]!;
    return entry < this.count && this.slots.view[entry] === slot ? entry : -1;
  }

  protected override measure(slots: Int32Array, count: number, place: Places, bounds: Float32Array): void {
    if (this.#kernelsRead(place)) for (let i = 0; i < 4; i++) bounds[i] = this.#measures.view[i]!;
    else super.measure(slots, count, place, bounds);
  }

  protected override sort(slots: Int32Array, place: Places): void {
    if (!this.#kernelsRead(place)) super.sort(slots, place);
    else
      this.view.kernels!.sortMembers(
        this.view.pointer,
        this.count,
        this.left,
        this.top,
        this.scale,
        this.columns,
        this.rows,
        this.starts.pointer,
        this.entries.pointer,
        this.slots.pointer,
        this.x.pointer,
        this.y.pointer,
        this.places.pointer,
      );
  }

  /** They read the true places, but not packed ones. */
  #kernelsRead(place: Places): boolean {
    return this.view.kernels !== null && place === this.sim.transforms.fields;
  }

  #measureRadii(count: number): void {
    const { members } = this;
    const { width, height } = this.sim.colliders.fields;
    const measures = this.#measures.view.fill(0);
    for (let i = 0; i < count; i++) {
      const radius = 0.5 * Math.min(width[members[i]!]!, height[members[i]!]!);
      measures[4]! += radius;
      if (radius > measures[5]!) measures[5] = radius;
    }
  }

  /** Sets the widest radius and the one above which a body is a giant, and lists the giants' slots. */
  #setGiantsApart(count: number): void {
    const { giants, members } = this;
    giants.length = 0;
    this.widest = this.#measures.view[5]!;
    this.#giantRadius = (GIANT_RATIO * this.#measures.view[4]!) / count;
    if (!(this.widest > this.#giantRadius)) return;
    let widest = 0;
    for (let i = 0; i < count; i++) {
      const radius = this.sim.radiusOf(members[i]!);
      if (radius > this.#giantRadius) giants.push(members[i]!);
      else widest = Math.max(widest, radius);
    }
    if (giants.length <= MAX_GIANTS) this.widest = widest;
    else {
      giants.length = 0;
      this.#giantRadius = Infinity;
    }
  }

  #place(): void {
    const { count, left, top, scale } = this;
    const entries = this.entries.view;
    const slots = this.slots.view;
    const x = this.x.view;
    const y = this.y.view;
    const places = this.places.view;
    for (let entry = 0; entry < count; entry++) {
      entries[slots[entry]!] = entry;
      places[count + entry] = (this.packX(x[entry]!) - left) * scale;
      places[2 * count + entry] = (this.packY(y[entry]!) - top) * scale;
    }
  }
}
