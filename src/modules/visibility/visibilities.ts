import { Obstacle, type Simulation, spatialIndexOf } from '../../core/bodies/index.ts';
import { defineComponentWith, type Entity, IntList, type Query, type Store } from '../../core/ecs/index.ts';
import { type Point, Vector } from '../../core/math/index.ts';
import type { SightVerdict } from '../../core/world/index.ts';
import type { Candidates, Concealment, Eyes, Look } from '../sight/index.ts';

/** An entity is seen within this `share` of an observer's range, from 0 to 1. */
export const Visibility = defineComponentWith(
  'foecraft:Visibility',
  { share: 'f32' },
  { module: 'visibility', defaults: { share: 1 }, ranges: { share: [0, 1] } },
  (share: number = 1) => ({ share }),
);

/** Light, low cover and hiding places, as the stealth module gives them. */
export interface Surroundings {
  readonly isActive: boolean;
  /** Whether any place may be less than fully lit. */
  readonly hasShade: boolean;
  /** From 0 to 1. `body` casts no shadow. */
  lightAt(point: Point, body: Entity): number;
  crouches(slot: number): boolean;
  /** The low cover that would hide a crouching target from a look, or 0. */
  coverIn(look: Look): Entity;
  /** The hiding place that an entity is in, or 0. */
  hidingPlaceOf(slot: number): Entity;
  /** Lets an agent know that another is in its hiding place, if it is in one. */
  addWitness(observer: number, target: number): void;
  /** For those who search. */
  readonly hiding: {
    /** The hiding places that are somewhere. */
    readonly placed: Query;
    /** Opens a hiding place if an agent can reach it, and tells whether it could. */
    open(slot: number, place: number): boolean;
  };
}

/** Whether two entities' boxes are no more than `gap` apart. */
export function boxesMeet({ transforms, colliders }: Simulation, a: number, b: number, gap: number): boolean {
  const { x, y } = transforms.fields;
  const { width, height } = colliders.fields;
  return (
    Math.abs(x[a]! - x[b]!) <= 0.5 * (width[a]! + width[b]!) + gap &&
    Math.abs(y[a]! - y[b]!) <= 0.5 * (height[a]! + height[b]!) + gap
  );
}

/** Up to this many targets are quicker to try one by one than to find in the spatial index. */
const FEW = 16;

/** The sight test of a world in which something is hard to see. */
export class Visibilities implements Concealment {
  surroundings: Surroundings | undefined = undefined;
  readonly #sim: Simulation;
  readonly #eyes: Eyes;
  readonly #store: Store<typeof Visibility.schema>;
  readonly #obstacles: Store;
  readonly #place = new Vector();
  /** The pairs of an observer and a foe that it touches and sees, in order of observer. */
  readonly #touching = new IntList();

  constructor(sim: Simulation, eyes: Eyes) {
    this.#sim = sim;
    this.#eyes = eyes;
    this.#store = sim.ecs.store(Visibility);
    this.#obstacles = sim.ecs.store(Obstacle);
  }

  get isActive(): boolean {
    return this.#store.size > 0 || this.surroundings?.isActive === true;
  }

  /** An entity's visibility in full light. */
  own(slot: number): number {
    return this.#store.has(slot) ? this.#store.fields.share[slot]! : 1;
  }

  /** An entity's visibility where it stands. */
  of(slot: number): number {
    if (!this.surroundings?.hasShade) return this.own(slot);
    this.#place.x = this.#sim.transforms.fields.x[slot]!;
    this.#place.y = this.#sim.transforms.fields.y[slot]!;
    return this.own(slot) * this.surroundings.lightAt(this.#place, this.#sim.ecs.handleAt(slot));
  }

  /** Whether touching an observer gives an entity away. It doesn't depend on the light, so no lamp makes anyone safer. */
  isFelt(slot: number): boolean {
    return this.#store.has(slot) || this.surroundings?.hasShade === true;
  }

  /** The hiding place or low cover that keeps a target from a look, or 0. */
  screenOf(look: Look, target: number): Entity {
    const { surroundings } = this;
    if (!surroundings) return 0;
    return surroundings.hidingPlaceOf(target) || (surroundings.crouches(target) ? surroundings.coverIn(look) : 0);
  }

  sense(candidates: Candidates): void {
    const { sightings } = this.#eyes;
    candidates.begin();
    this.#listTouching(candidates);
    const { items, length } = this.#touching;
    let next = 0;
    while (candidates.next()) {
      const pairs = candidates.cull.pairs.view;
      const targets = candidates.cull.grid.slots.view;
      for (let at = 1, end = 1 + 2 * pairs[0]!; at < end; at += 2) {
        const observer = pairs[at]!;
        const target = targets[pairs[at + 1]!]!;
        for (; next < length && items[next]! <= observer; next += 2) sightings.add(items[next]!, items[next + 1]!);
        if (!this.#touches(observer, target) && this.#sees(observer, target, sightings.saw(observer, target)))
          sightings.add(observer, target);
      }
    }
    for (; next < length; next += 2) sightings.add(items[next]!, items[next + 1]!);
  }

  verdict(observer: number, target: number): SightVerdict {
    const look = this.#aim(observer, target, this.#eyes.sightings.sees(observer, target));
    const verdict = look.verdict(this.#eyes.store.fields.minRays[observer]!);
    if (this.of(target) < 1) verdict.visibility = this.of(target);
    const entity = this.screenOf(look, target);
    const clear = verdict.rays.filter(({ result }) => result === 'seen');
    if (entity === 0 || clear.length === 0) return verdict;
    for (const ray of clear) Object.assign(ray, { result: 'blocked', blocker: { entity } });
    return { ...verdict, visible: false, reason: 'blocked' };
  }

  #touches(observer: number, target: number): boolean {
    return this.isFelt(target) && boxesMeet(this.#sim, observer, target, 0);
  }

  #aim(observer: number, target: number, tracking: boolean): Look {
    const look = this.#eyes.aim(observer, target, tracking);
    look.range *= this.of(target);
    if (this.#touches(observer, target)) look.nearRadius = Infinity;
    return look;
  }

  #sees(observer: number, target: number, tracking: boolean): boolean {
    const look = this.#aim(observer, target, tracking);
    const needed = this.#eyes.store.fields.minRays[observer]!;
    return look.count(needed) >= needed && this.screenOf(look, target) === 0;
  }

  /** The candidates lie in cones, so those who touch an observer from behind are found apart. */
  #listTouching({ observers, visible }: Candidates): void {
    const sim = this.#sim;
    const { playables, teams, healths } = sim;
    this.#touching.length = 0;
    for (let i = 0, count = observers.refresh(); i < count; i++) {
      const observer = observers.slots[i]!;
      if (!this.#eyes.looksNow(observer)) continue;
      const near = visible.length <= FEW ? visible : this.#bodiesOn(observer);
      for (let j = 0; j < near.length; j++) {
        const target = near.items[j]!;
        if (target === observer || !this.#touches(observer, target) || !sim.isHostile(observer, target)) continue;
        const living =
          playables.has(target) || teams.has(target) || (healths.has(target) && !this.#obstacles.has(target));
        if (!living || sim.isSpent(target) || !this.#sees(observer, target, false)) continue;
        this.#touching.push(observer);
        this.#touching.push(target);
      }
    }
  }

  #bodiesOn(slot: number): IntList {
    const index = spatialIndexOf(this.#sim);
    const { x, y } = this.#sim.transforms.fields;
    const { width, height } = this.#sim.colliders.fields;
    index.left = x[slot]! - 0.5 * width[slot]!;
    index.right = x[slot]! + 0.5 * width[slot]!;
    index.top = y[slot]! - 0.5 * height[slot]!;
    index.bottom = y[slot]! + 0.5 * height[slot]!;
    index.gather();
    return index.found;
  }
}
