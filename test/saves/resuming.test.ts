import { expect, test } from 'vitest';
import { createRandom } from '../../src/core/math/random.ts';
import { createTimeline } from '../../src/debug/index.ts';
import { loadWorld, openReplay, playReplay, saveWorld } from '../../src/formats/index.ts';
import { createWorld } from '../../src/index.ts';
import { garrison, raid } from './worlds.ts';

test('a save at a random tick resumes to the same hash, on 100 random levels', () => {
  const states = new Set();
  for (let seed = 1; seed <= 100; seed++) {
    const world = raid(garrison(seed), Math.floor(500 * createRandom(-seed)()));
    for (const entity of world.query()) states.add(world.statusOf(entity).state);
    const other = createWorld({ level: world.level, capacity: 1, kernels: seed % 2 ? 'scalar' : 'simd' });
    expect(loadWorld(other, saveWorld(world)).resets, `seed ${seed}`).toEqual([]);
    expect(other.hash(), `seed ${seed}`).toBe(world.hash());
    expect(raid(other, 200).hash(), `seed ${seed}`).toBe(raid(world, 200).hash());
  }
  expect([...states]).toEqual(expect.arrayContaining(['patrol', 'suspicious', 'chase', 'search', 'moving']));
});

test('a replay repeats guards and archers that the host spawns and removes in mid-chase', () => {
  for (let seed = 1; seed <= 6; seed++) {
    const world = raid(garrison(seed), 60);
    const timeline = createTimeline(world);
    for (const kind of ['guard', 'archer', 'guard']) {
      const old = raid(world, 70)
        .query()
        .find((entity) => world.kindOf(entity) === kind);
      const place = world.transform(old).getPosition();
      world.destroyEntity(old);
      world.spawn(kind, place);
    }
    const hash = raid(world, 70).hash();
    const playback = playReplay(openReplay(timeline.exportReplay())).runTo();
    expect([playback.world.hash(), playback.divergence, playback.resets]).toEqual([hash, undefined, []]);
    timeline.seek(100);
    expect(raid(world, 240).hash()).toBe(hash);
  }
});

test('a save and a replay survive a database that reorders their keys', () => {
  const reversed = (text) =>
    JSON.stringify(JSON.parse(text), (_, value) =>
      value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value,
    );
  for (let seed = 1; seed <= 5; seed++) {
    const world = raid(garrison(seed), 100);
    const timeline = createTimeline(world);
    world.spawn('guard', { ...world.transform(world.findEntity('hero')).getPosition(), name: 'late' });
    const hash = raid(world, 100).hash();
    const other = createWorld({ level: world.level });
    const data = { when: new Date(0), 10: 'a', 9: 'b', gone: undefined };
    expect(loadWorld(other, reversed(saveWorld(world, { data }))).resets).toEqual([]);
    expect(other.hash()).toBe(hash);
    const playback = playReplay(openReplay(reversed(timeline.exportReplay()))).runTo();
    expect([playback.world.hash(), playback.divergence]).toEqual([hash, undefined]);
  }
});
