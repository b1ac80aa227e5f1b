import type { Simulation } from '../../core/bodies/index.ts';
import { lengthOf, mix } from '../../core/math/index.ts';
import type { Services } from '../../core/world/index.ts';
import type { Memories } from './memories.ts';
import { CHOICES, RECORDS, SIGHT } from './memory.ts';

/** How many times a second equally urgent targets are compared. */
const REVIEWS = 4;

/** Farther than any way that exists, and small enough to take a share of. */
const NO_WAY = 1e30;

/** The work of path searches after which no agent starts more in a tick, and the least that one counts as. */
const PATH_BUDGET = 4000;
const LEAST_WORK = 16;

/** Puts each agent's target first among its records. */
export class TargetChooser {
  readonly #sim: Simulation;
  readonly #memories: Memories;
  readonly #costs = new Float64Array(RECORDS);
  readonly #services: Services;
  #pathWork = 0;

  constructor(sim: Simulation, memories: Memories, services: Services) {
    this.#sim = sim;
    this.#memories = memories;
    this.#services = services;
  }

  run(): void {
    const { agents, store, fields } = this.#memories;
    const total = agents.refresh();
    this.#pathWork = 0;
    // Each tick begins with another agent, so that the budget leaves none out for ever.
    const first = total && (mix(this.#sim.tick, total) >>> 1) % total;
    for (let i = first; i < first + total; i++) {
      const slot = agents.slots[i < total ? i : i - total]!;
      if (fields.count[store.rowOf(slot)]! > 1) this.#choose(slot, store.rowOf(slot));
    }
  }

  /** Being alert to a thing counts for more than seeing it. The target still counts as seen behind a pillar. */
  #urgency(row: number, place: number): number {
    const { seen, alert, sense, ticksAgo, holdTime } = this.#memories.fields;
    const at = RECORDS * row + place;
    const lingers = place === 0 && sense[at] === SIGHT && ticksAgo[at]! <= holdTime[row]! * this.#sim.tickRate;
    return 2 * alert[at]! + (lingers ? 1 : seen[at]!);
  }

  #choose(slot: number, row: number): void {
    const { tick, tickRate } = this.#sim;
    const { count, chosenTick, holdTime, stickiness, choose } = this.#memories.fields;
    const costs = this.#costs;
    let most = 0;
    for (let place = 0; place < count[row]!; place++) most = Math.max(most, this.#urgency(row, place));
    // One of several noticed in this very tick is no more the target than the others.
    const held = this.#urgency(row, 0) === most && chosenTick[row] !== 0 && chosenTick[row] !== tick;
    const hold = holdTime[row]! * tickRate;
    if (held && (tick - chosenTick[row]! < hold || (tick + slot) % Math.ceil(tickRate / REVIEWS) !== 0)) return;
    // Past the budget, a target is kept until the next review, and a first one is chosen by the straight line.
    const choice = CHOICES[choose[row]!]!;
    const overBudget = choice === 'path' && most > 0 && this.#pathWork >= PATH_BUDGET;
    if (overBudget && held) return;
    let best = -1;
    for (let place = 0; place < count[row]!; place++) {
      if (this.#urgency(row, place) < most) continue;
      this.#price(slot, row, place, most, overBudget ? 'nearest' : choice);
      if (held && place === 0) costs[0]! -= most === 0 ? hold : stickiness[row]! * Math.abs(costs[0]!);
      if (best < 0 || costs[place]! < costs[best]!) best = place;
    }
    if (best > 0) this.#memories.swap(row, 0, best);
    if (best > 0 || !held) chosenTick[row] = tick;
  }

  /** Sets a record's cost, from what is remembered alone. Of mere leads, the freshest is the best. */
  #price(slot: number, row: number, place: number, urgency: number, choice: (typeof CHOICES)[number]): void {
    const { x, y, health, score, ticksAgo } = this.#memories.fields;
    const at = RECORDS * row + place;
    const fromX = this.#sim.transforms.fields.x[slot]!;
    const fromY = this.#sim.transforms.fields.y[slot]!;
    let cost = lengthOf(x[at]! - fromX, y[at]! - fromY);
    if (urgency === 0) cost = ticksAgo[at]!;
    else if (choice === 'weakest') cost = health[at]! + 1e-9 * cost;
    else if (choice === 'score') cost = -score[at]!;
    else if (choice === 'path') {
      const { navigator } = this.#services;
      const { width, height } = this.#sim.colliders.fields;
      const found = navigator.search(
        fromX,
        fromY,
        x[at]!,
        y[at]!,
        width[slot]! / 2,
        'any-angle',
        false,
        height[slot]! / 2,
      );
      this.#pathWork += LEAST_WORK + navigator.work;
      cost = found ? navigator.length : NO_WAY * (1 + cost);
    }
    this.#costs[place] = cost;
  }
}
