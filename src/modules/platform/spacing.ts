import { Controls, type Simulation } from '../../core/bodies/index.ts';
import type { Store } from '../../core/ecs/index.ts';
import { MAX_CAPACITY } from '../../core/ecs/index.ts';
import { ARRIVED, isUnderWay, UNREACHABLE } from '../../core/world/index.ts';
import type { LegFollower } from './follower.ts';
import type { LeggedBodies } from './legged-bodies.ts';

/** The steps into which a sort key divides the level's width. With a row and a slot, that fills 53 bits. */
const STEPS = 1 << 19;
/** The share of its speed that a body keeps while it overlaps an ally ahead, and at which standing ones step apart. */
const EASING = 0.5;

/**
 * Keeps allies on one ledge from stacking. In a side view there is no way round, so they pass through each other when
 * they must, but they fall in behind one that goes the same way, queue at a goal, and stand side by side.
 */
export class Spacing {
  readonly #sim: Simulation;
  readonly #bodies: LeggedBodies;
  readonly #follower: LegFollower;
  readonly #controls: Store;
  #keys = new Float64Array(0);
  /** By slot, for this tick alone: the way in which one that stands should step, from -1 to 1. */
  #nudges = new Int8Array(0);

  constructor(sim: Simulation, bodies: LeggedBodies, follower: LegFollower) {
    this.#sim = sim;
    this.#bodies = bodies;
    this.#follower = follower;
    this.#controls = sim.ecs.store(Controls);
  }

  separate(): void {
    if (this.#bodies.legs.size < 2 || !this.#sim.level.bounded) return;
    const count = this.#sort();
    const keys = this.#keys;
    for (let i = 1; i < count; i++) this.#meet((keys[i - 1]! % MAX_CAPACITY) | 0, (keys[i]! % MAX_CAPACITY) | 0);
    for (let i = 0; i < count; i++) {
      const slot = (keys[i]! % MAX_CAPACITY) | 0;
      if (this.#nudges[slot] !== 0) this.#stepAside(slot, Math.sign(this.#nudges[slot]!));
      this.#nudges[slot] = 0;
    }
  }

  /** Lists those on the ground by row and then by x, so that neighbours are next to each other. */
  #sort(): number {
    const { query, legs, states, body } = this.#bodies;
    const { level, transforms, colliders, ecs } = this.#sim;
    const all = query.refresh();
    if (this.#keys.length < all) this.#keys = new Float64Array(2 * all);
    if (this.#nudges.length < ecs.capacity) this.#nudges = new Int8Array(ecs.capacity);
    const perUnit = (STEPS - 1) / (level.width * level.tileWidth);
    let count = 0;
    for (let i = 0; i < all; i++) {
      const slot = query.slots[i]!;
      if (
        !legs.fields.grounded[legs.rowOf(slot)] ||
        states.fields.flown[states.rowOf(slot)]! > 0 ||
        this.#controls.has(slot)
      )
        continue;
      const feet = transforms.fields.y[slot]! + 0.5 * colliders.fields.height[slot]! - 4 * body.skin;
      const row = Math.min(Math.max((feet - level.originY) / level.tileHeight, 0), level.height) | 0;
      const step = Math.min(Math.max((transforms.fields.x[slot]! - level.originX) * perUnit, 0), STEPS - 1) | 0;
      this.#keys[count++] = (row * STEPS + step) * MAX_CAPACITY + slot;
    }
    this.#keys.subarray(0, count).sort();
    return count;
  }

  #meet(left: number, right: number): void {
    const sim = this.#sim;
    const { x, y } = sim.transforms.fields;
    const { width, height } = sim.colliders.fields;
    const velocity = sim.velocities.fields.x;
    const gap = Math.abs(x[right]! - x[left]!) - 0.5 * (width[left]! + width[right]!);
    const closing = (velocity[left]! - velocity[right]!) * sim.dt;
    if (gap - Math.max(0, closing) >= -0.01 * width[left]!) return;
    if (Math.abs(y[left]! - y[right]!) >= 0.5 * (height[left]! + height[right]!) || sim.isHostile(left, right)) return;
    const leftStands = this.#stands(left);
    const rightStands = this.#stands(right);
    if (leftStands && rightStands) {
      this.#nudges[left]!--;
      this.#nudges[right]!++;
    } else if (velocity[left]! > 0 && velocity[right]! >= 0) this.#follow(left, right, rightStands);
    else if (velocity[right]! < 0 && velocity[left]! <= 0) this.#follow(right, left, leftStands);
  }

  #stands(slot: number): boolean {
    const { states } = this.#bodies;
    return this.#sim.velocities.fields.x[slot] === 0 && !isUnderWay(states.fields.status[states.rowOf(slot)]!);
  }

  /** Holds a body back behind an ally that goes its way, or that stands where it is going. */
  #follow(slot: number, ally: number, allyStands: boolean): void {
    const { states } = this.#bodies;
    const state = states.fields;
    const { velocities, colliders, ecs } = this.#sim;
    const row = states.rowOf(slot);
    const other = states.rowOf(ally);
    if (!allyStands) {
      // A faster one overtakes.
      if (
        Math.abs(velocities.fields.x[ally]!) > 0.4 * Math.abs(velocities.fields.x[slot]!) &&
        this.#keepsUp(ally, slot)
      ) {
        velocities.fields.x[slot]! *= EASING;
      }
      return;
    }
    const apart = Math.abs(state.goalX[row]! - state.goalX[other]!) + Math.abs(state.goalY[row]! - state.goalY[other]!);
    const last = state.next[row]! >= ecs.heap.lengthAt(state.moves[row]!);
    if (
      !last ||
      !isUnderWay(state.status[row]!) ||
      state.status[other]! < ARRIVED ||
      apart > colliders.fields.width[slot]!
    )
      return;
    velocities.fields.x[slot] = 0;
    this.#follower.arrive(slot, row, state.partial[row] ? UNREACHABLE : ARRIVED);
    // This marks it as waiting, so that an order which is repeated sends it on once there is room.
    state.stalled[row] = 1;
  }

  #keepsUp(slot: number, other: number): boolean {
    const { legs } = this.#bodies;
    return legs.fields.speed[legs.rowOf(slot)]! >= legs.fields.speed[legs.rowOf(other)]!;
  }

  /** Takes a step if that keeps the middle of its feet over the floor, and out of hazards. */
  #stepAside(slot: number, way: number): void {
    const sim = this.#sim;
    const { legs } = this.#bodies;
    const body = this.#bodies.load(slot);
    const vx = way * EASING * legs.fields.speed[legs.rowOf(slot)]! * sim.paceOf(slot);
    body.vx = vx;
    body.step();
    if (!body.grounded || body.blocked || body.touchesHazard()) return;
    body.halfWidth = 4 * body.skin;
    if (body.hasFooting()) sim.velocities.fields.x[slot] = vx + 0;
  }
}
