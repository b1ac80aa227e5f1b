import type { Level, Point } from 'foecraft';
import type { LevelObject } from 'foecraft/formats';

/** The free cells that can be walked to from `first`. It marks them in `seen`. */
function regionOf(level: Level, first: number, seen: Uint8Array): number[] {
  const cells = [first];
  seen[first] = 1;
  for (const cell of cells) {
    for (let side = 0; side < 4; side++) {
      const column = (cell % level.width) + (side === 0 ? 1 : side === 1 ? -1 : 0);
      const row = Math.floor(cell / level.width) + (side === 2 ? 1 : side === 3 ? -1 : 0);
      if (level.isSolid(column, row) || seen[row * level.width + column]) continue;
      seen[row * level.width + column] = 1;
      cells.push(row * level.width + column);
    }
  }
  return cells;
}

/**
 * Where to put a player in a level that has none: on the tile of an object that is called a spawn or a start, or else
 * as near the middle as the largest open area gets. Undefined if every tile is solid.
 */
export function startIn(level: Level, objects: readonly LevelObject[] = []): Point | undefined {
  const { width, height } = level;
  const centreOf = (column: number, row: number): Point => ({
    x: level.originX + (column + 0.5) * level.tileWidth,
    y: level.originY + (row + 0.5) * level.tileHeight,
  });
  for (const { name, className, x, y } of objects) {
    const [column, row] = [level.columnAt(x), level.rowAt(y)];
    if (/spawn|start/i.test(name + className) && !level.isSolid(column, row)) return centreOf(column, row);
  }
  const seen = new Uint8Array(width * height);
  let largest: number[] = [];
  for (let cell = 0; cell < seen.length; cell++) {
    if (seen[cell] || level.isSolid(cell % width, Math.floor(cell / width))) continue;
    const region = regionOf(level, cell, seen);
    if (region.length > largest.length) largest = region;
  }
  if (largest.length === 0) return undefined;
  const offCentre = (cell: number): number =>
    Math.abs((cell % width) - width / 2) + Math.abs(Math.floor(cell / width) - height / 2);
  const best = largest.reduce((one, other) => (offCentre(other) < offCentre(one) ? other : one));
  return centreOf(best % width, Math.floor(best / width));
}
