import type { Simulation } from '../../core/bodies/index.ts';
import type { Store } from '../../core/ecs/index.ts';
import { cosDegrees } from '../../core/math/index.ts';
import type { SightVerdict } from '../../core/world/index.ts';
import { Candidates, GENEROUS } from './candidates.ts';
import type { Observer } from './check-sight.ts';
import { Look } from './look.ts';
import { Sight } from './sight.ts';
import { Sightings } from './sightings.ts';

/** Takes over the sight test while anything in the world is hard to see. */
export interface Concealment {
  readonly isActive: boolean;
  /** Adds this tick's sightings. */
  sense(candidates: Candidates): void;
  verdict(observer: number, target: number): SightVerdict;
}

/** Runs the sight test for a world's observers. */
export class Eyes {
  readonly store: Store<typeof Sight.schema>;
  readonly sightings: Sightings;
  concealment: Concealment | undefined = undefined;
  readonly #sim: Simulation;
  readonly #candidates: Candidates;
  readonly #look: Look;
  /** The cosine of half of each slot's cone, and the cone it was worked out for. */
  #cosines = new Float64Array(0);
  #fovs = new Float32Array(0);

  constructor(sim: Simulation) {
    this.#sim = sim;
    this.store = sim.ecs.store(Sight);
    this.sightings = new Sightings(sim);
    this.#candidates = new Candidates(sim);
    this.#look = new Look(sim.level);
  }

  /** Whether an entity takes a fresh look in this tick. */
  looksNow(slot: number): boolean {
    return this.#candidates.looksNow(slot);
  }

  sense(): void {
    const candidates = this.#candidates;
    this.sightings.begin();
    if (candidates.observers.refreshBits() === 0 && this.sightings.table.count === 0) return;
    this.#sim.level.sync();
    if (this.concealment?.isActive) this.concealment.sense(candidates);
    else for (candidates.begin(); candidates.next(); ) this.#castRays();
    this.sightings.end(this);
  }

  /** Why one entity does or doesn't see another as things stand, whatever their teams. */
  verdict(observer: number, target: number): SightVerdict {
    this.#sim.level.sync();
    if (this.concealment?.isActive) return this.concealment.verdict(observer, target);
    return this.aim(observer, target, this.sightings.sees(observer, target)).verdict(
      this.store.fields.minRays[observer]!,
    );
  }

  /** Sets up the shared Look from one entity to another. While `tracking`, it reaches to `loseRange`. */
  aim(observer: number, target: number, tracking: boolean): Look {
    this.#lookFrom(observer);
    this.#lookAt(observer, target, tracking);
    return this.#look;
  }

  /** The share of its rays, from 0 to 1, with which an observer sees a target. */
  exposure(observer: number, target: number): number {
    const look = this.aim(observer, target, true);
    return look.count(look.rays) / look.rays;
  }

  /** An entity's eye, as `checkSight` and `sightCone` take it. */
  observerAt(slot: number): Observer {
    const { x, y, headingX, headingY } = this.#sim.transforms.table.read(slot);
    const { range, loseRange, fov, nearRadius, rays, minRays, parallel } = this.store.table.read(slot);
    const heading = { x: headingX, y: headingY };
    const sampling = { rays: rays as 1 | 3 | 5, minRays, spread: parallel ? 'parallel' : 'fan' } as const;
    const entity = this.#sim.ecs.handleAt(slot);
    return { x, y, heading, range, loseRange: Math.max(range, loseRange), fov, nearRadius, ...sampling, entity };
  }

  #castRays(): void {
    const { cull } = this.#candidates;
    const { grid, margins } = cull;
    const pairs = cull.pairs.view;
    const targets = grid.slots.view;
    const targetX = grid.x.view;
    const targetY = grid.y.view;
    const widths = margins.view;
    const { range, loseRange, minRays } = this.store.fields;
    const { handle } = this.#sim.ecs.entities.fields;
    const anyObstacles = this.#sim.level.obstacles.count > 0;
    const { sightings } = this;
    const look = this.#look;
    for (let at = 1, end = 1 + 2 * pairs[0]!, last = -1; at < end; at += 2) {
      const observer = pairs[at]!;
      const entry = pairs[at + 1]!;
      const target = targets[entry]!;
      if (observer !== last) {
        this.#lookFrom(observer);
        last = observer;
      }
      look.targetX = targetX[entry]!;
      look.targetY = targetY[entry]!;
      look.radius = 0.5 * widths[entry]!;
      look.range = range[observer]!;
      if (anyObstacles) look.ray.ignoreB = handle[target]!;
      const dx = look.targetX - look.eyeX;
      const dy = look.targetY - look.eyeY;
      const squared = dx * dx + dy * dy;
      // Only near the end of its range does it matter whether it saw this target before.
      if (squared + look.radius * look.radius > look.range * look.range * (1 - GENEROUS)) {
        if (sightings.saw(observer, target)) look.range = Math.max(look.range, loseRange[observer]!);
        const reach = Math.max(look.range, look.nearRadius);
        if (squared > reach * reach * (1 + GENEROUS)) continue;
      }
      if (look.count(minRays[observer]!) >= minRays[observer]!) sightings.add(observer, target);
    }
  }

  #lookFrom(slot: number): void {
    const { x, y, headingX, headingY } = this.#sim.transforms.fields;
    const { fov, nearRadius, rays, parallel } = this.store.fields;
    const look = this.#look;
    if (slot >= this.#fovs.length || this.#fovs[slot] !== fov[slot]) this.#measureCone(slot);
    look.cosine = this.#cosines[slot]!;
    const length = Math.sqrt(headingX[slot]! * headingX[slot]! + headingY[slot]! * headingY[slot]!);
    look.eyeX = x[slot]!;
    look.eyeY = y[slot]!;
    look.headingX = headingX[slot]! / length;
    look.headingY = headingY[slot]! / length;
    look.nearRadius = nearRadius[slot]!;
    look.rays = rays[slot]!;
    look.parallel = parallel[slot] === 1;
    look.ray.ignoreA = this.#sim.ecs.handleAt(slot);
  }

  #measureCone(slot: number): void {
    if (slot >= this.#fovs.length) {
      this.#fovs = new Float32Array(this.#sim.ecs.capacity).fill(-1);
      this.#cosines = new Float64Array(this.#sim.ecs.capacity);
    }
    this.#fovs[slot] = this.store.fields.fov[slot]!;
    this.#cosines[slot] = cosDegrees(this.#fovs[slot] / 2);
  }

  #lookAt(observer: number, target: number, tracking: boolean): void {
    const sim = this.#sim;
    const { range, loseRange } = this.store.fields;
    const look = this.#look;
    look.range = tracking ? Math.max(range[observer]!, loseRange[observer]!) : range[observer]!;
    look.targetX = sim.transforms.fields.x[target]!;
    look.targetY = sim.transforms.fields.y[target]!;
    look.radius = sim.radiusOf(target);
    look.ray.ignoreB = sim.ecs.handleAt(target);
  }
}
