import type { Blow, Simulation } from '../../core/bodies/index.ts';
import {
  checkCoordinate,
  FARTHEST,
  Health,
  NOT_NEGATIVE,
  PHYSICAL,
  SpatialIndex,
  Transform,
} from '../../core/bodies/index.ts';
import type { IntList, Values } from '../../core/ecs/index.ts';
import { checkValue } from '../../core/ecs/index.ts';
import { checkBoolean, checkKeys, checkNumber, checkReach, F32_MAX } from '../../core/math/index.ts';
import { Blocks, Sweep } from '../../core/space/index.ts';
import type { StatusList } from '../statuses/index.ts';

/** Returns a copy of a blow's options if they are valid. Whether its status exists is for a world to say. */
export function checkBlow(what: string, blow: Blow): Blow {
  checkKeys(what, blow, ['type', 'direction', 'knockback', 'status']);
  const { type = PHYSICAL, direction, knockback = 0, status } = blow;
  checkValue(`${what}'s "type"`, 'text', type);
  checkNumber(`${what}'s "knockback"`, knockback, 0, FARTHEST);
  if (direction !== undefined) {
    for (const axis of ['x', 'y'] as const) checkCoordinate(`${what}'s direction's ${axis}`, direction?.[axis]);
  }
  if (status !== undefined) {
    checkKeys(`${what}'s "status"`, status, ['name', 'seconds', 'strength']);
    checkValue(`${what}'s status's "name"`, 'text', status.name);
    checkReach(`${what}'s status's "seconds"`, status.seconds);
    checkNumber(`${what}'s status's "strength"`, status.strength ?? 0, 0);
  }
  return { type, direction, knockback, status: status && { ...status } };
}

/** What a touch or a blast does to each body that it reaches. */
export interface HarmOptions extends Omit<Blow, 'direction'> {
  /** Default 10. */
  damage?: number;
  /** Whether it also harms those that it isn't hostile to. Default false. */
  friendlyFire?: boolean;
}

export const HARM_KEYS = ['damage', 'type', 'knockback', 'status', 'friendlyFire'] as const;

/** The fields in which a component keeps such options. A `strength` below zero stands for the status's own. */
export const HARM = {
  damage: 'f32',
  type: 'text',
  knockback: 'f32',
  status: 'text',
  seconds: 'f32',
  strength: 'f32',
  friendlyFire: 'bool',
} as const;

export const HARM_RANGES = { damage: NOT_NEGATIVE, knockback: [0, FARTHEST], seconds: NOT_NEGATIVE } as const;

export function harmValues(what: string, options: HarmOptions, statuses: StatusList): Values<typeof HARM> {
  const { type, knockback, status } = checkBlow(what, {
    type: options.type,
    knockback: options.knockback,
    status: options.status,
  });
  return {
    damage: checkNumber(`${what}'s "damage"`, options.damage ?? 10, 0),
    type: type!,
    knockback: knockback!,
    status: status ? statuses.rule(status.name).name : '',
    seconds: Math.min(F32_MAX, status?.seconds ?? 0),
    strength: status?.strength ?? -1,
    friendlyFire: checkBoolean(`${what}'s "friendlyFire"`, options.friendlyFire ?? false),
  };
}

/** The blow that such fields describe. */
export function blowOf({ type, knockback, status: name, seconds, strength }: Values<typeof HARM>): Blow {
  return {
    type,
    knockback,
    status: name ? { name, seconds, strength: strength < 0 ? undefined : strength } : undefined,
  };
}

/** Finds the bodies that a touch or a blast reaches. */
export class Victims {
  readonly #sim: Simulation;
  readonly #index: SpatialIndex;
  readonly #line: Sweep;

  constructor(sim: Simulation) {
    this.#sim = sim;
    this.#index = new SpatialIndex(sim, [sim.ecs.query([Health, Transform])]);
    this.#line = new Sweep(sim.level);
    this.#line.mask = Blocks.Shots;
  }

  /**
   * The slots, in order, of those whose boxes are within `reach` of an entity's box (or with `fromCentre`, of its centre),
   * with no wall between. The list is reused.
   */
  near(slot: number, reach: number, fromCentre: boolean, friendlyFire: boolean): IntList {
    const sim = this.#sim;
    const index = this.#index;
    const { x, y } = sim.transforms.fields;
    const { width, height } = sim.colliders.fields;
    const halfWidth = fromCentre ? 0 : width[slot]! / 2;
    const halfHeight = fromCentre ? 0 : height[slot]! / 2;
    index.left = x[slot]! - halfWidth - reach;
    index.right = x[slot]! + halfWidth + reach;
    index.top = y[slot]! - halfHeight - reach;
    index.bottom = y[slot]! + halfHeight + reach;
    index.gather();
    const { found } = index;
    let kept = 0;
    for (let i = 0; i < found.length; i++) {
      const other = found.items[i]!;
      if (other === slot || !(friendlyFire || sim.isHostile(slot, other))) continue;
      const gapX = Math.max(0, Math.abs(x[other]! - x[slot]!) - halfWidth - width[other]! / 2);
      const gapY = Math.max(0, Math.abs(y[other]! - y[slot]!) - halfHeight - height[other]! / 2);
      if (gapX * gapX + gapY * gapY <= reach * reach && !this.#sheltered(slot, other)) found.items[kept++] = other;
    }
    found.length = kept;
    if (kept > 1) found.items.subarray(0, kept).sort();
    return found;
  }

  #sheltered(slot: number, other: number): boolean {
    const { ecs, transforms, level } = this.#sim;
    const { x, y } = transforms.fields;
    const line = this.#line;
    level.sync();
    line.x = x[slot]!;
    line.y = y[slot]!;
    line.dx = x[other]! - line.x;
    line.dy = y[other]! - line.y;
    line.ignore = ecs.handleAt(slot);
    return line.run() && line.hitEntity !== ecs.handleAt(other);
  }
}
