import type { Query } from '../ecs/index.ts';
import { Playable, Transform } from './components.ts';
import type { Simulation } from './simulation.ts';

/** The players that an enemy may go after. */
export class TargetSelector {
  readonly players: Query;
  readonly #sim: Simulation;

  constructor(sim: Simulation) {
    this.#sim = sim;
    this.players = sim.ecs.query([Playable, Transform]);
  }

  isFair(slot: number, player: number): boolean {
    return this.#sim.isHostile(slot, player) && !this.#sim.isSpent(player);
  }

  /** The slot of the nearest in a straight line, or -1. */
  nearest(slot: number): number {
    const { x, y } = this.#sim.transforms.fields;
    let nearest = -1;
    let least = Infinity;
    for (let i = 0, count = this.players.refresh(); i < count; i++) {
      const player = this.players.slots[i]!;
      const dx = x[player]! - x[slot]!;
      const dy = y[player]! - y[slot]!;
      if (dx * dx + dy * dy >= least || !this.isFair(slot, player)) continue;
      least = dx * dx + dy * dy;
      nearest = player;
    }
    return nearest;
  }
}
