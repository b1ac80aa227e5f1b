import { BodySweep, type Simulation, Transform, TurnLimiter, Velocity } from '../../core/bodies/index.ts';
import type { Query, Store } from '../../core/ecs/index.ts';
import { lengthOf } from '../../core/math/index.ts';
import { IDLE } from '../../core/world/index.ts';
import type { PathFollower, Walkers } from '../walkers/index.ts';
import { SteeringBehaviours } from './behaviours.ts';
import { MAX_BEHAVIOURS, Steering } from './steering.ts';

/** Combines each body's steering behaviours into a velocity within its limits. */
export class Steerer {
  readonly #sim: Simulation;
  readonly #store: Store<typeof Steering.schema>;
  readonly #query: Query;
  readonly #walkers: Walkers;
  readonly #follower: PathFollower;
  readonly #sweep: BodySweep;
  readonly #behaviours: SteeringBehaviours;
  readonly #turn = new TurnLimiter();
  /** The new velocities by entry of the flock. They wait here, so that all decide from the same moment. */
  #x = new Float32Array(0);
  #y = new Float32Array(0);

  constructor(sim: Simulation, walkers: Walkers, follower: PathFollower) {
    this.#sim = sim;
    this.#store = sim.ecs.store(Steering);
    this.#query = sim.ecs.query([Steering, Transform, Velocity]);
    this.#walkers = walkers;
    this.#follower = follower;
    this.#sweep = new BodySweep(sim);
    this.#behaviours = new SteeringBehaviours(sim);
  }

  steer(): void {
    const count = this.#query.refresh();
    if (count === 0) return;
    const { level, transforms } = this.#sim;
    const { flock } = this.#behaviours;
    level.sync();
    flock.build(this.#query.slots, count, transforms.fields, level.tileWidth);
    if (this.#x.length < count) {
      this.#x = new Float32Array(2 * count);
      this.#y = new Float32Array(2 * count);
    }
    for (let entry = 0; entry < count; entry++) {
      const slot = flock.slots.view[entry]!;
      const row = this.#store.rowOf(slot);
      this.#combine(entry, slot, row);
      this.#sweep.skirt(slot, this.#x, this.#y, entry);
      this.#limit(entry, slot, row);
    }
    for (let entry = 0; entry < count; entry++) this.#go(entry, flock.slots.view[entry]!);
  }

  #combine(entry: number, slot: number, row: number): void {
    const { speed, acceleration, turnRate, byPriority, types, weights } = this.#store.fields;
    const behaviours = this.#behaviours;
    const top = speed[row]!;
    behaviours.slot = slot;
    behaviours.entry = entry;
    behaviours.speed = top;
    behaviours.acceleration = acceleration[row]!;
    behaviours.turnRate = turnRate[row]!;
    let x = 0;
    let y = 0;
    let spare = top;
    for (let at = row * MAX_BEHAVIOURS, end = at + MAX_BEHAVIOURS; at < end && types[at] && spare > 0; at++) {
      behaviours.ask(at);
      let weight = weights[at]!;
      if (byPriority[row]) {
        const wanted = lengthOf(behaviours.x, behaviours.y);
        weight = Math.min(weight, spare / wanted);
        spare -= weight * wanted;
      }
      x += weight * behaviours.x;
      y += weight * behaviours.y;
    }
    const share = Math.min(1, top / (lengthOf(x, y) + 1e-300));
    this.#x[entry] = x * share;
    this.#y[entry] = y * share;
  }

  #limit(entry: number, slot: number, row: number): void {
    const { transforms, velocities, dt } = this.#sim;
    const { acceleration, turnRate } = this.#store.fields;
    let x = this.#x[entry]!;
    let y = this.#y[entry]!;
    if (turnRate[row]! > 0) {
      const turn = this.#turn;
      turn.x = transforms.fields.headingX[slot]!;
      turn.y = transforms.fields.headingY[slot]!;
      turn.towardX = x;
      turn.towardY = y;
      turn.degrees = turnRate[row]! * dt;
      turn.run();
      // It slows for a sharp turn, but must creep on, as its course is all that turns it.
      const speed = Math.max(0.1 * lengthOf(x, y), turn.x * x + turn.y * y);
      x = turn.x * speed;
      y = turn.y * speed;
    }
    const dx = x - velocities.fields.x[slot]!;
    const dy = y - velocities.fields.y[slot]!;
    const excess = acceleration[row]! > 0 ? Math.max(0, 1 - (acceleration[row]! * dt) / lengthOf(dx, dy)) : 0;
    this.#x[entry] = x - dx * excess;
    this.#y[entry] = y - dy * excess;
  }

  /** A walker hands the velocity to avoidance, unless it has a goal, which comes first. */
  #go(entry: number, slot: number): void {
    const { store } = this.#walkers;
    const x = this.#x[entry]! + 0;
    const y = this.#y[entry]! + 0;
    if (!store.has(slot)) {
      this.#sim.velocities.fields.x[slot] = x;
      this.#sim.velocities.fields.y[slot] = y;
      this.#sim.face(slot, x, y);
    } else if (store.fields.status[store.rowOf(slot)] === IDLE) {
      this.#sim.detail?.wake(slot, 0);
      this.#follower.wantX[slot] = x;
      this.#follower.wantY[slot] = y;
      this.#follower.left[slot] = lengthOf(x, y);
    }
  }
}
