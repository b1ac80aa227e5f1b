import type { Simulation } from '../../core/bodies/index.ts';
import { slotOf } from '../../core/ecs/index.ts';
import { BOARDS } from './graph/docks.ts';
import { HEADER, type Pilot, TICKS, TO_X, TO_Y } from './graph/link.ts';
import type { LeggedBodies } from './legged-bodies.ts';
import type { Lifts } from './lifts.ts';

/** Times the jumps onto and off lifts, by trying each against where the lifts will be. */
export class RideTiming {
  readonly #sim: Simulation;
  readonly #bodies: LeggedBodies;
  readonly #lifts: Lifts;

  constructor(sim: Simulation, bodies: LeggedBodies, lifts: Lifts) {
    this.#sim = sim;
    this.#bodies = bodies;
    this.#lifts = lifts;
  }

  /** The slot of the lift that a body stands on, or -1. */
  liftUnder(row: number): number {
    const support = this.#bodies.states.fields.support[row]!;
    return support !== 0 && this.#sim.ecs.isAlive(support) && this.#lifts.store.has(slotOf(support))
      ? slotOf(support)
      : -1;
  }

  /** Points a move that boards a lift at where the middle of its deck is. */
  aim(at: number): void {
    const { floats } = this.#sim.ecs.heap;
    const { values } = this.#lifts.decks;
    const deck = this.#lifts.deckOf(floats[at + BOARDS]!);
    if (deck >= 0) floats[at + HEADER + 1] = 0.5 * (values[deck]! + values[deck + 1]!);
  }

  /** Whether the body in the integrator is where a move onto or off a lift should leave it. */
  hasLanded(at: number): boolean {
    const { ecs } = this.#sim;
    const { body } = this.#bodies;
    const { floats } = ecs.heap;
    if (floats[at + BOARDS]! >= 0) return body.support !== 0 && slotOf(body.support) === floats[at + BOARDS];
    return Math.abs(floats[at + TO_X]! - body.x) + Math.abs(floats[at + TO_Y]! - body.y) <= body.halfWidth;
  }

  /** Whether the move would land if the body began it in this tick. */
  isDue(slot: number, row: number, at: number, pilot: Pilot): boolean {
    const lifts = this.#lifts;
    const { floats } = this.#sim.ecs.heap;
    const body = this.#bodies.load(slot);
    const under = lifts.deckOf(this.liftUnder(row));
    const aimed = floats[at + HEADER + 1]!;
    let landed = false;
    for (let tick = 0; tick < floats[at + TICKS]! && !landed; tick++) {
      const { values } = lifts.decks;
      this.aim(at);
      pilot.steer(floats, at, tick);
      const carried = tick === 0 && under >= 0;
      const [left, top] = carried ? [values[under]!, values[under + 2]!] : [0, 0];
      lifts.place(tick + 1);
      if (carried) {
        body.dx = values[under]! - left;
        body.dy = values[under + 2]! - top;
        body.carry();
      }
      body.step();
      if (body.touchesHazard()) break;
      landed = body.grounded;
    }
    const centred = floats[at + BOARDS]! < 0 || Math.abs(body.x - floats[at + HEADER + 1]!) <= body.halfWidth;
    floats[at + HEADER + 1] = aimed;
    lifts.place(0);
    return landed && centred && this.hasLanded(at);
  }
}
