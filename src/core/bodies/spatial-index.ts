import { Arena, IntList, type Query } from '../ecs/index.ts';
import { NeighbourGrid } from '../space/index.ts';
import { Transform } from './components.ts';
import type { Simulation } from './simulation.ts';

/** How far a body may move, in tiles, before the grid is built again. */
const MOST_DRIFT = 0.5;

/**
 * Finds the bodies in a box, among those that some queries match. It catches up at the first question after bodies have
 * changed, so a tick that asks nothing pays nothing. Its grid is loose: it serves until a body has moved some way.
 */
export class SpatialIndex {
  /** The box that `gather` looks in. */
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  /** The slots that it found. Their order depends on history, so no result may. */
  readonly found = new IntList();
  readonly #sim: Simulation;
  readonly queries: readonly Query[];
  /** In an arena of its own, so that building it in the middle of a system moves no column. */
  readonly #grid = new NeighbourGrid(new Arena(1, false));
  /** Half the longest side of any body. */
  #widest = -0;
  /** Four numbers a slot: its x and y at the last catching up, and at the last build. */
  #places = new Float32Array(0);
  /** The farthest that a body has moved along an axis since that build. */
  #drift = -0;
  /** The sum of the queries' versions at that build. */
  #members = -1;
  /** The counts of changes that it has caught up with: those of values, and those that matter only between ticks. */
  #revision = -1;
  #version = -1;

  /** No entity may match two of the queries. */
  constructor(sim: Simulation, queries: readonly Query[]) {
    this.#sim = sim;
    this.queries = queries;
  }

  /** Lists every body that overlaps the box and some near it, or with `centres` only those centred in it. */
  gather(centres = false): void {
    this.#refresh();
    const { found, left, top, right, bottom } = this;
    const { box } = this.#grid;
    const margin = centres ? 0 : this.#widest;
    // A little more than the drift covers rounding.
    const reach = margin + 1.01 * this.#drift;
    box[0] = left - reach;
    box[1] = top - reach;
    box[2] = right + reach;
    box[3] = bottom + reach;
    found.length = 0;
    this.#grid.collect(found);
    if (this.#drift === 0) return;
    const { items, length } = found;
    const places = this.#places;
    let kept = 0;
    for (let i = 0; i < length; i++) {
      const x = places[4 * items[i]!]!;
      const y = places[4 * items[i]! + 1]!;
      items[kept] = items[i]!;
      kept += +(x >= left - margin) & +(x <= right + margin) & +(y >= top - margin) & +(y <= bottom + margin);
    }
    found.length = kept;
  }

  /**
   * Inside a tick, a system that takes columns or fires a projectile for each entity must not cause a build for each.
   * So what it does counts once it has returned, when the tables are touched.
   */
  #refresh(): void {
    const { ecs, transforms, colliders, level } = this.#sim;
    const revision = transforms.table.revision + colliders.table.revision;
    if (revision === this.#revision && ecs.deferring) return;
    let members = 0;
    for (let i = 0; i < this.queries.length; i++) members += this.queries[i]!.version;
    const version = members + transforms.table.loans + colliders.table.loans;
    if (revision === this.#revision && version === this.#version) return;
    this.#revision = revision;
    this.#version = version;
    if (this.#places.length < 4 * ecs.capacity) {
      this.#places = new Float32Array(4 * ecs.capacity);
      this.#members = -1;
    }
    this.#widest = this.#drift = 0;
    for (let i = 0; i < this.queries.length; i++) this.#follow(this.queries[i]!);
    if (members !== this.#members || !(this.#drift <= MOST_DRIFT * level.tileWidth)) this.#build();
    this.#members = members;
  }

  /** Notes where a query's bodies are, and raises `#widest` and `#drift`. */
  #follow(query: Query): void {
    const { width, height } = this.#sim.colliders.fields;
    const { x, y } = this.#sim.transforms.fields;
    const places = this.#places;
    const count = query.refresh();
    const { slots } = query;
    for (let i = 0; i < count; i++) {
      const slot = slots[i]!;
      const atX = x[slot]!;
      const atY = y[slot]!;
      places[4 * slot] = atX;
      places[4 * slot + 1] = atY;
      const alongX = Math.abs(atX - places[4 * slot + 2]!);
      const alongY = Math.abs(atY - places[4 * slot + 3]!);
      if (alongX > this.#drift || alongY > this.#drift) this.#drift = Math.max(alongX, alongY);
      if (width[slot]! > 2 * this.#widest || height[slot]! > 2 * this.#widest)
        this.#widest = Math.max(width[slot]!, height[slot]!) / 2;
    }
  }

  #build(): void {
    const { transforms, level } = this.#sim;
    const places = this.#places;
    const all = this.found;
    all.length = 0;
    for (let kind = 0; kind < this.queries.length; kind++) {
      const query = this.queries[kind]!;
      for (let i = 0, count = query.refresh(); i < count; i++) {
        const slot = query.slots[i]!;
        all.push(slot);
        places[4 * slot + 2] = places[4 * slot]!;
        places[4 * slot + 3] = places[4 * slot + 1]!;
      }
    }
    this.#drift = 0;
    this.#grid.build(all.items, all.length, transforms.fields, 3 * level.tileWidth);
  }
}

/** The index of all entities that have a place. */
export function spatialIndexOf(sim: Simulation): SpatialIndex {
  sim.spatialIndex ??= new SpatialIndex(sim, [sim.ecs.query([Transform])]);
  return sim.spatialIndex;
}
