import { checkCoordinate, Transform } from '../../core/bodies/index.ts';
import type { Entity } from '../../core/ecs/index.ts';
import type { Point } from '../../core/math/index.ts';
import type { Blocker } from '../../core/space/index.ts';
import type { AttackPhase, World } from '../../core/world/index.ts';
import { Melee, Weapon } from './arms.ts';
import { weaponsIn } from './module.ts';
import type { HoldReason } from './weapons.ts';

/** What to attack, as the attacker believes it to be. A `MemoryRecord` is one. */
export interface AttackTarget extends Point {
  /** Default 0: just a place. */
  entity?: Entity;
  /** World units a second. Default 0. */
  vx?: number;
  vy?: number;
  /** Seconds since it was there. Default 0. */
  age?: number;
}

/** How an entity's attack stands. */
export interface AttackStatus {
  phase: AttackPhase;
  /** How far through the phase it is, from 0 up to 1. */
  progress: number;
  /** Why it is not attacking, unless it is. */
  hold: HoldReason | undefined;
  /** What is in the way, when that is the reason. */
  blocker: Blocker | undefined;
}

/** Whether a shot would get through, and where to aim it. */
export interface ShotVerdict {
  clear: boolean;
  /** Where the projectile would meet the target. */
  aim: Point;
  /** The tile, obstacle or ally that is first in the way. */
  blocker: Blocker | undefined;
}

function readTarget(world: World, target: Entity | AttackTarget): Required<Omit<AttackTarget, 'age'>> {
  if (typeof target !== 'object' || target === null) {
    const slot = world.lookup.slotWith(target, Transform);
    const { x, y } = world.sim.transforms.fields;
    const velocity = world.sim.velocities.fields;
    return { entity: target, x: x[slot]!, y: y[slot]!, vx: velocity.x[slot]!, vy: velocity.y[slot]! };
  }
  const read = (key: keyof AttackTarget, missing?: number): number =>
    checkCoordinate(`The target's ${key}`, target[key] ?? missing);
  const [vx, vy, age] = [read('vx', 0), read('vy', 0), read('age', 0)];
  // What is remembered may have been removed since, and then only its place is left.
  const entity = world.isAlive(read('entity', 0)) ? target.entity! : 0;
  return { entity, x: read('x') + vx * age, y: read('y') + vy * age, vx, vy };
}

/**
 * Orders an entity with a Weapon or Melee to attack once. Repeat it every tick to keep the aim fresh and to go on
 * attacking. Given an entity it aims at the truth; give it a memory to aim at what it knows.
 */
export function orderAttack(world: World, attacker: Entity, target: Entity | AttackTarget): void {
  const slot = world.lookup.slotWith(attacker, world.hasComponent(attacker, Melee) ? Melee : Weapon);
  const { entity, ...mover } = readTarget(world, target);
  weaponsIn(world).attack(slot, entity, mover);
}

/** Withdraws an entity's order, and breaks off its wind-up, burst or named attack. */
export function cancelAttack(world: World, attacker: Entity): void {
  const weapons = weaponsIn(world);
  const slot = world.lookup.slot(attacker);
  weapons.cancel(slot);
  weapons.named?.cancel(slot);
}

/** How an entity's attack stands, and why it holds fire. */
export function attackOf(world: World, attacker: Entity): AttackStatus {
  const weapons = weaponsIn(world);
  const slot = world.lookup.slot(attacker);
  return {
    phase: weapons.phase(slot),
    progress: weapons.progress(slot),
    hold: weapons.holdReason(slot),
    blocker: weapons.holdBlocker(slot),
  };
}

/** Leads a target, and tests the shot at its full width against walls, obstacles and allies. It changes nothing. */
export function checkShot(world: World, shooter: Entity, target: Entity | AttackTarget): ShotVerdict {
  const weapons = weaponsIn(world);
  const { shot } = weapons;
  const slot = world.lookup.slotWith(shooter, Weapon);
  const from = world.get(shooter, Transform);
  const { entity, ...mover } = readTarget(world, target);
  weapons.aim(slot, mover);
  const aim = { x: weapons.aimX, y: weapons.aimY };
  Object.assign(shot, { x: from.x, y: from.y, dx: aim.x - from.x, dy: aim.y - from.y });
  const clear = weapons.testShot(slot, true, entity ? world.slotOf(entity) : -1);
  const blocker = weapons.blockerEntity
    ? { entity: weapons.blockerEntity }
    : { column: shot.hitColumn, row: shot.hitRow };
  return { clear, aim, blocker: clear ? undefined : blocker };
}
