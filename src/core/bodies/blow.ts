import type { Entity } from '../ecs/index.ts';
import type { Point } from '../math/index.ts';

/** A status that a hit leaves on its victim. */
export interface StatusEffect {
  /** A built-in status such as 'stun', or one from `defineStatus`. */
  name: string;
  seconds: number;
  /** Default: the status's own. */
  strength?: number;
}

/** What a hit carries besides its amount. */
export interface Blow {
  /** Any word, for `resist` and hooks. Default 'physical'. */
  type?: string;
  /** The way it travels, as a vector of any length. Default: from the attacker to the victim. */
  direction?: Point;
  /** How far it pushes the victim that way, in world units. Default 0. */
  knockback?: number;
  status?: StatusEffect;
  /** @internal Whether it is a pulse of a status such as poison. */
  overTime?: boolean;
}

/** The damage type of a hit that names none. */
export const PHYSICAL = 'physical';

/** What the damage module does to a hit before and after health is taken. */
export interface DamagePipeline {
  /** Throws if a game's blow is not valid. */
  check(blow: Blow): void;
  /** Tells whether the hit landed. */
  run(slot: number, amount: number, attacker: Entity, blow: Blow | undefined): boolean;
}
