import { createRandom, type Point } from 'foecraft';

export const TILE = 16;

/**
 * A square map of connected rooms as rows of text: a wall every `room` tiles with a doorway in each,
 * and pillars until `walls` of all tiles are solid.
 */
export function roomRows(side: number, { seed = 1, room = 16, walls = 0.2 } = {}): string[] {
  const random = createRandom(seed);
  const between = (min: number, max: number): number => min + Math.floor(random() * (max - min + 1));
  const solid = Array.from({ length: side }, (_, y) =>
    Array.from({ length: side }, (_, x) => x % room === 0 || y % room === 0 || x === side - 1 || y === side - 1),
  );
  for (let wall = room; wall < side - 1; wall += room) {
    for (let start = 0; start < side - 5; start += room) {
      const last = Math.min(room, side - 1 - start) - 3;
      const [across, down] = [start + between(1, last), start + between(1, last)];
      for (let i = 0; i < 3; i++) solid[wall]![across + i] = solid[down + i]![wall] = false;
    }
  }
  // A pillar keeps a free ring round it, so that it can never cut the map in two.
  let count = solid.flat().filter(Boolean).length;
  for (let tries = 0; count < walls * side * side && tries < side * side * 4; tries++) {
    const [width, height] = [between(1, 3), between(1, 3)];
    const [x, y] = [between(2, side - 2 - width), between(2, side - 2 - height)];
    if (solid.slice(y - 1, y + height + 1).some((row) => row.slice(x - 1, x + width + 1).includes(true))) continue;
    for (const row of solid.slice(y, y + height)) row.fill(true, x, x + width);
    count += width * height;
  }
  return solid.map((row) => row.map((wall) => (wall ? '#' : '.')).join(''));
}

/** The centre of a random free tile, in world units. */
export function freeSpot(rows: readonly string[], random: () => number): Point {
  for (;;) {
    const [column, row] = [Math.floor(random() * rows[0]!.length), Math.floor(random() * rows.length)];
    if (rows[row]![column] === '.') return { x: (column + 0.5) * TILE, y: (row + 0.5) * TILE };
  }
}
