import { FARTHEST, Obstacle, type Simulation } from '../../core/bodies/index.ts';
import { EVENT, type Store, slotOf } from '../../core/ecs/index.ts';
import type { LeggedBodies } from './legged-bodies.ts';
import { MOST } from './legs.ts';
import type { Body } from './physics/body.ts';

/** Moves bodies with legs: with what they stand on, and then by their own velocity and gravity. */
export class LegMover {
  readonly #sim: Simulation;
  readonly #bodies: LeggedBodies;
  readonly #obstacles: Store;

  constructor(sim: Simulation, bodies: LeggedBodies) {
    this.#sim = sim;
    this.#bodies = bodies;
    this.#obstacles = sim.ecs.store(Obstacle);
  }

  move(): void {
    const { query, states, lifts } = this.#bodies;
    const count = query.refresh();
    if (lifts.move()) this.#bodies.outdateAll();
    if (count === 0) return;
    lifts.place(0);
    const { level, transforms } = this.#sim;
    level.sync();
    for (let i = 0; i < count; i++) {
      const slot = query.slots[i]!;
      this.#faceSideways(slot);
      this.#step(slot, states.rowOf(slot));
    }
    transforms.table.touch();
  }

  /** In a side view a body faces left or right, and turns at once. */
  #faceSideways(slot: number): void {
    const { headingX, headingY } = this.#sim.transforms.fields;
    const { towardX, towardY } = this.#sim.turnings.fields;
    headingX[slot] = (towardX[slot] || headingX[slot]!) < 0 ? -1 : 1;
    headingY[slot] = towardX[slot] = towardY[slot] = 0;
  }

  #step(slot: number, row: number): void {
    const { transforms, velocities, level } = this.#sim;
    const { legs, states } = this.#bodies;
    const state = states.fields;
    const body = this.#bodies.load(slot);
    const own = legs.rowOf(slot);
    const placed = !state.settled[row] || body.x !== state.x[row] || body.y !== state.y[row];
    if (placed && state.settled[row]) this.#bodies.replan(slot);
    else if (state.support[row] !== 0) this.#ride(body, row);
    if (placed || state.stamp[row] !== level.stamp || level.obstacles.count > 0) body.escape();
    if (placed) body.grounded = body.vy >= 0 && body.hasFooting();
    const airborne = !body.grounded && !body.onLadder;
    const fall = body.vy;
    body.vx = Math.min(Math.max(velocities.fields.x[slot]!, -MOST), MOST);
    body.step();
    state.x[row] = transforms.fields.x[slot] = Math.min(Math.max(body.x, -FARTHEST), FARTHEST);
    state.y[row] = transforms.fields.y[slot] = Math.min(Math.max(body.y, -FARTHEST), FARTHEST);
    state.vy[row] = velocities.fields.y[slot] = body.vy + 0;
    if (body.blocked) velocities.fields.x[slot] = 0;
    state.settled[row] = 1;
    state.stamp[row] = level.stamp;
    state.dropping[row] = 0;
    state.grips[row] = legs.fields.onLadder[own] = +body.onLadder;
    legs.fields.grounded[own] = +body.grounded;
    state.support[row] = body.support;
    state.supportX[row] = body.support === 0 ? 0 : transforms.fields.x[slotOf(body.support)]!;
    state.supportY[row] = body.support === 0 ? 0 : transforms.fields.y[slotOf(body.support)]!;
    if (body.grounded || body.onLadder) {
      state.jumpsLeft[row] = legs.fields.airJumps[own]!;
      state.drift[row] = 0;
    }
    if (airborne && body.grounded) {
      const at = this.#sim.emit('landed', slot);
      this.#sim.events.numbers[at + EVENT.value] = Math.max(0, fall);
    }
    const inHazard = body.touchesHazard();
    if (inHazard && !state.inHazard[row]) this.#sim.emit('hazard', slot);
    state.inHazard[row] = +inHazard;
  }

  /** Takes a body along as far as the entity under it has moved since the last tick. */
  #ride(body: Body, row: number): void {
    const { ecs, transforms } = this.#sim;
    const { support, supportX, supportY } = this.#bodies.states.fields;
    if (!ecs.isAlive(support[row]!)) return;
    const under = slotOf(support[row]!);
    body.dx = transforms.fields.x[under]! - supportX[row]!;
    body.dy = transforms.fields.y[under]! - supportY[row]!;
    if (body.dx === 0 && body.dy === 0) return;
    // The box that carries it has moved already, and may have risen into it.
    const { ignore } = body.near;
    if (this.#obstacles.has(under)) body.near.ignore = support[row]!;
    body.carry();
    body.near.ignore = ignore;
  }
}
