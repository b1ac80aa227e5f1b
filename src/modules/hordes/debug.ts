import type { ModuleTools, Sketch } from '../../core/debug/index.ts';
import { COLORS } from '../../core/debug/index.ts';
import { hordeModule, hordesIn } from './module.ts';

/** Swarmers of another size or team follow another field. More than these would hide each other. */
const FLOW_COLORS = [COLORS.path, COLORS.wary, COLORS.noise];

/** An arrow is one line, so a view holds more of them than of entities. */
const ARROWS_A_LIMIT = 6;

/** The way that a swarmer would go from each tile in view, or from every few tiles if they are too many. */
function drawFlow(sketch: Sketch): void {
  const { level } = sketch.sim;
  if (!level.bounded) return;
  const fields = hordesIn(sketch.world).fields();
  const [first, top, last, bottom] = sketch.tilesInView;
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

export const hordeTools: ModuleTools = {
  module: hordeModule,
  layers: { flow: { legend: ['Flow', 'The way that swarmers go from each tile.'], optional: true, draw: drawFlow } },
};
