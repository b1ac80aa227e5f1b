import { type Entity, slotOf } from '../../core/ecs/index.ts';
import { hashText, lengthOf } from '../../core/math/index.ts';
import type { Agent } from '../../core/world/index.ts';
import { type Belief, CELLS, MIDDLE } from './belief.ts';
import { CUT_OFF, POSTED, SEARCHING } from './member.ts';
import type { Squads } from './squads.ts';

/** The guard at an exit watches the place this many steps back along the way that the target would come. */
const WATCHED_STEPS = 4;

/** The id of the kind `exit`. */
const EXIT = hashText('exit') | 0;

/** Posts one of a squad's searchers at the exit that its target could get to first. */
export class ExitPost {
  readonly #squads: Squads;
  readonly #belief: Belief;
  readonly #distances = new Uint16Array(CELLS);

  constructor(squads: Squads, belief: Belief) {
    this.#squads = squads;
    this.#belief = belief;
  }

  /** As a search begins, picks the exit that is the fewest steps from where a member last sensed the target. */
  chooseExit(squad: number, slot: number): void {
    const belief = this.#belief;
    const { sim, table, memories } = this.#squads;
    const { exit, watchX, watchY, steps } = table.fields;
    const at = memories.chosen(slot);
    const { x, y } = sim.transforms.fields;
    let best: Entity = 0;
    let least = Infinity;
    const { identities } = sim;
    for (let door = 0; door < identities.table.count; door++) {
      if (identities.fields.kind[door] !== EXIT || !identities.has(door) || !sim.transforms.has(door)) continue;
      const cell = belief.cellOf(squad, door);
      const beyond = lengthOf(x[door]! - memories.fields.x[at]!, y[door]! - memories.fields.y[at]!);
      const far = (cell < 0 ? 0 : steps[squad * CELLS + cell]) || CELLS + beyond;
      if (far >= least) continue;
      least = far;
      best = sim.ecs.handleAt(door);
    }
    if (best !== exit[squad]) this.#relieveAll(squad);
    exit[squad] = best;
    watchX[squad] = memories.fields.x[at]!;
    watchY[squad] = memories.fields.y[at]!;
    if (least >= CELLS) return;
    belief.measure(squad, MIDDLE, this.#distances);
    const watched = belief.stepBack(squad, belief.cellOf(squad, slotOf(best)), WATCHED_STEPS, this.#distances);
    watchX[squad] = belief.xOf(squad, watched);
    watchY[squad] = belief.yOf(squad, watched);
  }

  /** Keeps one of two or more searchers posted: if none is, the nearest. One that is left alone searches. */
  assign(squad: number, mates: readonly number[]): void {
    const squads = this.#squads;
    const { sim, members, table } = squads;
    const { duty } = members.fields;
    const exit = table.fields.exit[squad]!;
    const wanted = this.#squads.isPlaced(exit) && table.fields.searchers[squad]! >= 2;
    let posted = false;
    for (const slot of mates) {
      const row = members.rowOf(slot);
      if (!wanted || !squads.isDoing(slot, 'searchTick')) duty[row] = SEARCHING;
      posted ||= duty[row] === POSTED;
    }
    if (posted || !wanted) return;
    const { x, y } = sim.transforms.fields;
    const door = slotOf(exit);
    let nearest = -1;
    let least = Infinity;
    for (const slot of mates) {
      const far = lengthOf(x[slot]! - x[door]!, y[slot]! - y[door]!);
      if (far >= least || duty[members.rowOf(slot)] === CUT_OFF || !squads.isDoing(slot, 'searchTick')) continue;
      least = far;
      nearest = slot;
    }
    if (nearest < 0) return;
    duty[members.rowOf(nearest)] = POSTED;
    squads.bark(nearest, 'post', x[door], y[door]);
  }

  /** A posted member's part for one tick. It tells whether it keeps the post. */
  keep(agent: Agent, squad: number, pace: number): boolean {
    const { sim, members, table } = this.#squads;
    const { exit, watchX, watchY } = table.fields;
    if (!this.#squads.isPlaced(exit[squad]!)) return false;
    const { x, y } = sim.transforms.fields;
    agent.goTo(x[slotOf(exit[squad]!)]!, y[slotOf(exit[squad]!)]!, agent.radius, pace);
    if (agent.walkStatus === 'unreachable') {
      members.fields.duty[members.rowOf(agent.slot)] = CUT_OFF;
      return false;
    }
    if (agent.walkStatus !== 'moving') agent.face(watchX[squad]! - agent.x, watchY[squad]! - agent.y);
    return true;
  }

  #relieveAll(squad: number): void {
    const { members } = this.#squads;
    for (const slot of this.#squads.mates(squad)) members.fields.duty[members.rowOf(slot)] = SEARCHING;
  }
}
