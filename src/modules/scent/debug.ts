import { type Explanation, labelOf, type ModuleTools, place, round, type Sketch } from '../../core/debug/index.ts';
import { slotOf } from '../../core/ecs/index.ts';
import type { World } from '../../core/world/index.ts';
import { scentModule, scentsIn } from './module.ts';
import { SCENT_TIME } from './scent.ts';

function explain(world: World, { entity }: Explanation): string[] {
  const scents = scentsIn(world);
  const slot = slotOf(entity);
  if (!scents.noses.has(slot) || !world.sim.transforms.has(slot)) return [];
  world.sim.level.sync();
  const row = scents.freshest(slot, 0);
  if (row < 0) return ['It smells no trail.'];
  const mark = scents.marks.read(row);
  const age = round((world.tick - mark.tick) / world.tickRate);
  return [`It smells the trail of ${labelOf(world, mark.owner)} at ${place(mark)}, which is ${age} s old.`];
}

/** A dot for each mark, which fades with age. */
function draw(sketch: Sketch): void {
  const { tick: now, tickRate } = sketch.world;
  const { marks } = scentsIn(sketch.world);
  for (let row = marks.count - 1, drawn = 0; row >= 0 && drawn < sketch.limit; row--) {
    const { x, y, tick } = marks.read(row);
    if (!sketch.shows(x, y)) continue;
    const fill = Math.max(0, 1 - (now - tick) / (SCENT_TIME * tickRate));
    sketch.add(-1, { type: 'circle', x, y, radius: 2 }, { color: 0xb6e36c, fill, stroke: 0 });
    drawn++;
  }
}

export const scentTools: ModuleTools = { module: scentModule, explain, layers: { noise: { draw } } };
