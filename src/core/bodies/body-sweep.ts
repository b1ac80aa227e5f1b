import type { Store } from '../ecs/index.ts';
import { Blocks, IMPASSABLE, Sweep } from '../space/index.ts';
import { Obstacle } from './components.ts';
import type { Simulation } from './simulation.ts';

/** Collects half-planes: each allows the velocities whose part along a unit normal is at most `limit`. */
export interface VelocityLimits {
  readonly speed: number;
  normalX: number;
  normalY: number;
  limit: number;
  add(): void;
}

/** A sweep of one body's box, for asking whether its way is clear. */
export class BodySweep extends Sweep {
  readonly #sim: Simulation;
  readonly #obstacles: Store;
  /** How far from the box a wall counts as near. */
  #step = 0;

  constructor(sim: Simulation) {
    super(sim.level);
    this.#sim = sim;
    this.#obstacles = sim.ecs.store(Obstacle);
  }

  /** Puts the box where the body stands. */
  from(slot: number): this {
    const { transforms, colliders, ecs } = this.#sim;
    this.x = transforms.fields.x[slot]!;
    this.y = transforms.fields.y[slot]!;
    this.halfWidth = 0.5 * colliders.fields.width[slot]!;
    this.halfHeight = 0.5 * colliders.fields.height[slot]!;
    this.ignore = this.level.obstacles.count > 0 && this.#obstacles.has(slot) ? ecs.handleAt(slot) : 0;
    this.mask = Blocks.Movement;
    return this;
  }

  /** Whether the box can go straight to the point `(xs[i], ys[j])`. Indices, unlike floats, are not boxed. */
  reaches(xs: Float32Array, i: number, ys: Float32Array, j: number): boolean {
    this.dx = xs[i]! - this.x;
    this.dy = ys[j]! - this.y;
    return !this.run();
  }

  /** Whether a wall stops a body's short move by `dx` and `dy`. */
  stops(slot: number): boolean {
    this.from(slot);
    this.#step = Math.abs(this.dx) + Math.abs(this.dy);
    return this.#sidesNearWalls() !== 0 && this.run();
  }

  /** Turns the velocity `(xs[i], ys[i])` along a wall that it is about to meet, the way the body already slides. */
  skirt(slot: number, xs: Float32Array, ys: Float32Array, i: number): void {
    const { velocities, colliders, dt } = this.#sim;
    this.from(slot);
    this.dx = xs[i]! * dt;
    this.dy = ys[i]! * dt;
    if (!colliders.has(slot) || !this.run()) return;
    const speed = Math.sqrt(xs[i]! * xs[i]! + ys[i]! * ys[i]!);
    const along = this.hitAxis === 'x' ? ys : xs;
    const sliding = (along === ys ? velocities.fields.y : velocities.fields.x)[slot]!;
    const sign = (sliding || along[i]!) < 0 ? -1 : 1;
    (along === ys ? xs : ys)[i]! *= this.time;
    along[i] = sign * speed * Math.sqrt(1 - this.time * this.time);
  }

  /** Adds a half-plane for each wall that the box could reach in this tick, on the `sides` that `sidesInReach` gave. */
  fence(sides: number, planes: VelocityLimits): void {
    const step = planes.speed * this.#sim.dt;
    for (let side = 0; sides >> side; side++) {
      if (!((sides >> side) & 1)) continue;
      planes.normalX = side < 2 ? 2 * side - 1 : 0;
      planes.normalY = side < 2 ? 0 : 2 * side - 5;
      this.dx = planes.normalX * step;
      this.dy = planes.normalY * step;
      if (!this.run()) continue;
      // A slanted wall limits the speed along its own normal.
      planes.limit = this.time * planes.speed * -(planes.normalX * this.normalX + planes.normalY * this.normalY);
      planes.normalX = 0 - this.normalX;
      planes.normalY = 0 - this.normalY;
      planes.add();
    }
  }

  /** The sides on which the box may meet a wall in a tick at top speed. */
  sidesInReach(limits: VelocityLimits): number {
    this.#step = limits.speed * this.#sim.dt;
    return this.#sidesNearWalls();
  }

  /** One bit each for left, right, up and down. It may name too many, and saves most sweeps. */
  #sidesNearWalls(): number {
    if (!this.level.bounded) return this.level.obstacles.count > 0 ? 15 : 0;
    const { cells, stride, originX, originY, tileWidth, tileHeight, width, height } = this.level;
    const step = this.#step;
    const left = (this.x - this.halfWidth - step - originX) / tileWidth + 1;
    const right = (this.x + this.halfWidth + step - originX) / tileWidth + 1;
    const top = (this.y - this.halfHeight - step - originY) / tileHeight + 1;
    const bottom = (this.y + this.halfHeight + step - originY) / tileHeight + 1;
    const inside = left > 0 && top > 0 && right < width + 2 && bottom < height + 2;
    if (!inside || (right | 0) - (left | 0) > 1 || (bottom | 0) - (top | 0) > 1) return 15;
    const topLeft = cells[(top | 0) * stride + (left | 0)]!;
    const topRight = cells[(top | 0) * stride + (right | 0)]!;
    const bottomLeft = cells[(bottom | 0) * stride + (left | 0)]!;
    const bottomRight = cells[(bottom | 0) * stride + (right | 0)]!;
    return (
      ((topLeft | bottomLeft) & IMPASSABLE ? 1 : 0) |
      ((topRight | bottomRight) & IMPASSABLE ? 2 : 0) |
      ((topLeft | topRight) & IMPASSABLE ? 4 : 0) |
      ((bottomLeft | bottomRight) & IMPASSABLE ? 8 : 0)
    );
  }
}
