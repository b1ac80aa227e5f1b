import { FoecraftError } from '../../core/math/index.ts';
import type { Level, LevelShape } from '../../core/space/index.ts';
import { addShapes, addShapesToCells, readShape } from '../../modules/shapes/index.ts';
import { damaged, listAt, recordAt, wholeAt } from '../save/envelope.ts';
import { expand, runsOf } from './tiles.ts';

/** A level's shapes, and what they make each tile block in the coarse view. It is empty for a plain tile level. */
export function encodeShapes(source: Level): { shapes?: readonly LevelShape[]; coarse?: number[] } {
  const level = source.frozen();
  const { geometry } = level;
  return geometry ? { shapes: level.shapes, coarse: runsOf(level, (cell) => geometry.coarse[cell]!) } : {};
}

function decodeShape(place: string, encoded: unknown, { width, height }: Level): LevelShape {
  const { tile, ...options } = recordAt(place, encoded);
  let shape: LevelShape;
  try {
    shape = readShape(place, options);
  } catch (error) {
    throw error instanceof FoecraftError ? damaged(place, error.message.replace(`${place}: `, '').slice(0, -1)) : error;
  }
  if (tile === undefined) return shape;
  const [column, row] = listAt(`${place}, "tile"`, tile);
  return { ...shape, tile: [wholeAt(place, column, 0, width - 1), wholeAt(place, row, 0, height - 1)] };
}

/** `tiles` with the shapes of a replay's body, if it has any. */
export function decodeShapes(file: string, body: Record<string, unknown>, tiles: Level): Level {
  if (body.shapes === undefined) return tiles;
  if (!tiles.bounded) throw damaged(`${file}, "shapes"`, 'open space has none');
  const list = listAt(`${file}, "shapes"`, body.shapes);
  const shapes = list.map((shape, i) => decodeShape(`${file}, "shapes"[${i}]`, shape, tiles));
  return (tiles.layout?.staggered ? addShapesToCells : addShapes)(
    tiles,
    shapes,
    expand(`${file}, "coarse"`, body.coarse, tiles.width * tiles.height),
  );
}
