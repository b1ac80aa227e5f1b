import { Route, Walkers } from '../../motion/index.ts';
import { COLORS } from './shapes.ts';
import type { Sketch } from './sketch.ts';

/** What is left of each walker's path, and the selected entity's whole route. */
export function drawPaths(sketch: Sketch): void {
  const { sim, selected } = sketch;
  const routes = sim.ecs.store(Route);
  if (selected >= 0 && routes.has(selected)) {
    const { points: xy, loop } = routes.table.read(routes.rowOf(selected));
    const points = Array.from({ length: xy.length >> 1 }, (_, i) => ({ x: xy[2 * i]!, y: xy[2 * i + 1]! }));
    sketch.line(selected, loop ? [...points, ...points.slice(0, 1)] : points, COLORS.white, 0.4, true);
  }
  const walkers = sim.shared(Walkers);
  sketch.each(walkers.store, sketch.limit, (slot) => {
    const [start, ...ahead] = walkers.pathOf(slot);
    const color = walkers.status(slot) === 'stuck' ? COLORS.alert : COLORS.path;
    if (!start || !sketch.line(slot, [sketch.at(slot), ...ahead], color, slot === selected ? 1 : 0.6)) return false;
    sketch.marker(slot, ahead.at(-1)!, 'dot', 6, color);
    return true;
  });
}
