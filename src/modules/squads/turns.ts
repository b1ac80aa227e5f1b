import type { Entity } from '../../core/ecs/index.ts';
import { FIRING, NO_TOKEN, READY, type Weapons, WINDING_UP } from '../combat/index.ts';
import type { Squads } from './squads.ts';

/** Has the members that attack one target take turns. */
export class Turns {
  readonly #squads: Squads;
  readonly #weapons: Weapons;

  constructor(squads: Squads, weapons: Weapons) {
    this.#squads = squads;
    this.#weapons = weapons;
  }

  /** Notes who is attacking as the tick begins, and has one whose turn has just come say so. */
  run(mates: readonly number[]): void {
    const squads = this.#squads;
    const { striking } = squads.members.fields;
    for (const slot of mates) {
      const row = squads.members.rowOf(slot);
      const victim = this.#victimOf(slot);
      const began = victim !== 0 && striking[row] === 0;
      striking[row] = victim;
      if (began && this.#hasCompany(slot, victim, mates)) squads.remark(slot, 'turn');
    }
  }

  /** Whether a member must hold its attack, because mates are attacking or have waited longer. It changes nothing. */
  waits(slot: number, target: Entity): boolean {
    const squads = this.#squads;
    const squad = target === 0 ? -1 : squads.of(slot);
    if (squad < 0) return false;
    const { members } = squads;
    const { attacks } = this.#weapons;
    // A named attack has no place in the queue. A mate that came earlier in this tick has counted one tick more.
    const waited = attacks.has(slot) ? attacks.fields.ticks[slot]! + 1 : Infinity;
    let ahead = 0;
    for (const mate of squads.mates(squad)) {
      if (mate === slot) continue;
      // A turn lasts to the end of its last tick, so that a named attack, which a brain starts, can have the next.
      const busy = this.#victimOf(mate) === target || members.fields.striking[members.rowOf(mate)] === target;
      if (busy || this.#ticksWaited(mate, target) > waited) ahead++;
    }
    return ahead >= members.fields.attackers[members.rowOf(slot)]!;
  }

  /** Whom a member is attacking, or 0. */
  #victimOf(slot: number): Entity {
    const { attacks, named } = this.#weapons;
    if (named?.currentAttack(slot)) return this.#squads.memories.target(slot);
    const phase = attacks.has(slot) ? attacks.fields.phase[slot] : READY;
    return phase === WINDING_UP || phase === FIRING ? attacks.fields.target[slot]! : 0;
  }

  /** How long a Melee or Weapon has been held back from a target. */
  #ticksWaited(slot: number, target: Entity): number {
    const { attacks } = this.#weapons;
    const { hold, ticks } = attacks.fields;
    return attacks.has(slot) && hold[slot] === NO_TOKEN && attacks.fields.target[slot] === target ? ticks[slot]! : 0;
  }

  #hasCompany(slot: number, target: Entity, mates: readonly number[]): boolean {
    for (const mate of mates) if (mate !== slot && this.#squads.fights(mate, target)) return true;
    return false;
  }
}
