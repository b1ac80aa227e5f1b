import { defineComponent, type Query, type Store, slotOf } from '../ecs/index.ts';
import { Playable, Transform } from './components.ts';
import type { Simulation } from './simulation.ts';

/** What `setTarget` has ordered: whom to go after, and the last tick in which to. */
export const ForcedTarget = defineComponent('foecraft:ForcedTarget', { target: 'entity', until: 'f64' });

/** Marks an entity, such as a base or a companion, that swarmers, kamikazes and homing flyers go for as if it were a player. */
export const Prey = defineComponent('foecraft:Prey', {});

/** Whom an enemy may go after: players and Prey, or the one that `setTarget` named. */
export class TargetSelector {
  /** The players, and then the Prey that aren't players. */
  readonly groups: readonly [Query, Query];
  readonly orders: Store<typeof ForcedTarget.schema>;
  readonly #sim: Simulation;

  constructor(sim: Simulation) {
    this.#sim = sim;
    this.groups = [sim.ecs.query([Playable, Transform]), sim.ecs.query([Prey, Transform], [Playable])];
    this.orders = sim.ecs.store(ForcedTarget);
  }

  canTarget(slot: number, other: number): boolean {
    return slot !== other && this.#sim.isHostile(slot, other) && !this.#sim.isSpent(other);
  }

  /** The slot of the living foe that `setTarget` holds it to, or -1. */
  forced(slot: number): number {
    const sim = this.#sim;
    const { target, until } = this.orders.fields;
    if (!this.orders.has(slot) || until[slot]! < sim.tick || !sim.ecs.isAlive(target[slot]!)) return -1;
    const other = slotOf(target[slot]!);
    return sim.transforms.has(other) && this.canTarget(slot, other) ? other : -1;
  }

  /** The slot of its forced target, or else of the nearest player or Prey in a straight line, or -1. */
  nearest(slot: number): number {
    const { x, y } = this.#sim.transforms.fields;
    let nearest = this.forced(slot);
    if (nearest >= 0) return nearest;
    let least = Infinity;
    for (let group = 0; group < 2; group++) {
      const query = this.groups[group]!;
      for (let i = 0, count = query.refresh(); i < count; i++) {
        const player = query.slots[i]!;
        const dx = x[player]! - x[slot]!;
        const dy = y[player]! - y[slot]!;
        if (dx * dx + dy * dy >= least || !this.canTarget(slot, player)) continue;
        least = dx * dx + dy * dy;
        nearest = player;
      }
    }
    return nearest;
  }
}
