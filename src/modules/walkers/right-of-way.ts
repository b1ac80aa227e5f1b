import type { Simulation } from '../../core/bodies/index.ts';
import { BodySweep } from '../../core/bodies/index.ts';
import { mix } from '../../core/math/index.ts';
import {
  CHAIN_LENGTH,
  type Crowd,
  EFFECTIVE_RANK,
  PACE,
  PRIORITY,
  PUSH_X,
  PUSH_Y,
  RADIUS,
  RANK,
  SIZE,
  SPEED,
  VX,
  VY,
} from './crowd.ts';
import type { PathFollower } from './follow.ts';
import type { HalfPlanes } from './half-planes.ts';
import { ARRIVED, type Walkers } from './walker.ts';

/** Seconds without getting nearer after which a walker settles for a place beside those at its goal. */
const JOIN_AFTER = 1.5;
/** A walker makes room for those within this many times their summed radii: while standing, and under way. */
export const YIELD_RADIUS = 2;
const MOVING_YIELD_RADIUS = 1.3;
/** A walker that yields inherits the other's rank, weaker by this much, along a chain of at most this many. So a cycle of them soon ends. */
const INHERIT_PENALTY = 0.05;
const MAX_CHAIN_LENGTH = 32;
/** The sine of its turn to the right: when it meets someone, when it is brought to a stand, for each second without headway, and at most. */
const VEER = 0.28;
const SLOW_VEER = 0.7;
const VEER_PER_SECOND = 1.5;
const MAX_VEER = 0.9;

/**
 * Breaks the deadlocks that avoidance alone ends in. A walker steps out of the way of one with a lower
 * rank and inherits that rank, so a whole queue backs out of a passage. Otherwise it keeps to the right.
 */
export class RightOfWay {
  readonly #sim: Simulation;
  readonly #walkers: Walkers;
  readonly #follower: PathFollower;
  readonly #sweep: BodySweep;
  readonly #crowd: Crowd;

  constructor(sim: Simulation, walkers: Walkers, follower: PathFollower, crowd: Crowd) {
    this.#sim = sim;
    this.#walkers = walkers;
    this.#follower = follower;
    this.#sweep = new BodySweep(sim);
    this.#crowd = crowd;
  }

  /** Changes the wanted velocity in `planes`, given the `count` neighbours that the crowd has found. */
  apply(entry: number, slot: number, row: number, count: number, planes: HalfPlanes): void {
    const { stalled, yieldRank, yieldHands } = this.#walkers.store.fields;
    const { bodies, found, squares } = this.#crowd;
    const xs = this.#crowd.x.view;
    const ys = this.#crowd.y.view;
    const { wantX, wantY } = planes;
    const left = this.#follower.left[slot]!;
    const wanted = Math.sqrt(wantX * wantX + wantY * wantY);
    const heldUp = left > 0 && stalled[row]! > JOIN_AFTER * this.#sim.tickRate;
    let rank = bodies[SIZE * entry + RANK]!;
    let meets = false;
    let veers = false;
    for (let i = 0; i < count; i++) {
      const other = found[i]!;
      const to = SIZE * other;
      if (bodies[to + RADIUS] === 0) continue;
      const dx = xs[other]! - xs[entry]!;
      const dy = ys[other]! - ys[entry]!;
      const apart = bodies[SIZE * entry + RADIUS]! + bodies[to + RADIUS]!;
      const pushX = bodies[to + PUSH_X]!;
      const pushY = bodies[to + PUSH_Y]!;
      const front = dx * wantX + dy * wantY;
      const mustAvoid = bodies[to + SPEED] === 0 || bodies[to + PRIORITY]! >= bodies[SIZE * entry + PRIORITY]!;
      veers ||= mustAvoid;
      meets ||=
        front > 0 &&
        mustAvoid &&
        front < left * wanted &&
        Math.abs(dx * wantY - dy * wantX) < apart * wanted &&
        pushX * wantX + pushY * wantY <= 0;
      const reach = (left ? MOVING_YIELD_RADIUS : YIELD_RADIUS) * apart;
      if (squares[i]! > reach * reach) continue;
      if (heldUp && this.#joins(entry, slot, row, other)) {
        planes.wantX = planes.wantY = yieldRank[row] = 0;
        return;
      }
      const toward = -(dx * pushX + dy * pushY);
      if (bodies[to + EFFECTIVE_RANK]! >= rank || toward <= 0 || -front >= toward) continue;
      if (bodies[to + CHAIN_LENGTH]! >= MAX_CHAIN_LENGTH || !this.#stepAside(entry, slot, row, other, planes)) continue;
      rank = bodies[to + EFFECTIVE_RANK]!;
      yieldRank[row] = rank + INHERIT_PENALTY || INHERIT_PENALTY;
      yieldHands[row] = bodies[to + CHAIN_LENGTH]! + 1;
    }
    if (!veers || left === 0 || wanted === 0 || yieldRank[row] !== 0) return;
    const slowed = Math.max(0, 1 - bodies[SIZE * entry + PACE]! / wanted);
    const sin = Math.min(MAX_VEER, VEER * +meets + SLOW_VEER * slowed + VEER_PER_SECOND * stalled[row]! * this.#sim.dt);
    const cos = Math.sqrt(1 - sin * sin);
    const box = this.#sweep;
    box.dx = (cos * wantX - sin * wantY) * this.#sim.dt;
    box.dy = (cos * wantY + sin * wantX) * this.#sim.dt;
    if (box.stops(slot)) return;
    planes.wantX = cos * wantX - sin * wantY;
    planes.wantY = cos * wantY + sin * wantX;
  }

  /** The row of the walker in an entry if its goal is this one's, give or take a body, and else -1. */
  #sameGoalRow(entry: number, row: number, other: number): number {
    const { store } = this.#walkers;
    const { goalX, goalY } = store.fields;
    const { bodies, slots } = this.#crowd;
    const otherSlot = slots.view[other]!;
    if (!store.has(otherSlot)) return -1;
    const otherRow = store.rowOf(otherSlot);
    const dx = goalX[otherRow]! - goalX[row]!;
    const dy = goalY[otherRow]! - goalY[row]!;
    const apart = bodies[SIZE * entry + RADIUS]! + bodies[SIZE * other + RADIUS]!;
    return dx * dx + dy * dy < apart * apart ? otherRow : -1;
  }

  /** Those who share a goal gather round it: one that is held up by one that has arrived has arrived too. */
  #joins(entry: number, slot: number, row: number, other: number): boolean {
    const { status } = this.#walkers.store.fields;
    const sameGoalRow = this.#sameGoalRow(entry, row, other);
    if (sameGoalRow < 0 || status[sameGoalRow]! < ARRIVED) return false;
    this.#follower.arrive(slot, row, status[sameGoalRow]!);
    return true;
  }

  /** Aims aside and ahead of the other, if the walker is in its way. */
  #stepAside(entry: number, slot: number, row: number, other: number, planes: HalfPlanes): boolean {
    if (this.#walkers.store.fields.status[row]! >= ARRIVED && this.#sameGoalRow(entry, row, other) >= 0) return false;
    const { bodies, x, y, slots } = this.#crowd;
    const to = SIZE * other;
    const push = Math.sqrt(bodies[to + PUSH_X]! * bodies[to + PUSH_X]! + bodies[to + PUSH_Y]! * bodies[to + PUSH_Y]!);
    const aheadX = bodies[to + PUSH_X]! / push;
    const aheadY = bodies[to + PUSH_Y]! / push;
    const dx = x.view[entry]! - x.view[other]!;
    const dy = y.view[entry]! - y.view[other]!;
    const apart = bodies[SIZE * entry + RADIUS]! + bodies[to + RADIUS]!;
    const aside = dy * aheadX - dx * aheadY;
    const otherLeft =
      bodies[to + EFFECTIVE_RANK] === bodies[to + RANK] ? this.#follower.left[slots.view[other]!]! : Infinity;
    if (Math.abs(aside) > apart || dx * aheadX + dy * aheadY > apart + otherLeft) return false;
    const at = SIZE * entry;
    const going = bodies[at + VY]! * aheadX - bodies[at + VX]! * aheadY;
    const wedged = bodies[at + PACE]! < 0.05 * planes.speed;
    const again = bodies[at + EFFECTIVE_RANK] !== bodies[at + RANK];
    // The nearer side at first, then the one it is going to, or either if it is wedged. In any case one with room.
    let side = (again && Math.abs(going) > 0.1 * planes.speed ? going : aside) > 0 ? 1 : -1;
    if (again && wedged) side = (mix(slot, this.#sim.tick) & 2) - 1;
    const box = this.#sweep.from(slot);
    for (let tries = 0; tries < 2; tries++, side = -side) {
      box.dx = -aheadY * (side * apart - aside);
      box.dy = aheadX * (side * apart - aside);
      if (!box.run()) break;
    }
    planes.wantX = planes.speed * (0.6 * aheadX - 0.8 * side * aheadY);
    planes.wantY = planes.speed * (0.6 * aheadY + 0.8 * side * aheadX);
    return true;
  }
}
