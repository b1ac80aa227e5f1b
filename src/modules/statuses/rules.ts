import type { Entity } from '../../core/ecs/index.ts';
import { checkValue } from '../../core/ecs/index.ts';
import {
  checkBoolean,
  checkChoice,
  checkInteger,
  checkKeys,
  checkNumber,
  FoecraftError,
  hashText,
  show,
} from '../../core/math/index.ts';
import type { World } from '../../core/world/index.ts';

/**
 * What happens when a status lands on an entity that has it already. With 'strongest', each runs its own time and the
 * strongest counts. With 'add', each runs its own time and their strengths add up. With 'extend', the times add up. With
 * 'replace', the new one takes the old one's place.
 */
export type Stacking = 'strongest' | 'add' | 'extend' | 'replace';

export interface StatusDefinition {
  /** Default 'strongest'. */
  stacking?: Stacking;
  /** With 'add', how many count at once, from 1 to 12. One more takes the place of the one that ends first. Default 5. */
  maxStacks?: number;
  /** Its strength when none is given. Default 1, or 0.5 if it slows. */
  strength?: number;
  /** No thinking, turning, walking or attacking. Default false. */
  stuns?: boolean;
  /** No walking or dashing. Default false. */
  roots?: boolean;
  /** Its strength is the share of speed lost. Default false. */
  slows?: boolean;
  /** It runs from the status's source, and doesn't think or attack. Default false. */
  frightens?: boolean;
  /** It fights on the source's team, or without a source on team 0. Default false. */
  charms?: boolean;
  /** Nothing hurts it. Default false. */
  protects?: boolean;
  /** Its strength is damage a second, of this type. It alarms nobody. Default: none. */
  damage?: string;
  /** Runs at the end of each tick for each entity that has it. Keep any state in components. */
  tick?(world: World, entity: Entity, strength: number): void;
}

/** A checked definition. Saves hold `id`, the hash of its name. */
export interface StatusRule extends StatusDefinition {
  readonly name: string;
  readonly id: number;
  readonly strength: number;
}

/** The most statuses that one entity has at once. */
export const MOST_STATUSES = 12;

const SWITCHES = ['stuns', 'roots', 'slows', 'frightens', 'charms', 'protects'] as const;

export const statusId = (name: string): number => hashText(name) || 1;

export function ruleOf(name: string, definition: StatusDefinition): StatusRule {
  if (typeof name !== 'string' || !/^[^\n]+$/.test(name)) {
    throw new FoecraftError(`A status needs a name of one line, but got ${show(name)}.`);
  }
  const what = `the status ${show(name)}`;
  checkKeys(`The definition of ${what}`, definition, [
    'stacking',
    'maxStacks',
    'strength',
    'damage',
    'tick',
    ...SWITCHES,
  ]);
  const { stacking = 'strongest', maxStacks = 5, strength = definition.slows ? 0.5 : 1, damage, tick } = definition;
  for (const key of SWITCHES) checkBoolean(`"${key}" of ${what}`, definition[key] ?? false);
  checkValue(`"damage" of ${what}, which names a type,`, 'text', damage ?? '');
  if (tick !== undefined && typeof tick !== 'function') {
    throw new FoecraftError(`"tick" of ${what} must be a function, but is ${show(tick)}.`);
  }
  return {
    ...definition,
    name,
    id: statusId(name),
    stacking: checkChoice(`"stacking" of ${what}`, stacking, ['strongest', 'add', 'extend', 'replace']),
    maxStacks: checkInteger(`"maxStacks" of ${what}`, maxStacks, 1, MOST_STATUSES),
    strength: checkNumber(`"strength" of ${what}`, strength, 0),
  };
}

export const BUILT_IN_STATUSES: Readonly<Record<string, StatusDefinition>> = {
  stun: { stuns: true },
  slow: { slows: true },
  root: { roots: true },
  poison: { damage: 'poison' },
  fear: { frightens: true, stacking: 'replace' },
  charm: { charms: true, stacking: 'replace' },
  invulnerable: { protects: true },
};
