import { join } from 'node:path';
import { Blocks, createPathfinder, createWorld, makeNoise, raycast, sweepBox } from 'foecraft';
import { readLevel } from 'foecraft/node';
import { describe, expect, test } from 'vitest';
import { corpus, corpusFiles } from '../support/corpus.ts';

const maps = ['tiled', 'games']
  .flatMap((folder) => corpusFiles(folder, /\.(tmx|tmj|json)$/))
  .filter((file) => !/oblique|tileset_not_found/.test(file));

/** Places a few cells apart with a wall between them, and a way round it that is not far. */
function* placesApart(level, size) {
  const paths = createPathfinder(level);
  const isClear = (from, to) => sweepBox(level, from, to, { size }) === null;
  for (let cell = 0; cell < level.width * level.height; cell++) {
    const [column, row] = [cell % level.width, Math.floor(cell / level.width)];
    for (const [across, down] of [
      [4, 0],
      [0, 4],
    ]) {
      const [from, to] = [level.cellCenter(column, row), level.cellCenter(column + across, row + down)];
      if (level.isSolid(column, row) || level.isSolid(column + across, row + down) || isClear(from, to)) continue;
      const path = paths.find(from, to, { size });
      const straight = Math.hypot(to.x - from.x, to.y - from.y);
      if (path && !path.startMoved && !path.goalMoved && path.length > 1.1 * straight && path.length < 4 * straight)
        yield { from, to, path };
    }
  }
}

describe.skipIf(!corpus)('on maps made by other people', () => {
  test.for(maps)('a guard chases a player round the walls of %s', async (file, { skip }) => {
    const level = await readLevel(join(corpus, file), { checkImages: false });
    skip(level.solidRules.length === 0, 'It has no walls.');
    const tile = Math.min(level.tileWidth, level.tileHeight);
    const size = [0.5 * tile, 0.5 * tile];
    const [found] = placesApart(level, size);
    skip(!found, 'It has no wall to go round.');
    const { from, to, path } = found;
    const world = createWorld({ level });
    const player = world.spawn('player', { ...to, size, health: 1000 });
    const guard = world.spawn('guard', { ...from, size, speed: 4 * tile, sight: { range: 12 * tile, fov: 360 } });
    world.step();
    makeNoise(world, { ...to, radius: 2 * path.length, source: player });
    let [chased, gap] = [false, Infinity];
    for (let tick = 0; tick < 1200 && !(chased && gap < tile + 16); tick++) {
      world.step();
      const at = world.transform(guard).getPosition();
      expect(raycast(level, at, at, { blocks: Blocks.Movement })).toBeNull();
      chased ||= world.statusOf(guard).target === player;
      gap = Math.hypot(at.x - to.x, at.y - to.y);
    }
    expect([chased, gap < tile + 16]).toEqual([true, true]);
  });
});
