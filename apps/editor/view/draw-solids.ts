import { Blocks, type Level } from 'foecraft';
import { platformLines } from 'foecraft/debug';
import { type Pen, pointsOf } from './pen.ts';

/** As 0xAABBGGRR: red for a solid, blue for what stops only some things, green for cover, brown for a cost. */
function colourOf(blocks: number, cost = 1): number {
  if (blocks === Blocks.Everything) return 0x664c3dd4;
  if (blocks !== Blocks.Nothing) return blocks & Blocks.Movement ? 0x77eaa65a : 0x775cce8c;
  return cost === 1 ? 0 : 0x664378b0;
}

export const cssOf = (colour: number, alpha = (colour >>> 24) / 255): string =>
  `rgb(${colour & 255} ${(colour >> 8) & 255} ${(colour >> 16) & 255} / ${alpha})`;

/** The colour of a whole tile. Shapes are drawn apart, and not as the tiles that they round to. */
export function solidColour(level: Level, column: number, row: number): number {
  return colourOf(level.tileBlocksAt(column, row), level.costAt(column, row));
}

/** The level's polygons, thin walls and platforms, as the game takes them. */
export function drawShapes(pen: Pen, level: Level): void {
  const { left, top, right, bottom } = pen.visible;
  for (const { points, closed, blocks } of level.shapes) {
    const outside = (axis: 0 | 1, least: number, most: number): boolean =>
      points.every((point) => point[axis] < least) || points.every((point) => point[axis] > most);
    if (outside(0, left, right) || outside(1, top, bottom)) continue;
    pen.path(pointsOf(points), closed);
    if (closed) pen.fill(cssOf(colourOf(blocks)));
    pen.stroke(cssOf(colourOf(blocks), 0.9), closed ? 1 : 2.5);
  }
  for (const tile of level.platforms) {
    if (!pen.sees(level.cellCenter(tile.column, tile.row), level.tileWidth + level.tileHeight)) continue;
    for (const { color, points } of platformLines(level, tile)) {
      pen.path(points.flatMap((x, i) => (i % 2 ? [] : { x, y: points[i + 1]! }))).stroke(`#${color.toString(16)}`, 2);
    }
  }
}

/** Traces each hexagon or diamond in view, and has `paint` fill or stroke it. From afar it traces none. */
export function forEachStaggeredCell(pen: Pen, level: Level, paint: (column: number, row: number) => void): void {
  if (Math.max(level.tileWidth, level.tileHeight) < 5 * pen.pixel) return;
  const { left, top, right, bottom } = pen.visible;
  const [from, to] = [level.cellAt({ x: left, y: top }), level.cellAt({ x: right, y: bottom })];
  for (let row = Math.max(0, from.row - 1); row <= Math.min(level.height - 1, to.row + 1); row++) {
    for (let column = Math.max(0, from.column - 1); column <= Math.min(level.width - 1, to.column + 1); column++) {
      pen.path(pointsOf(level.layout!.cornersOf!(column, row)), true);
      paint(column, row);
    }
  }
}
