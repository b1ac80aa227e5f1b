import { Arena, IntList, type Query } from '../ecs/index.ts';
import { NeighbourGrid } from '../space/index.ts';
import { Transform } from './components.ts';
import type { Simulation } from './simulation.ts';

/**
 * Finds the bodies in a box, among those that some queries match. Its grid is built at the first question after bodies
 * have changed, so a tick that asks nothing pays nothing.
 */
export class SpatialIndex {
  /** The box that `gather` looks in. */
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  /** How far outside the box `gather` last looked for centres. */
  margin = 0;
  /** The slots that it found. */
  readonly found = new IntList();
  readonly #sim: Simulation;
  readonly queries: readonly Query[];
  /** In an arena of its own, so that building it in the middle of a system moves no column. */
  readonly #grid = new NeighbourGrid(new Arena(1, false));
  /** Half the longest side of any body. */
  #widest = 0;
  /** The counts of changes for which the grid was built: those of values, and those that matter only between ticks. */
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
    this.margin = centres ? 0 : this.#widest;
    this.found.length = 0;
    this.#grid.collect(this, this.found);
  }

  /**
   * Inside a tick, a system that takes columns or fires a projectile for each entity must not cause a build for each.
   * So what it does counts once it has returned, when the tables are touched.
   */
  #refresh(): void {
    const { ecs, transforms, colliders } = this.#sim;
    const revision = transforms.table.revision + colliders.table.revision;
    if (revision === this.#revision && ecs.deferring) return;
    let version = transforms.table.loans + colliders.table.loans;
    for (let i = 0; i < this.queries.length; i++) version += this.queries[i]!.version;
    if (revision !== this.#revision || version !== this.#version) this.#build();
    this.#revision = revision;
    this.#version = version;
  }

  #build(): void {
    const { colliders, transforms, level } = this.#sim;
    const { width, height } = colliders.fields;
    const all = this.found;
    let longest = 0;
    all.length = 0;
    for (let kind = 0; kind < this.queries.length; kind++) {
      const query = this.queries[kind]!;
      for (let i = 0, count = query.refresh(); i < count; i++) {
        const slot = query.slots[i]!;
        all.push(slot);
        if (width[slot]! > longest) longest = width[slot]!;
        if (height[slot]! > longest) longest = height[slot]!;
      }
    }
    this.#widest = longest / 2;
    this.#grid.build(all.items, all.length, transforms.fields, 3 * level.tileWidth);
  }
}

/** The index of all entities that have a place. */
export function spatialIndexOf(sim: Simulation): SpatialIndex {
  sim.spatialIndex ??= new SpatialIndex(sim, [sim.ecs.query([Transform])]);
  return sim.spatialIndex;
}
