import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createTimeline } from '../../src/debug/index.ts';
import { Timeline } from '../../src/debug/timeline.ts';
import { loadWorld, openReplay, playReplay, saveWorld } from '../../src/formats/storage.ts';
import { createWorld, defineSystem, Transform, Velocity } from '../../src/index.ts';
import { Sight } from '../../src/modules/sight/sight.ts';
import { game, meddler, play } from '../replays/host.ts';
import { busyWorld, level, run } from '../saves/worlds.ts';

function recorded(ticks = 200, options = {}) {
  const world = busyWorld(game);
  const timeline = createTimeline(world, options);
  const meddle = meddler(world);
  return { world, timeline, meddle, hashes: play(world, ticks, meddle) };
}

const replayed = (timeline) => playReplay(openReplay(timeline.exportReplay()), game).runTo();

test('recording, seeking and exporting never change what the game does', () => {
  const [plain, watched] = [busyWorld(game), busyWorld(game)];
  const timeline = createTimeline(watched);
  const meddle = meddler(watched);
  const hashes = play(watched, 150, () => {
    meddle();
    if (watched.tick % 20 === 0) timeline.exportReplay();
    if (watched.tick % 7 === 0) for (const by of [-5, 5]) timeline.seek(watched.tick + by);
  });
  expect(hashes).toEqual(play(plain, 150, meddler(plain)));
  expect(replayed(timeline).world.hash()).toBe(plain.hash());
});

test('seeking to any ticks in any order gives their hashes', () => {
  const { world, timeline, hashes } = recorded();
  fc.assert(
    fc.property(fc.integer({ min: -5, max: 205 }), fc.boolean(), (tick, exports) => {
      timeline.seek(tick);
      if (exports) expect(openReplay(timeline.exportReplay()).hash).toBe(hashes[200]);
      expect(world.hash()).toBe(hashes[Math.min(Math.max(tick, 0), 200)]);
    }),
  );
  expect(timeline.divergence).toBeUndefined();
});

test('playing on from the past repeats it whatever the host does, and then hands back', () => {
  const { world, timeline, hashes } = recorded();
  timeline.seek(45);
  const again = play(world, 155, meddler(world, 99));
  expect(hashes).toMatchObject(again);
  expect(timeline.live).toBe(true);
  play(world, 30, meddler(world, 98));
  expect(replayed(timeline).world.hash()).toBe(world.hash());
});

test('a branch forgets the future and records a new one', () => {
  const { world, timeline, hashes } = recorded();
  timeline.seek(100);
  timeline.branch();
  expect(timeline.lastTick).toBe(100);
  expect(timeline.marks.every(({ tick }) => tick <= 100)).toBe(true);
  expect(play(world, 100, meddler(world, 7))[200]).not.toBe(hashes[200]);
  expect(replayed(timeline).world.hash()).toBe(world.hash());
});

test.each([0, 40_000, 150_000])(
  'history stays within %i bytes, or one snapshot, and what is left still plays',
  (memory) => {
    const world = busyWorld(game);
    const timeline = createTimeline(world, { memory });
    const meddle = meddler(world);
    const hashes = play(world, 900, () => {
      expect(timeline.bytes).toBeLessThanOrEqual(memory || world.snapshot().length);
      meddle();
    });
    expect(timeline.firstTick).toBeGreaterThan(0);
    expect(replayed(timeline).world.hash()).toBe(hashes[900]);
    timeline.seek(0);
    expect(world.hash()).toBe(hashes[timeline.firstTick]);
  },
);

test('a pause stops the loop of the host, a step lets one tick through, and speed scales time', () => {
  const world = busyWorld();
  const timeline = createTimeline(world);
  let inputs = 0;
  timeline.paused = true;
  world.step();
  expect([world.update(0.1, () => inputs++), world.tick, inputs]).toEqual([0, 0, 0]);
  timeline.step();
  expect([world.update(0.1, () => inputs++), world.update(0.1), inputs]).toEqual([1, 0, 1]);
  Object.assign(timeline, { paused: false, speed: 0.5 });
  expect(world.update(0.1)).toBe(3);
  timeline.paused = true;
  timeline.detach();
  expect(world.update(0.1)).toBe(6);
  expect(() => timeline.seek(0)).toThrow(/detached/);
});

test('an update of several recorded ticks reports the events of them all', () => {
  const world = busyWorld();
  const timeline = createTimeline(world);
  play(world, 10, () => world.emit('bell'));
  timeline.seek(0);
  world.update(0.1, () => world.createEntity());
  expect(world.events.filter(({ type }) => type === 'bell').map(({ tick }) => tick)).toEqual([1, 2, 3, 4, 5, 6]);
});

test('events are marked once, however often their tick is played', () => {
  const world = busyWorld();
  const timeline = createTimeline(world);
  run(world, 4).emit('bell', { detail: 'first' });
  world.emit('bell');
  run(world, 4);
  for (const tick of [0, 8]) timeline.seek(tick);
  expect(timeline.marks.filter(({ type }) => type === 'bell')).toMatchObject([{ tick: 5, count: 2, detail: 'first' }]);
});

test('a rollback keeps the history before it, and an unrelated save starts afresh', () => {
  const { world, timeline, meddle } = recorded(50);
  const snapshot = world.snapshot();
  play(world, 20, meddle);
  world.restore(snapshot);
  expect([timeline.firstTick, timeline.lastTick]).toEqual([0, 50]);
  play(world, 20, meddle);
  expect(replayed(timeline).world.hash()).toBe(world.hash());
  loadWorld(world, saveWorld(run(busyWorld(), 30)));
  expect([timeline.firstTick, timeline.lastTick]).toEqual([30, 30]);
  run(world, 5);
  expect(replayed(timeline).world.hash()).toBe(world.hash());
});

test('state kept outside the world shows as a divergence', () => {
  let calls = 0;
  const drift = (w) => w.set(w.findEntity('door'), Transform, { rotation: calls++ });
  const world = busyWorld({ systems: [defineSystem({ name: 'drift', phase: 'think', run: drift })] });
  const timeline = createTimeline(world);
  run(world, 40);
  timeline.seek(35);
  expect(timeline.divergence).toEqual({ tick: 31, agreedAt: 30, bodies: false });
});

test('a replay opens as a future to scrub through, even with little memory', () => {
  const { timeline: source, hashes } = recorded(700);
  const world = createWorld({ level, ...game });
  const timeline = createTimeline(world, { replay: openReplay(source.exportReplay()), memory: 1000 });
  for (const tick of [650, 20, 700, 0, 333]) {
    timeline.seek(tick);
    expect(world.hash()).toBe(hashes[tick]);
  }
  expect(timeline.marks).toEqual(source.marks);
});

test('NaN from the host starts the recording afresh, and a second timeline is refused', () => {
  const world = busyWorld();
  const timeline = createTimeline(run(world, 0));
  run(world, 5).columns(Transform).rotation[0] = NaN;
  run(world, 5).columns(Velocity);
  expect([timeline.firstTick, timeline.lastTick]).toEqual([5, 10]);
  expect(() => createTimeline(world)).toThrow(/already has a timeline/);
});

test('an export holds what was changed after the last tick, from any tick, and the world keeps it', () => {
  const { world, timeline } = recorded(40);
  timeline.paused = true;
  world.tune('sentry', Sight, { range: 77 });
  const changed = world.hash();
  for (const tick of [40, 12]) {
    timeline.seek(tick);
    const replay = openReplay(timeline.exportReplay());
    const played = playReplay(replay, game).runTo();
    expect([played.world.tick, played.world.hash(), replay.hash]).toEqual([40, changed, changed]);
    expect(played.divergence).toBeUndefined();
    const scrubbed = createTimeline(createWorld({ level, ...game }), { replay });
    for (const stop of [40, 5, 40]) scrubbed.seek(stop);
    expect(scrubbed.world.hash()).toBe(changed);
  }
  timeline.seek(40);
  expect(world.hash()).toBe(changed);
});

test('an export of no ticks holds its change too', () => {
  const { world, timeline } = recorded(0);
  world.tune('sentry', Sight, { range: 77 });
  expect(replayed(timeline).world.hash()).toBe(world.hash());
  const replay = openReplay(timeline.exportReplay());
  expect(createTimeline(createWorld({ level, ...game }), { replay }).world.hash()).toBe(world.hash());
});

test("the debugger's timeline stops at a replay's end each time, until the host takes over", () => {
  const source = recorded(40);
  source.world.tune('sentry', Sight, { range: 77 });
  const world = createWorld({ level, ...game });
  const timeline = new Timeline(world, { replay: openReplay(source.timeline.exportReplay()) }, true);
  const meddle = meddler(world, 5);
  const runFor = (frames) => {
    timeline.paused = false;
    for (let i = 0; i < frames; i++) world.update(0.1, meddle);
  };
  for (const from of [0, 7, 40]) {
    timeline.seek(from);
    runFor(10);
    timeline.step();
    expect([timeline.lastTick, timeline.paused, world.hash()]).toEqual([40, true, source.world.hash()]);
    expect(openReplay(timeline.exportReplay()).hash).toBe(source.world.hash());
  }
  timeline.seek(20);
  timeline.branch();
  runFor(10);
  expect([world.tick, timeline.paused]).toEqual([80, false]);
  expect(replayed(timeline).world.hash()).toBe(world.hash());
});

test('marks keep the names of the dead, as recorded and as replayed', () => {
  const world = createWorld();
  const [first, second] = ['Ada', 'Bo'].map((name, i) => world.spawn('guard', { name, x: 50 * i, y: 0 }));
  const nameless = world.spawn('guard', { x: 200, y: 0 });
  const timeline = createTimeline(run(world, 2));
  for (const guard of [first, second]) world.damage(guard, 1000);
  world.emit('bell', { source: nameless });
  world.destroyEntity(nameless);
  run(world, 30).emit('echo', { source: second, target: nameless });
  run(world, 30);
  const again = createTimeline(createWorld(), { replay: openReplay(timeline.exportReplay()) });
  again.seek(again.lastTick);
  for (const { marks } of [timeline, again]) {
    expect(marks.find(({ type }) => type === 'died')).toMatchObject({ sourceLabel: 'Ada', count: 2 });
    expect(marks.at(-1)).toMatchObject({ type: 'echo', sourceLabel: 'Bo', targetLabel: `guard#${nameless}` });
  }
});
