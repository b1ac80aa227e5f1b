import { join } from 'node:path';
import { createPathfinder, createWorld, levelFromShapes } from 'foecraft';
import { describe, expect, test } from 'vitest';
import { readMeshMap } from '../../bench/mesh-paths/maps.ts';
import { corpus, corpusFiles } from '../support/corpus.ts';

describe.skipIf(!corpus)('the Iron Harvest benchmark', () => {
  test.each(corpusFiles('meshes', /\.mesh$/))('every path on %s has its published length, in a world too', (file) => {
    const { bounds, shapes, queries } = readMeshMap(join(corpus, file));
    const level = levelFromShapes({ bounds, shapes });
    expect(queries).toHaveLength(2000);
    for (const paths of [level, createWorld({ level }).level].map(createPathfinder)) {
      const wrong = queries.filter(
        ({ from, to, length }) => !(Math.abs(paths.find(from, to)?.length / length - 1) < 1e-5),
      );
      expect(wrong).toEqual([]);
    }
  });
});
