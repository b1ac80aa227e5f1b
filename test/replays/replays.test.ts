import { expect, test } from 'vitest';
import { Transform } from '../../src/core/bodies/components.ts';
import { defineComponent } from '../../src/core/ecs/component.ts';
import { createLevel } from '../../src/core/space/level.ts';
import { defineSystem } from '../../src/core/world/system.ts';
import { createTimeline } from '../../src/debug/index.ts';
import { isReplay, loadWorld, openReplay, playReplay, saveWorld } from '../../src/formats/storage.ts';
import { createWorld } from '../../src/index.ts';
import { busyWorld, edit, run } from '../saves/worlds.ts';
import { game, meddler, Note, play } from './host.ts';

function record(ticks, options = {}, seed = 1) {
  const world = run(busyWorld(game), 7);
  const timeline = createTimeline(world, options);
  const hashes = play(world, ticks, meddler(world, seed));
  return { text: timeline.exportReplay({ data: { build: 12 } }), hashes };
}

test.each([1, 2, 3, 4, 5])('a replay repeats whatever the host did, tick for tick (seed %i)', (seed) => {
  const { text, hashes } = record(300, {}, seed);
  const replay = openReplay(text);
  expect(replay).toMatchObject({ firstTick: 7, lastTick: 307, hash: hashes[307], data: { build: 12 } });
  const playback = playReplay(replay, { ...game, kernels: 'scalar' });
  while (!playback.done) {
    playback.step();
    expect(playback.world.hash()).toBe(hashes[playback.world.tick]);
  }
  expect(playback).toMatchObject({ exact: true, divergence: undefined, resets: [] });
});

test('a replay holds its level, with costs, origin and oblong tiles, or open space', () => {
  const level = createLevel({
    width: 3,
    height: 1,
    tileWidth: 8,
    tileHeight: 4,
    originX: -8,
    blocks: [0, 5, 15],
    costs: [0.01, 1, 2.3],
  });
  const { level: copy } = playReplay(openReplay(createTimeline(createWorld({ level })).exportReplay())).world;
  expect([0, 1, 2].map((c) => [copy.blocksAt(c, 0), copy.costAt(c, 0)])).toEqual(
    [0, 1, 2].map((c) => [level.blocksAt(c, 0), level.costAt(c, 0)]),
  );
  expect(playReplay(openReplay(createTimeline(createWorld()).exportReplay())).world.level.bounded).toBe(false);
});

test('an input is stored by name, and only when it changes', () => {
  const world = busyWorld();
  const timeline = createTimeline(world);
  play(world, 50, () => world.setInput(world.findEntity('hero'), { x: 1, y: 0 }));
  expect(JSON.parse(timeline.exportReplay()).changes).toEqual([
    { tick: 1, components: { Controls: { slots: [0, 1], fields: { x: [1], driven: [1] } } } },
  ]);
});

const nudgeAt = (tick, type, values) =>
  defineSystem({
    name: 'nudge',
    phase: 'think',
    run: (w) => w.tick === tick && w.set(w.findEntity('hero'), type, values),
  });

test('it names the first tick that differs, and whether bodies do', () => {
  const replay = openReplay(record(200).text);
  const outcome = (system) => playReplay(replay, { ...game, systems: [system] }).runTo().divergence;
  expect(outcome(nudgeAt(123, Transform, { x: 99 }))).toEqual({ tick: 123, agreedAt: 122, bodies: true });
  expect(outcome(nudgeAt(50, Transform, { scale: 2 }))).toEqual({ tick: 50, agreedAt: 49, bodies: false });
});

test('with fewer checks it names the ticks between which it went wrong', () => {
  const replay = openReplay(record(200, { checkEvery: 60 }).text);
  const outcome = (tick) =>
    playReplay(replay, { ...game, systems: [nudgeAt(tick, Transform, { scale: 2 })] }).runTo().divergence;
  expect(outcome(70)).toMatchObject({ tick: 120, agreedAt: 60 });
  expect(outcome(205)).toMatchObject({ tick: 207, agreedAt: 180 });
});

test('a release with another field plays it, says what it reset, and compares the bodies', () => {
  const world = busyWorld(game);
  world.addComponent(world.findEntity('hero'), Note());
  const timeline = createTimeline(world);
  play(world, 100, meddler(world));
  const replay = openReplay(timeline.exportReplay());
  const components = [defineComponent('Note', { ...Note.schema, mood: 'f32' }, { defaults: { mood: 1 } })];
  expect(playReplay(replay, { components }).runTo()).toMatchObject({
    exact: false,
    divergence: undefined,
    resets: ['Note\'s "mood" is new, so it has its default.'],
  });
  const systems = [nudgeAt(60, Transform, { x: 99 })];
  expect(playReplay(replay, { components, systems }).runTo().divergence?.tick).toBe(60);
});

test('a tick that throws is in the replay, and throws again', () => {
  const systems = [defineSystem({ name: 'bug', phase: 'think', run: (w) => w.tick === 9 && w.get(0, Transform) })];
  const world = busyWorld({ systems });
  const timeline = createTimeline(world);
  expect(() => run(world, 20)).toThrow(/not an entity/);
  const playback = playReplay(openReplay(timeline.exportReplay()), { systems }).runTo(8);
  expect(() => playback.step()).toThrow(/not an entity/);
});

test('a damaged or newer replay, or a save, is refused by name', () => {
  const { text } = record(20);
  const open = (source) => () => openReplay(source, { file: 'bug.json' });
  expect(open(text.replace('"lastTick":27', '"lastTick":26'))).toThrow(/bug.json is damaged/);
  expect(open(text.replace('"format":1', '"format":3'))).toThrow(/format 3/);
  expect(open(edit(text, (r) => Object.assign(r, { lastTick: 1e12 })))).toThrow(/"lastTick"/);
  expect(open(saveWorld(createWorld()))).toThrow(/is a save, not a replay/);
  expect(() => loadWorld(createWorld(), text)).toThrow(/is a replay, not a save/);
  expect([text, saveWorld(createWorld())].map(isReplay)).toEqual([true, false]);
});
