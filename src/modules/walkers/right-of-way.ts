import type { BodySweep, Simulation } from '../../core/bodies/index.ts';
import { mix } from '../../core/math/index.ts';
import { ARRIVED } from '../../core/world/index.ts';
import type { Crowd } from './crowd.ts';
import {
  CHAIN_LENGTH,
  EACH,
  EFFECTIVE_RANK,
  LEFT,
  LIST_SIZE,
  MEETS,
  NEAR,
  PUSH_X,
  PUSH_Y,
  PUSHING,
  RADIUS,
  RANK,
  SIZE,
  STALLED,
  VEERS,
  VX,
  VY,
  X,
  Y,
} from './crowd-layout.ts';
import type { PathFollower } from './follow.ts';
import type { HalfPlanes } from './half-planes.ts';
import {
  INHERIT_PENALTY,
  JOIN_AFTER,
  MAX_CHAIN_LENGTH,
  MAX_VEER,
  SLOW_VEER,
  TRY_LEFT_AFTER,
  VEER,
  VEER_PER_SECOND,
} from './tuning.ts';
import type { Walkers } from './walker.ts';

/**
 * Breaks the deadlocks that avoidance alone ends in. A walker steps out of the way of one with a lower
 * rank and inherits that rank, so a whole queue backs out of a passage. Otherwise it keeps to the right.
 * The sweep that it is given must stand at the walker in hand.
 */
export class RightOfWay {
  readonly #sim: Simulation;
  readonly #walkers: Walkers;
  readonly #follower: PathFollower;
  readonly #sweep: BodySweep;
  readonly #crowd: Crowd;

  constructor(sim: Simulation, walkers: Walkers, follower: PathFollower, crowd: Crowd, sweep: BodySweep) {
    this.#sim = sim;
    this.#walkers = walkers;
    this.#follower = follower;
    this.#sweep = sweep;
    this.#crowd = crowd;
  }

  /** Changes the wanted velocity in `planes` to make room for others, and tells whether it yields. */
  giveWay(entry: number, encounter: number, planes: HalfPlanes): boolean {
    const bodies = this.#crowd.bodies.view;
    const at = SIZE * entry;
    const heldUp = bodies[at + STALLED]! > JOIN_AFTER * this.#sim.tickRate && bodies[at + LEFT]! > 0;
    let places = (encounter >> (heldUp ? NEAR : PUSHING)) & EACH;
    if (places === 0) return false;
    const { store } = this.#walkers;
    const { yieldRank, yieldHands } = store.fields;
    const slot = this.#crowd.slots.view[entry]!;
    const row = store.rowOf(slot);
    let rank = bodies[at + RANK]!;
    let yields = false;
    for (; places !== 0; places &= places - 1) {
      const place = 31 - Math.clz32(places & -places);
      const other = this.#crowd.lists.view[LIST_SIZE * entry + place]!;
      const to = SIZE * other;
      if (heldUp && this.#joins(entry, slot, row, other)) {
        planes.wantX = planes.wantY = yieldRank[row] = bodies[at + STALLED] = 0;
        return false;
      }
      if (((encounter >> (PUSHING + place)) & 1) === 0 || bodies[to + EFFECTIVE_RANK]! >= rank) continue;
      if (bodies[to + CHAIN_LENGTH]! >= MAX_CHAIN_LENGTH || !this.#stepAside(entry, slot, row, other, planes)) continue;
      rank = bodies[to + EFFECTIVE_RANK]!;
      yieldRank[row] = rank + INHERIT_PENALTY || INHERIT_PENALTY;
      yieldHands[row] = bodies[to + CHAIN_LENGTH]! + 1;
      yields = true;
    }
    return yields;
  }

  /** Turns the wanted velocity in `planes` to the right, unless that leads into a wall. */
  keepRight(entry: number, encounter: number, nearWalls: boolean, planes: HalfPlanes): void {
    const bodies = this.#crowd.bodies.view;
    const at = SIZE * entry;
    const { wantX, wantY } = planes;
    const { dt } = this.#sim;
    const wanted = wantX * wantX + wantY * wantY;
    if ((encounter & VEERS) === 0 || bodies[at + LEFT] === 0 || wanted === 0) return;
    const going = bodies[at + VX]! * bodies[at + VX]! + bodies[at + VY]! * bodies[at + VY]!;
    const slowed = 1 - Math.sqrt(Math.min(1, going / wanted));
    const meets = (encounter & MEETS) / MEETS;
    const stalled = bodies[at + STALLED]! * dt;
    const veer = Math.min(MAX_VEER, VEER * meets + SLOW_VEER * slowed + VEER_PER_SECOND * stalled);
    const triesLeft = stalled > TRY_LEFT_AFTER && wantX * bodies[at + VY]! - wantY * bodies[at + VX]! < 0.1 * wanted;
    const sin = triesLeft ? -veer : veer;
    const cos = Math.sqrt(1 - sin * sin);
    const box = this.#sweep;
    box.dx = (cos * wantX - sin * wantY) * dt;
    box.dy = (cos * wantY + sin * wantX) * dt;
    if (nearWalls && box.run()) return;
    planes.wantX = cos * wantX - sin * wantY;
    planes.wantY = cos * wantY + sin * wantX;
  }

  /** The row of the walker in an entry if its goal is this one's, give or take a body, and else -1. */
  #sameGoalRow(entry: number, row: number, other: number): number {
    const { store } = this.#walkers;
    const { goalX, goalY } = store.fields;
    const bodies = this.#crowd.bodies.view;
    const otherSlot = this.#crowd.slots.view[other]!;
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
    const bodies = this.#crowd.bodies.view;
    const at = SIZE * entry;
    const to = SIZE * other;
    const push = Math.sqrt(bodies[to + PUSH_X]! * bodies[to + PUSH_X]! + bodies[to + PUSH_Y]! * bodies[to + PUSH_Y]!);
    const aheadX = bodies[to + PUSH_X]! / push;
    const aheadY = bodies[to + PUSH_Y]! / push;
    const dx = bodies[at + X]! - bodies[to + X]!;
    const dy = bodies[at + Y]! - bodies[to + Y]!;
    const apart = bodies[at + RADIUS]! + bodies[to + RADIUS]!;
    const aside = dy * aheadX - dx * aheadY;
    const otherLeft = bodies[to + EFFECTIVE_RANK] === bodies[to + RANK] ? bodies[to + LEFT]! : Infinity;
    if (Math.abs(aside) > apart || dx * aheadX + dy * aheadY > apart + otherLeft) return false;
    const going = bodies[at + VY]! * aheadX - bodies[at + VX]! * aheadY;
    const wedged =
      Math.sqrt(bodies[at + VX]! * bodies[at + VX]! + bodies[at + VY]! * bodies[at + VY]!) < 0.05 * planes.speed;
    const again = bodies[at + EFFECTIVE_RANK] !== bodies[at + RANK];
    // The nearer side at first, then the one it is going to, or either if it is wedged. In any case one with room.
    let side = (again && Math.abs(going) > 0.1 * planes.speed ? going : aside) > 0 ? 1 : -1;
    if (again && wedged) side = (mix(slot, this.#sim.tick) & 2) - 1;
    const box = this.#sweep;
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
