import type { Simulation, SpatialIndex } from '../../core/bodies/index.ts';
import { Blocks, Sweep } from '../../core/space/index.ts';

export interface SlotSet {
  has(slot: number): boolean;
}

/**
 * A projectile's box swept along a line. Flights and the test for a clear shot both use it, so they agree.
 * Set the fields of `Sweep` and `radius`, call `runWalls` and then `runBodies`.
 */
export class Shot extends Sweep {
  radius = 0;
  /** The slot of the body that stopped it, or -1. */
  body = -1;
  readonly #sim: Simulation;
  readonly #bodies: SpatialIndex;

  constructor(sim: Simulation, bodies: SpatialIndex) {
    super(sim.level);
    this.#sim = sim;
    this.#bodies = bodies;
    this.mask = Blocks.Shots;
  }

  /** Whether a tile or an obstacle stops it. */
  runWalls(): boolean {
    this.level.sync();
    this.body = -1;
    this.halfWidth = this.halfHeight = this.radius;
    if (this.overlaps()) {
      // A sweep ignores what it starts in, so a projectile wider than its shooter would pass a wall beside them.
      this.halfWidth = this.halfHeight = 0;
      if (this.overlaps()) this.#stopInside();
      else this.run();
      if (this.time < 1) return true;
      this.halfWidth = this.halfHeight = this.radius;
    }
    return this.run();
  }

  /** Whether a body stops it sooner. `teams` has a bit for each that counts; `ahead` skips bodies centred behind it. */
  runBodies(teams: number, ahead: boolean, skip = -1, passed?: SlotSet): boolean {
    const sim = this.#sim;
    const bodies = this.#bodies;
    const { dx, dy, radius } = this;
    bodies.left = this.x + Math.min(0, dx * this.time) - radius;
    bodies.right = this.x + Math.max(0, dx * this.time) + radius;
    bodies.top = this.y + Math.min(0, dy * this.time) - radius;
    bodies.bottom = this.y + Math.max(0, dy * this.time) + radius;
    bodies.gather();
    const { x, y } = sim.transforms.fields;
    const { width, height } = sim.colliders.fields;
    for (let i = 0; i < bodies.found.length; i++) {
      const slot = bodies.found.items[i]!;
      const toX = x[slot]! - this.x;
      const toY = y[slot]! - this.y;
      const reachX = 0.5 * width[slot]! + radius;
      const reachY = 0.5 * height[slot]! + radius;
      // Along an axis on which it doesn't move, these are infinite, or NaN when it only grazes.
      const nearX = (toX - reachX) / dx;
      const farX = (toX + reachX) / dx;
      const nearY = (toY - reachY) / dy;
      const farY = (toY + reachY) / dy;
      const enter = Math.max(0, Math.min(nearX, farX), Math.min(nearY, farY));
      if (!(enter < Math.min(Math.max(nearX, farX), Math.max(nearY, farY)))) continue;
      if (enter > this.time || (enter === this.time && slot > this.body)) continue;
      if (!((teams >> sim.teamOf(slot)) & 1) || slot === skip || (ahead && toX * dx + toY * dy <= 0)) continue;
      if (sim.ecs.handleAt(slot) === this.ignore || sim.isSpent(slot) || passed?.has(slot)) continue;
      this.time = enter;
      this.body = slot;
    }
    return this.body >= 0;
  }

  /** Stops at once, in the obstacle or else the tile that holds the centre. */
  #stopInside(): void {
    const { level, x, y } = this;
    const { obstacles } = level;
    this.time = this.hitEntity = 0;
    this.hitColumn = level.columnAt(x);
    this.hitRow = level.rowAt(y);
    for (let i = obstacles.gather(x, y, x, y, this.mask) - 1; i >= 0; i--) {
      const entity = obstacles.entities[obstacles.found[i]!]!;
      if (entity !== this.ignore) this.hitEntity = entity;
    }
  }
}
