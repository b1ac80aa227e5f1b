import { RESTRAINT, type Simulation } from '../../core/bodies/index.ts';
import { lengthOf } from '../../core/math/index.ts';
import { ARRIVED, isUnderWay, MOVING, STUCK, UNREACHABLE } from '../../core/world/index.ts';
import {
  CLIMB,
  FROM_X,
  FROM_Y,
  GRAB,
  HEADER,
  KIND,
  moveSize,
  Pilot,
  RIDE,
  TELEPORT,
  TICKS,
  TO_X,
  TO_Y,
} from './graph/link.ts';
import type { LeggedBodies } from './legged-bodies.ts';
import { PLANNED, SEARCH } from './legs.ts';
import { type Body, launchSpeed } from './physics/body.ts';
import { RideTiming } from './rides.ts';

/** Seconds without getting anywhere after which a body is stuck. */
const PATIENCE = 2;
/** One that waits for a lift tries its jump once in this many ticks, and is stuck after this many seconds. */
const RIDE_CHECKS = 4;
const RIDE_PATIENCE = 60;

/** Takes bodies with legs along their ways: it walks each to the start of its next move, and steers it through that. */
export class LegFollower {
  readonly #sim: Simulation;
  readonly #bodies: LeggedBodies;
  readonly #rides: RideTiming;
  #pilot!: Pilot;
  /** How fast the body in hand walks and climbs, and the x that it walks to. */
  #speed = 0;
  #toX = 0;

  constructor(sim: Simulation, bodies: LeggedBodies) {
    this.#sim = sim;
    this.#bodies = bodies;
    this.#rides = new RideTiming(sim, bodies, bodies.lifts);
  }

  follow(): void {
    const sim = this.#sim;
    const { query, states, legs } = this.#bodies;
    const count = query.refresh();
    if (count === 0) return;
    const state = states.fields;
    const velocity = sim.velocities.fields.x;
    this.#pilot ??= new Pilot(this.#bodies.body);
    sim.level.sync();
    this.#bodies.lifts.place(0);
    for (let i = 0; i < count; i++) {
      const slot = query.slots[i]!;
      const row = states.rowOf(slot);
      velocity[slot] = state.drift[row]!;
      if (state.grips[row]) state.vy[row] = 0;
      if (state.flown[row] === 0 && !(state.hasPath[row] && isUnderWay(state.status[row]!))) continue;
      const own = legs.rowOf(slot);
      this.#speed = legs.fields.speed[own]! * state.pace[row]! * sim.paceOf(slot);
      this.#pilot.airJumps = legs.fields.airJumps[own]!;
      const body = this.#bodies.load(slot);
      if (state.flown[row]! > 0) this.#checkMove(slot, row, body);
      if (state.flown[row]! > 0) this.#steer(slot, row, body);
      else if (state.hasPath[row] && (body.grounded || body.onLadder)) this.#walk(slot, row, body);
      if (state.facesAhead[row] && velocity[slot] !== 0) sim.face(slot, velocity[slot]! < 0 ? -1 : 1, 0);
    }
  }

  /** The place in the heap of a body's next move, or -1 if it has none left. */
  #nextMove(row: number): number {
    const { heap } = this.#sim.ecs;
    const { moves, next } = this.#bodies.states.fields;
    const left = heap.lengthAt(moves[row]!) - next[row]!;
    const at = moves[row]! + next[row]!;
    if (left < HEADER) return -1;
    const size = moveSize(heap.floats, at);
    return size >= HEADER && size <= left ? at : -1;
  }

  /** Ends the move under way if it is over, and asks for a new way if it ended anywhere else than it should. */
  #checkMove(slot: number, row: number, body: Body): void {
    const { floats } = this.#sim.ecs.heap;
    const state = this.#bodies.states.fields;
    const at = this.#nextMove(row);
    if (at >= 0 && !this.#bodies.isFlying(row)) {
      const footed = body.onLadder || body.grounded;
      // A climb may be slowed, so only a wall or a ceiling makes it late.
      const late =
        state.flown[row]! * this.#speed > (floats[at + TICKS]! + PATIENCE * this.#sim.tickRate) * this.#topSpeed(slot);
      if (footed && !late && !this.#pilot.hasClimbed(floats, at) && state.hasPath[row]) return;
    } else if (at >= 0 && !body.grounded) return;
    const miss = at < 0 ? Infinity : Math.abs(floats[at + TO_X]! - body.x) + Math.abs(floats[at + TO_Y]! - body.y);
    state.flown[row] = 0;
    const landed = at >= 0 && floats[at + KIND] === RIDE ? this.#rides.hasLanded(at) : miss <= body.halfWidth;
    if (landed && state.hasPath[row]) state.next[row]! += moveSize(floats, at);
    else {
      this.#bodies.dropPath(row);
      if (isUnderWay(state.status[row]!)) state.request[row] = SEARCH;
    }
    if (body.onLadder && body.hasFooting()) body.grips = false;
    state.grips[row] = +body.grips;
  }

  #topSpeed(slot: number): number {
    const { legs } = this.#bodies;
    return legs.fields.speed[legs.rowOf(slot)]!;
  }

  #steer(slot: number, row: number, body: Body): void {
    const sim = this.#sim;
    const state = this.#bodies.states.fields;
    const pilot = this.#pilot;
    const at = state.moves[row]! + state.next[row]!;
    if (sim.ecs.heap.floats[at + KIND] === RIDE) this.#rides.aim(at);
    pilot.speed = this.#speed;
    pilot.steer(sim.ecs.heap.floats, at, state.flown[row]!++);
    sim.velocities.fields.x[slot] = body.vx + 0;
    state.vy[row] = body.vy + 0;
    state.grips[row] = +body.grips;
    state.dropping[row] = +body.dropping;
    if (pilot.jumped) sim.emit('jumped', slot);
  }

  #walk(slot: number, row: number, body: Body): void {
    const sim = this.#sim;
    if (this.#speed === 0 || sim.isStunned(slot) || sim.restraints.fields.flags[slot]! & RESTRAINT.forced) return;
    const { floats } = sim.ecs.heap;
    const state = this.#bodies.states.fields;
    const at = this.#nextMove(row);
    if (body.onLadder && (at < 0 || floats[at + GRAB] !== 0) && body.hasFooting()) state.grips[row] = 0;
    else if (at < 0) this.#finish(slot, row, body);
    else if (floats[at + KIND] === RIDE) this.#ride(slot, row, at);
    else if (body.onLadder && this.#climbsFromHere(at, body)) this.#steer(slot, row, body);
    else if (Math.abs(floats[at + FROM_X]! - body.x) > body.skin) {
      this.#toX = floats[at + FROM_X]!;
      this.#run(slot, row, body);
    } else if (body.onLadder && Math.abs(floats[at + FROM_Y]! - body.y) > body.skin) {
      state.vy[row] = Math.min(Math.max((floats[at + FROM_Y]! - body.y) / body.dt, -this.#speed), this.#speed);
    } else this.#takeOff(slot, row, at);
  }

  /** A climb may begin anywhere on its ladder, but a step off it only level with the floor. */
  #climbsFromHere(at: number, body: Body): boolean {
    const { floats } = this.#sim.ecs.heap;
    const level = Math.abs(floats[at + FROM_Y]! - body.y) <= body.skin;
    return floats[at + GRAB] === 0 && (level || floats[at + FROM_X] === floats[at + TO_X]);
  }

  /** Waits at the edge of a floor or of a lift, and jumps when that would land. */
  #ride(slot: number, row: number, at: number): void {
    const sim = this.#sim;
    const { body } = this.#bodies;
    const { floats } = sim.ecs.heap;
    const lift = this.#rides.liftUnder(row);
    const middle = lift < 0 ? floats[at + FROM_X]! : sim.transforms.fields.x[lift]!;
    // A slow jump, round a ledge that overhangs the lift, starts from its middle.
    const slow = floats[at + HEADER + 2]! < this.#topSpeed(slot);
    const room = lift < 0 || slow ? 0 : Math.max(0, 0.5 * sim.colliders.fields.width[lift]! - body.halfWidth);
    this.#toX = Math.min(Math.max(floats[at + TO_X]!, middle - room), middle + room);
    if (Math.abs(this.#toX - body.x) > 4 * body.skin) this.#run(slot, row, body);
    else if ((sim.tick + slot) % RIDE_CHECKS !== 0) return;
    else if (this.#rides.isDue(slot, row, at, this.#pilot)) this.#steer(slot, row, this.#bodies.load(slot));
    else this.#stall(slot, row, RIDE_PATIENCE / RIDE_CHECKS);
  }

  /** Starts a move, once stepping the integrator through it from here has shown that it still works. */
  #takeOff(slot: number, row: number, at: number): void {
    const sim = this.#sim;
    const { floats } = sim.ecs.heap;
    const state = this.#bodies.states.fields;
    const body = this.#bodies.body;
    const there = Math.abs(floats[at + FROM_Y]! - body.y) <= body.halfHeight;
    if (there && floats[at + KIND] === TELEPORT) {
      this.#teleport(slot, row, at);
      return;
    }
    this.#pilot.speed = this.#topSpeed(slot);
    const works = there && (floats[at + KIND] === CLIMB || this.#pilot.fly(floats, at));
    const miss =
      floats[at + KIND] === CLIMB ? 0 : Math.abs(floats[at + TO_X]! - body.x) + Math.abs(floats[at + TO_Y]! - body.y);
    if (works && miss <= body.halfWidth) {
      state.stalled[row] = 0;
      state.status[row] = MOVING;
      this.#steer(slot, row, this.#bodies.load(slot));
      return;
    }
    state.request[row] = SEARCH;
    this.#stall(slot, row);
  }

  #teleport(slot: number, row: number, at: number): void {
    const sim = this.#sim;
    const { floats } = sim.ecs.heap;
    const state = this.#bodies.states.fields;
    state.x[row] = sim.transforms.fields.x[slot] = floats[at + TO_X]!;
    state.y[row] = sim.transforms.fields.y[slot] = floats[at + TO_Y]!;
    state.next[row]! += moveSize(floats, at);
    state.support[row] = 0;
    sim.transforms.table.touch();
    sim.interpolation.forget(slot);
    sim.emit('teleported', slot);
  }

  /** Walks the last stretch, and arrives. */
  #finish(slot: number, row: number, body: Body): void {
    const state = this.#bodies.states.fields;
    const near = lengthOf(state.goalX[row]! - body.x, state.goalY[row]! - body.y) <= state.stopWithin[row]!;
    this.#toX = state.endX[row]!;
    if (!near && Math.abs(this.#toX - body.x) > body.skin) this.#run(slot, row, body);
    else if (!near && body.onLadder && Math.abs(state.endY[row]! - body.y) > body.skin) {
      state.vy[row] = Math.min(Math.max((state.endY[row]! - body.y) / body.dt, -this.#speed), this.#speed);
    } else if (!near && Math.abs(state.endY[row]! - body.y) > body.halfHeight) {
      state.request[row] = SEARCH;
      this.#stall(slot, row);
    } else if (near || state.request[row] === PLANNED || state.plannedX[row] === state.goalX[row]) {
      this.arrive(slot, row, state.partial[row] && !near ? UNREACHABLE : ARRIVED);
    }
  }

  /** Ends a journey where the body stands. */
  arrive(slot: number, row: number, status: number): void {
    const sim = this.#sim;
    const state = this.#bodies.states.fields;
    sim.detail?.wake(slot, 1);
    this.#bodies.end(row, status);
    state.endX[row] = sim.transforms.fields.x[slot]!;
    state.endY[row] = sim.transforms.fields.y[slot]!;
    if (!state.announce[row] && status !== UNREACHABLE) return;
    if (status === UNREACHABLE) sim.emit('stuck', slot, -1, 'unreachable');
    else {
      sim.emit('arrived', slot);
      state.announce[row] = 0;
    }
  }

  /** Runs toward `#toX`, and ends on it exactly. */
  #run(slot: number, row: number, body: Body): void {
    const state = this.#bodies.states.fields;
    const speed = this.#speed;
    const vx = Math.min(Math.max((this.#toX - body.x) / body.dt, -speed), speed);
    this.#sim.velocities.fields.x[slot] = vx;
    body.dx = vx * body.dt;
    body.dy = 0;
    body.look();
    body.sweepAcross();
    if (Math.abs(body.dx) >= 0.5 * body.skin) {
      state.stalled[row] = 0;
      state.status[row] = MOVING;
      return;
    }
    if (state.inHazard[row] && state.stalled[row] === 0) this.#jumpOut(slot, row);
    this.#stall(slot, row);
  }

  /** No link starts in a hazard, so one that was knocked into a pit of them tries a full jump at its wall. */
  #jumpOut(slot: number, row: number): void {
    const sim = this.#sim;
    const { legs, states } = this.#bodies;
    const height = legs.fields.jumpHeight[legs.rowOf(slot)]!;
    if (height === 0) return;
    states.fields.vy[row] = -launchSpeed(height, sim.gravity, sim.dt);
    states.fields.drift[row] = 0.25 * sim.velocities.fields.x[slot]!;
    sim.emit('jumped', slot);
  }

  #stall(slot: number, row: number, seconds = PATIENCE): void {
    const { stalled, status, request } = this.#bodies.states.fields;
    if (++stalled[row]! < seconds * this.#sim.tickRate) return;
    if (status[row] !== STUCK) this.#sim.emit('stuck', slot, -1, 'blocked');
    status[row] = STUCK;
    request[row] = SEARCH;
    stalled[row] = 0;
  }
}
