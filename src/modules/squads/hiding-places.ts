import { IntList, slotOf, type Table } from '../../core/ecs/index.ts';
import { lengthOf } from '../../core/math/index.ts';
import type { Agent } from '../../core/world/index.ts';
import { allRoundLook, type Eyes, type Look } from '../sight/index.ts';
import type { Surroundings, Visibilities } from '../visibility/index.ts';
import { type Belief, CELLS } from './belief.ts';
import { POSTED } from './member.ts';
import type { Squads } from './squads.ts';

/** A hiding place that a squad is done with, in the search that began from the news of `sensedTick`. */
const CHECKED = { squad: 'i32', place: 'entity', sensedTick: 'f64' } as const;

/** Has searchers open the hiding places that they pass, each once in a search, whether or not anyone is inside. */
export class HidingPlaces {
  readonly #squads: Squads;
  readonly #belief: Belief;
  readonly #eyes: Eyes;
  readonly #checked: Table<typeof CHECKED>;
  readonly #look: Look;
  /** Pairs of a place in the squads' `steps` and its value. */
  readonly #held = new IntList();

  constructor(squads: Squads, belief: Belief, eyes: Eyes) {
    this.#squads = squads;
    this.#belief = belief;
    this.#eyes = eyes;
    this.#checked = squads.sim.ecs.table('foecraft:Checked hiding places', CHECKED);
    this.#look = allRoundLook(squads.sim.level);
  }

  /** Drops the rows of searches that have ended or started over. */
  forgetOld(): void {
    const checked = this.#checked;
    const { target, sensedTick } = this.#squads.table.fields;
    for (let row = checked.count - 1; row >= 0; row--) {
      const squad = this.#squads.find(checked.fields.squad[row]!);
      if (squad >= 0 && target[squad] !== 0 && sensedTick[squad] === checked.fields.sensedTick[row]) continue;
      checked.copyWithin(row, row + 1, checked.count);
      checked.resize(checked.count - 1);
    }
  }

  /** Notes the cells of unopened hiding places, which no look shows to be empty, for `restoreCells` to put back. */
  holdCells(squad: number, slot: number): void {
    const { members, table } = this.#squads;
    const placed = this.#hiding?.placed;
    this.#held.length = 0;
    if (!placed || members.fields.openRange[members.rowOf(slot)] === 0) return;
    for (let i = 0, count = placed.refresh(); i < count; i++) {
      const cell = this.#belief.cellOf(squad, placed.slots[i]!);
      if (cell < 0 || this.#isChecked(squad, placed.slots[i]!)) continue;
      this.#held.push(squad * CELLS + cell);
      this.#held.push(table.fields.steps[squad * CELLS + cell]!);
    }
  }

  restoreCells(): void {
    const { items, length } = this.#held;
    for (let i = 0; i < length; i += 2) this.#squads.table.fields.steps[items[i]!] = items[i + 1]!;
  }

  /** Gives a searcher the nearest unopened hiding place in its range and in plain view, unless a mate is going there. */
  choose(squad: number, slot: number): void {
    const { sim, members } = this.#squads;
    const { opening, openRange } = members.fields;
    const row = members.rowOf(slot);
    const placed = this.#hiding?.placed;
    if (!placed || opening[row] !== 0 || !this.#searches(slot)) return;
    const { x, y } = sim.transforms.fields;
    const look = this.#look;
    let nearest = -1;
    sim.level.sync();
    for (let i = 0, least = openRange[row]!, count = placed.refresh(); i < count; i++) {
      const place = placed.slots[i]!;
      const far = lengthOf(x[place]! - x[slot]!, y[place]! - y[slot]!);
      if (far >= least || this.#isChecked(squad, place) || this.#isClaimed(slot, place)) continue;
      look.eyeX = x[slot]!;
      look.eyeY = y[slot]!;
      look.targetX = x[place]!;
      look.targetY = y[place]!;
      look.ray.ignoreB = sim.ecs.handleAt(place);
      if (look.count(1) === 0) continue;
      least = far;
      nearest = place;
    }
    if (nearest >= 0) opening[row] = sim.ecs.handleAt(nearest);
  }

  /** Walks a searcher to the hiding place that it was given, and tells whether it has one. */
  approach(agent: Agent, pace: number): boolean {
    const { sim, members } = this.#squads;
    const place = members.fields.opening[members.rowOf(agent.slot)]!;
    if (!this.#squads.isPlaced(place)) return false;
    const { x, y } = sim.transforms.fields;
    agent.goTo(x[slotOf(place)]!, y[slotOf(place)]!, 0, pace);
    // It has come as near as it can, and that was not within reach.
    if (agent.walkStatus !== 'moving') members.fields.barredTick[members.rowOf(agent.slot)] = sim.tick;
    return true;
  }

  /** Has a searcher open its hiding place once it is there, or give it up. It may grow the arena. */
  open(squad: number, slot: number): void {
    const squads = this.#squads;
    const { sim, members, table } = squads;
    const { opening, barredTick } = members.fields;
    const row = members.rowOf(slot);
    const place = opening[row]!;
    if (!this.#squads.isPlaced(place) || !this.#searches(slot)) {
      opening[row] = 0;
      return;
    }
    const { x, y } = sim.transforms.fields;
    sim.level.sync();
    if (this.#hiding?.open(slot, slotOf(place))) squads.bark(slot, 'open', x[slotOf(place)], y[slotOf(place)]);
    else if (barredTick[row] !== sim.tick - 1) return;
    opening[row] = 0;
    const cell = this.#belief.cellOf(squad, slotOf(place));
    if (cell >= 0) table.fields.steps[squad * CELLS + cell] = 0;
    const checked = { squad: table.fields.id[squad]!, place, sensedTick: table.fields.sensedTick[squad]! };
    this.#checked.write(this.#checked.add(), checked);
  }

  get #hiding(): Surroundings['hiding'] | undefined {
    return (this.#eyes.concealment as Visibilities | undefined)?.surroundings?.hiding;
  }

  #searches(slot: number): boolean {
    const { members } = this.#squads;
    return this.#squads.isDoing(slot, 'searchTick') && members.fields.duty[members.rowOf(slot)] !== POSTED;
  }

  #isChecked(squad: number, place: number): boolean {
    const { fields, count } = this.#checked;
    const handle = this.#squads.sim.ecs.handleAt(place);
    for (let row = 0; row < count; row++)
      if (fields.place[row] === handle && fields.squad[row] === this.#squads.table.fields.id[squad]) return true;
    return false;
  }

  #isClaimed(slot: number, place: number): boolean {
    const squads = this.#squads;
    const { opening } = squads.members.fields;
    const handle = squads.sim.ecs.handleAt(place);
    return squads.mates(squads.of(slot)).some((mate) => opening[squads.members.rowOf(mate)] === handle);
  }
}
