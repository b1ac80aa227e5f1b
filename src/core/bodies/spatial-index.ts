import { Arena, IntList, type Query } from '../ecs/index.ts';
import { NeighbourGrid } from '../space/index.ts';
import { Health, Obstacle, Playable, Transform } from './components.ts';
import type { Simulation } from './simulation.ts';

/** Finds the bodies that a projectile can hit: players and whatever has health, obstacles aside. */
export class Bodies {
  /** Set when bodies may have moved. The grid is built only if somebody then asks. */
  stale = true;
  /** The box that `gather` looks in. */
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  /** The slots that it found. */
  readonly found = new IntList();
  readonly #sim: Simulation;
  readonly #queries: readonly Query[];
  /** In an arena of its own, so that building it in the middle of a system moves no column. */
  readonly #grid = new NeighbourGrid(new Arena(1, false));
  /** Half the longest side of any body. */
  #margin = 0;

  constructor(sim: Simulation) {
    this.#sim = sim;
    this.#queries = [
      sim.ecs.query([Health, Transform], [Obstacle]),
      sim.ecs.query([Playable, Transform], [Health, Obstacle]),
    ];
  }

  /** Lists every body that overlaps the box, and some near it. */
  gather(): void {
    if (this.stale || !this.#sim.ecs.deferring) this.#build();
    const grid = this.#grid;
    const { found } = this;
    const left = this.left - this.#margin;
    const right = this.right + this.#margin;
    const top = this.top - this.#margin;
    const bottom = this.bottom + this.#margin;
    const starts = grid.starts.view;
    const x = grid.x.view;
    const y = grid.y.view;
    const first = grid.columnAt(left);
    const last = grid.columnAt(right);
    found.length = 0;
    for (let row = grid.rowAt(top), lastRow = grid.rowAt(bottom); row <= lastRow; row++) {
      const end = starts[row * grid.columns + last + 1]!;
      for (let entry = starts[row * grid.columns + first]!; entry < end; entry++) {
        if (x[entry]! >= left && x[entry]! <= right && y[entry]! >= top && y[entry]! <= bottom)
          found.push(grid.slots.view[entry]!);
      }
    }
  }

  #build(): void {
    const { colliders, transforms, level } = this.#sim;
    const { width, height } = colliders.fields;
    const all = this.found;
    let longest = 0;
    all.length = 0;
    for (let kind = 0; kind < 2; kind++) {
      const query = this.#queries[kind]!;
      for (let i = 0, count = query.refresh(); i < count; i++) {
        const slot = query.slots[i]!;
        all.push(slot);
        if (width[slot]! > longest) longest = width[slot]!;
        if (height[slot]! > longest) longest = height[slot]!;
      }
    }
    this.#margin = longest / 2;
    this.#grid.build(all.items, all.length, transforms.fields, 3 * level.tileWidth);
    this.stale = false;
  }
}
