import fc from 'fast-check';
import { atan2Degrees, cosDegrees, createRandom, exp, log, pow, sinDegrees } from 'foecraft';
import { expect, test } from 'vitest';

const between = (min, max) => fc.double({ min, max, noNaN: true });

test("portable trigonometry agrees with the engine's, and is exact at right angles", () => {
  fc.assert(
    fc.property(between(-720, 720), between(-1e6, 1e6), between(1e-9, 1e6), (degrees, x, y) => {
      expect(sinDegrees(degrees)).toBeCloseTo(Math.sin((degrees * Math.PI) / 180), 13);
      expect(cosDegrees(degrees)).toBeCloseTo(Math.cos((degrees * Math.PI) / 180), 13);
      expect(atan2Degrees(y, x)).toBeCloseTo((Math.atan2(y, x) * 180) / Math.PI, 11);
    }),
    { numRuns: 1000 },
  );
  expect([0, 90, 180, 270, -90].map((degrees) => [cosDegrees(degrees), sinDegrees(degrees)])).toEqual([
    [1, 0],
    [0, 1],
    [-1, 0],
    [0, -1],
    [0, -1],
  ]);
  expect(
    [
      [0, 0],
      [0, -1],
      [-1, -1],
      [-1, 0],
    ].map(([y, x]) => atan2Degrees(y, x)),
  ).toEqual([0, 180, -135, -90]);
});

test("portable powers agree with the engine's", () => {
  fc.assert(
    fc.property(between(1e-6, 1e6), between(-20, 20), (base, exponent) => {
      expect(exp(exponent) / Math.exp(exponent)).toBeCloseTo(1, 13);
      expect(log(base)).toBeCloseTo(Math.log(base), 13);
      expect(pow(base, exponent) / base ** exponent).toBeCloseTo(1, 11);
    }),
  );
  expect([pow(-2, 3), pow(0, 0.5), pow(7, 0)]).toEqual([-8, 0, 1]);
});

test('seeded numbers repeat by seed and spread evenly', () => {
  const draw = (seed) => Array.from({ length: 20_000 }, createRandom(seed));
  const tenths = Array(10).fill(0);
  for (const value of draw(1)) tenths[Math.floor(value * 10)]++;
  expect(tenths.map((count) => Math.abs(count - 2000) < 150)).toEqual(Array(10).fill(true));
  expect(draw(1)).toEqual(draw(1));
  expect(draw(2)[0]).not.toBe(draw(1)[0]);
});
