import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { saveTuning } from '../../src/cli/server/tuning-file.ts';
import { editsOf } from '../../src/debugger/edits.ts';
import { Session } from '../../src/debugger/session.ts';
import { tunablesOf } from '../../src/debugger/tunables.ts';
import { kindsFileOf, tunedOptionsOf } from '../../src/debugger/tuned-options.ts';
import { kindsFromJson, openReplay, playReplay } from '../../src/formats/index.ts';
import * as f from '../../src/index.ts';
import { StoredAttacks } from '../../src/modules/attacks/components.ts';
import { play } from '../enemies/stage.ts';
import { scratchFolder } from '../support/cli.ts';

const file = scratchFolder();
const OGRE = { extends: 'guard', attacks: { slam: { damage: 30 } } };

/** A game with a guard that has a range of its own, one that hasn't, and an ogre, under a debugger without its panels. */
function start(tuning: string) {
  const world = f.createWorld({ enemies: kindsFromJson({ kinds: { ogre: OGRE } }) });
  const guards = [world.spawn('guard', { x: 0, y: 0, sight: { range: 100 } }), world.spawn('guard', { x: 0, y: 50 })];
  const ogre = world.spawn('ogre', { x: 0, y: 99 });
  const session = new Session(world, { over: undefined as never, tuning });
  const { edits, timeline } = session.watch;
  const sliders = (entity = guards[0]!) => tunablesOf(world, entity, edits);
  const slide = (name: string, value: number | undefined, entity?: f.Entity) => {
    timeline.branch();
    sliders(entity)
      .find(({ group, label }) => `${group} ${label}`.trim() === name)!
      .set(value);
    edits.apply();
  };
  const ranges = () => guards.map((guard) => world.get(guard, f.Sight).range);
  return { world, guards, ogre, session, timeline, sliders, slide, ranges };
}

test("only what was touched shows as changed, and Reset gives each entity the game's value", () => {
  const { world, guards, sliders, slide, ranges } = start('reset');
  const changed = () => sliders().flatMap(({ label, original }) => (original === undefined ? [] : [[label, original]]));
  const hash = world.hash();
  expect(changed()).toEqual([]);
  slide('sight range', 60);
  slide('sight range', 40);
  expect([ranges(), changed(), world.get(guards[0]!, f.Sight).loseRange]).toEqual([[40, 40], [['range', 100]], 48]);
  expect(() => slide('sight loseRange', 10)).toThrow(/loseRange/);
  slide('sight range', undefined);
  expect([ranges(), changed(), world.hash()]).toEqual([[100, 160], [], hash]);
  slide('sight range', 40);
  guards.push(world.spawn('guard', { x: 9, y: 9, sight: { range: 70 } }));
  slide('sight range', undefined);
  expect(ranges()).toEqual([100, 160, 70]);
});

test('tuning outlasts a restart of the same game, and comes out as a definition', () => {
  const first = start('restart');
  first.slide('sight range', 40);
  first.slide('chasePace', 2);
  first.slide('attacks.slam damage', 3, first.ogre);
  const { world, ogre, ranges, slide } = start('restart');
  const damage = () => JSON.parse(world.get(ogre, StoredAttacks).definitions).slam.damage;
  expect([ranges(), damage(), start('another game').ranges()]).toEqual([[40, 40], 3, [100, 160]]);
  const text = kindsFileOf(tunedOptionsOf(world, editsOf('restart')));
  expect(JSON.parse(text).kinds).toEqual({
    guard: { extends: 'guard', sight: { range: 40 }, chasePace: 2 },
    ogre: { extends: 'ogre', attacks: { slam: { damage: 3 } } },
  });
  expect(kindsFromJson(text, { enemies: kindsFromJson({ kinds: { ogre: OGRE } }) })).toHaveLength(2);
  slide('attacks.slam damage', undefined, ogre);
  expect(damage()).toBe(30);
});

test('after a rewind the edits hold; scrubbing keeps the future, and playing on branches', () => {
  const { world, session, timeline, slide, ranges } = start('rewind');
  play(world, 1);
  slide('sight range', 40);
  play(world, 1);
  session.seek(20);
  world.step();
  expect([ranges(), world.tick, timeline.lastTick]).toEqual([[40, 40], 20, 120]);
  session.seek(90);
  session.togglePause();
  world.step();
  expect([timeline.lastTick, timeline.divergence]).toEqual([120, undefined]);
  session.seek(20);
  session.togglePause();
  world.step();
  expect([ranges(), world.tick, timeline.lastTick]).toEqual([[40, 40], 21, 21]);
  expect(playReplay(openReplay(timeline.exportReplay())).runTo().world.hash()).toBe(world.hash());
});

test('a definition that changes in its file takes over from the edit', () => {
  const { world, slide, ranges } = start('reload');
  slide('sight range', 40);
  for (const range of [40, 75]) {
    f.reloadKinds(world, kindsFromJson({ kinds: { guard: { extends: 'guard', sight: { range } } } }));
    world.step();
    expect([ranges()[1], tunedOptionsOf(world, editsOf('reload'))]).toEqual([range, []]);
  }
});

test('saving changes only the values, and keeps comments and layout', async () => {
  const before = `{
  // Foes.
  "kinds": {
    "imp": { "extends": "guard", "damage": 1 /* weak */, "sight": { "fov": 30 } },
  },
  "entities": [
    { "kind": "imp", "x": 1, "y": 1, "sight": { "range": 9 } }, // the first
    { "kind": "player", "x": 1, "y": 1 }
  ]
}`;
  const scene = file('scene.json', before);
  const tuned = [
    { kind: 'imp', key: 'melee.damage', value: 4, shorthands: ['damage'] },
    { kind: 'imp', key: 'sight.range', value: 50, shorthands: [] },
  ];
  expect(await saveTuning({ scene }, tuned)).toMatch(/^Saved to scene.json, also for the 1 /);
  const after = before
    .replace('"damage": 1', '"damage": 4')
    .replace('"range": 9', '"range": 50')
    .replace('"fov": 30', '"fov": 30, "range": 50');
  expect(readFileSync(scene, 'utf8')).toBe(after);
  await saveTuning({ scene }, [{ kind: 'archer', key: 'memory.duration', value: 2, shorthands: [] }]);
  const text = readFileSync(scene, 'utf8');
  expect(
    kindsFromJson(text)
      .map(({ name }) => name)
      .sort(),
  ).toEqual(['archer', 'imp']);
  for (const line of after.split('\n')) expect(text).toContain(line);
  await expect(saveTuning({}, tuned)).rejects.toThrow(/no file for kinds/);
  await expect(saveTuning({ scene }, [{ kind: 'imp' }])).rejects.toThrow(/list of tuned options/);
});
