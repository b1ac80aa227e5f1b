import type { Simulation } from '../../core/bodies/index.ts';
import { Collider, Health, Obstacle, Playable, Transform } from '../../core/bodies/index.ts';
import type { Query, Store } from '../../core/ecs/index.ts';
import { lengthOf } from '../../core/math/index.ts';
import type { PackedGrid } from '../../core/space/index.ts';
import type { Locomotions } from '../../core/world/index.ts';
import type { Swarmer } from './horde.ts';

/** Keeps swarmers out of the bodies that don't make way for them: whatever walks by itself, and sentries. */
export class SolidBodies {
  readonly #sim: Simulation;
  readonly #locomotions: Locomotions;
  readonly #bodies: Query;
  readonly #swarmers: Store<typeof Swarmer.schema>;

  constructor(sim: Simulation, locomotions: Locomotions, swarmer: typeof Swarmer) {
    this.#sim = sim;
    this.#locomotions = locomotions;
    this.#swarmers = sim.ecs.store(swarmer);
    this.#bodies = sim.ecs.query([Health, Collider, Transform], [swarmer, Playable, Obstacle]);
  }

  /** Changes the velocities of the swarmers in a grid, of which none has a radius above `widest`. */
  deflect(grid: PackedGrid, widest: number): void {
    const sim = this.#sim;
    const { x, y } = sim.transforms.fields;
    const starts = grid.starts.view;
    for (let i = 0, count = this.#bodies.refresh(); i < count; i++) {
      const body = this.#bodies.slots[i]!;
      if (sim.velocities.has(body) && !this.#locomotions.of(body)) continue;
      const reach = sim.radiusOf(body) + 2 * widest;
      const left = grid.columnAt(grid.packX(x[body]! - reach));
      const right = grid.columnAt(grid.packX(x[body]! + reach));
      for (
        let row = grid.rowAt(grid.packY(y[body]! - reach)), bottom = grid.rowAt(grid.packY(y[body]! + reach));
        row <= bottom;
        row++
      ) {
        const end = starts[row * grid.columns + right + 1]!;
        for (let entry = starts[row * grid.columns + left]!; entry < end; entry++)
          this.#deflect(grid.slots.view[entry]!, body);
      }
    }
  }

  /** Turns the part of a swarmer's velocity that leads into a body along its edge, and backs it out of any overlap. */
  #deflect(slot: number, body: number): void {
    const sim = this.#sim;
    const { x, y } = sim.transforms.fields;
    const { x: vx, y: vy } = sim.velocities.fields;
    const distance = lengthOf(x[slot]! - x[body]!, y[slot]! - y[body]!);
    const outX = distance > 0 ? (x[slot]! - x[body]!) / distance : 1;
    const outY = distance > 0 ? (y[slot]! - y[body]!) / distance : 0;
    const gap = distance - sim.radiusOf(slot) - sim.radiusOf(body);
    const top = this.#swarmers.fields.speed[slot]!;
    const least = Math.min(top, outX * vx[body]! + outY * vy[body]! - 0.5 * gap * sim.tickRate);
    if (outX * vx[slot]! + outY * vy[slot]! >= least - 1e-3 * top) return;
    const speed = lengthOf(vx[slot]!, vy[slot]!);
    const sideways = outX * vy[slot]! - outY * vx[slot]!;
    const around = (sideways < 0 ? -1 : 1) * Math.sqrt(Math.max(0, speed * speed - least * least));
    vx[slot] = outX * least - outY * around + 0;
    vy[slot] = outY * least + outX * around + 0;
  }
}
