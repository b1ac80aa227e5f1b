import fc from 'fast-check';
import { checkSight, createWorld, levelFromRows } from 'foecraft';
import { expect, test } from 'vitest';
import { randomRows } from '../support/worlds.ts';

const clear = (level, [x, y], [toX, toY]) =>
  checkSight(level, { x, y, heading: { x: 1, y: 0 }, range: Infinity, fov: 360, rays: 1 }, { x: toX, y: toY }).visible;

/** Tries every tile, and those round the level: a segment misses a square when an axis or its own line separates them. */
function oracle(rows, [x0, y0], [x1, y1]) {
  for (let row = -2; row < rows.length + 2; row++) {
    for (let column = -2; column < rows.length + 2; column++) {
      if (rows[row]?.[column] === '.') continue;
      const [xs, ys] = [
        [16 * column, 16 * column + 16],
        [16 * row, 16 * row + 16],
      ];
      if (Math.max(x0, x1) < xs[0] || Math.min(x0, x1) > xs[1] || Math.max(y0, y1) < ys[0] || Math.min(y0, y1) > ys[1])
        continue;
      const sides = xs.flatMap((x) => ys.map((y) => (x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)));
      if (Math.min(...sides) <= 0 && Math.max(...sides) >= 0) return false;
    }
  }
  return true;
}

// Mostly on grid lines and tile centres, or one lattice step off them.
const coordinate = fc
  .tuple(fc.integer({ min: -1, max: 17 }), fc.constantFrom(0, 0, 0, 0, 1 / 16, -1 / 16, 4, 2.5625))
  .map(([half, off]) => 8 * half + off);
const segments = fc.array(fc.tuple(fc.tuple(coordinate, coordinate), fc.tuple(coordinate, coordinate)), {
  minLength: 150,
  maxLength: 150,
});

test('a ray agrees with a brute-force oracle on tie-heavy points: reversed, mirrored, transposed and as obstacles', () => {
  let open = 0;
  fc.assert(
    fc.property(randomRows(8), segments, (rows, segments) => {
      const level = levelFromRows(rows);
      const mirrored = levelFromRows(rows.map((row) => [...row].reverse().join('')));
      const transposed = levelFromRows(rows.map((_, column) => rows.map((row) => row[column]).join('')));
      const world = createWorld({ level: levelFromRows(Array(8).fill('........')) });
      for (const [i, tile] of [...rows.join('')].entries()) {
        if (tile === '#') world.spawn('obstacle', { x: 16 * (i % 8) + 8, y: 16 * (i >> 3) + 8, size: [16, 16] });
      }
      for (const [a, b] of segments) {
        const expected = oracle(rows, a, b);
        open += expected;
        const answers = [
          clear(level, a, b),
          clear(level, b, a),
          clear(mirrored, [128 - a[0], a[1]], [128 - b[0], b[1]]),
          clear(transposed, [a[1], a[0]], [b[1], b[0]]),
          clear(world.level, a, b),
        ];
        if (answers.includes(!expected)) expect({ a, b, answers }).toEqual({ a, b, answers: Array(5).fill(expected) });
      }
    }),
    { numRuns: 150 },
  );
  expect(open).toBeGreaterThan(1500);
});

test('a closed room stops every ray along each axis and grid line, out to the last row and column', () => {
  const level = levelFromRows(['.....', '.###.', '.#.#.', '.###.', '.....']);
  const inside = [33, 40, 47].flatMap((x) => [33, 40, 47].map((y) => [x, y]));
  const ring = Array.from({ length: 81 }, (_, at) => at).flatMap((at) => [
    [at, 8],
    [at, 79],
    [8, at],
    [79, at],
    [at, 80],
    [1e9, at],
  ]);
  expect(inside.flatMap((eye) => ring.filter((point) => clear(level, eye, point) || clear(level, point, eye)))).toEqual(
    [],
  );
  expect([clear(level, [1, 72], [79, 72]), clear(level, [72, 1], [72, 79])]).toEqual([true, true]);
  expect([clear(level, [1, 64], [79, 64]), clear(level, [16, 79], [16, 1])]).toEqual([false, false]);
});

test('a ray across the largest level is still exact', () => {
  const rows = Array.from({ length: 4096 }, (_, row) =>
    row === 4000 ? `${'.'.repeat(4001)}#`.padEnd(4096, '.') : '.'.repeat(4096),
  );
  const level = levelFromRows(rows);
  expect([clear(level, [8, 8], [65528, 65528]), clear(level, [8, 8], [65528, 65528.0625])]).toEqual([false, true]);
});
