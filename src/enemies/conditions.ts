import { lengthOf } from '../core/math/index.ts';
import { type Amount, type Condition, defineCondition, measureOf } from '../modules/brains/index.ts';
import { Weapon } from '../modules/combat/index.ts';

/** It saw its target at its last look, however faintly. */
export const seesTarget: Condition = defineCondition('seesTarget', (agent) => agent.seesTarget);

/** It has a target, or at least a place to look into. */
export const remembersTarget: Condition = defineCondition('remembersTarget', (agent) => agent.remembersTarget);

/** Its awareness has been full and has not yet drained away. */
export const isAlert: Condition = defineCondition('isAlert', (agent) => agent.isAlert);

/** The point that it would aim at lies within its Weapon's band. */
export const inBand: Condition = defineCondition('inBand', (agent) => {
  const { x, y } = agent.aim();
  const distance = lengthOf(x - agent.x, y - agent.y);
  return agent.remembersTarget && distance >= agent.get(Weapon, 'bandMin') && distance <= agent.get(Weapon, 'bandMax');
});

/** Its target was last sensed within a distance, in world units. */
export function targetWithin(distance: Amount): Condition {
  const reach = measureOf('The distance of targetWithin()', distance);
  return defineCondition('targetWithin', (agent) => agent.targetDistance <= reach(agent));
}

/** It remembers a target that it doesn't see, and has not sensed for some seconds. */
export function lostTarget(seconds: Amount): Condition {
  const grace = measureOf('The seconds of lostTarget()', seconds);
  return defineCondition(
    'lostTarget',
    (agent) => agent.remembersTarget && !agent.seesTarget && agent.targetAge >= grace(agent),
  );
}
