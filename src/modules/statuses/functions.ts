import type { Entity } from '../../core/ecs/index.ts';
import { checkValue } from '../../core/ecs/index.ts';
import { checkKeys, checkNumber, checkReach, F32_MAX, show } from '../../core/math/index.ts';
import type { World } from '../../core/world/index.ts';
import { slotFor } from '../push/index.ts';
import { statusesIn } from './module.ts';
import type { StatusRule } from './rules.ts';

export interface StatusOptions {
  /** How long it lasts, rounded to whole ticks. Infinity lasts until `removeStatus`. */
  seconds: number;
  /** For a slow, the share of speed lost (default 0.5). For poison, damage a second (default 1). */
  strength?: number;
  /** Who caused it: whom poison credits, fear runs from and charm sides with. Default 0. */
  source?: Entity;
}

/** A status that an entity has. */
export interface ActiveStatus {
  name: string;
  /** How long until all of it has ended. */
  seconds: number;
  /** The strength that counts now. */
  strength: number;
  source: Entity;
}

/** Gives an entity a status, unless it is immune: at once, or at the end of the tick under way. */
export function applyStatus(world: World, entity: Entity, name: string, options: StatusOptions): void {
  const slot = slotFor('applyStatus', world, entity);
  const list = statusesIn(world);
  const rule = list.rule(name);
  const what = `the status ${show(name)}`;
  checkKeys(`The options of ${what}`, options, ['seconds', 'strength', 'source']);
  const { seconds, strength = rule.strength, source = 0 } = options;
  checkNumber(`The strength of ${what}`, strength, 0, rule.slows ? 1 : F32_MAX);
  checkValue(`The source of ${what}`, 'entity', source);
  list.apply(slot, rule, checkReach(`The seconds of ${what}`, seconds), strength + 0, source);
}

/** Ends one of an entity's statuses, or without a name all: at once, or at the end of the tick under way. */
export function removeStatus(world: World, entity: Entity, name?: string): void {
  const slot = slotFor('removeStatus', world, entity);
  const list = statusesIn(world);
  list.remove(slot, name === undefined ? undefined : list.rule(name));
}

export function hasStatus(world: World, entity: Entity, name: string): boolean {
  const slot = slotFor('hasStatus', world, entity);
  const list = statusesIn(world);
  return list.find(slot, list.rule(name).id) >= 0;
}

/** An entity's statuses, each once, the oldest first. */
export function statusesOf(world: World, entity: Entity): ActiveStatus[] {
  const slot = slotFor('statusesOf', world, entity);
  const list = statusesIn(world);
  const { id, ticks, source } = list.store.fields;
  const found = new Map<StatusRule, ActiveStatus>();
  for (let at = list.firstOf(slot); at < list.endOf(slot); at++) {
    const rule = list.rules.get(id[at]!);
    if (!rule) continue;
    found.set(rule, {
      name: rule.name,
      seconds: Math.max(ticks[at]! / world.tickRate, found.get(rule)?.seconds ?? 0),
      strength: list.strengthOf(slot, rule),
      source: source[list.find(slot, rule.id)]!,
    });
  }
  return [...found.values()];
}
