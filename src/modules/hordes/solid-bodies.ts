import type { Simulation } from '../../core/bodies/index.ts';
import { Collider, Health, Obstacle, Playable, Transform } from '../../core/bodies/index.ts';
import type { Query, Store } from '../../core/ecs/index.ts';
import { lengthOf } from '../../core/math/index.ts';
import type { Locomotions } from '../../core/world/index.ts';
import { RADIUS } from './columns.ts';
import type { Swarmer } from './horde.ts';
import type { HordeGrid } from './horde-grid.ts';

/** Keeps swarmers out of the bodies that don't make way for them: whatever walks by itself, and sentries. */
export class SolidBodies {
  readonly #sim: Simulation;
  readonly #locomotions: Locomotions;
  readonly #bodies: Query;
  readonly #swarmers: Store<typeof Swarmer.schema>;
  readonly #circle = new Float64Array(3);

  constructor(sim: Simulation, locomotions: Locomotions, swarmer: typeof Swarmer) {
    this.#sim = sim;
    this.#locomotions = locomotions;
    this.#swarmers = sim.ecs.store(swarmer);
    this.#bodies = sim.ecs.query([Health, Collider, Transform], [swarmer, Playable, Obstacle]);
  }

  /** Changes the velocities of the swarmers in a grid. */
  deflect(grid: HordeGrid): void {
    const sim = this.#sim;
    const { x, y } = sim.transforms.fields;
    const { found, giants, widest, stride } = grid;
    const slots = grid.slots.view;
    const bodies = grid.bodies.view;
    const circle = this.#circle;
    for (let i = 0, count = this.#bodies.refresh(); i < count; i++) {
      const body = this.#bodies.slots[i]!;
      circle[0] = x[body]!;
      circle[1] = y[body]!;
      circle[2] = sim.radiusOf(body) + 2 * widest;
      if (grid.findNear(circle) === 0 || !this.#isSolid(body)) continue;
      for (let k = 0; k < found.length; k++) {
        if (!(bodies[RADIUS * stride + found.items[k]!]! > widest)) this.#deflect(slots[found.items[k]!]!, body);
      }
    }
    for (let i = 0; i < giants.length; i++) this.#deflectGiant(slots[giants.items[i]!]!);
  }

  #deflectGiant(slot: number): void {
    const sim = this.#sim;
    const { x, y } = sim.transforms.fields;
    for (let i = 0, count = this.#bodies.refresh(); i < count; i++) {
      const body = this.#bodies.slots[i]!;
      const reach = sim.radiusOf(body) + 2 * sim.radiusOf(slot);
      const near = Math.abs(x[body]! - x[slot]!) <= reach && Math.abs(y[body]! - y[slot]!) <= reach;
      if (near && this.#isSolid(body)) this.#deflect(slot, body);
    }
  }

  #isSolid(body: number): boolean {
    return !this.#sim.velocities.has(body) || Boolean(this.#locomotions.of(body));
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
