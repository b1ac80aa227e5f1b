import { slotOf } from '../ecs/index.ts';
import { coreModule } from '../world/index.ts';
import { COLORS } from './shapes.ts';
import type { Sketch } from './sketch.ts';
import type { ModuleTools } from './tools.ts';
import { round } from './words.ts';

/** The circle round each player inside which enemies are updated in every tick. */
function drawRadii(sketch: Sketch): void {
  const { detail, playables } = sketch.sim;
  if (!detail) return;
  const { radius } = detail;
  sketch.eachNear(
    playables,
    sketch.limit,
    () => radius,
    (slot) => {
      const style = { color: COLORS.player, fill: 0, stroke: 0.5, dashed: true };
      sketch.add(slot, { type: 'circle', ...sketch.at(slot), radius }, style);
    },
  );
}

/** Says that an enemy is too far off to be updated in every tick, and draws where that begins. */
export const detailTools: ModuleTools = {
  module: coreModule,
  explain({ sim }, { entity }) {
    const { detail } = sim;
    const slot = slotOf(entity);
    if (!detail?.updates.has(slot) || detail.isNear(slot)) return [];
    const far = `It is over ${round(detail.radius)} from every player`;
    const { skipped, dueIn } = detail.updates.table.read(slot);
    const { hurtTick } = sim.healths.fields;
    if (dueIn === 0 || sim.restraints.has(slot) || hurtTick[slot]! > Math.max(0, sim.tick + 1 - sim.tickRate))
      return [`${far}, but has been woken, so it is updated in every tick.`];
    return [
      `${far}, so it senses, thinks and avoids as seldom as once in ${detail.period} ticks. It last did at tick ${sim.tick - skipped}.`,
    ];
  },
  layers: { origins: { draw: drawRadii } },
};
