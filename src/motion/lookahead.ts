import type { Simulation } from '../body/index.ts';
import { Sweep } from '../space/index.ts';

/** A sweep of one body's box, for asking whether its way is clear. */
export class Lookahead extends Sweep {
  readonly #sim: Simulation;

  constructor(sim: Simulation) {
    super(sim.level);
    this.#sim = sim;
  }

  /** Puts the box where the body stands. */
  from(slot: number): this {
    const { transforms, colliders, ecs } = this.#sim;
    this.x = transforms.fields.x[slot]!;
    this.y = transforms.fields.y[slot]!;
    this.halfWidth = 0.5 * colliders.fields.width[slot]!;
    this.halfHeight = 0.5 * colliders.fields.height[slot]!;
    this.ignore = ecs.handleAt(slot);
    return this;
  }

  /** Whether the box can go straight to the point `(xs[i], ys[j])`. Indices, unlike floats, are not boxed. */
  reaches(xs: Float32Array, i: number, ys: Float32Array, j: number): boolean {
    this.dx = xs[i]! - this.x;
    this.dy = ys[j]! - this.y;
    return !this.run();
  }
}
