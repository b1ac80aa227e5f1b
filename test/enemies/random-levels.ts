import { createRandom } from '../../src/core/math/random.ts';

/** A connected level of four rooms with doorways one to three tiles wide, and pillars. */
export function randomLevel(seed: number) {
  const random = createRandom(seed);
  const between = (min: number, max: number) => min + Math.floor(random() * (max - min + 1));
  const [width, height] = [between(22, 32), between(16, 24)];
  const [wallX, wallY] = [between(8, width - 9), between(6, height - 7)];
  const solid = Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => [0, wallX, width - 1].includes(x) || [0, wallY, height - 1].includes(y)),
  );
  for (const x of [between(1, wallX - 3), between(wallX + 1, width - 4)])
    solid[wallY]!.fill(false, x, x + between(1, 3));
  for (const y of [between(1, wallY - 3), between(wallY + 1, height - 4)]) {
    for (const row of solid.slice(y, y + between(1, 3))) row[wallX] = false;
  }
  // A pillar keeps a free ring round it, so that it can never cut the level in two.
  for (let tries = between(10, 60); tries > 0; tries--) {
    const [w, h] = [between(1, 3), between(1, 2)];
    const [x, y] = [between(2, width - 2 - w), between(2, height - 2 - h)];
    if (solid.slice(y - 1, y + h + 1).some((row) => row.slice(x - 1, x + w + 1).includes(true))) continue;
    for (const row of solid.slice(y, y + h)) row.fill(true, x, x + w);
  }
  const taken = new Set<number>();
  /** The centre of a free tile that has not been given out before. */
  const spot = (): [number, number] => {
    const [x, y] = [between(1, width - 2), between(1, height - 2)];
    if (solid[y]![x] || taken.has(y * width + x)) return spot();
    taken.add(y * width + x);
    return [16 * x + 8, 16 * y + 8];
  };
  return { rows: solid.map((row) => row.map((wall) => (wall ? '#' : '.')).join('')), spot, random };
}
