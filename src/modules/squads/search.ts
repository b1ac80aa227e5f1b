import type { Agent } from '../../core/world/index.ts';
import { type Belief, CELLS } from './belief.ts';
import type { ExitPost } from './exit-post.ts';
import type { HidingPlaces } from './hiding-places.ts';
import { POSTED, SIDE } from './member.ts';
import type { Squads } from './squads.ts';

/** Ticks between one member's looks at the places that are left. */
const LOOK_EVERY = 6;
/** How many cells to each side count toward the worth of a place. */
const PATCH = 2;
/** Within this many steps of a mate's goal, a place is worth less the nearer it is. */
const CLAIM = 12;
/** The worth of a place that the target has not had time to reach, as a share of the usual. */
const TOO_SOON = 0.2;

/** Deals the places where a squad's target could be among those who search. */
export class Search {
  readonly #squads: Squads;
  readonly #belief: Belief;
  readonly #post: ExitPost;
  readonly #hidingPlaces: HidingPlaces;
  readonly #distances = new Uint16Array(CELLS);
  readonly #shares = new Float64Array(CELLS);

  constructor(squads: Squads, belief: Belief, post: ExitPost, hidingPlaces: HidingPlaces) {
    this.#post = post;
    this.#hidingPlaces = hidingPlaces;
    this.#squads = squads;
    this.#belief = belief;
  }

  /** Drops what members see, deals again when a searcher is gone, and ends a search whose target all have forgotten. It may grow the arena. */
  run(squad: number, mates: readonly number[]): void {
    const squads = this.#squads;
    const { target, searchers } = squads.table.fields;
    if (target[squad] === 0) return;
    let count = 0;
    let known = false;
    for (const slot of mates) {
      known ||= squads.memories.knows(slot, target[squad]!);
      if (squads.isDoing(slot, 'searchTick')) count++;
      if ((squads.sim.tick + slot) % LOOK_EVERY === 0) this.#look(squad, slot);
    }
    if (count < searchers[squad]! || !known) this.#takeBack(mates);
    searchers[squad] = known ? count : 0;
    this.#post.assign(squad, mates);
    if (!known) this.#belief.end(squad);
    else for (const slot of mates) this.#hidingPlaces.open(squad, slot);
  }

  #look(squad: number, slot: number): void {
    this.#hidingPlaces.holdCells(squad, slot);
    this.#belief.dropSeen(squad, slot);
    this.#hidingPlaces.restoreCells();
    this.#hidingPlaces.choose(squad, slot);
  }

  /** Whether the squad's search starts from the very news that a member has. One that was not told gains nothing from it. */
  includes(squad: number, slot: number): boolean {
    const { memories, table } = this.#squads;
    const target = memories.target(slot);
    const same = target !== 0 && target === table.fields.target[squad] && !memories.sees(slot);
    return same && this.#squads.sensedTick(slot) === table.fields.sensedTick[squad];
  }

  /** A member's part for one tick. */
  follow(agent: Agent, squad: number, pace: number): 'running' | 'success' | undefined {
    const { slot } = agent;
    const squads = this.#squads;
    const belief = this.#belief;
    if (!this.includes(squad, slot) && !this.#begin(agent, squad)) return undefined;
    const { goal, searchTick, duty } = squads.members.fields;
    const { steps } = squads.table.fields;
    const row = squads.members.rowOf(slot);
    // Its last order may have come from elsewhere.
    if (!squads.isDoing(slot, 'searchTick')) goal[row] = -1;
    searchTick[row] = squads.sim.tick;
    if (duty[row] === POSTED ? this.#post.keep(agent, squad, pace) : this.#hidingPlaces.approach(agent, pace)) {
      goal[row] = -1;
      return 'running';
    }
    if (goal[row]! >= 0) {
      const at = squad * CELLS + goal[row]!;
      if (agent.walkStatus === 'unreachable') this.#dropAbout(squad, goal[row]!);
      else if (agent.walkStatus !== 'moving') steps[at] = 0;
      if (steps[at] !== 0) return 'running';
    }
    goal[row] = this.#choose(squad, slot);
    if (goal[row] < 0) {
      squads.bark(slot, 'clear');
      return 'success';
    }
    const x = belief.xOf(squad, goal[row]);
    const y = belief.yOf(squad, goal[row]);
    agent.goTo(x, y, agent.radius, pace);
    squads.remark(slot, 'check', x, y);
    return 'running';
  }

  /** Starts the search over if a member's news is fresher than the squad's, and tells whether it did. */
  #begin(agent: Agent, squad: number): boolean {
    const { slot } = agent;
    const squads = this.#squads;
    const { target, sensedTick } = squads.table.fields;
    if (agent.target === 0 || agent.seesTarget || squads.sim.gravity > 0) return false;
    if (target[squad] !== 0 && squads.sensedTick(slot) <= sensedTick[squad]!) return false;
    squads.remark(slot, 'spread');
    this.#belief.begin(squad, slot);
    this.#post.chooseExit(squad, slot);
    this.#takeBack(squads.mates(squad));
    return true;
  }

  #takeBack(mates: readonly number[]): void {
    const { members } = this.#squads;
    for (const slot of mates) members.fields.goal[members.rowOf(slot)] = -1;
  }

  /** Gives up on the places near one that can't be got to, such as those behind a locked door. */
  #dropAbout(squad: number, goal: number): void {
    const { steps } = this.#squads.table.fields;
    this.#belief.measure(squad, goal, this.#distances);
    for (let cell = 0; cell < CELLS; cell++)
      if (this.#distances[cell]! > 0 && this.#distances[cell]! <= PATCH + 1) steps[squad * CELLS + cell] = 0;
  }

  /** The cell with the most unseen ground about it for the walk, away from the others' goals; -1 if none is left. */
  #choose(squad: number, slot: number): number {
    const squads = this.#squads;
    const belief = this.#belief;
    const { members } = squads;
    const { steps } = squads.table.fields;
    const distances = this.#distances;
    const shares = this.#shares.fill(1);
    const first = squad * CELLS;
    for (const mate of squads.mates(squad)) {
      const goal = members.fields.goal[members.rowOf(mate)]!;
      if (mate === slot || goal < 0 || !squads.isDoing(mate, 'searchTick')) continue;
      belief.measure(squad, goal, distances);
      for (let cell = 0; cell < CELLS; cell++) {
        const near = distances[cell]! / CLAIM;
        if (near > 0 && near < 1) shares[cell]! *= near * near;
      }
    }
    const from = belief.cellOf(squad, slot);
    if (from < 0) distances.fill(0);
    else belief.measure(squad, from, distances);
    let best = -1;
    for (let cell = 0, most = 0, front = belief.front(squad); cell < CELLS; cell++) {
      const far = steps[first + cell]!;
      if (far === 0) continue;
      const walk = distances[cell] || SIDE + far;
      // The nearer to where it was last sensed, the likelier.
      const chance = (far > front ? TOO_SOON : 1) / (far + SIDE / 4);
      const worth = (shares[cell]! * chance * this.#unseenAbout(first, cell)) / (walk + 3);
      if (worth <= most) continue;
      most = worth;
      best = cell;
    }
    return best;
  }

  #unseenAbout(first: number, cell: number): number {
    const { steps } = this.#squads.table.fields;
    const column = cell % SIDE;
    const row = (cell / SIDE) | 0;
    let count = 0;
    for (let y = Math.max(0, row - PATCH); y <= Math.min(SIDE - 1, row + PATCH); y++) {
      for (let x = Math.max(0, column - PATCH); x <= Math.min(SIDE - 1, column + PATCH); x++) {
        const other = steps[first + y * SIDE + x]!;
        // One that takes many more steps, or many fewer, lies behind a wall.
        if (other !== 0 && Math.abs(other - steps[first + cell]!) <= PATCH) count++;
      }
    }
    return count;
  }
}
