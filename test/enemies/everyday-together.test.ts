import { expect, test } from 'vitest';
import { explain, overlayOf } from '../../src/debug/index.ts';
import { loadWorld, saveWorld } from '../../src/formats/index.ts';
import * as F from '../../src/index.ts';
import { distance, ofType, placeOf, play, room, stage, statesOf } from './stage.ts';

const keen = { sight: { fov: 360, range: 400 }, memory: { noticeTime: 0 } };
const fight = F.parallel(F.chase(), F.attack());

test.each([
  ['steps', { steps: 4 }, {}],
  ['legs', { legs: {} }, { gravity: 900 }],
] as const)('a body with %s wanders, flees, follows, strafes and summons', (_, way, worldOptions) => {
  const run = (brain: F.Behaviour, team: number, playerX: number) => {
    const beast = F.defineEnemy('beast', { brain, team, ...keen, ...way });
    const world = stage(room(40, 10), { enemies: [beast], modules: [F.stepModule, F.platformModule], ...worldOptions });
    const entity = world.spawn(beast, { x: 264, y: 136 });
    const player = world.spawn('player', { x: playerX, y: 136 });
    const places = new Set<string>();
    const events = play(world, 8, () =>
      places.add(`${placeOf(world, entity).x >> 4},${placeOf(world, entity).y >> 4}`),
    );
    return { apart: distance(world, entity, player), tiles: places.size, events };
  };
  expect(run(F.wander({ pause: 0.2 }), 1, 40).tiles).toBeGreaterThan(3);
  expect(run(F.flee(), 1, 232).apart).toBeGreaterThan(120);
  expect(run(F.follow(), 0, 560).apart).toBeLessThan(50);
  expect(Math.abs(run(F.strafe(), 1, 100).apart - 64)).toBeLessThan(24);
  expect(ofType(run(F.summon({ kind: 'walker', max: 2 }), 1, 40).events, 'summoned')).toHaveLength(2);
});

test('poisoned on its way home, a leashed enemy resets once and stays there', () => {
  const brain = F.leash(F.priority(F.when(F.isAlert, fight), F.patrol()), { radius: 100 });
  const world = stage(room(40, 6), { enemies: [F.defineEnemy('beast', { brain })] });
  const beast = world.spawn('beast', { x: 40, y: 48 });
  const player = world.spawn('player', { x: 500, y: 48 });
  F.tell(world, beast, { entity: player });
  const events = play(world, 1.8);
  F.applyStatus(world, beast, 'poison', { seconds: 8, strength: 2, source: player });
  events.push(...play(world, 10));
  expect(statesOf(events, beast)).toEqual(['chase', 'leashed', 'patrol']);
  expect(world.get(beast, F.Health).current).toBeLessThan(100);
});

test('with every action at work, a save at any tick resumes to the same hash, and explaining changes nothing', () => {
  const phases = F.phases(
    { run: F.sequence(F.strafe({ seconds: 1 }), F.giveUp(fight, { after: 1 })) },
    { below: 0.7, begin: F.summon({ kind: 'swarmer', count: 2, bound: true }), run: fight },
  );
  const brains = {
    boss: F.sequence(
      F.sleep({ radius: 60 }),
      F.leash(F.priority(F.when(F.isAlert, phases), F.wander()), { radius: 70 }),
    ),
    healer: F.priority(F.keepBehind(), F.follow({ kind: 'boss' })),
    critter: F.priority(F.when(F.targetWithin(80), F.flee()), F.wander()),
  };
  const enemies = Object.entries(brains).map(([name, brain]) =>
    F.defineEnemy(name, { brain, melee: {}, memory: { choose: 'threat' } }),
  );
  const make = () => stage(room(20, 14), { enemies, capacity: 32 });
  const [world, other] = [make(), make()];
  const all = enemies.map((kind, i) => world.spawn(kind, { x: 160 + 20 * i, y: 100, heading: [-1, 0] }));
  const player = world.spawn('player', {
    x: 40,
    y: 100,
    health: 1e4,
    route: [
      [130, 110],
      [290, 190],
      [40, 190],
    ],
  });
  for (let second = 0; second < 20; second++) {
    world.damage(all[0]!, second > 3 ? 5 : 0, second > 3 ? player : all[1]);
    loadWorld(other, saveWorld(world));
    for (const entity of all) explain(world, entity);
    overlayOf(world, { selected: all[0] });
    for (const each of [world, other]) play(each, 23 / 60);
    expect(other.hash()).toBe(world.hash());
  }
});
