import { Collider, Health, Transform } from 'foecraft';
import { explain, overlayOf } from 'foecraft/debug';
import { loadWorld, saveWorld, sceneFromJson, worldFromScene } from 'foecraft/formats';
import { expect, test } from 'vitest';
import { edgesOf, rayTouches } from '../shapes/oracles.ts';
import { GENRES, mixture, TICKS } from './mixtures.ts';

const FIRST = Number(process.env.FOECRAFT_SEED ?? 0);
const SEEDS = 3;

/** Whether a body's box, less a hair, overlaps a shape or a tile that was a wall and has not been opened. */
function isInWall(world, rows, body) {
  const { left, top, right, bottom } = world.transform(body).getBounds();
  const hair = 0.02;
  for (let row = Math.floor((top + hair) / 16); 16 * row < bottom - hair; row++) {
    for (let column = Math.floor((left + hair) / 16); 16 * column < right - hair; column++)
      if (rows[row]?.[column] !== '.' && world.level.isSolid(column, row)) return true;
  }
  const [x0, y0, x1, y1] = [left + hair, top + hair, right - hair, bottom - hair];
  const sides = edgesOf({
    points: [
      [x0, y0],
      [x1, y0],
      [x1, y1],
      [x0, y1],
    ],
  });
  return sides.some(([from, to]) => rayTouches(world.level.shapes ?? [], from, to));
}

/** Plays one mixture, and returns what went wrong. */
async function trial(genre, seed) {
  const { scene: json, deeds, savedAt } = mixture(genre, seed);
  const scene = await sceneFromJson(json);
  const options = { capacity: 256, ...(seed % 2 === 1 && { levelOfDetail: { radius: 96 } }) };
  const world = worldFromScene(scene, options);
  const faults = new Set<string>();
  const step = (one) => {
    for (const [tick, deed] of deeds) if (tick === one.tick) deed(one);
    one.step();
  };
  let [save, snapshot] = [];
  while (world.tick < TICKS) {
    if (world.tick === savedAt) [save, snapshot] = [JSON.stringify(saveWorld(world)), world.snapshot()];
    step(world);
    for (const body of world.query(Health, Transform, Collider)) {
      if (isInWall(world, json.level.rows, body)) faults.add(`a ${world.kindOf(body)} is in a wall`);
      if (world.tick % 50 !== 0) continue;
      const text = explain(world, body).sentences.join(' ');
      if (/undefined|NaN|\[object/.test(text)) faults.add(text);
    }
    if (world.tick % 50 === 0) overlayOf(world);
  }
  // Only the first run was asked for explanations and overlays, which must change nothing.
  const hash = world.hash();
  const loaded = worldFromScene(scene, { ...options, kernels: 'scalar' });
  loadWorld(loaded, JSON.parse(save));
  world.restore(snapshot);
  for (const [name, one] of Object.entries({ save: loaded, snapshot: world })) {
    while (one.tick < TICKS) step(one);
    if (one.hash() !== hash) faults.add(`the ${name} of tick ${savedAt} resumes to another hash`);
  }
  return [...faults];
}

test.each(GENRES)(
  'on %s, any enemies under any verbs keep out of walls, explain themselves and resume',
  async (genre) => {
    const faults = [];
    for (let seed = FIRST; seed < FIRST + SEEDS; seed++) {
      const found = await trial(genre, seed).catch((error) => [error.stack]);
      faults.push(...found.map((fault) => `seed ${seed}: ${fault}`));
    }
    expect(faults).toEqual([]);
  },
);
