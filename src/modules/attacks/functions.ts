import { checkCoordinate, Transform } from '../../core/bodies/index.ts';
import type { Entity } from '../../core/ecs/index.ts';
import type { Point } from '../../core/math/index.ts';
import { checkPair, FoecraftError, show, suggest } from '../../core/math/index.ts';
import type { Telegraph, World } from '../../core/world/index.ts';
import { ACTIVE, FIXED, RECOVERING, TRUTH } from './components.ts';
import { attackersIn } from './module.ts';
import type { ResolvedAttack } from './resolve.ts';
import { Zone } from './zone.ts';

/** The named attack that an entity has under way. */
export interface CurrentAttack {
  name: string;
  phase: 'winding-up' | 'active' | 'recovering';
  /** How far through the phase it is, from 0 up to 1. */
  progress: number;
  /** Whom it was started against, or 0. */
  target: Entity;
}

/** An entity's attack of this name, or an error that lists those it has. */
export function attackNamed(world: World, slot: number, name: string): ResolvedAttack {
  const { library } = attackersIn(world);
  const attack = library.find(slot, name);
  if (attack) return attack;
  const names = library.attacksOf(slot).map((known) => known.name);
  const mend = names.length > 0 ? suggest(name, names) : 'Give it "attacks".';
  throw new FoecraftError(
    `There is no attack ${show(name)} on ${world.lookup.describe(world.entityAt(slot))}. ${mend}`,
  );
}

/**
 * Starts one of an entity's attacks, whether or not it could land: at an entity, at a point, or else straight ahead.
 * Returns false, and does nothing, while that attack is cooling or the entity is stunned or busy with another.
 */
export function startAttack(world: World, attacker: Entity, name: string, target?: Entity | Point): boolean {
  const attackers = attackersIn(world);
  const { aim } = attackers;
  const slot = world.lookup.slotWith(attacker, Transform);
  const attack = attackNamed(world, slot, name);
  const entity = typeof target === 'number' ? target : 0;
  if (entity !== 0) aim.locate(world.lookup.slotWith(entity, Transform));
  else aim.lookAhead(slot, attack);
  if (typeof target !== 'number' && target !== undefined) {
    aim.target.x = checkCoordinate("The target's x", target?.x);
    aim.target.y = checkCoordinate("The target's y", target?.y);
  }
  if (attackers.refusal(slot, attack, false)) return false;
  attackers.start(slot, attack, entity, entity === 0 ? FIXED : TRUTH);
  return true;
}

/** The named attack that an entity has under way, if any. */
export function currentAttack(world: World, attacker: Entity): CurrentAttack | undefined {
  const attackers = attackersIn(world);
  const slot = world.lookup.slot(attacker);
  const attack = attackers.currentAttack(slot);
  if (!attack) return undefined;
  const { phase, ticks, length, target } = attackers.states.fields;
  return {
    name: attack.name,
    phase: phase[slot] === ACTIVE ? 'active' : phase[slot] === RECOVERING ? 'recovering' : 'winding-up',
    progress: ticks[slot]! / Math.max(1, length[slot]!),
    target: target[slot]!,
  };
}

/** The seconds until one of an entity's attacks has cooled. */
export function cooldownOf(world: World, attacker: Entity, name: string): number {
  const slot = world.lookup.slot(attacker);
  return attackersIn(world).cooldownTicks(slot, attackNamed(world, slot, name)) / world.tickRate;
}

/** Whether a telegraph touches a point, or a box of this size that is centred there. It is the test that hits use. */
export function inTelegraph(telegraph: Telegraph, point: Point, size: readonly [number, number] = [0, 0]): boolean {
  const { shape, x, y, heading, length, width, arc } = telegraph;
  const [bodyWidth, bodyHeight] = checkPair('The size passed to inTelegraph', size, 0);
  const zone = Object.assign(new Zone(), { x, y, length, width, arc, round: shape !== 'box' });
  zone.headingX = heading.x;
  zone.headingY = heading.y;
  zone.bodyX = checkCoordinate("The point's x", point?.x);
  zone.bodyY = checkCoordinate("The point's y", point?.y);
  zone.halfWidth = bodyWidth / 2;
  zone.halfHeight = bodyHeight / 2;
  return zone.covers();
}
