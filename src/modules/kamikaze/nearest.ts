import type { Simulation, TargetSelector } from '../../core/bodies/index.ts';
import type { Kernels, Query, Region } from '../../core/ecs/index.ts';
import { CandidateGrid } from './candidate-grid.ts';

type NearestKernels = Kernels<'measureBounds' | 'nearestByGrid'>;

const fround = Math.fround;

/** Up to this many players, trying each is faster than a grid. */
const FEW = 16;

function squareAt(coordinate: number, start: number, scale: number, count: number): number {
  return Math.max(0, Math.min(count - 1, fround(fround(coordinate - start) * scale))) | 0;
}

/** The living players and Prey, laid out for the chase, and when they are many, which is nearest to each chaser. */
export class NearestPlayers {
  count = 0;
  /** One bit for each team that any of them is on. */
  teams = 0;
  /** Four words a player: x and y in `places`, then its slot plus one in `ids`. With no players, one of zeros. */
  readonly records: Region<Float32Array>;
  places!: Float32Array;
  ids!: Int32Array;
  /** Whether `nearest` holds the index of the nearest player for each chaser's slot. */
  listed = false;
  readonly nearest: Region<Int32Array>;
  readonly #sim: Simulation;
  readonly #targets: TargetSelector;
  readonly #grid: CandidateGrid;
  readonly #kernels: NearestKernels;

  constructor(sim: Simulation, targets: TargetSelector, kernels: NearestKernels) {
    const { arena } = sim.ecs;
    this.#sim = sim;
    this.#kernels = kernels;
    this.#targets = targets;
    this.#grid = new CandidateGrid(arena);
    this.nearest = arena.region(Int32Array);
    this.records = arena.region(Float32Array, 4, (places) => {
      this.places = places;
      this.ids = new Int32Array(places.buffer, places.byteOffset, places.length);
    });
  }

  /** It may grow the arena. */
  find(chasers: Query, words: number): void {
    this.#gather();
    this.listed = this.count > FEW;
    if (!this.listed) return;
    const grid = this.#grid;
    const kernels = this.#kernels;
    const place = this.#sim.transforms.fields;
    this.nearest.reserve(32 * words);
    if (kernels)
      kernels.measureBounds(chasers.bits.pointer, words, place.x.byteOffset, place.y.byteOffset, grid.bounds.pointer);
    else this.#measureBounds(chasers);
    grid.build(this.records, this.count, 32 * words);
    if (!kernels) {
      this.#nearestByGrid(chasers);
      return;
    }
    // biome-ignore format: the kernel's parameters, by group
    kernels.nearestByGrid(
      chasers.bits.pointer, words, place.x.byteOffset, place.y.byteOffset, this.records.pointer,
      grid.bounds.view[0]!, grid.bounds.view[1]!, grid.scaleX, grid.scaleY, grid.side,
      grid.squares.pointer, grid.lists.pointer, this.nearest.pointer,
    );
  }

  #gather(): void {
    const players = this.#targets.groups[0];
    const prey = this.#targets.groups[1];
    const first = players.refresh();
    const total = first + prey.refresh();
    this.records.reserve(4 * total);
    const { x, y } = this.#sim.transforms.fields;
    this.ids.fill(0, 0, 4);
    this.count = this.teams = 0;
    for (let i = 0; i < total; i++) {
      const slot = i < first ? players.slots[i]! : prey.slots[i - first]!;
      if (this.#sim.isSpent(slot)) continue;
      this.teams |= 1 << this.#sim.teamOf(slot);
      const at = 4 * this.count++;
      this.places[at] = x[slot]!;
      this.places[at + 1] = y[slot]!;
      this.ids[at + 2] = slot + 1;
    }
  }

  /** The scalar twin of `measureBounds` in kernels/kamikaze/nearest.ts. */
  #measureBounds(chasers: Query): void {
    const { x, y } = this.#sim.transforms.fields;
    const bounds = this.#grid.bounds.view.fill(Infinity, 0, 2).fill(-Infinity, 2, 4);
    for (let i = 0, count = chasers.refresh(); i < count; i++) {
      const slot = chasers.slots[i]!;
      if (x[slot]! < bounds[0]!) bounds[0] = x[slot]!;
      if (y[slot]! < bounds[1]!) bounds[1] = y[slot]!;
      if (x[slot]! > bounds[2]!) bounds[2] = x[slot]!;
      if (y[slot]! > bounds[3]!) bounds[3] = y[slot]!;
    }
  }

  /** The scalar twin of `nearestByGrid` in kernels/kamikaze/nearest.ts. */
  #nearestByGrid(chasers: Query): void {
    const { x, y } = this.#sim.transforms.fields;
    const { bounds, scaleX, scaleY, side } = this.#grid;
    const squares = this.#grid.squares.view;
    const lists = this.#grid.lists.view;
    const { places } = this;
    for (let i = 0, count = chasers.refresh(); i < count; i++) {
      const slot = chasers.slots[i]!;
      const row = squareAt(y[slot]!, bounds.view[1]!, scaleY, side);
      const square = row * side + squareAt(x[slot]!, bounds.view[0]!, scaleX, side);
      for (let entry = squares[2 * square]!, best = Infinity; entry < squares[2 * square + 1]!; entry++) {
        const dx = fround(places[4 * lists[entry]!]! - x[slot]!);
        const dy = fround(places[4 * lists[entry]! + 1]! - y[slot]!);
        const squared = fround(fround(dx * dx) + fround(dy * dy));
        if (squared < best) this.nearest.view[slot] = lists[entry]!;
        best = Math.min(best, squared);
      }
    }
  }
}
