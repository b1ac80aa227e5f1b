import type { StatusEffect } from '../../core/bodies/index.ts';
import { PHYSICAL } from '../../core/bodies/index.ts';
import type { Entity } from '../../core/ecs/index.ts';
import type { Point } from '../../core/math/index.ts';
import { Vector } from '../../core/math/index.ts';
import type { World } from '../../core/world/index.ts';

/** A hit on its way through the pipeline. A hook may change it. The object is reused, so don't keep it. */
export interface Hit {
  readonly victim: Entity;
  /** It may be 0, or gone. */
  readonly attacker: Entity;
  /** The way it travels, as a unit vector, or zero if it comes from nowhere. */
  readonly direction: Point;
  /** Whether it is a pulse of a status such as poison. Those pass shields, armour and invulnerability frames. */
  readonly overTime: boolean;
  /** The damage, before the victim's defences. */
  amount: number;
  type: string;
  /** How far it pushes the victim, in world units. */
  knockback: number;
  /** Replace it to change it: the attacker's definition may own the object. */
  status: Readonly<StatusEffect> | undefined;
  /** Set it to true, and nothing of the hit happens. */
  cancelled: boolean;
}

export class MutableHit implements Hit {
  victim = 0;
  attacker = 0;
  readonly direction = new Vector();
  overTime = false;
  amount = 0;
  type = PHYSICAL;
  knockback = 0;
  status: Readonly<StatusEffect> | undefined = undefined;
  cancelled = false;
}

export interface DamageHookDefinition {
  /** Keeps to the victims of a kind, or of any of several, by name. Default: every hit in the world. */
  kind?: string | readonly string[];
  /** Changes or cancels a hit. It may use the world, and deal damage of its own. Keep any state in components. */
  run(hit: Hit, world: World): void;
}

export interface DamageHook {
  readonly name: string;
  readonly kinds: readonly string[] | undefined;
  readonly run: DamageHookDefinition['run'];
}
