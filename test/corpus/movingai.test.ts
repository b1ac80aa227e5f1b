import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createPathfinder } from '../../src/modules/paths/pathfinder.ts';
import { readLevel } from '../../src/node/index.ts';
import { legs, overlaps } from '../navigation/oracles.ts';
import { corpus, corpusFiles } from '../support/corpus.ts';

/** A scenario file's level and queries, with the ends `offset` tiles into their tiles and lengths in tiles. */
async function readScenarios(file: string, offset: number) {
  const level = await readLevel(join(corpus!, file.replace(/\.scen$/, '')));
  const at = (column: number, row: number) => ({
    x: (column + offset) * level.tileWidth,
    y: (row + offset) * level.tileHeight,
  });
  const lines = readFileSync(join(corpus!, file), 'utf8').trim().split(/\r?\n/).slice(1);
  const scenarios = lines.map((line) => {
    const [x0, y0, x1, y1, length] = line.trim().split(/\s+/).slice(4).map(Number);
    return { from: at(x0!, y0!), to: at(x1!, y1!), length: length! };
  });
  expect(scenarios.length).toBeGreaterThan(100);
  return { level, scenarios, pathfinder: createPathfinder(level) };
}

describe.skipIf(!corpus)('the Moving AI benchmarks', () => {
  const files = corpusFiles('movingai', /\.scen$/);

  test.each(files.filter((file) => !file.includes('anyangle')))('%s has its published lengths', async (file) => {
    const { level, scenarios, pathfinder } = await readScenarios(file, 0.5);
    const wrong = scenarios.filter(({ from, to, length }) => {
      const found = pathfinder.find(from, to, { mode: 'grid' })?.length ?? Infinity;
      return Math.abs(found / level.tileWidth - length) > 0.006;
    });
    expect(wrong).toEqual([]);
  });

  test('any-angle paths are within 1% of the published lengths on average, and never shorter', async () => {
    const { level, scenarios, pathfinder } = await readScenarios('movingai/anyangle/AcrosstheCape.map.scen', 0);
    const ratios = scenarios.map(({ from, to, length }) => {
      const path = pathfinder.find(from, to)!;
      expect([path.points[0], path.points.at(-1)]).toEqual([from, to]);
      expect(legs(path.points).filter(([a, b]) => overlaps(level, a, b, 0))).toEqual([]);
      return path.length / level.tileWidth / length;
    });
    expect(Math.min(...ratios)).toBeGreaterThan(1 - 1e-8);
    expect(ratios.reduce((a, b) => a + b) / ratios.length).toBeLessThan(1.01);
  });
});
