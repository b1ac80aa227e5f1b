import { checkInteger, FoecraftError } from '../math/index.ts';
import { Blocks, OWN_SHAPES } from '../space/index.ts';
import type { World } from './world.ts';

/**
 * Undoes a world's edits of a tile: at once, or at the end of the tick under way. It has the level's blocks and cost
 * again, and any one-way platform, ladder, slope, hazard or collision shape.
 */
export function restoreTile(world: World, column: number, row: number): void {
  const { level, ecs } = world.sim;
  if (!level.bounded) throw new FoecraftError('This world has no tiles. Give it a "level" in createWorld.');
  checkInteger("A tile's column", column, 0, level.width - 1);
  checkInteger("A tile's row", row, 0, level.height - 1);
  const flags = level.shared.cells[level.cellIndex(column, row)]! & (Blocks.Everything | OWN_SHAPES);
  ecs.later(() => level.edit(column, row, flags, level.shared.costAt(column, row)));
}
