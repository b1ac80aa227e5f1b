import type { Point } from '../../core/math/index.ts';
import type { Sweep } from '../../core/space/index.ts';

/** A place behind an earlier wall counts as this many tiles further away, since it may be another room or a void. */
const BEHIND_WALL = 8;

/** Within this many tiles, solid tiles are tried too: a shape or a slope may leave part of one free. */
const NEAR = 2;

/** Centres worth trying along one axis of a tile: the box against either edge, each quarter, and where it is. */
function centresIn(start: number, size: number, half: number, current: number): number[] {
  const centres = [start + half, start + size - half, start + size / 4, start + size / 2, start + 0.75 * size];
  return current >= start && current <= start + size ? [current, ...centres] : centres;
}

/**
 * The nearest place to `from` where the box of `probe` overlaps nothing, if there is one. `earlier` is the same box
 * in the level as it was before. The search goes outwards in square rings of tiles.
 */
export function nearestFreePlace(probe: Sweep, earlier: Sweep, from: Point): Point | undefined {
  const { level, halfWidth, halfHeight } = probe;
  const { width, height, tileWidth, tileHeight, originX, originY } = level;
  const side = Math.min(tileWidth, tileHeight);
  let best: Point | undefined;
  let least = Infinity;

  const tryPlace = (x: number, y: number): void => {
    const [dx, dy] = [x - from.x, y - from.y];
    let distance = Math.sqrt(dx * dx + dy * dy);
    if (distance >= least || Object.assign(probe, { x, y }).overlaps()) return;
    if (Object.assign(earlier, from, { dx, dy }).run() && earlier.time < 0.999) distance += BEHIND_WALL * side;
    if (distance >= least) return;
    best = { x, y };
    least = distance;
  };
  const tryTile = (column: number, row: number): void => {
    for (const y of centresIn(originY + row * tileHeight, tileHeight, halfHeight, from.y)) {
      for (const x of centresIn(originX + column * tileWidth, tileWidth, halfWidth, from.x)) {
        tryPlace(Math.fround(x), Math.fround(y));
      }
    }
  };

  const middleColumn = Math.min(Math.max(level.columnAt(from.x), 0), width - 1);
  const middleRow = Math.min(Math.max(level.rowAt(from.y), 0), height - 1);
  for (let ring = 0; ring < Math.max(width, height) && (ring - 1) * side < least; ring++) {
    for (let row = Math.max(0, middleRow - ring); row <= Math.min(height - 1, middleRow + ring); row++) {
      const step = Math.abs(row - middleRow) === ring ? 1 : 2 * ring;
      for (let column = middleColumn - ring; column <= middleColumn + ring; column += step) {
        if (level.contains(column, row) && (ring <= NEAR || !level.isSolid(column, row))) tryTile(column, row);
      }
    }
  }
  return best;
}
