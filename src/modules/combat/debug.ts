import { Transform } from '../../core/bodies/index.ts';
import type { Explanation, ModuleTools, Sketch } from '../../core/debug/index.ts';
import { blockerName, COLORS, percent, round } from '../../core/debug/index.ts';
import { slotOf } from '../../core/ecs/index.ts';
import { lengthOf } from '../../core/math/index.ts';
import type { World } from '../../core/world/index.ts';
import { Melee, Weapon } from './arms.ts';
import type { AttackStatus } from './functions.ts';
import { attackOf } from './functions.ts';
import { combatModule, weaponsIn } from './module.ts';
import { Projectile } from './projectiles.ts';
import type { HoldReason } from './weapons.ts';

declare module '../../core/debug/tools.ts' {
  interface Explanation {
    attack?: AttackStatus;
  }
}

const HOLDS: Readonly<Record<Exclude<HoldReason, 'no-order'>, string>> = {
  reacting: 'it is still reacting',
  cooling: 'it is recovering from its last attack',
  'out-of-range': 'the target is out of range',
  'no-token': 'others are attacking that target, and it waits its turn',
  wall: 'the shot would hit',
  obstacle: 'the shot would hit',
  ally: 'the shot would hit its ally',
};

/** What the stock `attack` waits for before it gives an order. */
function hindrance(world: World, { entity, target, memories = [] }: Explanation): string {
  const [record] = memories;
  if (!target || !record || !world.hasComponent(entity, Transform)) return '';
  if (!record.seen) return " It doesn't see its target.";
  const { x, y } = world.transform(entity).getPosition();
  const distance = lengthOf(record.x - x, record.y - y);
  if (!world.hasComponent(entity, Weapon)) {
    return weaponsIn(world).reaches(slotOf(entity), target, record) ? '' : ' Its target is out of reach.';
  }
  const { bandMin, bandMax } = world.get(entity, Weapon);
  const outside = distance < bandMin || distance > bandMax;
  return outside ? ` Its target is outside its band of ${round(bandMin)} to ${round(bandMax)}.` : '';
}

function ofAttack(world: World, facts: Explanation, { phase, progress, hold, blocker }: AttackStatus): string {
  if (hold === 'no-order')
    return `It is not attacking, because its brain has not ordered it to.${hindrance(world, facts)}`;
  if (!hold) return `It is attacking, and ${percent(progress)} through the phase "${phase}".`;
  return `It holds fire, because ${HOLDS[hold]}${blocker ? ` ${blockerName(world, blocker)}` : ''}.`;
}

function drawProjectiles(sketch: Sketch): void {
  const projectiles = sketch.sim.ecs.store(Projectile);
  const radiusOf = (slot: number): number => projectiles.fields.radius[projectiles.rowOf(slot)]!;
  sketch.eachNear(projectiles, sketch.limit, radiusOf, (slot) => {
    const circle = { type: 'circle', ...sketch.at(slot), radius: radiusOf(slot) } as const;
    sketch.add(slot, circle, { color: COLORS.wary, fill: 0.3, stroke: 0.9 });
  });
}

export const combatTools: ModuleTools = {
  module: combatModule,
  explain(world, explanation) {
    const { entity } = explanation;
    if (!world.hasComponent(entity, Weapon) && !world.hasComponent(entity, Melee)) return [];
    explanation.attack = attackOf(world, entity);
    return [ofAttack(world, explanation, explanation.attack)];
  },
  layers: { boxes: { draw: drawProjectiles } },
};
