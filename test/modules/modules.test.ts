import * as F from 'foecraft';
import { explain, overlayOf } from 'foecraft/debug';
import { loadWorld, saveWorld, sceneFromJson, worldFromScene } from 'foecraft/formats';
import { expect, test } from 'vitest';
import { checkOf } from '../../src/formats/replay/check.ts';
import { edit, level } from '../saves/worlds.ts';
import { run } from '../support/worlds.ts';

const { createCoreWorld, createWorld, defineModule } = F;

const logging = (name, log, requires = []) =>
  defineModule({
    name,
    requires,
    install: (builder) => builder.system({ name: 'log', phase: 'think', run: () => log.push(name) }),
  });

test("systems run after those of required modules, then by name, then the world's own, however they are listed", () => {
  const log = [];
  const [z, m] = [logging('z', log), logging('m', log)];
  const a = logging('a', log, [z]);
  const systems = [{ name: 'own', phase: 'think', run: () => log.push('own') }];
  const worlds = [
    [a, m],
    [m, a],
    [z, m, a, a],
  ].map((modules) => createWorld({ modules, systems }));
  for (const world of worlds) world.step();
  expect(log.join()).toBe('m,z,a,own,m,z,a,own,m,z,a,own');
  worlds[1].restore(worlds[0].snapshot());
  expect(worlds[1].hash()).toBe(worlds[0].hash());
});

test.each([
  ['kamikaze', F.kamikazeModule],
  ['swarmer', F.hordeModule],
  ['guard', F.guardModule],
  ['archer', F.guardModule],
  ['flyer', F.flightModule],
  ['sentry', F.sightModule],
])('a core world moves and hurts bodies as the standard one does: %s', (kind, module) => {
  const [lean, standard] = [createCoreWorld({ level, modules: [module] }), createWorld({ level })].map((world) => {
    world.spawn('player', { x: 40, y: 40, health: 1e4, route: [[200, 100]], noise: 80 });
    for (let i = 0; i < 4; i++) world.spawn(kind, { x: 150 + 20 * i, y: 40, heading: [-1, 0] });
    return { events: run(world, 400), bodies: checkOf(world).slice(8) };
  });
  expect(lean).toEqual(standard);
  expect(lean.events.length > 0 || kind === 'flyer').toBe(true);
});

test('a core world knows only the basic kinds, and a missing module is named', () => {
  const world = createCoreWorld();
  const player = world.spawn('player', { x: 0, y: 0 });
  expect(world.kinds.map(({ name }) => name)).toEqual(['player', 'obstacle', 'door', 'exit']);
  expect(() => world.spawn('swarmer', { x: 0, y: 0 })).toThrow(/"swarmer" needs hordeModule/);
  expect(() => world.addComponent(player, F.Sight())).toThrow(/Sight needs sightModule/);
  expect(() => world.seenBy(player)).toThrow(/sightModule/);
  expect(() => F.goTo(world, player, { x: 1, y: 1 })).toThrow(/walkerModule/);
  expect(() => F.makeNoise(world, { x: 0, y: 0, radius: 9 })).toThrow(/hearingModule/);
  expect(() => createCoreWorld({ components: [F.Walker] })).toThrow(/Walker needs walkerModule/);
  expect(() => createWorld().spawn('guard', { x: 0, y: 0, legs: {} })).toThrow(/"legs" needs platformModule/);
  expect(explain(world, player).sentences).toHaveLength(1);
  expect(overlayOf(world).shapes.length).toBeGreaterThan(0);
});

test('kinds, actions and conditions bring the modules that they need', () => {
  const alarm = F.defineBlackboard('alarm', { level: 'u8' });
  const quiet = F.defineBlackboard('quiet', { on: 'bool' }, { defaults: { on: true } });
  const isQuiet = F.defineCondition('isQuiet', (agent) => agent.world.use(quiet).on, { requires: [quiet] });
  const raise = F.defineAction('raise', {
    requires: [alarm],
    tick(agent) {
      agent.world.use(alarm).level++;
      return 'running';
    },
  });
  const siren = F.defineEnemy('siren', { bare: true, brain: F.when(F.not(F.not(isQuiet)), raise) });
  const world = createCoreWorld({ enemies: [siren] });
  const entity = world.spawn(siren, { x: 0, y: 0 });
  run(world, 3);
  expect(world.use(alarm).level).toBe(3);
  expect(world.statusOf(entity)).toEqual({ state: 'raise', target: 0 });
  expect(() => world.use(F.sightModule)).toThrow(/lacks sightModule/);
});

test('a blackboard is state: it is checked, rolled back and saved, and a save without it gets the defaults', () => {
  const board = F.defineBlackboard('board', { heat: 'f32' }, { defaults: { heat: 1 }, ranges: { heat: [0, 5] } });
  const [world, other] = [createWorld({ modules: [board] }), createWorld({ modules: [board] })];
  const snapshot = world.snapshot();
  world.use(board).heat = 4;
  expect(() => Object.assign(world.use(board), { heat: 6 })).toThrow(/board's heat must be .* from 0 to 5/);
  expect(world.hash()).not.toBe(other.hash());
  const save = saveWorld(world);
  loadWorld(other, save);
  expect(other.use(board).heat).toBe(4);
  world.restore(snapshot);
  expect(world.use(board).heat).toBe(1);
  loadWorld(other, saveWorld(createWorld()));
  expect(other.use(board).heat).toBe(1);
  const { resets } = loadWorld(
    other,
    edit(save, (data) => Object.assign(data.tables.board.fields, { heat: [9] })),
  );
  expect([other.use(board).heat, resets.length]).toEqual([5, 1]);
});

test('a table keeps its order, refuses more rows than it has room for, and changes no hash while it is empty', () => {
  const notes = defineModule({
    name: 'notes',
    install: (builder) => builder.table('Notes', { value: 'i32' }, { maxRows: 3, defaults: { value: 7 } }),
  });
  const world = createWorld({ modules: [notes] });
  const table = world.use(notes);
  expect(world.hash()).toBe(createWorld().hash());
  expect([table.add({ value: 1 }), table.add(), table.add({ value: 3 })]).toEqual([0, 1, 2]);
  expect(() => table.add()).toThrow(/"Notes" is full \(3 rows\)/);
  const tooMany = edit(saveWorld(world), (data) => Object.assign(data.tables.Notes, { rows: 4, fields: {} }));
  expect(() => loadWorld(world, tooMany)).toThrow(/at most 3 rows/);
  table.remove(0);
  table.set(1, { value: 4 });
  expect([table.get(0), table.get(1)]).toEqual([{ value: 7 }, { value: 4 }]);
  expect(() => table.get(2)).toThrow(/no row 2/);
  expect(() => table.set(0, { value: 0.5 })).toThrow(/whole number/);
});

test("a module's spawn option works in code and scenes, and a kind's own key wins", async () => {
  const Loot = F.defineComponent('Loot', { gold: 'u16' });
  const loot = defineModule({
    name: 'loot',
    install(builder) {
      builder.component(Loot);
      builder.spawnOption('gold', (gold) => [Loot({ gold })]);
    },
  });
  const seen = [];
  const own = F.defineKind('own', {
    keys: ['gold', 'squad'],
    components(options) {
      seen.push(options);
      return [];
    },
  });
  const scene = await sceneFromJson({ entities: [{ kind: 'guard', name: 'rich', x: 0, y: 0, gold: 5 }] });
  const world = worldFromScene(scene, { modules: [loot], enemies: [own] });
  expect(world.get(world.findEntity('rich'), Loot)).toEqual({ gold: 5 });
  expect(world.hasComponent(world.spawn(own, { x: 0, y: 0, gold: 'bar', squad: 3 }), Loot)).toBe(false);
  expect(seen.at(-1)).toMatchObject({ gold: 'bar', squad: 3 });
});

test('a save names its senses, so it opens among other senses, or without its own', () => {
  const [smell, tremor] = [F.defineSense('smell'), F.defineSense('tremor')];
  const world = createWorld({ modules: [tremor] });
  const [player, guard, ally] = ['player', 'guard', 'guard'].map((kind, i) => world.spawn(kind, { x: 900 * i, y: 0 }));
  expect(world.use(tremor).report(guard, { entity: ally, x: 1, y: 2 })).toBe(false);
  expect(world.use(tremor).report(guard, { entity: player, x: 1, y: 2 })).toBe(true);
  expect(() => world.use(tremor).report(guard, { x: NaN, y: 0 })).toThrow(/stimulus's x/);
  const senseIn = (modules) => {
    const other = createWorld({ modules });
    loadWorld(other, saveWorld(world));
    return F.memoriesOf(other, guard)[0].sense;
  };
  expect([senseIn([smell, tremor]), senseIn([smell])]).toEqual(['tremor', 'unknown']);
});

test('mistakes in a module are refused with the mend', () => {
  const installing =
    (install, more = []) =>
    () =>
      createWorld({ modules: [defineModule({ name: 'a', install }), ...more] });
  const kept = [];
  installing((builder) => kept.push(builder))();
  expect(() => kept[0].component(F.Sight)).toThrow(/after the world was made/);
  expect(() => defineModule({ name: 'a' })).toThrow(/needs a "name" and an "install"/);
  expect(() => createWorld({ modules: [{ name: 'a' }] })).toThrow(/no module. Make one with defineModule/);
  expect(installing(() => {}, [logging('a', [])])).toThrow(/Two modules are named "a"/);
  expect(installing((builder) => builder.use(F.sightModule))).toThrow(/must name it in "requires"/);
  expect(installing((builder) => builder.table('Noises', { x: 'f32' }, { maxRows: 1 }))).toThrow(/Two tables/);
  expect(installing((builder) => builder.table('T', { x: 'text' }, { maxRows: 1 }))).toThrow(/must be one of "f32"/);
  expect(installing((builder) => builder.locomotion({ component: F.Route }))).toThrow(/"goTo" .* must be a function/);
  expect(() => F.defineSense('sight')).toThrow(/a name other than sight/);
});

test("a game's module may replace a built-in kind, whatever its name", () => {
  for (const name of ['a', 'z']) {
    const mine = defineModule({ name, install: (builder) => builder.kind(F.defineKind('guard')) });
    const world = createWorld({ modules: [mine] });
    expect(world.hasComponent(world.spawn('guard', { x: 0, y: 0 }), F.Sight)).toBe(false);
  }
});

test('onRestore tells of each restore and load until it is stopped', () => {
  const world = createCoreWorld();
  let calls = 0;
  const stop = world.onRestore(() => calls++);
  world.restore(world.snapshot());
  loadWorld(world, saveWorld(world));
  expect(calls).toBe(2);
  stop();
  world.restore(world.snapshot());
  expect(calls).toBe(2);
});
