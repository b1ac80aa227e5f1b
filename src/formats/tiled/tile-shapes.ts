import type { Point } from '../../core/math/index.ts';
import { addDrawnShape, geometryThrough, moveGeometry } from '../drawn-shapes.ts';
import { placeInCell, tileAxes } from '../gid.ts';
import type { PlacedTile } from '../loaded-level.ts';
import { areaOf, boxAround, type Geometry, turnAbout } from '../shapes.ts';
import type { SolidGrid, Stamp } from '../solid-grid.ts';
import type { SolidTile } from './tile-catalog.ts';

/** A shape this near a cell's edge, in cells, is on it. */
const ON_EDGE = 1 / 1024;

/** A tile's collision shapes in the world, when its picture is drawn as `placed`. */
export function placeShapes(grid: SolidGrid, tile: SolidTile, placed: Omit<PlacedTile, 'opacity'>): Geometry[] {
  const [a, b, c, d] = tileAxes(placed.gid, grid.layout?.options.orientation === 'hexagonal');
  const turn = turnAbout(placed.x, placed.y, placed.rotation);
  return tile.shapes.map((shape) =>
    moveGeometry(shape, (across, down) => {
      const u = ((across - tile.width / 2) * placed.width) / tile.width;
      const v = ((down - tile.height / 2) * placed.height) / tile.height;
      const [x, y] = turn(a * u + c * v, b * u + d * v);
      return grid.layout?.unproject({ x, y }) ?? { x, y };
    }),
  );
}

/**
 * Lays the collision shapes of a tile, with the flips of `gid`, on cell after cell of a layer. The function that it
 * returns takes the centre of the cell as it is drawn, and the level's cell that is nearest.
 */
export function shapeStamper(
  grid: SolidGrid,
  tile: SolidTile,
  gid: number,
  stamp: Stamp,
): (centre: Point, column: number, row: number) => void {
  const { layout, tileWidth, tileHeight } = grid;
  const cell = layout?.options ?? grid;
  const box = placeInCell(gid, tile, cell, layout?.options.orientation === 'hexagonal');
  const origin = layout?.project({ x: 0, y: 0 }) ?? { x: 0, y: 0 };
  const shapes = placeShapes(grid, tile, { ...box, gid, x: origin.x + box.x, y: origin.y + box.y, rotation: 0 });
  const fills = (shape: Geometry): boolean => {
    const { left, top, right, bottom } = boxAround(shape.route!);
    const sides = [-left / tileWidth, right / tileWidth, -top / tileHeight, bottom / tileHeight];
    return (
      sides.every((side) => Math.abs(side - 0.5) < ON_EDGE) && areaOf(shape) > (1 - ON_EDGE) * tileWidth * tileHeight
    );
  };
  if (!layout?.staggered && shapes.length === 1 && fills(shapes[0]!))
    return (_, column, row) => grid.mark(column, row, stamp);
  // A tile that is no larger than its cell counts there in the coarse view, however small its shapes are.
  const small = box.width <= cell.tileWidth && box.height <= cell.tileHeight && box.x === 0 && box.y === 0;
  const coarse = { ...stamp, shaped: true };
  const shaped = { ...stamp, cost: undefined };
  const costly = { ...stamp, blocks: 0 };
  return ({ x, y }, column, row) => {
    grid.mark(column, row, small ? coarse : costly);
    if (small && grid.hasTooManyShapes) return;
    for (const { route, closed } of shapes) {
      const points = route!.map(([dx, dy]): [number, number] => [x + dx, y + dy]);
      const shape = geometryThrough(points, closed);
      if (!small) addDrawnShape(grid, shape, shaped, grid.cellUnder(points));
      else if (grid.contains(column, row))
        grid.addShape({ points, closed: areaOf(shape) > 0, blocks: stamp.blocks, tile: [column, row] });
    }
  };
}
