import type { Query, Region, Store } from '../ecs/index.ts';
import { clamp } from '../math/index.ts';
import { IMPASSABLE, Slide } from '../space/index.ts';
import { Collider, FARTHEST, HostDriven, Obstacle, SelfMoved, Transform, Velocity } from './components.ts';
import type { Simulation } from './simulation.ts';

/** With fewer bodies than this, a kernel doesn't repay a copy of the level in the arena. */
export const FEWEST_FOR_KERNELS = 32;

/** A quicker way to move the boxes that are among free tiles, with the same result. */
export interface BoxShortcut {
  /** The slots of those that it has left for a sweep. */
  readonly rest: Region<Int32Array>;
  /** Returns how many it has left. It may grow the arena. */
  run(boxes: Query): number;
}

/** Moves bodies by their velocity: those with a collider along walls, and the rest over them. */
export class Mover {
  readonly #sim: Simulation;
  readonly #flyers: Query;
  readonly #boxes: Query;
  readonly #allBodies: Query;
  readonly #obstacles: Store;
  readonly #slide: Slide;

  constructor(sim: Simulation) {
    this.#sim = sim;
    this.#flyers = sim.ecs.query([Velocity, Transform], [Collider, HostDriven, SelfMoved]);
    this.#boxes = sim.ecs.query([Velocity, Transform, Collider], [HostDriven, SelfMoved]);
    this.#allBodies = sim.ecs.query([Velocity, Transform], [HostDriven, SelfMoved]);
    this.#obstacles = sim.ecs.store(Obstacle);
    this.#slide = new Slide(sim.level);
  }

  move(): void {
    const { level, transforms, velocities } = this.#sim;
    level.sync();
    const anyWalls = level.bounded || level.obstacles.count > 0;
    const free = anyWalls ? this.#flyers : this.#allBodies;
    this.#integrate(free, transforms.fields.x, velocities.fields.x);
    this.#integrate(free, transforms.fields.y, velocities.fields.y);
    if (anyWalls) this.#moveBoxes();
    transforms.table.touch();
  }

  #integrate(bodies: Query, position: Float32Array, velocity: Float32Array): void {
    const { ecs, dt } = this.#sim;
    const words = bodies.refreshBits();
    if (words === 0) return;
    if (ecs.arena.kernels) {
      ecs.arena.kernels.integrate(bodies.bits.pointer, words, position.byteOffset, velocity.byteOffset, dt, FARTHEST);
      return;
    }
    // The scalar twin of kernels/core/integrate.ts.
    for (let i = 0, count = bodies.refresh(); i < count; i++) {
      const slot = bodies.slots[i]!;
      position[slot] = clamp(position[slot]! + Math.fround(velocity[slot]! * dt), -FARTHEST, FARTHEST);
    }
  }

  #moveBoxes(): void {
    const { level, boxShortcut } = this.#sim;
    if (boxShortcut && level.bounded && this.#boxes.refresh() >= FEWEST_FOR_KERNELS) {
      for (let i = 0, left = boxShortcut.run(this.#boxes); i < left; i++) this.#slideBox(boxShortcut.rest.view[i]!);
    } else this.#moveEach();
  }

  /** The scalar twin of kernels/hordes/move.ts. */
  #moveEach(): void {
    const { level, dt, transforms, velocities, colliders } = this.#sim;
    const { x, y } = transforms.fields;
    const { x: vx, y: vy } = velocities.fields;
    const { width, height } = colliders.fields;
    const { cells, stride, originX, originY } = level;
    const perColumn = 1 / level.tileWidth;
    const perRow = 1 / level.tileHeight;
    const count = this.#boxes.refresh();
    const { slots } = this.#boxes;
    for (let i = 0; i < count; i++) {
      const slot = slots[i]!;
      const dx = Math.fround(vx[slot]! * dt);
      const dy = Math.fround(vy[slot]! * dt);
      if (dx === 0 && dy === 0) continue;
      // Most moves stay among free tiles, and need no sweep.
      const spanX = Math.abs(dx) + width[slot]!;
      const spanY = Math.abs(dy) + height[slot]!;
      const left = (x[slot]! + 0.5 * (dx - spanX) - originX) * perColumn;
      const right = (x[slot]! + 0.5 * (dx + spanX) - originX) * perColumn;
      const top = (y[slot]! + 0.5 * (dy - spanY) - originY) * perRow;
      const bottom = (y[slot]! + 0.5 * (dy + spanY) - originY) * perRow;
      const inside = left > 0 && top > 0 && right < level.width && bottom < level.height;
      if (inside && (right | 0) - (left | 0) < 2 && (bottom | 0) - (top | 0) < 2) {
        const above = ((top | 0) + 1) * stride + 1;
        const below = ((bottom | 0) + 1) * stride + 1;
        const met =
          cells[above + (left | 0)]! |
          cells[above + (right | 0)]! |
          cells[below + (left | 0)]! |
          cells[below + (right | 0)]!;
        if (!(met & IMPASSABLE)) {
          x[slot]! += dx;
          y[slot]! += dy;
          continue;
        }
      }
      this.#slideBox(slot);
    }
  }

  #slideBox(slot: number): void {
    const { ecs, dt, transforms, velocities, colliders } = this.#sim;
    const { x, y } = transforms.fields;
    const velocity = velocities.fields;
    const slide = this.#slide;
    slide.x = x[slot]!;
    slide.y = y[slot]!;
    slide.halfWidth = 0.5 * colliders.fields.width[slot]!;
    slide.halfHeight = 0.5 * colliders.fields.height[slot]!;
    slide.dx = clamp(Math.fround(velocity.x[slot]! * dt), -FARTHEST, FARTHEST);
    slide.dy = clamp(Math.fround(velocity.y[slot]! * dt), -FARTHEST, FARTHEST);
    slide.ignore = this.#obstacles.has(slot) ? ecs.handleAt(slot) : 0;
    slide.slide();
    x[slot] = clamp(slide.x, -FARTHEST, FARTHEST);
    y[slot] = clamp(slide.y, -FARTHEST, FARTHEST);
    if (slide.stoppedX) velocity.x[slot] = 0;
    if (slide.stoppedY) velocity.y[slot] = 0;
    if (!slide.slanted) return;
    const into = Math.min(0, velocity.x[slot]! * slide.normalX + velocity.y[slot]! * slide.normalY);
    velocity.x[slot]! -= into * slide.normalX;
    velocity.y[slot]! -= into * slide.normalY;
  }
}
