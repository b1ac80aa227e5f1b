import type { Simulation } from '../../core/bodies/index.ts';
import type { Region } from '../../core/ecs/index.ts';
import type { Crowd } from './crowd.ts';
import {
  BATCH,
  JOB_ENTRY,
  JOB_PRESSING,
  JOB_SIZE,
  JOB_WALLS,
  JOB_WALLS_END,
  JOB_WANT_X,
  JOB_WANT_Y,
  JOB_YIELDS,
  LEFT,
  LIST_SIZE,
  MAX_NEIGHBOURS,
  PRIORITY,
  RADIUS,
  RANK,
  SIZE,
  SPEED,
  VX,
  VY,
  X,
  Y,
} from './crowd-layout.ts';
import type { PathFollower } from './follow.ts';
import { HalfPlanes } from './half-planes.ts';
import { MARGIN, TIME_HORIZON } from './tuning.ts';

/** Four walls, and two for each neighbour. */
const MAX_PLANES = 4 + 2 * MAX_NEIGHBOURS;

/**
 * Optimal reciprocal collision avoidance (ORCA), under firm limits that keep bodies out of each other during this tick.
 * Each method goes on from `planes`, which hold a walker's wanted velocity and its walls. The result goes to its
 * Velocity, by `flush` at the latest.
 */
export class Orca {
  readonly planes = new HalfPlanes(MAX_PLANES);
  /** Where the kernel finds its jobs, and keeps the half-planes of two walkers. */
  readonly jobs: Region<Float64Array>;
  readonly lines: Region<Float64Array>;
  readonly #sim: Simulation;
  readonly #follower: PathFollower;
  readonly #crowd: Crowd;
  #waiting = 0;

  constructor(sim: Simulation, follower: PathFollower, crowd: Crowd) {
    this.#sim = sim;
    this.#follower = follower;
    this.#crowd = crowd;
    this.jobs = sim.ecs.arena.region(Float64Array, BATCH * JOB_SIZE);
    this.lines = sim.ecs.arena.region(Float64Array, 6 * (MAX_PLANES + 1));
  }

  /** One that is `pressing` avoids no future collisions. The kernel leaves those who overlap another to the twin. */
  solve(entry: number, pressing: boolean, overlaps: boolean): void {
    const { planes } = this;
    if (overlaps || !this.#crowd.view.kernels) {
      this.#keepApart(entry, -1);
      this.#lookAhead(entry, pressing);
      this.#store(entry);
      return;
    }
    const jobs = this.jobs.view;
    const at = JOB_SIZE * this.#waiting;
    jobs[at + JOB_ENTRY] = entry;
    jobs[at + JOB_PRESSING] = +pressing;
    jobs[at + JOB_WANT_X] = planes.wantX;
    jobs[at + JOB_WANT_Y] = planes.wantY;
    jobs[at + JOB_YIELDS] = 0;
    jobs[at + JOB_WALLS_END] = planes.end;
    for (let i = 0; i < planes.end; i++) jobs[at + JOB_WALLS + i] = planes.lines[i]!;
    if (++this.#waiting === BATCH) this.flush();
  }

  /** For one whose jam's plan has made room for it: it only keeps from touching others. */
  solveInPlan(entry: number, leader: number): void {
    this.#keepApart(entry, leader);
    this.#store(entry);
  }

  flush(): void {
    if (this.#waiting === 0) return;
    const { view, bodies, lists, slots } = this.#crowd;
    const { jobs, lines } = this;
    view.kernels!.solveVelocities(
      view.pointer,
      bodies.pointer,
      lists.pointer,
      slots.pointer,
      jobs.pointer,
      this.#waiting,
      lines.pointer,
    );
    this.#waiting = 0;
  }

  #store(entry: number): void {
    const slot = this.#crowd.slots.view[entry]!;
    this.#sim.velocities.fields.x[slot] = this.planes.x;
    this.#sim.velocities.fields.y[slot] = this.planes.y;
  }

  /**
   * Each may use half of the gap between two. Standing still always obeys that, so it is never left out. Those who step
   * through the plan of `leader` may stand on neighbouring cells, even if they fill them.
   */
  #keepApart(entry: number, leader: number): void {
    const { planes } = this;
    const bodies = this.#crowd.bodies.view;
    const lists = this.#crowd.lists.view;
    const at = SIZE * entry;
    for (let i = LIST_SIZE * entry; lists[i] !== entry; i++) {
      const to = SIZE * lists[i]!;
      const dx = bodies[to + X]! - bodies[at + X]!;
      const dy = bodies[to + Y]! - bodies[at + Y]!;
      const distance = Math.sqrt(dx * dx + dy * dy);
      const radius = bodies[to + RADIUS]!;
      let touching = 1.001 * (bodies[at + RADIUS]! + radius);
      if (leader >= 0 && this.#follower.stepsFor(this.#crowd.slots.view[lists[i]!]!, leader))
        touching = Math.min(touching, 0.99 * Math.min(this.#sim.level.tileWidth, this.#sim.level.tileHeight));
      const gap = distance - touching;
      // Bodies that were spawned overlapping must be free to push outward, or those around them would hold them in.
      if (gap < -0.01 * radius && radius > 0 && bodies[to + RANK]! < Infinity) return;
      planes.limit = Math.max(0, gap) * 0.5 * this.#sim.tickRate;
      if (planes.limit >= planes.speed || distance === 0 || radius === 0) continue;
      planes.normalX = dx / distance;
      planes.normalY = dy / distance;
      planes.add();
    }
  }

  /** Adds each neighbour's ORCA half-plane, the nearest first, or one that parts two who overlap. */
  #lookAhead(entry: number, pressing: boolean): void {
    const { tickRate } = this.#sim;
    const { planes } = this;
    const bodies = this.#crowd.bodies.view;
    const lists = this.#crowd.lists.view;
    const at = SIZE * entry;
    const left = bodies[at + LEFT]!;
    // 1 / time horizon. The horizon ends when the walker would arrive, as later collisions don't matter.
    const urgency = Math.min(tickRate, left ? Math.max(1 / TIME_HORIZON, planes.speed / left) : 4 / TIME_HORIZON);
    for (let i = LIST_SIZE * entry; lists[i] !== entry; i++) {
      const other = lists[i]!;
      const to = SIZE * other;
      // One that stands its ground doesn't dodge a player.
      if (bodies[to + RADIUS] === 0 || (!left && bodies[to + RANK] === Infinity)) continue;
      const dx = bodies[to + X]! - bodies[at + X]!;
      const dy = bodies[to + Y]! - bodies[at + Y]!;
      const square = dx * dx + dy * dy;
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
