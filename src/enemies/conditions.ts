import {
  type Amount,
  type Condition,
  combatModule,
  defineCondition,
  Health,
  lengthOf,
  memoryModule,
  validate,
  Weapon,
} from '../exports/index.ts';

const REMEMBERS = { requires: [memoryModule] };

/** It saw its target at its last look, however faintly. */
export const seesTarget: Condition = defineCondition('seesTarget', (agent) => agent.seesTarget, REMEMBERS);

/** It has a target, or at least a place to look into. */
export const remembersTarget: Condition = defineCondition(
  'remembersTarget',
  (agent) => agent.remembersTarget,
  REMEMBERS,
);

/** Its awareness has been full and has not yet drained away. */
export const isAlert: Condition = defineCondition('isAlert', (agent) => agent.isAlert, REMEMBERS);

/** The point that it would aim at lies within its Weapon's band. Without a Weapon it never holds. */
export const inBand: Condition = defineCondition(
  'inBand',
  (agent) => {
    if (!agent.has(Weapon)) return false;
    const { x, y } = agent.aim();
    const distance = lengthOf(x - agent.x, y - agent.y);
    return (
      agent.remembersTarget && distance >= agent.get(Weapon, 'bandMin') && distance <= agent.get(Weapon, 'bandMax')
    );
  },
  { requires: [memoryModule, combatModule] },
);

/** Its target was last sensed within a distance, in world units. */
export function targetWithin(distance: Amount): Condition {
  const reach = validate.amount('The distance of targetWithin()', distance);
  return defineCondition('targetWithin', (agent) => agent.targetDistance <= reach(agent), REMEMBERS);
}

/** It remembers a target that it doesn't see, and has not sensed for some seconds. */
export function lostTarget(seconds: Amount): Condition {
  const grace = validate.amount('The seconds of lostTarget()', seconds);
  return defineCondition(
    'lostTarget',
    (agent) => agent.remembersTarget && !agent.seesTarget && agent.targetAge >= grace(agent),
    REMEMBERS,
  );
}

/** Its health is at or below a share of its maximum, from 0 to 1. Without Health it never holds. */
export function healthBelow(share: Amount): Condition {
  if (typeof share !== 'function') validate.number('The share of healthBelow()', share, 0, 1);
  const limit = validate.amount('The share of healthBelow()', share);
  return defineCondition(
    'healthBelow',
    (agent) =>
      agent.has(Health) && agent.get(Health, 'current') <= Math.fround(limit(agent) * agent.get(Health, 'max')),
  );
}
