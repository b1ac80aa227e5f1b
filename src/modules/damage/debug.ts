import { Health, RESTRAINT } from '../../core/bodies/index.ts';
import type { ModuleTools, Sketch } from '../../core/debug/index.ts';
import { COLORS, percent, round } from '../../core/debug/index.ts';
import type { ComponentType, Entity, Schema, Values } from '../../core/ecs/index.ts';
import { slotOf } from '../../core/ecs/index.ts';
import { atan2Degrees, cosDegrees, sinDegrees } from '../../core/math/index.ts';
import type { World } from '../../core/world/index.ts';
import { Contact } from './contact.ts';
import { Corpse } from './death.ts';
import { Armour, Invulnerability, Resistances, Shield, Stagger } from './defences.ts';
import { damageModule, pipelineIn } from './module.ts';

function defencesOf(world: World, entity: Entity): (string | false)[] {
  const read = <S extends Schema>(type: ComponentType<S>): Values<S> | false =>
    world.hasComponent(entity, type) && world.get(entity, type);
  const seconds = (ticks: number): number => round(ticks / world.tickRate);
  const [armour, shield, resistances] = [read(Armour), read(Shield), read(Resistances)];
  const [frames, stagger, contact, corpse] = [read(Invulnerability), read(Stagger), read(Contact), read(Corpse)];
  const stunned = (world.sim.restraints.fields.flags[slotOf(entity)]! & RESTRAINT.stunned) !== 0;
  const hooks = pipelineIn(world).hooks.filter(({ kinds }) => kinds?.includes(world.kindOf(entity)) ?? true);
  const resisted = resistances ? resistances.types.split('\n').slice(0, resistances.shares.length) : [];
  return [
    corpse && `It is the corpse of ${corpse.kind ? `a ${corpse.kind}` : 'an entity'} of team ${corpse.team}.`,
    shield &&
      (stunned || shield.arc === 0
        ? 'Its shield is down.'
        : `Its shield stops ${percent(shield.reduction)} of hits within ${round(shield.arc / 2)}° of its heading.`),
    armour && `Its armour takes ${round(armour.amount)} off every hit.`,
    ...resisted.map((type, i) => resistances && `It takes ${percent(1 - resistances.shares[i]!)} of ${type} damage.`),
    frames && frames.wait > 0 && `It was just hit, so no hit lands for ${seconds(frames.wait)} s more.`,
    stagger && stagger.wait > 0 && `It can't be staggered again for ${seconds(stagger.wait)} s.`,
    contact &&
      `Its touch deals ${round(contact.damage)} damage${contact.wait > 0 ? `, again in ${seconds(contact.wait)} s` : ''}.`,
    hooks.length > 0 &&
      world.hasComponent(entity, Health) &&
      `Hits on it pass these hooks: ${hooks.map(({ name }) => `"${name}"`).join(', ')}.`,
  ];
}

/** Each shield, as an arc round its bearer. */
function drawShields(sketch: Sketch): void {
  const { sim } = sketch;
  const shields = sim.ecs.store(Shield);
  const { headingX, headingY } = sim.transforms.fields;
  const radiusOf = (slot: number): number => 1.6 * sim.radiusOf(slot) + 1;
  sketch.eachNear(shields, sketch.limit, radiusOf, (slot) => {
    const { x, y } = sketch.at(slot);
    const [arc, radius] = [shields.fields.arc[shields.rowOf(slot)]!, radiusOf(slot)];
    const points = Array.from({ length: 13 }, (_, i) => {
      const angle = atan2Degrees(headingY[slot]!, headingX[slot]!) + arc * (i / 12 - 0.5);
      return { x: x + radius * cosDegrees(angle), y: y + radius * sinDegrees(angle) };
    });
    sketch.line(slot, points, COLORS.white, 0.9, (sim.restraints.fields.flags[slot]! & RESTRAINT.stunned) !== 0);
  });
}

export const damageTools: ModuleTools = {
  module: damageModule,
  explain: (world, { entity }) => defencesOf(world, entity).filter((sentence) => sentence !== false),
  layers: { boxes: { draw: drawShields } },
};
