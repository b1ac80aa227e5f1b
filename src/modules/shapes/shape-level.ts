import { checkKeys, checkPositive, FoecraftError, hashText, mix, show } from '../../core/math/index.ts';
import {
  Blocks,
  checkLevel,
  createLevel,
  Level,
  type LevelShape,
  MAX_LEVEL_SIDE,
  OCCUPIED,
  OWN_SHAPES,
} from '../../core/space/index.ts';
import type { Module } from '../../core/world/index.ts';
import { Grid, Stroke } from './grid.ts';
import { shapeModule } from './module.ts';
import { checkRectangle, readShape, type ShapeOptions } from './shape.ts';
import { ShapeWalls } from './shape-walls.ts';

export interface ShapesOptions {
  /** `[x, y, width, height]` in world units. Outside it is solid. */
  bounds?: readonly number[];
  /** The side of the cells that `isSolid`, `cellAt` and `setTile` count in. Default 16. */
  tileSize?: number;
  /** A level of tiles to put the shapes among, in place of `bounds` and `tileSize`. */
  tiles?: Level;
  shapes: readonly ShapeOptions[];
}

/** The most corners that a level's shapes may have in all. */
const MOST_CORNERS = 1_000_000;
/** A line this near a grid line, in tiles, lies on it. */
const ON_LINE = 1e-9;

/** Marks the cells in which a body may meet a shape, so that a move among the other cells needs no sweep. */
function markOccupied(level: Level, { points, closed }: LevelShape): void {
  const { cells } = level;
  const grid = Grid.of(level);
  const near = ON_LINE * level.tileWidth;
  const stroke = new Stroke();
  const mark = (column: number, row: number): void => {
    cells[level.cellIndex(column, row)]! |= OCCUPIED;
  };
  const forEachEdge = (visit: () => void): void => {
    for (let i = closed ? 0 : 1; i < points.length; i++) {
      stroke.along(...points.at(i - 1)!, ...points[i]!, -near);
      visit();
    }
  };
  forEachEdge(() => stroke.forEachCell(grid, mark));
  // An edge on a grid line is in no cell. One of the two beside it must be marked, and a polygon's inside often is.
  forEachEdge(() => {
    const [upright, flat] = [Math.abs(stroke.dx) <= 2 * near, Math.abs(stroke.dy) <= 2 * near];
    if (!upright && !flat) return;
    const before = upright ? level.columnAt(stroke.x - 4 * near) : level.rowAt(stroke.y - 4 * near);
    if (upright) Object.assign(stroke, { x: stroke.x + 4 * near, reachX: 0 });
    if (flat) Object.assign(stroke, { y: stroke.y + 4 * near, reachY: 0 });
    stroke.forEachCell(grid, (column, row) => {
      if (!(cells[upright ? level.cellIndex(before, row) : level.cellIndex(column, before)]! & OCCUPIED))
        mark(column, row);
    });
  });
}

function hashOf(shapes: readonly LevelShape[]): number {
  return shapes.reduce(
    (hash, { points, closed, blocks, tile }) => mix(hash, hashText([points, closed, blocks, tile].join(';'))),
    0,
  );
}

/**
 * A level with the tiles of `tiles`, and shapes that are already checked among them. `coarse` says what the shapes
 * make each tile block for `isSolid`, row by row. By default a shape counts in the tiles whose centres it covers.
 */
export function addShapes(tiles: Level, added: readonly LevelShape[], coarse?: ArrayLike<number>): Level {
  const shapes = [...tiles.shapes, ...added];
  const corners = shapes.reduce((sum, { points }) => sum + points.length, 0);
  if (corners > MOST_CORNERS) {
    throw new FoecraftError(`The shapes have ${corners} corners, and a level takes ${MOST_CORNERS}. Simplify them.`);
  }
  const level = new Level(tiles.frozen());
  const cells = level.cells.slice();
  const view = tiles.geometry?.coarse.slice() ?? new Uint8Array(cells.length);
  level.cells = cells;
  if (added.some(({ cost }) => cost !== undefined)) {
    level.costs = level.costs?.slice() ?? new Float32Array(cells.length).fill(1);
  }
  for (const shape of added) {
    const { points, closed, blocks, cost, tile } = shape;
    if (tile && level.contains(...tile)) cells[level.cellIndex(...tile)]! |= OWN_SHAPES;
    else if (tile) throw new FoecraftError(`A shape belongs to the tile at ${tile.join(', ')}, outside the level.`);
    if (closed) {
      Grid.of(level).fill(points, (row, first, last) => {
        for (let cell = level.cellIndex(first, row); cell <= level.cellIndex(last, row); cell++) {
          if (!coarse) view[cell]! |= blocks;
          if (blocks & Blocks.Movement) cells[cell]! |= OCCUPIED;
          if (cost !== undefined) level.costs![cell] = cost;
        }
      });
    }
    if (blocks & Blocks.Movement) markOccupied(level, shape);
  }
  for (let i = 0; coarse && i < coarse.length; i++) {
    view[level.cellIndex(i % level.width, Math.floor(i / level.width))]! |= coarse[i]! & Blocks.Everything;
  }
  level.geometry = ShapeWalls.over(level, shapes, view, hashOf(shapes));
  const { requires = [] } = tiles.frozen() as { requires?: readonly Module[] };
  return Object.assign(level, { requires: [...new Set([...requires, shapeModule])] });
}

/** Empty tiles that cover the bounds, and shapes that fill what the last column and row have beyond them. */
function tilesOver({ bounds, tileSize = 16 }: ShapesOptions): [Level, LevelShape[]] {
  const [x, y, across, down] = checkRectangle('"bounds"', bounds);
  const side = checkPositive('"tileSize"', tileSize);
  const [width, height] = [Math.ceil(across / side), Math.ceil(down / side)];
  if (Math.max(width, height) > MAX_LEVEL_SIDE) {
    const least = Math.ceil(Math.max(across, down) / MAX_LEVEL_SIDE);
    throw new FoecraftError(`"bounds" spans more than ${MAX_LEVEL_SIDE} cells. Raise "tileSize" to ${least} or more.`);
  }
  const margins = [
    [x + across, y, width * side - across, height * side],
    [x, y + down, width * side, height * side - down],
  ].filter((box) => box[2]! > ON_LINE * side && box[3]! > ON_LINE * side);
  return [
    createLevel({ width, height, tileWidth: side, tileHeight: side, originX: x, originY: y }),
    margins.map((box) => readShape('"bounds"', { box })),
  ];
}

/** Makes a level from polygons, thin walls, boxes and ellipses. Its paths come from a navmesh. */
export function levelFromShapes(options: ShapesOptions): Level {
  checkKeys('The options of levelFromShapes', options, ['bounds', 'tileSize', 'tiles', 'shapes']);
  const { tiles, shapes } = options;
  if (tiles && (options.bounds !== undefined || options.tileSize !== undefined)) {
    throw new FoecraftError('Tiles give a level its size, so leave out "bounds" and "tileSize".');
  }
  if (tiles && !checkLevel('"tiles"', tiles).bounded) {
    throw new FoecraftError('"tiles" is open space, which has no size. Give "bounds" instead.');
  }
  if (tiles?.layout?.staggered) {
    throw new FoecraftError(`"tiles" is ${tiles.orientation}, and takes no more shapes. Draw them in its map.`);
  }
  if (!Array.isArray(shapes)) {
    throw new FoecraftError(`"shapes" must be a list, such as [{ "box": [0, 0, 32, 8] }], but is ${show(shapes)}.`);
  }
  const [ground, margins] = tiles ? [tiles, []] : tilesOver(options);
  return addShapes(ground, [...Array.from(shapes, (shape, i) => readShape(`shapes[${i}]`, shape)), ...margins]);
}
