import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createTimeline } from '../../src/debug/index.ts';
import { kindsFromJson, openReplay, playReplay, sceneFromJson, worldFromScene } from '../../src/formats/index.ts';
import { parseJsonc } from '../../src/formats/jsonc.ts';
import * as f from '../../src/index.ts';
import { readScene } from '../../src/node/index.ts';
import { play, room, stage, statesOf } from '../enemies/stage.ts';
import { foecraft, scratchFolder } from '../support/cli.ts';

const file = scratchFolder();
const read = (text: unknown, options = {}) => kindsFromJson(text, { file: 'foes.json', ...options });
const one = (definition: unknown, options = {}) => read({ kinds: { orc: definition } }, options)[0]!;

function fight(kind: f.Kind) {
  const world = stage(room(20, 10), { enemies: [kind] });
  const enemy = world.spawn(kind, { x: 40, y: 80 });
  world.spawn('player', { x: 140, y: 80, route: [[280, 40]], speed: 30 });
  return { states: statesOf(play(world, 5), enemy), hash: world.hash() };
}

const SKIRMISHER = {
  speed: 70,
  sight: { fov: 360 },
  melee: { damage: 4 },
  brain: {
    stateMachine: [
      {
        idle: { run: { wander: { pace: 0.5 } }, to: { hunt: { and: ['isAlert', { not: { healthBelow: 0.2 } }] } } },
        hunt: {
          run: {
            goals: {
              close: {
                score: { curve: [{ read: 'targetDistance' }, { from: 0, to: 60 }] },
                run: { chase: { pace: { read: 'Guard.chasePace' } } },
              },
              hit: { score: 0.5, run: { timeout: [1, { parallel: ['chase', 'attack'] }] } },
            },
          },
          done: 'rest',
        },
        rest: {
          run: {
            weightedRandom: [
              [1, { wait: 0.2 }],
              [2, { shout: 30 }],
            ],
          },
          done: 'idle',
        },
      },
      { atLeast: 0.1 },
    ],
  },
};

test('a brain in JSON gives the same hash as in TypeScript', () => {
  const brain = f.stateMachine(
    {
      idle: { run: f.wander({ pace: 0.5 }), to: { hunt: f.and(f.isAlert, f.not(f.healthBelow(0.2))) } },
      hunt: {
        run: f.goals({
          close: { score: f.curve((agent) => agent.targetDistance, { from: 0, to: 60 }), run: f.chase() },
          hit: { score: 0.5, run: f.timeout(1, f.parallel(f.chase(), f.attack())) },
        }),
        done: 'rest',
      },
      rest: { run: f.weightedRandom([1, f.wait(0.2)], [2, f.shout(30)]), done: 'idle' },
    },
    { atLeast: 0.1 },
  );
  const fromJson = fight(one(SKIRMISHER));
  expect(fromJson.states).toEqual(expect.arrayContaining(['idle', 'close', 'hit']));
  expect(fromJson).toEqual(
    fight(f.defineEnemy('orc', { brain, speed: 70, sight: { fov: 360 }, melee: { damage: 4 } })),
  );
  expect(fight(one({ ...SKIRMISHER, speed: 71 })).hash).not.toBe(fromJson.hash);
});

test("a game's actions are known by their names, and win over stock ones", () => {
  const dance = (options: { steps: number }) => f.named(`dance ${options.steps}`, f.wait(9));
  const never = f.defineCondition('seesTarget', () => false);
  expect(fight(one({ brain: { dance: { steps: 3 } } }, { actions: { dance } })).states).toEqual(['dance 3']);
  const brain = { priority: [{ when: ['seesTarget', 'chase'] }, { wait: 9 }] };
  expect(fight(one({ brain }, { actions: [never] })).states).toEqual(['wait']);
  expect(fight(one({ brain })).states).toContain('chase');
});

const SCENE = `// A cave.
{
  "format": 1,
  "kinds": {
    /* Children may come first. */
    "chief": { "extends": "goblin", "sight": { "fov": 200 }, "melee": {}, },
    "goblin": { "extends": "guard", "health": "30", "sight": { "range": 120 }, "chasePace": null },
    "guard": { "extends": "guard", "melee": { "reach": 3 } }, // "http://a//b", ]
  },
  "entities": [{ "kind": "chief", "name": "a//b,]", "x": 24, "y": 42 }, { "kind": "player", "x": 90, "y": 42 },],
}`;

test('a scene has kinds of its own, comments and trailing commas', async () => {
  const world = worldFromScene(await readScene(file('cave.json', SCENE)));
  const chief = world.findEntity('a//b,]');
  expect(world.get(chief, f.Sight)).toMatchObject({ range: 120, fov: 200 });
  expect([world.get(chief, f.Health).max, world.get(chief, f.Melee).reach]).toEqual([30, 3]);
  expect(world.get(world.spawn(f.guard, { x: 0, y: 0 }), f.Melee).reach).toBe(3);
});

test('kinds come from a file of their own, through a scene or --game', async () => {
  const kinds = file('foes.jsonc', SCENE);
  const entities = [{ kind: 'goblin', x: 1, y: 2 }];
  const linked = await foecraft('run', file('linked.json', { kinds: 'foes.jsonc', entities }), '--ticks', 5);
  const flagged = await foecraft('run', file('bare.json', { entities }), '--game', kinds, '--ticks', 5);
  for (const run of [linked, flagged])
    expect(run).toMatchObject({ code: 0, stdout: expect.stringContaining('goblin') });
});

test('a replay holds its data kinds, in format 2', async () => {
  const { kinds, entities } = parseJsonc(SCENE, '') as { kinds: object; entities: object[] };
  const all = { kinds: { ...kinds, orc: SKIRMISHER }, entities: [...entities, { kind: 'orc', x: 30, y: 60 }] };
  const world = worldFromScene(await sceneFromJson(all));
  const timeline = createTimeline(world);
  play(world, 2);
  const text = timeline.exportReplay();
  expect(JSON.parse(text).format).toBe(2);
  const playback = playReplay(openReplay(text)).runTo();
  expect([playback.world.hash(), playback.exact, playback.resets]).toEqual([world.hash(), true, []]);
  const changed = read({ kinds: { ...all.kinds, orc: { extends: 'archer' } } });
  expect(playReplay(openReplay(text), { enemies: changed }).runTo().world.hash()).toBe(world.hash());
});

test.each([
  ['"extends": "gaurd"', /line 4, kind "orc", "extends": "orc" extends "gaurd", but .* Did you mean "guard"/],
  ['"extends": "troll"', /line 4, kind "orc", "extends": "orc" extends "troll", .* troll → orc → troll/],
  ['"health": 3', /line 3, kind "orc": It needs "extends"/],
  [
    '"extends": "guard",\n"sight": {\n"fov": 9,\n"rang": 1 }',
    /line 7, kind "orc", "sight.rang": .*Did you mean "range"/,
  ],
  ['"extends": "guard", "speed": 3,\n"melee": { "reach": 1,\n"damage": -1 }', /line 6, kind "orc", "melee.damage": /],
  ['"extends": "guard", "helth": 1,\n"speed": -1', /line 4, kind "orc", "helth": .*Did you mean "health"/],
  ['"extends": "guard",\n"chasePace": "fast"', /line 5, kind "orc", "chasePace": /],
  ['"extends": "guard",\n"extends": "archer"', /line 5, column 1, kind "orc": "extends" is given twice/],
  ['"extends": "guard", "components": []', /"components": A file runs no code/],
  [
    '"brain": { "sequence": ["chase",\n"atack"] }',
    /line 5, kind "orc", "brain.sequence\[1\]": .*Did you mean "attack"/,
  ],
  ['"brain": { "chase": {\n"pase": 1 } }', /line 5, kind "orc", "brain.chase.pase": .*Did you mean "pace"/],
  ['"brain": { "when": ["chase", "attack"] }', /"brain.when": when\(\) needs a condition/],
  ['"brain": { "stateMachine": { "a": { "run": "chase",\n"done": "b" } } }', /line 5, .*"brain.stateMachine.a.done"/],
  ['"brain": { "wait": { "read": "Sight.rang" } }', /Did you mean "Sight.range"/],
  ['"brain": { "summon": { "kind": "trol" } }', /"brain.summon.kind": .*Did you mean "troll"/],
  ['"brain": "constructor"', /no action or condition "constructor"/],
  ['"brain": ["chase"]', /Put several in a "sequence"/],
  ['"brain": { "isAlert": 3 }', /takes no arguments/],
  ['"extends": "guard" /* open', /line 4, column 20: this comment never ends/],
])('the mistake in %s is named with its place', (body, message) => {
  const text = `{ "kinds": {\n"troll": { "extends": "orc" },\n"orc": {\n${body}\n} } }`;
  expect(() => read(text)).toThrow(message);
  expect(() => read(text)).toThrow(/^foes\.json, line/);
});

test('size and depth have limits', async () => {
  const many = (count: number, each: (i: number) => object) => ({
    kinds: Object.fromEntries(Array.from({ length: count }, (_, i) => [`k${i}`, each(i)])),
  });
  const route = Array.from({ length: 20_000 }, (_, i) => [i, 0]);
  const ring: Record<string, unknown> = {};
  ring.invert = ring;
  expect(() => read(many(1001, () => ({ extends: 'guard' })))).toThrow(/up to 1000/);
  expect(() => read(many(40, (i) => ({ extends: i < 39 ? `k${i + 1}` : 'guard' })))).toThrow(/over 32/);
  expect(() => read(many(40, (i) => ({ extends: i ? `k${i - 1}` : 'guard' })))).toThrow(/over 32/);
  expect(() => read(many(9, (i) => (i ? { extends: 'k0' } : { extends: 'guard', route })))).toThrow(/200000 values/);
  expect(() => one({ brain: ring })).toThrow(/64 deep/);
  expect(() => one({ brain: { sequence: Array(1000).fill('guardBrain') } })).toThrow(/4096 nodes/);
  const entities = [{ kind: 'orc', count: 5000, area: [0, 0, 99, 99] }];
  const scene = await sceneFromJson({ kinds: { orc: { extends: 'guard', route } }, entities });
  expect(() => worldFromScene(scene)).toThrow(/128 MiB/);
});

test('comments and trailing commas never change what JSON means', () => {
  const filler = fc.constantFrom(' ', '/* ", ] */', '// } "\n', '/**/', '\r\n');
  fc.assert(
    fc.property(fc.jsonValue({ maxDepth: 3 }), filler, (value, fill) => {
      const text = JSON.stringify(value, null, 1);
      const loose = text.replace(/\n( *[\]}])/g, ',\n$1').replaceAll('\n', ` ${fill}`);
      expect(parseJsonc(loose, 'a')).toEqual(JSON.parse(text));
    }),
  );
});

test('a brain that uses an attack which neither its kind nor a child has is refused by its line', () => {
  const file = (brain, more = {}) => JSON.stringify({ kinds: { orc: { attacks: { slam: {} }, brain }, ...more } });
  for (const brain of [{ useAttack: 'slan' }, { chooseAttack: [['slam', 'slan']] }, { chooseAttack: { slan: 2 } }]) {
    expect(() => read(file(brain))).toThrow(/line 1, kind "orc", "brain.*no attack "slan". Did you mean "slam"/);
    expect(read(file(brain, { chief: { extends: 'orc', attacks: { slan: {} } } }))).toHaveLength(2);
  }
  const heir = { chief: { extends: 'brute', brain: { useAttack: 'slam' } } };
  expect(read(file('chooseAttack', heir))).toHaveLength(2);
});

test('a damaged definition is refused by its line, or else spawns and runs', () => {
  const document = {
    orc: SKIRMISHER,
    imp: { extends: 'archer', sight: { range: 90 }, band: [20, 50], route: [[9, 9]] },
  };
  const paths = (value: unknown, path: string[] = []): string[][] =>
    Object.entries(typeof value === 'object' ? (value ?? {}) : {}).flatMap(([key, inner]) => [
      [...path, key],
      ...paths(inner, [...path, key]),
    ]);
  const words = fc.constantFrom(...Object.keys(f), '__proto__', 'orc', 'imp', 'read', 'kind', 'build', 'test');
  const junk = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    words,
    fc.constantFrom(-1, 0, 0.5, 1e30, null, [], {}),
    fc.dictionary(words, fc.oneof(fc.jsonValue({ maxDepth: 2 }), words), { maxKeys: 1 }),
  );
  let accepted = 0;
  fc.assert(
    fc.property(fc.constantFrom(...paths(document)), junk, (path, value) => {
      const kinds = structuredClone(document);
      path.slice(0, -1).reduce((inner, key) => inner[key], kinds)[path.at(-1)!] = value;
      let enemies: f.Kind[];
      try {
        enemies = read(JSON.stringify({ kinds }, null, 1));
      } catch (error) {
        expect(error).toBeInstanceOf(f.FoecraftError);
        expect(String(error)).toMatch(/foes\.json, line \d+, kind "(orc|imp)"/);
        return;
      }
      accepted++;
      const world = f.createWorld({ enemies, capacity: 16 });
      for (const kind of enemies) world.spawn(kind, { x: 0, y: 0 });
      world.spawn('player', { x: 40, y: 0 });
      play(world, 0.5);
    }),
    { numRuns: 300 },
  );
  expect(accepted).toBeGreaterThan(10);
});

test("the manual's file of kinds is read, and its ogre runs", () => {
  const [, text] = /```jsonc\n(.*?)```/s.exec(readFileSync('docs/kinds.md', 'utf8'))!;
  expect(fight(read(text).find(({ name }) => name === 'ogre')!).states).toContain('roam');
});
