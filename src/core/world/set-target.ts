import { ForcedTarget, LAST_TICK } from '../bodies/index.ts';
import type { Entity } from '../ecs/index.ts';
import { checkKeys, checkReach } from '../math/index.ts';
import { refuseMissing } from './services/services.ts';
import type { World } from './world.ts';

/**
 * A taunt: makes an enemy track a foe for some `seconds`, sensed or not. By default it lasts until that foe is gone.
 * It replaces any earlier taunt, and a target of 0 ends one. Swarmers, kamikazes and homing flyers obey it too.
 */
export function setTarget(world: World, agent: Entity, target: Entity, options: { seconds?: number } = {}): void {
  checkKeys('The options of setTarget', options, ['seconds']);
  const seconds = checkReach('The seconds of setTarget', options.seconds ?? Infinity);
  const { ecs, tick, tickRate } = world.sim;
  const slot = world.lookup.slot(agent);
  if (target !== 0) world.lookup.slot(target);
  if (!ecs.knows(ForcedTarget)) refuseMissing('setTarget', 'memory');
  const orders = ecs.store(ForcedTarget);
  if (target === 0) orders.remove(slot);
  else
    orders.table.write(orders.add(slot), { target, until: Math.min(tick + Math.round(seconds * tickRate), LAST_TICK) });
  world.services.stimuli?.track(slot);
}
