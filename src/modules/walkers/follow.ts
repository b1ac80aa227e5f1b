import type { Simulation } from '../../core/bodies/index.ts';
import { BodySweep, brakingSpeed, entersCostlyGround } from '../../core/bodies/index.ts';
import type { Region } from '../../core/ecs/index.ts';
import { lengthOf, Vector } from '../../core/math/index.ts';
import { ARRIVED, isUnderWay, MOVING, STUCK, UNREACHABLE } from '../../core/world/index.ts';
import { SCRIPT_WALKS } from './crowd-layout.ts';
import { KernelView } from './kernel-view.ts';
import {
  CAREFUL_CUT,
  CHECK_EVERY,
  CHECK_TILES,
  COASTING_SLACK,
  CUT,
  HAIR,
  HAIR_TIME,
  REACHED,
  ROUNDING,
  STUCK_TIME,
} from './tuning.ts';
import type { Walkers } from './walker.ts';

class Leg extends Vector {
  distance = 0;
  last = false;
}

/** Works out the velocity that each walker wants, and notices when it has arrived or is stuck. */
export class PathFollower {
  /** By slot, for this tick alone: the velocity wanted, and how much of the way is left. */
  wantX!: Float32Array;
  wantY!: Float32Array;
  left!: Float32Array;
  /** By slot, `NO_SCRIPT` or how a jam's plan moves it. */
  scripts!: Uint8Array;
  /** By slot, for those with a script: the slot of their jam's leader. */
  leaders!: Int32Array;
  /** The first `activeCount` are the slots of the walkers that steer in this tick, in order. The others are far off, and keep their velocity. */
  active!: Int32Array;
  activeCount = 0;
  readonly view: KernelView;
  /** Where the arrays above lie. */
  readonly #regions: Pick<Region<Int32Array>, 'reserve'>[];
  readonly #sim: Simulation;
  readonly #walkers: Walkers;
  readonly #sweep: BodySweep;
  /** From the walker in hand to the point ahead of it. */
  readonly #ahead = new Leg();

  constructor(sim: Simulation, walkers: Walkers) {
    this.#sim = sim;
    this.#walkers = walkers;
    this.#sweep = new BodySweep(sim);
    this.view = new KernelView(sim, walkers);
    const { arena } = sim.ecs;
    this.#regions = [
      arena.region(Float32Array, 0, (view) => (this.wantX = view)),
      arena.region(Float32Array, 0, (view) => (this.wantY = view)),
      arena.region(Float32Array, 0, (view) => (this.left = view)),
      arena.region(Uint8Array, 0, (view) => (this.scripts = view)),
      arena.region(Int32Array, 0, (view) => (this.leaders = view)),
      arena.region(Int32Array, 0, (view) => (this.active = view)),
    ];
  }

  /** It may grow the arena. */
  follow(): void {
    const { query } = this.#walkers;
    const { ecs, level, detail } = this.#sim;
    const count = query.refresh();
    this.activeCount = 0;
    if (count === 0) return;
    for (const region of this.#regions) region.reserve(ecs.capacity);
    level.sync();
    this.view.refresh(this);
    if (this.view.sweeps) this.#followByKernel();
    else for (let i = 0; i < count; i++) if (detail?.elapsed[query.slots[i]!] !== 0) this.#followOne(query.slots[i]!);
  }

  /** The kernel takes the common case, and stops at each walker that needs more. */
  #followByKernel(): void {
    const { view } = this;
    const { query } = this.#walkers;
    const words = query.refreshBits();
    for (let slot = 0; ; slot++) {
      slot = view.kernels!.followPaths(view.pointer, query.bits.pointer, words, slot);
      this.activeCount = view.activeCount;
      if (slot < 0) return;
      this.#followOne(slot);
      view.activeCount = this.activeCount;
    }
  }

  /** The twin of kernels/walkers/follow.ts. */
  #followOne(slot: number): void {
    const { store } = this.#walkers;
    const { status, hasPath } = store.fields;
    const row = store.rowOf(slot);
    this.wantX[slot] = this.wantY[slot] = this.left[slot] = 0;
    if (hasPath[row] && isUnderWay(status[row]!)) this.#walk(slot, row);
    else if (status[row]! >= ARRIVED) this.#keepPlace(slot, row);
    if (!this.#sim.detail || !this.#coast(slot, row)) this.active[this.activeCount++] = slot;
  }

  /**
   * Limits how long a far walker may keep the velocity of this tick, and tells whether it goes without avoidance until
   * then. One that has been held up does, so that far crowds never jam.
   */
  #coast(slot: number, row: number): boolean {
    const sim = this.#sim;
    const { detail, tickRate } = sim;
    const velocity = sim.velocities.fields;
    const { status, speed, acceleration, facesAhead } = this.#walkers.store.fields;
    const x = this.wantX[slot]!;
    const y = this.wantY[slot]!;
    const wanted = Math.sqrt(x * x + y * y);
    const dx = x - velocity.x[slot]!;
    const dy = y - velocity.y[slot]!;
    const gradual = acceleration[row]! > 0;
    const slack = gradual ? acceleration[row]! / tickRate : COASTING_SLACK * speed[row]!;
    const astray = dx * dx + dy * dy > slack * slack;
    if ((astray && gradual) || (wanted === 0 && isUnderWay(status[row]!))) detail!.wake(slot, 1);
    else if (wanted > 0) {
      const braking = gradual ? (wanted * wanted) / acceleration[row]! : 0;
      const free = Math.min(this.#ahead.distance, (this.left[slot]! || Infinity) - braking);
      detail!.wake(slot, Math.max(1, Math.min(255, (free * tickRate) / wanted)) | 0);
    }
    if (!astray || gradual || !detail!.far[slot]) return false;
    velocity.x[slot] = x + 0;
    velocity.y[slot] = y + 0;
    if (this.left[slot]! > 0 && facesAhead[row]) sim.faceAlong(slot, this.#ahead);
    return true;
  }

  /** Hands a walker to a jam's plan for this tick. It stands unless the plan then says otherwise, and isn't stuck. */
  script(slot: number, script: number, leader: number): void {
    const { store } = this.#walkers;
    this.#sim.detail?.wake(slot, 0);
    this.scripts[slot] = script;
    this.leaders[slot] = leader;
    this.wantX[slot] = this.wantY[slot] = this.left[slot] = store.fields.stalled[store.rowOf(slot)] = 0;
  }

  /** Whether a walker goes from cell to cell in the plan of a leader. */
  stepsFor(slot: number, leader: number): boolean {
    return this.scripts[slot]! > SCRIPT_WALKS && this.leaders[slot] === leader;
  }

  /** Ends a journey where the walker stands, which becomes the place that it keeps. */
  arrive(slot: number, row: number, status: number): void {
    const sim = this.#sim;
    const { endX, endY, goalX, goalY, closest, announce } = this.#walkers.store.fields;
    sim.detail?.wake(slot, 1);
    this.#walkers.end(row, status);
    endX[row] = sim.transforms.fields.x[slot]!;
    endY[row] = sim.transforms.fields.y[slot]!;
    closest[row] = lengthOf(goalX[row]! - endX[row]!, goalY[row]! - endY[row]!);
    sim.velocities.fields.x[slot] = sim.velocities.fields.y[slot] = 0;
    if (status === UNREACHABLE) sim.emit('stuck', slot, -1, 'unreachable');
    else if (announce[row]) {
      sim.emit('arrived', slot);
      announce[row] = 0;
    }
  }

  #aim(slot: number, row: number): void {
    const { ecs, transforms } = this.#sim;
    const { corners, next, endX, endY } = this.#walkers.store.fields;
    const ahead = this.#ahead;
    const at = corners[row]! + 2 * next[row]!;
    ahead.last = 2 * next[row]! + 1 >= ecs.heap.lengthAt(corners[row]!);
    ahead.x = (ahead.last ? endX[row]! : ecs.heap.floats[at]!) - transforms.fields.x[slot]!;
    ahead.y = (ahead.last ? endY[row]! : ecs.heap.floats[at + 1]!) - transforms.fields.y[slot]!;
    ahead.distance = Math.sqrt(ahead.x * ahead.x + ahead.y * ahead.y);
  }

  #isClear(slot: number): boolean {
    const box = this.#sweep.from(slot);
    box.dx = this.#ahead.x;
    box.dy = this.#ahead.y;
    return !box.run();
  }

  /** Goes on to the next point if it is in plain reach, or in any case with `surely`. */
  #passCorner(slot: number, row: number, surely: boolean): boolean {
    const { next, beyond } = this.#walkers.store.fields;
    const ahead = this.#ahead;
    const { x, y } = ahead;
    next[row]!++;
    this.#aim(slot, row);
    const leg = lengthOf(ahead.x - x, ahead.y - y);
    if (surely || (this.#isClear(slot) && !entersCostlyGround(this.#sweep))) {
      beyond[row] = ahead.last ? 0 : beyond[row]! - leg;
      return true;
    }
    next[row]!--;
    this.#aim(slot, row);
    return false;
  }

  /** A goal that creeps is followed without a search while it is in plain reach, or the way to it is still long. */
  #trackGoal(slot: number, row: number): void {
    const { level } = this.#sim;
    const { goalX, goalY, plannedX, plannedY, endX, endY, beyond, queued, partial } = this.#walkers.store.fields;
    const ahead = this.#ahead;
    const drift = lengthOf(goalX[row]! - plannedX[row]!, goalY[row]! - plannedY[row]!);
    const box = this.#sweep;
    if (ahead.last && box.from(slot).reaches(goalX, row, goalY, row) && !entersCostlyGround(box)) {
      endX[row] = plannedX[row] = goalX[row]!;
      endY[row] = plannedY[row] = goalY[row]!;
      partial[row] = 0;
      this.#aim(slot, row);
    } else if (drift > 0.25 * (ahead.distance + beyond[row]!) || drift > 4 * level.tileWidth) queued[row] = 1;
  }

  #walk(slot: number, row: number): void {
    const { tickRate, tick, level, colliders, transforms, detail } = this.#sim;
    const walker = this.#walkers.store.fields;
    const ahead = this.#ahead;
    const speed = walker.speed[row]! * walker.pace[row]!;
    const step = speed / tickRate;
    const blur = ROUNDING * (Math.abs(transforms.fields.x[slot]!) + Math.abs(transforms.fields.y[slot]!));
    const near = REACHED * step + 2 * blur;
    const size = colliders.fields.width[slot]! + step;
    this.#aim(slot, row);
    if (walker.goalX[row] !== walker.plannedX[row] || walker.goalY[row] !== walker.plannedY[row]) {
      this.#trackGoal(slot, row);
    }
    const elapsed = detail ? detail.elapsed[slot]! : 1;
    const due = (tick + slot) % CHECK_EVERY < elapsed;
    const checking = due && (level.bounded || level.obstacles.count > 0) && size > step;
    // In a crowd nobody gets to stand on the very corner, so it is enough to see past it. A short cut may be muddy.
    const cut = level.costs && walker.stalled[row]! < 0.25 * tickRate ? CAREFUL_CUT : CUT;
    while (!ahead.last && (ahead.distance < cut * size || (checking && !level.costs))) {
      if (!this.#passCorner(slot, row, ahead.distance <= blur)) break;
    }
    if (checking && ahead.distance < CHECK_TILES * level.tileWidth && !this.#isClear(slot)) walker.queued[row] = 1;
    const margin = walker.partial[row] ? 0 : walker.stopWithin[row]!;
    const left = ahead.distance + walker.beyond[row]!;
    const hair = walker.stalled[row]! > HAIR_TIME * tickRate ? HAIR * size : 0;
    if (ahead.last && left <= Math.max(near, margin, hair)) {
      if (!walker.queued[row]) this.arrive(slot, row, walker.partial[row] ? UNREACHABLE : ARRIVED);
      return;
    }
    // Aiming a little inside the margin makes sure that rounding leaves it within.
    const toGo = Math.max(near, left - Math.max(0, margin - 2 * near));
    const braking = walker.acceleration[row]! / tickRate;
    let wanted = Math.min(speed, tickRate * (ahead.last ? toGo : ahead.distance));
    if (braking > 0) wanted = Math.min(wanted, brakingSpeed(braking, toGo, tickRate));
    this.wantX[slot] = (ahead.x * wanted) / ahead.distance;
    this.wantY[slot] = (ahead.y * wanted) / ahead.distance;
    this.left[slot] = toGo;
    if (!level.bounded && level.obstacles.count > 0) this.#sweep.skirt(slot, this.wantX, this.wantY, slot);
    const excused = speed === 0 || this.#sim.isHindered(slot);
    if (left < walker.closest[row]! - 0.1 * Math.min(speed, walker.acceleration[row]! || speed) || excused) {
      walker.closest[row] = left;
      walker.stalled[row] = 0;
      walker.status[row] = MOVING;
    } else {
      walker.stalled[row]! += elapsed;
      if (walker.stalled[row]! >= STUCK_TIME * tickRate) this.#giveUpPath(slot, row);
    }
  }

  /** Asks for a new path. One that stands jammed with the right of way lets another try, who may have room behind. */
  #giveUpPath(slot: number, row: number): void {
    const sim = this.#sim;
    const { status, speed, yieldRank, deference } = this.#walkers.store.fields;
    const jammed = lengthOf(sim.velocities.fields.x[slot]!, sim.velocities.fields.y[slot]!) < 0.1 * speed[row]!;
    if (jammed && yieldRank[row] === 0) deference[row]! += 8 * speed[row]! * sim.random(slot);
    if (status[row] !== STUCK) sim.emit('stuck', slot, -1, 'blocked');
    this.#walkers.setOut(row);
    status[row] = STUCK;
  }

  /** One that has arrived and then made way steps back, and gives up its place if that stays taken. */
  #keepPlace(slot: number, row: number): void {
    const { tickRate, transforms, velocities } = this.#sim;
    const { speed, endX, endY, stalled, yieldRank } = this.#walkers.store.fields;
    const ahead = this.#ahead;
    this.#aim(slot, row);
    const closing = ahead.x * velocities.fields.x[slot]! + ahead.y * velocities.fields.y[slot]!;
    if (closing < 0.25 * speed[row]! * ahead.distance) stalled[row]!++;
    if (
      ahead.distance <=
      (REACHED * speed[row]!) / tickRate + 2 * ROUNDING * (Math.abs(endX[row]!) + Math.abs(endY[row]!))
    ) {
      stalled[row] = 0;
    } else if (yieldRank[row] !== 0) stalled[row] = 0;
    else if (stalled[row]! > STUCK_TIME * tickRate || !this.#isClear(slot)) {
      endX[row] = transforms.fields.x[slot]!;
      endY[row] = transforms.fields.y[slot]!;
    } else {
      const share = Math.min(tickRate, (0.5 * speed[row]!) / ahead.distance);
      this.wantX[slot] = ahead.x * share;
      this.wantY[slot] = ahead.y * share;
    }
  }
}
