import { Obstacle, type Simulation } from '../../core/bodies/index.ts';
import { type Store, slotOf } from '../../core/ecs/index.ts';
import { mix, Vector } from '../../core/math/index.ts';
import type { Services } from '../../core/world/index.ts';
import type { Memories } from './memories.ts';
import { CHOICES, DAMAGE, RECORDS, SIGHT } from './memory.ts';

/** How many times a second equally urgent targets are compared. */
const REVIEWS = 4;

/** Between two looks at its target, an agent asks again whether it can get at it once in this many ticks. */
const RECHECK = 4;

/** Farther than any way that exists, and small enough to take a share of. */
const NO_WAY = 1e30;

/** The work of path searches after which no agent starts more in a tick, and the least that one counts as. */
const PATH_BUDGET = 4000;
const LEAST_WORK = 16;

/** The parts of a record's urgency: seeing or feeling the foe now, and being alert to it, which counts for less if it is out of reach. */
const [PRESENT, OUT_OF_REACH, ALERT] = [1, 2, 4];

const goesByDistance = (choose: number): boolean => CHOICES[choose] === 'nearest' || CHOICES[choose] === 'path';

class Disc extends Vector {
  radius = -0;
}

/** Puts each agent's target first among its records. */
export class TargetChooser {
  readonly #sim: Simulation;
  readonly #memories: Memories;
  readonly #urgencies = new Int32Array(RECORDS);
  readonly #place = new Vector();
  readonly #body = new Disc();
  readonly #obstacles: Store;
  readonly #services: Services;
  #pathWork = 0;

  constructor(sim: Simulation, memories: Memories, services: Services) {
    this.#sim = sim;
    this.#memories = memories;
    this.#services = services;
    this.#obstacles = sim.ecs.store(Obstacle);
  }

  run(): void {
    const memories = this.#memories;
    const { detail, tick, tickRate } = this.#sim;
    const { count, chosenTick, holdTime, choose, seen, alert, ticksAgo } = memories.fields;
    const anyTaunts = memories.targets.orders.size > 0;
    const total = memories.agents.refresh();
    const { slots } = memories.agents;
    const { rows } = memories.store;
    const round = Math.ceil(tickRate / REVIEWS) | 0;
    const beat = (tick % round) | 0;

    this.#pathWork = 0;
    // Each tick begins with another agent, so that the budget leaves none out for ever.
    const start = total && (mix(tick, total) >>> 1) % total;
    for (let i = start; i < start + total; i++) {
      const slot = slots[i < total ? i : i - total]!;
      const taunted = anyTaunts && memories.track(slot);
      const row = rows[slot]!;
      const records = count[row]!;
      if (records === 0) continue;
      // However far off, it stays awake for as long as it remembers anything.
      detail?.wake(slot, 0);
      if (records === 1 || taunted) continue;
      const since = chosenTick[row]!;
      // One of several noticed in this very tick is no more the target than the others.
      const claimed = since !== 0 && since !== tick;
      const settled = claimed && (tick - since < holdTime[row]! * tickRate || (beat + slot) % round !== 0);
      // Nothing is more urgent than a foe in sight that it is alert to.
      const at = RECORDS * row;
      const engaged = settled && seen[at] === 1 && alert[at] === 1 && goesByDistance(choose[row]!);
      if (!engaged || ticksAgo[at]! % RECHECK === 0) this.#choose(slot, row, claimed, settled);
    }
  }

  /** Sets each record's urgency, and returns the highest. With `settled` it stops once the target's is known to be that. */
  #rank(slot: number, row: number, settled: boolean): number {
    const memories = this.#memories;
    const { count, seen, alert, sense, ticksAgo, holdTime, choose } = memories.fields;
    const first = RECORDS * row;
    const choice = CHOICES[choose[row]!];
    // One that compares foes by more than distance, and is alert to one in sight, weighs all in sight.
    let weighsAll = false;
    const end = first + count[row]!;
    if (!goesByDistance(choose[row]!))
      for (let at = first; at < end; at++) weighsAll ||= alert[at] === 1 && seen[at] === 1;
    let alerts = 0;
    let rival = 0;
    for (let place = 0, at = first; at < end; place++, at++) {
      if (weighsAll && seen[at]) memories.alarm(at);
      // The target still counts as seen behind a pillar, and so does a foe that has just hurt it.
      const lingers = place === 0 && sense[at] === SIGHT && ticksAgo[at]! <= holdTime[row]! * this.#sim.tickRate;
      const present =
        seen[at] === 1 ||
        lingers ||
        (sense[at] === DAMAGE && memories.isPressing(at)) ||
        (choice === 'threat' && alert[at] === 1);
      this.#urgencies[place] = (alert[at] ? ALERT : 0) + (present ? PRESENT : 0);
      alerts += alert[at]!;
      if (place > 0) rival = Math.max(rival, this.#urgencies[place]!);
    }
    let most = 0;
    for (let place = 0; place < count[row]!; place++) {
      if (alerts > 1 && choice !== 'score' && alert[first + place] && !this.#canGetAt(slot, first + place))
        this.#urgencies[place]! -= ALERT - OUT_OF_REACH;
      most = Math.max(most, this.#urgencies[place]!);
      if (settled && this.#urgencies[0]! >= rival) break;
    }
    return most;
  }

  /** False for a foe across a moat, unless the agent can shoot, or strike it from where it stands. */
  #canGetAt(slot: number, at: number): boolean {
    const sim = this.#sim;
    const { attacker, locomotions } = this.#services;
    if (!sim.level.bounded || !sim.colliders.has(slot) || !locomotions.of(slot) || attacker?.shoots(slot)) return true;
    const { entity, x, y } = this.#memories.fields;
    const from = sim.transforms.fields;
    const place = this.#place;
    place.x = x[at]!;
    place.y = y[at]!;
    if (sim.ecs.isAlive(entity[at]!)) {
      // Nobody can walk to the middle of a structure.
      if (this.#obstacles.has(slotOf(entity[at]!)) || attacker?.reaches(slot, entity[at]!, place)) return true;
    }
    if (locomotions.of(slot)!.ground) return this.#overGround(slot, at) < Infinity;
    const body = this.#body;
    body.x = from.x[slot]!;
    body.y = from.y[slot]!;
    body.radius = sim.radiusOf(slot);
    return this.#services.navigator.joins(body, place);
  }

  /** How far a body that needs a floor has to go to a record's place, or Infinity. */
  #overGround(slot: number, at: number): number {
    const ground = this.#services.locomotions.of(slot)!.ground!;
    const place = this.#place;
    place.x = this.#memories.fields.x[at]!;
    place.y = this.#memories.fields.y[at]!;
    ground.begin(slot, Infinity);
    return ground.settle(place) && ground.measure() ? ground.distance : Infinity;
  }

  /** With `claimed`, the first record has been the target for a while. With `settled`, only a more urgent one may replace it. */
  #choose(slot: number, row: number, claimed: boolean, settled: boolean): void {
    const most = this.#rank(slot, row, settled);
    const held = claimed && this.#urgencies[0] === most;
    if (held && settled) return;
    const { tick, tickRate } = this.#sim;
    const { count, chosenTick, holdTime, stickiness, choose } = this.#memories.fields;
    const { costs } = this.#memories;
    const hold = holdTime[row]! * tickRate;
    // Past the budget, a target is kept until the next review, and a first one is chosen by the straight line.
    const choice = CHOICES[choose[row]!]!;
    const overBudget = choice === 'path' && most > 0 && this.#pathWork >= PATH_BUDGET;
    if (overBudget && held) return;
    this.#memories.price(slot, row);
    let best = -1;
    for (let place = 0; place < count[row]!; place++) {
      if (this.#urgencies[place]! < most) continue;
      this.#price(slot, row, place, most, overBudget ? 'nearest' : choice);
      if (held && place === 0) costs[0]! -= most === 0 ? hold : stickiness[row]! * Math.abs(costs[0]!);
      if (best < 0 || costs[place]! < costs[best]!) best = place;
    }
    if (best > 0) this.#memories.swap(row, 0, best);
    if (best > 0 || !held) chosenTick[row] = tick;
  }

  /** Finishes a record's cost, from what is remembered alone. Of mere leads, the freshest is the best. */
  #price(slot: number, row: number, place: number, urgency: number, choice: (typeof CHOICES)[number]): void {
    const { x, y, score, ticksAgo } = this.#memories.fields;
    const at = RECORDS * row + place;
    const fromX = this.#sim.transforms.fields.x[slot]!;
    const fromY = this.#sim.transforms.fields.y[slot]!;
    let cost = this.#memories.costs[place]!;
    if (urgency === 0) cost = ticksAgo[at]!;
    else if (choice === 'score') cost = -score[at]!;
    else if (choice === 'path' && this.#services.locomotions.of(slot)?.ground) {
      this.#pathWork += LEAST_WORK;
      cost = Math.min(this.#overGround(slot, at), NO_WAY * (1 + cost));
    } else if (choice === 'path') {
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
    this.#memories.costs[place] = cost;
  }
}
