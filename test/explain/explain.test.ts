import { AI, AiBehaviour, createWorld, defineEnemy, goals, levelFromRows, named, Transform, wait } from 'foecraft';
import { expect, test } from 'vitest';
import { explain } from '../../src/debug/explain.ts';
import { foecraft, scratchFolder } from '../support/cli.ts';
import { add, run } from '../support/worlds.ts';

const rows = ['##############', '#............#', '#...#........#', '#............#', '##############'];
const file = scratchFolder();
const told = (world, entity) => explain(world, entity).sentences.join('\n');

test('it says whom a sentry sees, and what keeps each of the others from it', () => {
  const world = createWorld({ level: levelFromRows(rows) });
  const eye = world.spawn('sentry', { name: 'eye', x: 40, y: 40, turnRate: 0, sight: { range: 100 } });
  world.spawn('obstacle', { name: 'crate', x: 72, y: 56, size: [16, 16] });
  for (const [name, x, y] of [
    ['near', 56, 32],
    ['walled', 104, 40],
    ['boxed', 90, 58],
    ['behind', 24, 40],
    ['far', 200, 40],
  ]) {
    world.spawn('player', { name, x, y, size: [2, 2] });
  }
  world.step();
  expect(explain(world, eye).sentences).toEqual([
    'At tick 1, eye (sentry) is at (40, 40), facing right, in the state "watch", after near.',
    'It sees near, 18 units away, with 3 of 3 rays.',
    "It doesn't see behind: 180° off its heading, and its cone reaches 45°.",
    "It doesn't see boxed: hidden behind crate.",
    "It doesn't see walled: hidden behind the tile at column 4, row 2.",
    "It doesn't see far: 160 units away, beyond its range of 100.",
  ]);
});

test('it says what a guard remembers, which branch runs and why others do not', () => {
  const world = createWorld({ level: levelFromRows(rows) });
  const guard = world.spawn('guard', { name: 'bob', x: 24, y: 24 });
  const hero = world.spawn('player', { name: 'hero', x: 150, y: 24 });
  expect(run(world, 2) && told(world, guard)).toMatch(/Not chase, because .*isAlert.* is false/);
  run(world, 70);
  world.transform(hero).setPosition(24, 56);
  world.transform(guard).setHeading(1, 0);
  run(world, 60);
  expect(told(world, guard)).toMatch(
    /state "search"[\s\S]*It saw hero at \(150, 24\), 1 s ago[\s\S]*running .*search > .*goToLastKnown[\s\S]*walking to/,
  );
});

test('it says why an archer holds fire', () => {
  const world = createWorld({ level: levelFromRows(['..........'], {}) });
  const archer = world.spawn('archer', { x: 8, y: 8, speed: 0 });
  world.spawn('sentry', { name: 'friend', x: 60, y: 8 });
  world.spawn('player', { x: 120, y: 8 });
  expect(run(world, 150) && told(world, archer)).toContain(
    'It holds fire, because the shot would hit its ally friend.',
  );
});

test("it gives the scores of a game's own goals, and why a kamikaze stands still", () => {
  const idle = (name, score) => ({ score: () => score, run: named(name, wait(9)) });
  const cat = defineEnemy('cat', { brain: goals({ nap: idle('doze', 0.8), hunt: idle('prowl', 0.25) }, { bonus: 0 }) });
  const world = createWorld({ enemies: [cat] });
  const [tom, wasp] = [world.spawn(cat, { x: 0, y: 0 }), world.spawn('kamikaze', { x: 0, y: 0, detection: 50 })];
  const stone = add(world, Transform(0, 0), AI(AiBehaviour.Kamikaze));
  world.spawn('player', { name: 'hero', x: -80, y: 0 });
  world.step();
  expect(told(world, tom)).toMatch(
    /Its goals score: nap 0.8, hunt 0.25.\nNot hunt, because it scores 0.25 against 0.8/,
  );
  expect(told(world, wasp)).toContain('hero, 80 units away, beyond its detection of 50, so it stands still');
  expect(told(world, stone)).toContain('it has no Velocity');
});

test('asking changes nothing', () => {
  const [asked, quiet] = [true, false].map((ask) => {
    const world = createWorld({ level: levelFromRows(rows) });
    for (const kind of ['guard', 'archer', 'sentry', 'swarmer'])
      world.spawn(kind, { x: 24, y: 24 + world.entityCount * 9 });
    world.spawn('player', {
      x: 150,
      y: 24,
      health: 1e6,
      route: [
        [200, 56],
        [100, 56],
        [150, 24],
      ],
      loop: true,
    });
    for (let tick = 0; tick < 400; tick++) {
      world.step();
      if (ask) for (const entity of world.query()) explain(world, entity);
    }
    return world.hash();
  });
  expect(asked).toBe(quiet);
});

test('why explains an entity at a tick, tells of one that is gone, and suggests a name', async () => {
  const entities = [
    { kind: 'player', name: 'hero', x: 100, y: 24 },
    { kind: 'guard', name: 'bob', x: 24, y: 24 },
    { kind: 'kamikaze', name: 'wasp', x: 104, y: 24 },
  ];
  const scene = file('why.json', { format: 1, level: { rows }, entities });
  expect((await foecraft('why', scene, 'bob', '--tick', 70)).stdout).toMatch(
    /^At tick 70, bob[\s\S]*It sees hero[\s\S]*bob entered "chase"/,
  );
  expect(JSON.parse((await foecraft('why', scene, 'bob', '--tick', 70, '--json')).stdout)).toMatchObject({
    state: 'chase',
    sight: [{ seen: true }],
  });
  expect((await foecraft('why', scene, 'wasp', '--tick', 5)).stdout).toMatch(
    /wasp is gone[\s\S]*tick 1: wasp struck hero/,
  );
  expect(await foecraft('why', scene, 'bop')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Did you mean "bob"'),
  });
});

test('branches that run side by side are listed together, not one inside the other', () => {
  const world = createWorld();
  const guard = world.spawn('guard', { x: 0, y: 0 });
  world.spawn('player', { x: 100, y: 0 });
  run(world, 60);
  expect(told(world, guard)).toContain('It is running stateMachine > chase > parallel > (chase, attack).');
});

test('a guard that chases says that its target is out of reach, and calls one without a name as the commands do', () => {
  const world = createWorld();
  const hero = world.spawn('player', { x: 150, y: 0 });
  const guard = world.spawn('guard', { x: 0, y: 0 });
  expect(run(world, 90) && told(world, guard)).toMatch(new RegExp(`after player#${hero}.*out of reach`, 's'));
});
