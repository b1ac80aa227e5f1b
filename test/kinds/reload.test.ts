import { expect, test } from 'vitest';
import { createTimeline, runUntil, startEnemy } from '../../src/debug/index.ts';
import { kindsFromJson, loadWorld, openReplay, playReplay, saveWorld } from '../../src/formats/index.ts';
import * as f from '../../src/index.ts';
import { play, room, stage } from '../enemies/stage.ts';

const family = (goblin: object) =>
  kindsFromJson({ kinds: { goblin: { extends: 'guard', ...goblin }, chief: { extends: 'goblin', speed: 40 } } });
const HERE = { x: 80, y: 80 };

test('a parent is edited while the game runs: its descendants follow, and wounds and positions stay', () => {
  const world = stage(room(20, 10), { enemies: family({ health: 30 }) });
  const [whole, hurt] = [world.spawn('chief', HERE), world.spawn('chief', { x: 80, y: 120 })];
  const special = world.spawn('goblin', { x: 40, y: 40, health: 50, sight: { range: 70 } });
  const player = world.spawn('player', { x: 200, y: 80 });
  world.damage(hurt, 12);
  world.damage(special, 20);
  play(world, 1.2);
  const kept = () =>
    [whole, hurt].map((it) => [world.get(it, f.Transform), f.memoriesOf(world, it), world.statusOf(it)]);
  const before = kept();
  expect(world.statusOf(whole).target).toBe(player);
  f.reloadKinds(world, family({ health: 80, size: [20, 14], speed: 99, sight: { range: 200, fov: 45 } }));
  expect(kept()).toEqual(before);
  const healths = [whole, hurt, special].map((it) => world.get(it, f.Health)).map(({ current, max }) => [current, max]);
  expect(healths).toEqual([
    [80, 80],
    [18, 80],
    [30, 50],
  ]);
  expect([world.get(hurt, f.Collider), world.get(hurt, f.Walker).speed]).toEqual([{ width: 20, height: 14 }, 40]);
  expect(world.get(whole, f.Sight)).toMatchObject({ range: 200, loseRange: 240, fov: 45 });
  expect(world.get(special, f.Sight)).toMatchObject({ range: 70, loseRange: 84, fov: 45 });
  f.reloadKinds(world, family({ health: 10 }));
  expect(world.get(hurt, f.Health)).toMatchObject({ current: 10, max: 10 });
});

test('in TypeScript too, and a game may go on spawning with the old definition in hand', () => {
  const goblin = f.defineEnemy('goblin', { extends: f.guard, health: 30 });
  const chief = f.defineEnemy('chief', { extends: goblin, speed: 40 });
  const world = f.createWorld({ enemies: [chief] });
  const entity = world.spawn(chief, HERE);
  for (const health of [45, 46]) {
    f.reloadKinds(world, [f.defineEnemy('goblin', { extends: f.archer, health })]);
    for (const it of [entity, world.spawn(chief, HERE)]) {
      expect([world.get(it, f.Health).current, world.get(it, f.Walker).speed]).toEqual([health, 40]);
      expect([world.hasComponent(it, f.Weapon), world.hasComponent(it, f.Melee)]).toEqual([true, false]);
    }
    play(world, 0.1);
  }
});

test('the same file ten times grows no list and changes no run; a broken one changes nothing', () => {
  const [world, twin] = [0, 1].map(() => {
    const made = stage(room(20, 10), { enemies: family({}) });
    made.spawn('chief', HERE);
    made.spawn('player', { x: 200, y: 80 });
    return made;
  }) as [f.World, f.World];
  const snapshot = world.snapshot();
  const Ammo = f.defineComponent('Ammo', {});
  const unfit = f.defineEnemy('chief', { extends: f.guard, components: () => [Ammo()] });
  for (let i = 0; i < 10; i++) {
    f.reloadKinds(world, family({}));
    expect(() => f.reloadKinds(world, family({ health: -1 }))).toThrow(/"health"/);
    expect(() => f.reloadKinds(world, [family({ speed: 1, health: 1 })[0]!, unfit])).toThrow(
      /nothing has changed.*Ammo/,
    );
    for (const each of [world, twin]) play(each, 0.3);
  }
  const sizes = (it: f.World) => [it.hash(), it.kinds.length, it.sim.signatures.length, it.snapshot().length];
  expect(sizes(world)).toEqual(sizes(twin));
  world.restore(snapshot);
  f.reloadKinds(world, family({ health: 7 }));
  expect(world.get(world.query(f.Guard)[0]!, f.Health).max).toBe(7);
});

test('a new brain goes on if it can, and otherwise ends its actions and starts its state afresh', () => {
  const log: string[] = [];
  const act = (name: string) =>
    f.defineAction(name, {
      state: { n: 'i32' },
      tick: (_, state) => (log.push(`${name} ${++state.n}`) ? 'running' : 'failure'),
      exit: (_, __, reason) => log.push(`${name} ${reason}`),
    });
  const kind = (first: f.Behaviour, second: f.Behaviour) =>
    f.defineEnemy('imp', { brain: f.stateMachine({ a: { run: first, done: 'b' }, b: { run: second } }) });
  const world = f.createWorld({ enemies: [kind(f.wait(0), act('old'))] });
  const imp = world.spawn('imp', HERE);
  world.step();
  const snapshot = world.snapshot();
  f.reloadKinds(world, [kind(f.sequence(act('extra'), f.wait(9)), act('old'))]);
  world.step();
  f.reloadKinds(world, [kind(f.wait(9), act('new'))]);
  world.step();
  expect(log).toEqual(['old 1', 'old 2', 'old interrupted', 'new 1']);
  expect(world.statusOf(imp).state).toBe('b');
  expect(() => world.restore(snapshot)).toThrow(f.FoecraftError);
  const copy = f.createWorld({ enemies: [kind(f.wait(9), act('new'))] });
  expect([loadWorld(copy, saveWorld(world)).resets, copy.hash()]).toEqual([[], world.hash()]);
});

test('a timeline starts again at a reload, and its replay plays true', () => {
  const world = stage(room(20, 10), { enemies: family({}) });
  world.spawn('chief', HERE);
  world.spawn('player', { x: 200, y: 80 });
  const timeline = createTimeline(world);
  play(world, 1);
  f.reloadKinds(world, family({ brain: { parallel: ['chase', 'attack'] } }));
  play(world, 1);
  expect(timeline.firstTick).toBe(60);
  expect(playReplay(openReplay(timeline.exportReplay())).runTo().world.hash()).toBe(world.hash());
});

test('a tuned value stays, unless the definition had caught up with it', () => {
  const world = f.createWorld({ enemies: family({}) });
  const entity = world.spawn('goblin', HERE);
  const fovs = () => [entity, world.spawn('goblin', HERE)].map((it) => world.get(it, f.Sight).fov);
  world.tune('goblin', f.Sight, { fov: 10 });
  for (const [fov, expected] of [
    [20, 10],
    [10, 10],
    [30, 30],
  ]) {
    f.reloadKinds(world, family({ sight: { fov } }));
    expect(fovs()).toEqual([expected, expected]);
  }
});

test('a unit test starts an enemy in a state with a target, and runs until an event', () => {
  const world = f.createWorld();
  const guard = world.spawn('guard', { x: 0, y: 0 });
  const player = world.spawn('player', { x: -100, y: 0 });
  expect(() => runUntil(world, 'struck', { seconds: 1 })).toThrow(
    /No "struck" event came in 1 s[\s\S]*"patrol" of guard/,
  );
  startEnemy(world, guard, { state: 'chase', target: player });
  expect(world.statusOf(guard)).toEqual({ state: 'chase', target: player });
  expect(runUntil(world, 'struck', { seconds: 2.5, source: guard }).target).toBe(player);
  startEnemy(world, guard, { state: 'return' });
  expect(runUntil(world, ({ type }) => type === 'state').tick).toBeGreaterThan(0);
  expect(() => startEnemy(world, guard, { state: 'chaze' })).toThrow(/Did you mean "chase"/);
  expect(() => startEnemy(world, guard, { target: guard })).toThrow(/no foe/);
});
