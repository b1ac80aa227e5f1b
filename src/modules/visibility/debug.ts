import { Playable, Transform } from '../../core/bodies/index.ts';
import { type Explanation, type ModuleTools, percent, type Sketch } from '../../core/debug/index.ts';
import { slotOf } from '../../core/ecs/index.ts';
import type { World } from '../../core/world/index.ts';
import { awarenessColor } from '../sight/debug-overlay.ts';
import { eyesIn } from '../sight/index.ts';
import { sightConeFor, visibilityOf } from './functions.ts';
import { visibilitiesIn, visibilityModule } from './module.ts';

function explain(world: World, { entity }: Explanation): string[] {
  const { sim } = world;
  const slot = slotOf(entity);
  if (!sim.transforms.has(slot) || !(sim.playables.has(slot) || sim.teams.has(slot))) return [];
  const share = visibilityOf(world, entity);
  return share < 1 ? [`Its visibility is ${percent(share)}, so it is seen within that share of a foe's range.`] : [];
}

/** Inside each cone, the part in which the selected player, or else the first, is seen at its present visibility. */
function drawInnerCones(sketch: Sketch): void {
  const { world, sim, selected } = sketch;
  if (!visibilitiesIn(world).isActive) return;
  const chosen = selected >= 0 && sim.playables.has(selected);
  const player = chosen ? world.entityAt(selected) : world.query(Playable, Transform)[0];
  if (!player || visibilityOf(world, player) === 1) return;
  const { store } = eyesIn(world);
  sketch.each(store, Math.ceil(sketch.limit / 10), (slot) => {
    const { x, y } = sketch.at(slot);
    if (!sim.isHostile(slot, slotOf(player)) || !sketch.shows(x, y, store.fields.range[slot]!)) return false;
    const points = sightConeFor(world, world.entityAt(slot), player);
    if (!sketch.showsAny(points)) return false;
    sketch.add(slot, { type: 'polygon', points }, { color: awarenessColor(sketch, slot), fill: 0.25, stroke: 0.9 });
    return true;
  });
}

export const visibilityTools: ModuleTools = {
  module: visibilityModule,
  explain,
  layers: { cones: { draw: drawInnerCones } },
};
