import { Route } from '../bodies/index.ts';
import { slotOf } from '../ecs/index.ts';
import { lengthOf } from '../math/index.ts';
import { coreModule } from '../world/index.ts';
import { COLORS } from './shapes.ts';
import type { Sketch } from './sketch.ts';
import type { Explanation, ModuleTools } from './tools.ts';
import { place } from './words.ts';

function ofJourney({ status, goal, path }: NonNullable<Explanation['journey']>): string[] {
  const left = path.reduce(
    (sum, { x, y }, i) => sum + (i > 0 ? lengthOf(x - path[i - 1]!.x, y - path[i - 1]!.y) : 0),
    0,
  );
  return {
    idle: [],
    moving: [
      `It is walking to ${place(goal)}${left > 0 ? `, with ${Math.round(left)} units to go` : ', and waiting for a path'}.`,
    ],
    stuck: [`It is stuck on its way to ${place(goal)}, and keeps trying.`],
    arrived: [`It has arrived at ${place(goal)}.`],
    unreachable: [`It can't reach ${place(goal)}, and has come as near as it can.`],
  }[status];
}

/** What is left of each path, and the selected entity's whole route. */
function drawPaths(sketch: Sketch): void {
  const { sim, selected } = sketch;
  const routes = sim.ecs.store(Route);
  if (selected >= 0 && routes.has(selected)) {
    const { points: xy, loop } = routes.table.read(routes.rowOf(selected));
    const points = Array.from({ length: xy.length >> 1 }, (_, i) => ({ x: xy[2 * i]!, y: xy[2 * i + 1]! }));
    sketch.line(selected, loop ? [...points, ...points.slice(0, 1)] : points, COLORS.white, 0.4, true);
  }
  for (const locomotion of sketch.world.services.locomotions.all) {
    sketch.each(sim.ecs.store(locomotion.component), sketch.limit, (slot) => {
      const [start, ...ahead] = locomotion.journey?.(slot).path ?? [];
      const color = locomotion.status(slot) === 'stuck' ? COLORS.alert : COLORS.path;
      if (!start || !sketch.line(slot, [sketch.at(slot), ...ahead], color, slot === selected ? 1 : 0.6)) return false;
      sketch.marker(slot, ahead.at(-1)!, 'dot', 6, color);
      return true;
    });
  }
}

/** Explains and draws every way of moving, through the locomotion service. */
export const journeyTools: ModuleTools = {
  module: coreModule,
  explain(world, explanation) {
    const slot = slotOf(explanation.entity);
    const locomotion = world.services.locomotions.of(slot);
    if (!locomotion?.journey) return [];
    explanation.journey = { status: locomotion.status(slot), ...locomotion.journey(slot) };
    return ofJourney(explanation.journey);
  },
  layers: { paths: { legend: ['Paths', 'The way ahead; red when stuck.'], draw: drawPaths } },
};
