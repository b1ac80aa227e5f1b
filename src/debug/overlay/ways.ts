import { Route } from '../../core/bodies/index.ts';
import { Hordes } from '../../modules/hordes/index.ts';
import { Walkers } from '../../modules/walkers/index.ts';
import { tilesInView } from './bodies.ts';
import { COLORS } from './shapes.ts';
import type { Sketch } from './sketch.ts';

/** Swarmers of another size or team follow another field. More than these would hide each other. */
const FLOW_COLORS = [COLORS.path, COLORS.wary, COLORS.noise];

/** An arrow is one line, so a view holds more of them than of entities. */
const ARROWS_A_LIMIT = 6;

/** The way that a swarmer would go from each tile in view, or from every few tiles if they are too many. */
export function drawFlow(sketch: Sketch): void {
  const { level } = sketch.sim;
  if (!level.bounded) return;
  const fields = sketch.sim.shared(Hordes).fields();
  const [first, top, last, bottom] = tilesInView(sketch);
  const tiles = Math.max(0, last - first + 1) * Math.max(0, bottom - top + 1);
  const every = Math.max(1, Math.ceil(Math.sqrt(tiles / (ARROWS_A_LIMIT * sketch.limit))));
  const half = 0.28 * every * Math.min(level.tileWidth, level.tileHeight);
  if (fields.length > FLOW_COLORS.length || (fields.length > 0 && every > 1)) sketch.overflow();
  for (const [i, field] of fields.slice(0, FLOW_COLORS.length).entries()) {
    // Counting from the level's corner keeps the arrows still while the view moves.
    for (let row = every * Math.ceil(top / every); row <= bottom; row += every) {
      for (let column = every * Math.ceil(first / every); column <= last; column += every) {
        const cell = level.cellIndex(column, row);
        const [x, y] = [field.centreX(cell), field.centreY(cell)];
        if (field.cellOf(x, y) !== cell || !field.sample(x, y) || field.distance < half) continue;
        const [dx, dy] = [half * field.headingX, half * field.headingY];
        const at = (along: number, across: number) => ({
          x: x + along * dx - across * dy,
          y: y + along * dy + across * dx,
        });
        sketch.line(-1, [at(-1, 0), at(1, 0), at(0.3, 0.5), at(1, 0), at(0.3, -0.5)], FLOW_COLORS[i]!, 0.55);
      }
    }
  }
}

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
