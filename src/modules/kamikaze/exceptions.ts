import { Playable, type Simulation, type TargetSelector, Team, Transform, Velocity } from '../../core/bodies/index.ts';
import { type ComponentType, IntList, type Query, type Region } from '../../core/ecs/index.ts';

/** The team of whoever is neither a player nor has a Team. */
const DEFAULT_TEAM = 1;

/**
 * Finds the kamikazes that the kernel's rule, to go for the nearest of all players, would send wrong: those with an ally
 * among the players, and those that `setTarget` has given orders. Most worlds have none, and pay for no search.
 */
export class Exceptions {
  /** Their slots, in ascending order. */
  readonly slots = new IntList();
  /** While there are any: the bits of all other chasers. */
  readonly others: Region<Int32Array>;
  readonly #sim: Simulation;
  readonly #targets: TargetSelector;
  /** The chasers that may be on another team than the default one. */
  readonly #teamed: Query;
  readonly #playable: Query;

  constructor(sim: Simulation, targets: TargetSelector, chaser: ComponentType) {
    this.#sim = sim;
    this.#targets = targets;
    this.#teamed = sim.ecs.query([chaser, Team, Transform, Velocity]);
    this.#playable = sim.ecs.query([chaser, Playable]);
    this.others = sim.ecs.arena.region(Int32Array);
  }

  /** `teams` has a bit for each team of a player. It may grow the arena. */
  find(chasers: Query, words: number, teams: number): void {
    const sim = this.#sim;
    const { hostility } = sim.globals.fields;
    const anyOrders = this.#targets.orders.size > 0;
    const all = anyOrders || (teams & ~hostility[DEFAULT_TEAM]!) !== 0 || this.#playable.refreshBits() > 0;
    const suspects = all ? chasers : this.#teamed;
    const { slots } = this;
    slots.length = 0;
    for (let i = 0, count = suspects.refresh(); i < count; i++) {
      const slot = suspects.slots[i]!;
      if (teams & ~hostility[sim.teamOf(slot)]! || (anyOrders && this.#targets.forced(slot) >= 0)) slots.push(slot);
    }
    if (slots.length === 0) return;
    this.others.reserve(words);
    const others = this.others.view;
    for (let word = 0; word < words; word++) others[word] = chasers.bits.view[word]!;
    for (let i = 0; i < slots.length; i++) others[slots.items[i]! >> 5]! &= ~(1 << (slots.items[i]! & 31));
  }
}
