import type { Simulation } from '../../core/bodies/index.ts';
import { BodySweep, keepOffCostlyGround } from '../../core/bodies/index.ts';
import type { Services } from '../../core/world/index.ts';
import { Crowd, MAX_NEIGHBOURS, PRIORITY, RADIUS, RANK, SIZE, SPEED, VX, VY } from './crowd.ts';
import type { PathFollower } from './follow.ts';
import { SCRIPT } from './follow.ts';
import { HalfPlanes } from './half-planes.ts';
import { Jams } from './jams.ts';
import { RightOfWay, YIELD_RADIUS } from './right-of-way.ts';
import type { Walkers } from './walker.ts';

/** How many seconds ahead a walker sees a collision coming. */
const TIME_HORIZON = 0.75;
/** Walkers plan to pass this many times their summed radii apart. */
const MARGIN = 1.05;
/** Seconds without getting nearer after which a walker counts as jammed. */
const JAM_TIME = 1;
/** The time constant, in seconds, that smooths a walker's velocity in a crowd, so that it doesn't jitter. */
const SMOOTHING_TIME = 0.025;

/**
 * Turns the velocities that walkers want into ones that don't collide: optimal reciprocal collision
 * avoidance (ORCA), under firm limits that keep bodies out of walls and each other during this tick.
 */
export class Avoidance {
  readonly jams: Jams;
  readonly #sim: Simulation;
  readonly #walkers: Walkers;
  readonly #follower: PathFollower;
  readonly #sweep: BodySweep;
  readonly #crowd: Crowd;
  readonly #rightOfWay: RightOfWay;
  readonly #planes = new HalfPlanes(4 + 2 * MAX_NEIGHBOURS);

  constructor(sim: Simulation, walkers: Walkers, follower: PathFollower, services: Services) {
    this.#sim = sim;
    this.#walkers = walkers;
    this.#follower = follower;
    this.#sweep = new BodySweep(sim);
    this.#crowd = new Crowd(sim, walkers, follower, services);
    this.jams = new Jams(sim, walkers, follower, this.#crowd);
    this.#rightOfWay = new RightOfWay(sim, walkers, follower, this.#crowd);
  }

  avoid(): void {
    const { store } = this.#walkers;
    this.jams.follow();
    if (this.#follower.active.length === 0) return;
    const crowd = this.#crowd;
    this.#sim.level.sync();
    crowd.gather();
    for (let entry = 0; entry < crowd.count; entry++) {
      const slot = crowd.slots.view[entry]!;
      if (!store.has(slot)) continue;
      const row = store.rowOf(slot);
      this.#choose(entry, slot, row);
      this.#go(slot, row);
    }
    this.jams.plan();
  }

  #choose(entry: number, slot: number, row: number): void {
    const { dt } = this.#sim;
    const walker = this.#walkers.store.fields;
    const { wantX, wantY, left } = this.#follower;
    const planes = this.#planes;
    const crowd = this.#crowd;
    const { bodies } = crowd;
    const at = SIZE * entry;
    const dx = wantX[slot]! - bodies[at + VX]!;
    const dy = wantY[slot]! - bodies[at + VY]!;
    const script = this.#follower.scripts[slot]!;
    const most = script > SCRIPT.walks ? 0 : walker.acceleration[row]! * dt;
    const excess = most > 0 ? Math.max(0, 1 - most / Math.sqrt(dx * dx + dy * dy)) : 0;
    planes.x = planes.wantX = wantX[slot]! - dx * excess;
    planes.y = planes.wantY = wantY[slot]! - dy * excess;
    planes.speed = bodies[at + SPEED]!;
    walker.yieldX[row] = walker.yieldY[row] = walker.yieldRank[row] = walker.yieldHands[row] = 0;
    if (bodies[at + RADIUS] === 0 || planes.speed === 0) return;
    const touching = bodies[at + RADIUS]! + crowd.widest;
    const ahead = Math.max(2 * dt * planes.speed, Math.min(left[slot]!, TIME_HORIZON * planes.speed));
    crowd.range = Math.max(YIELD_RADIUS * touching, MARGIN * touching + ahead);
    const count = crowd.findKnown(entry);
    if (!this.#isThreatened(entry, count)) return;
    if (script !== SCRIPT.none) {
      // Its plan has made room for it, so it only keeps from touching others.
      planes.begin();
      this.#sweep.fence(slot, planes);
      this.#keepApart(entry, count, script > SCRIPT.walks ? this.#follower.leaders[slot]! : -1);
      return;
    }
    this.#rightOfWay.apply(entry, slot, row, count, planes);
    if (walker.yieldRank[row] !== 0 || left[slot]! > 4 * SMOOTHING_TIME * planes.speed) {
      const kept = SMOOTHING_TIME / (SMOOTHING_TIME + dt);
      planes.wantX += kept * (bodies[at + VX]! - planes.wantX);
      planes.wantY += kept * (bodies[at + VY]! - planes.wantY);
    }
    planes.begin();
    this.#sweep.fence(slot, planes);
    if (walker.yieldRank[row] !== 0) {
      walker.yieldX[row] = planes.x;
      walker.yieldY[row] = planes.y;
    }
    this.#keepApart(entry, count, -1);
    this.#lookAhead(entry, slot, row, count);
  }

  #go(slot: number, row: number): void {
    const sim = this.#sim;
    const { wantX, wantY, left } = this.#follower;
    const { x, y } = this.#planes;
    sim.velocities.fields.x[slot] = x + 0;
    sim.velocities.fields.y[slot] = y + 0;
    if (sim.level.costs) keepOffCostlyGround(sim, slot, wantX[slot]!, wantY[slot]!);
    // The wanted velocity steadies the heading of one that is jostled, and one that only steps aside doesn't turn.
    if (left[slot]! > 0 && this.#walkers.store.fields.facesAhead[row]) {
      sim.face(slot, x + 0.5 * wantX[slot]!, y + 0.5 * wantY[slot]!);
    }
  }

  /** Whether a neighbour is close, or will be within the horizon if the walker goes as it wants. */
  #isThreatened(entry: number, count: number): boolean {
    const { bodies, found, x, y } = this.#crowd;
    const { wantX, wantY, speed } = this.#planes;
    for (let i = 0; i < count; i++) {
      const to = SIZE * found[i]!;
      const dx = x.view[found[i]!]! - x.view[entry]!;
      const dy = y.view[found[i]!]! - y.view[entry]!;
      const touching = bodies[SIZE * entry + RADIUS]! + bodies[to + RADIUS]!;
      const close = Math.max(YIELD_RADIUS * touching, touching + 2 * speed * this.#sim.dt);
      if (dx * dx + dy * dy < close * close) return true;
      const vx = wantX - bodies[to + VX]!;
      const vy = wantY - bodies[to + VY]!;
      const closing = dx * vx + dy * vy;
      if (closing <= 0) continue;
      const time = Math.min(TIME_HORIZON, closing / (vx * vx + vy * vy));
      const missX = dx - vx * time;
      const missY = dy - vy * time;
      if (missX * missX + missY * missY < 1.5 * touching * touching) return true;
    }
    return false;
  }

  /**
   * Each may use half of the gap between two. Standing still always obeys that, so it is never left out. Those who step
   * through the plan of `leader` may stand on neighbouring cells, even if they fill them.
   */
  #keepApart(entry: number, count: number, leader: number): void {
    const planes = this.#planes;
    const { bodies, found, squares, x, y } = this.#crowd;
    for (let i = 0; i < count; i++) {
      const other = found[i]!;
      const distance = Math.sqrt(squares[i]!);
      const radius = bodies[SIZE * other + RADIUS]!;
      let touching = 1.001 * (bodies[SIZE * entry + RADIUS]! + radius);
      if (leader >= 0 && this.#follower.stepsFor(this.#crowd.slots.view[other]!, leader))
        touching = Math.min(touching, 0.99 * Math.min(this.#sim.level.tileWidth, this.#sim.level.tileHeight));
      const gap = distance - touching;
      // Bodies that were spawned overlapping must be free to push outward, or those around them would hold them in.
      if (gap < -0.01 * radius && radius > 0 && bodies[SIZE * other + RANK]! < Infinity) return;
      planes.limit = Math.max(0, gap) * 0.5 * this.#sim.tickRate;
      if (planes.limit >= planes.speed || distance === 0 || radius === 0) continue;
      planes.normalX = (x.view[other]! - x.view[entry]!) / distance;
      planes.normalY = (y.view[other]! - y.view[entry]!) / distance;
      planes.add();
    }
  }

  /** Adds each neighbour's ORCA half-plane, the nearest first, or one that parts two who overlap. */
  #lookAhead(entry: number, slot: number, row: number, count: number): void {
    const { tickRate } = this.#sim;
    const { stalled, yieldRank } = this.#walkers.store.fields;
    const planes = this.#planes;
    const { bodies, found, squares } = this.#crowd;
    const xs = this.#crowd.x.view;
    const ys = this.#crowd.y.view;
    const at = SIZE * entry;
    const left = this.#follower.left[slot]!;
    // In a jam, avoiding future collisions would only keep everybody standing, so only present ones count.
    const pressing = stalled[row]! > JAM_TIME * tickRate || yieldRank[row] !== 0;
    // 1 / time horizon. The horizon ends when the walker would arrive, as later collisions don't matter.
    const urgency = Math.min(tickRate, left ? Math.max(1 / TIME_HORIZON, planes.speed / left) : 4 / TIME_HORIZON);
    for (let i = 0; i < count; i++) {
      const other = found[i]!;
      const to = SIZE * other;
      // One that stands its ground doesn't dodge a player.
      if (bodies[to + RADIUS] === 0 || (!left && bodies[to + RANK] === Infinity)) continue;
      const dx = xs[other]! - xs[entry]!;
      const dy = ys[other]! - ys[entry]!;
      const square = squares[i]!;
      const touching = bodies[at + RADIUS]! + bodies[to + RADIUS]!;
      const apart = MARGIN * touching;
      if (square < touching * touching) {
        const distance = Math.sqrt(square);
        if (distance === 0) planes.aimByPair(entry, other);
        else {
          planes.normalX = dx / distance;
          planes.normalY = dy / distance;
        }
        planes.limit = -0.5 * Math.min(planes.speed, (1.01 * touching - distance) * tickRate);
        planes.add();
      }
      if (pressing || square <= apart * apart) continue;
      const vx = bodies[at + VX]! - bodies[to + VX]!;
      const vy = bodies[at + VY]! - bodies[to + VY]!;
      const wx = vx - dx * urgency;
      const wy = vy - dy * urgency;
      const along = wx * dx + wy * dy;
      const wSquare = wx * wx + wy * wy;
      // How far the relative velocity lies outside the velocity obstacle: by its round end, or by a leg.
      let room = 0;
      if (along < 0 && along * along > apart * apart * wSquare) {
        const length = Math.sqrt(wSquare);
        planes.normalX = -wx / length;
        planes.normalY = -wy / length;
        room = length - apart * urgency;
      } else {
        const leg = (dx * wy >= dy * wx ? 1 : -1) * Math.sqrt(square - apart * apart);
        planes.normalX = (dx * apart + dy * leg) / square;
        planes.normalY = (dy * apart - dx * leg) / square;
        room = -(vx * planes.normalX + vy * planes.normalY);
      }
      // The one with less priority does all the dodging, and the other may take all the room.
      const lead = bodies[at + PRIORITY]! - bodies[to + PRIORITY]!;
      const share = bodies[to + SPEED] === 0 ? 1 : lead === 0 ? 0.5 : lead * room < 0 ? 0 : 1;
      planes.limit = bodies[at + VX]! * planes.normalX + bodies[at + VY]! * planes.normalY + share * room;
      planes.add();
    }
  }
}
