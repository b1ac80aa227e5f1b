import type { Simulation } from '../../core/bodies/index.ts';
import { BodySweep, keepOffCostlyGround } from '../../core/bodies/index.ts';
import { Vector } from '../../core/math/index.ts';
import type { Services } from '../../core/world/index.ts';
import { Crowd } from './crowd.ts';
import {
  LEFT,
  NO_SCRIPT,
  OVERLAPS,
  SCRIPT_WALKS,
  SIZE,
  SPEED,
  STALLED,
  THREATENED,
  VX,
  VY,
  WANT_X,
  WANT_Y,
} from './crowd-layout.ts';
import { Encounters } from './encounters.ts';
import type { PathFollower } from './follow.ts';
import { Jams } from './jams.ts';
import { Orca } from './orca.ts';
import { RightOfWay } from './right-of-way.ts';
import { PRESS_AFTER, SMOOTHING_TIME } from './tuning.ts';
import type { Walkers } from './walker.ts';

/** Turns the velocities that walkers want into ones that hit neither walls nor each other. */
export class Avoidance {
  readonly jams: Jams;
  readonly #sim: Simulation;
  readonly #walkers: Walkers;
  readonly #follower: PathFollower;
  readonly #sweep: BodySweep;
  readonly #crowd: Crowd;
  readonly #encounters: Encounters;
  readonly #rightOfWay: RightOfWay;
  readonly #orca: Orca;
  readonly #heading = new Vector();

  constructor(sim: Simulation, walkers: Walkers, follower: PathFollower, services: Services) {
    this.#sim = sim;
    this.#walkers = walkers;
    this.#follower = follower;
    this.#sweep = new BodySweep(sim);
    this.#crowd = new Crowd(sim, walkers, follower, services);
    this.#encounters = new Encounters(sim, this.#crowd);
    this.jams = new Jams(sim, walkers, follower, this.#crowd);
    this.#rightOfWay = new RightOfWay(sim, walkers, follower, this.#crowd, this.#sweep);
    this.#orca = new Orca(sim, follower, this.#crowd);
  }

  avoid(): void {
    const { level } = this.#sim;
    const { view } = this.#follower;
    this.jams.follow();
    if (this.#follower.activeCount === 0) return;
    level.sync();
    view.refresh(this.#follower);
    this.#crowd.gather();
    this.#encounters.survey();
    if (view.sweeps) this.#chooseByKernel();
    else this.#chooseAll();
    if (view.kernels && !level.costs) view.kernels.faceAhead(view.pointer);
    else this.#finish();
    this.jams.plan();
  }

  /** The kernel takes the common case, and stops at each walker that needs more. */
  #chooseByKernel(): void {
    const { view, bodies, lists, slots, count } = this.#crowd;
    const { flags } = this.#encounters;
    const { jobs, lines } = this.#orca;
    for (let entry = 0; ; entry++) {
      entry = view.kernels!.chooseVelocities(
        view.pointer,
        bodies.pointer,
        lists.pointer,
        slots.pointer,
        flags.pointer,
        entry,
        count,
        jobs.pointer,
        lines.pointer,
      );
      if (entry >= count) return;
      this.#choose(entry, flags.view[entry]!);
      this.#orca.flush();
    }
  }

  #chooseAll(): void {
    const flags = this.#encounters.flags.view;
    for (let entry = 0, { count } = this.#crowd; entry < count; entry++)
      if (flags[entry]! & THREATENED) this.#choose(entry, flags[entry]!);
    this.#orca.flush();
  }

  /** The twin of kernels/walkers/choose.ts. */
  #choose(entry: number, encounter: number): void {
    const { dt, tickRate } = this.#sim;
    const { planes } = this.#orca;
    const bodies = this.#crowd.bodies.view;
    const slot = this.#crowd.slots.view[entry]!;
    const at = SIZE * entry;
    planes.wantX = bodies[at + WANT_X]!;
    planes.wantY = bodies[at + WANT_Y]!;
    planes.speed = bodies[at + SPEED]!;
    const sides = this.#sweep.from(slot).sidesInReach(planes);
    const script = this.#follower.scripts[slot]!;
    if (script !== NO_SCRIPT) {
      planes.begin();
      this.#sweep.fence(sides, planes);
      this.#orca.solveInPlan(entry, script > SCRIPT_WALKS ? this.#follower.leaders[slot]! : -1);
      return;
    }
    const yields = this.#rightOfWay.giveWay(entry, encounter, planes);
    if (!yields) this.#rightOfWay.keepRight(entry, encounter, sides !== 0, planes);
    if (yields || bodies[at + LEFT]! > 4 * SMOOTHING_TIME * planes.speed) {
      const kept = SMOOTHING_TIME / (SMOOTHING_TIME + dt);
      planes.wantX += kept * (bodies[at + VX]! - planes.wantX);
      planes.wantY += kept * (bodies[at + VY]! - planes.wantY);
    }
    planes.begin();
    if (sides !== 0) this.#sweep.fence(sides, planes);
    if (yields) {
      const { store } = this.#walkers;
      store.fields.yieldX[store.rowOf(slot)] = planes.x;
      store.fields.yieldY[store.rowOf(slot)] = planes.y;
    }
    // In a jam, avoiding future collisions would only keep everybody standing, so only present ones count.
    this.#orca.solve(entry, yields || bodies[at + STALLED]! > PRESS_AFTER * tickRate, (encounter & OVERLAPS) !== 0);
  }

  /** Keeps walkers off deadly ground, and turns them the way they go. */
  #finish(): void {
    const sim = this.#sim;
    const { wantX, wantY, left, active, activeCount } = this.#follower;
    const { fields, rows } = this.#walkers.store;
    const { facesAhead } = fields;
    const { x, y } = sim.velocities.fields;
    const heading = this.#heading;
    for (let i = 0; i < activeCount; i++) {
      const slot = active[i]!;
      // Adding 0 turns -0 into 0.
      x[slot]! += 0;
      y[slot]! += 0;
      if (sim.level.costs) keepOffCostlyGround(sim, slot, wantX[slot]!, wantY[slot]!);
      // The wanted velocity steadies the heading of one that is jostled, and one that only steps aside doesn't turn.
      if (left[slot] === 0 || !facesAhead[rows[slot]!]) continue;
      heading.x = x[slot]! + 0.5 * wantX[slot]!;
      heading.y = y[slot]! + 0.5 * wantY[slot]!;
      sim.faceAlong(slot, heading);
    }
  }
}
