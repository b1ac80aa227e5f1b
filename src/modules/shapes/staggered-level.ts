import { Blocks, createLevel, type Level, type LevelShape, OWN_SHAPES } from '../../core/space/index.ts';
import type { StaggeredLayout } from '../layouts/index.ts';
import { addShapes } from './shape-level.ts';

/** In a level of up to this many cells, `setTile` can make any of them a wall. */
const MOST_EDITABLE = 1 << 16;

/**
 * Gives each open cell of a staggered or hexagonal level a dormant wall, for `setTile` to turn on. The arguments are
 * those of `addShapes`.
 */
export function addShapesToCells(tiles: Level, shapes: readonly LevelShape[], coarse: ArrayLike<number>): Level {
  const { width, height } = tiles;
  const layout = tiles.layout as StaggeredLayout;
  const owners = new Set(shapes.map(({ tile }) => tile && tile[1] * width + tile[0]));
  const dormant: LevelShape[] = [];
  for (let cell = 0; cell < width * height && width * height <= MOST_EDITABLE; cell++) {
    const tile = [cell % width, Math.floor(cell / width)] as const;
    if (owners.has(cell)) continue;
    dormant.push({ points: layout.cornersOf(...tile), closed: true, blocks: Blocks.Everything, tile, dormant: true });
  }
  const level = addShapes(tiles, [...shapes, ...dormant], coarse);
  for (const { tile } of dormant) level.cells[level.cellIndex(...tile!)]! &= ~OWN_SHAPES;
  return level;
}

/** A level of hexagons or diamonds. Its solid cells become shapes, and so do the notches along its edge. */
export function staggeredLevel(
  layout: StaggeredLayout,
  { width, height, blocks, costs }: { width: number; height: number; blocks: Uint8Array; costs?: Float32Array },
  added: readonly LevelShape[],
  coarse?: Uint8Array,
): Level {
  const shapes = [...added];
  for (let row = -1; row <= height; row++) {
    for (let column = -1; column <= width; column++) {
      const inside = column >= 0 && row >= 0 && column < width && row < height;
      const stops = inside ? blocks[row * width + column]! : Blocks.Everything;
      if (stops === Blocks.Nothing) continue;
      const shape = { points: layout.cornersOf(column, row), closed: true, blocks: stops };
      shapes.push(inside ? { ...shape, tile: [column, row] } : shape);
    }
  }
  const tiles = createLevel({ ...layout.gridOf(width, height), costs });
  tiles.layout = layout;
  return addShapesToCells(
    tiles,
    shapes,
    blocks.map((stops, cell) => stops | (coarse?.[cell] ?? 0)),
  );
}
