import { expect, test } from 'vitest';
import { explain, overlayOf } from '../../src/debug/index.ts';
import { loadLevel, loadWorld, saveWorld, sceneOfLevel, worldFromScene } from '../../src/formats/index.ts';
import * as F from '../../src/index.ts';
import { distance, ofType, placeOf, play, room, stage } from './stage.ts';

const arena = (rows = room(20, 12), options: F.WorldOptions = {}) =>
  stage(rows, { modules: [F.spawnerModule], ...options });
const killAll = (world: F.World) => {
  for (const entity of world.query(F.Health)) if (!world.hasComponent(entity, F.Playable)) world.damage(entity, 1e4);
};
const why = (world: F.World, entity: F.Entity) => JSON.stringify(explain(world, entity));

test('waves come in turn, their groups mixed, each once the last is cleared', () => {
  const world = arena();
  const waves = [
    { enemies: { guard: 3, archer: 1 }, name: 'first' },
    { enemies: [{ kind: 'walker', options: { health: 7 } }] },
  ];
  const portal = world.spawn('spawner', { x: 160, y: 96, waves });
  const events = play(world, 5);
  expect(ofType(events, 'spawned').map(({ detail }) => detail)).toEqual(['guard', 'archer', 'guard', 'guard']);
  expect(ofType(events, 'spawned').map(({ tick }) => tick)).toEqual([62, 92, 122, 152]);
  expect(F.waveOf(world, portal)).toMatchObject({ stage: 'fighting', wave: 1, waves: 2, toSpawn: 0, alive: 4 });
  expect(why(world, portal)).toContain('Wave 1 of 2 is all out, with 4 alive.');
  expect(overlayOf(world).shapes.some(({ layer }) => layer === 'spawners')).toBe(true);
  killAll(world);
  events.push(...play(world, 2));
  expect(world.query(F.Health).map((entity) => world.get(entity, F.Health).max)).toEqual([7]);
  killAll(world);
  events.push(...play(world, 1));
  const story = events.filter(({ source, type }) => source === portal && type !== 'spawned');
  expect(story.map(({ type, value, detail }) => `${type} ${value} ${detail}`.trim())).toEqual([
    'wave 1 first',
    'cleared 1 first',
    'wave 2',
    'cleared 2',
    'finished 0',
  ]);
});

test('a spawner with no free spot for a minute makes no burst afterwards, and its wave can end', () => {
  const world = arena();
  const crate = world.spawn('obstacle', { x: 160, y: 96, size: [100, 100] });
  const portal = world.spawn('spawner', { x: 160, y: 96, radius: 30, waves: [{ enemies: { walker: 4 } }] });
  expect(ofType(play(world, 60), 'spawned')).toEqual([]);
  expect(why(world, portal)).toContain('in a wall or taken');
  world.destroyEntity(crate);
  const ticks = ofType(play(world, 3), 'spawned').map(({ tick }) => tick);
  expect(ticks.map((tick) => tick - ticks[0]!)).toEqual([0, 30, 60, 90]);
  killAll(world);
  expect(ofType(play(world, 0.5), 'finished')).toHaveLength(1);
});

test('spots are free, reachable and out of sight', () => {
  const rows = room(30, 22).map((row, y) =>
    [...row].map((tile, x) => (x === 22 || (x === 10 && y > 2) ? '#' : tile)).join(''),
  );
  const world = arena(rows);
  const player = world.spawn('player', { x: 60, y: 140 });
  const waves = [{ enemies: [{ kind: 'walker', count: 15, options: { size: [18, 18] } }], delay: 0, interval: 0 }];
  for (const x of [0, 1]) world.spawn('spawner', { x, y: 0, around: 'players', minDistance: 60, waves });
  const spawned = ofType(play(world, 8), 'spawned');
  expect(spawned).toHaveLength(30);
  for (const spot of spawned) {
    expect(spot.x).toBeLessThan(22 * 16);
    expect(F.raycast(world, placeOf(world, player), spot)).not.toBeNull();
    expect(F.fitsAt(world, spot, { size: [18, 18] })).toBe(true);
    for (const other of spawned)
      if (other !== spot) expect(distance(world, spot.target, other.target)).toBeGreaterThan(17.9);
  }
});

test('a budget bounds what lives at once, repeats grow, and a time limit ends a wave', () => {
  const world = arena();
  const waves = [{ enemies: [{ kind: 'walker', count: 4, cost: 2 }], delay: 0, interval: 0, timeLimit: 2 }];
  const portal = world.spawn('spawner', { x: 160, y: 96, waves, budget: 5, repeat: true, growth: 0.5 });
  play(world, 1);
  expect(F.waveOf(world, portal)).toMatchObject({ alive: 2, toSpawn: 2, hold: 'budget' });
  play(world, 1.5);
  expect(F.waveOf(world, portal)).toMatchObject({ wave: 2, alive: 2, toSpawn: 6 });
});

test('a trigger waits for a player, and enemies may be alerted or set on a base', () => {
  const world = arena(room(40, 12));
  const base = world.spawn('obstacle', { x: 40, y: 40, size: [16, 16], health: 100, team: 0, name: 'Base' });
  const player = world.spawn('player', { x: 200, y: 96 });
  const waves = [{ enemies: { guard: 1 }, delay: 0 }];
  const ambush = world.spawn('spawner', { x: 560, y: 96, waves, trigger: 300, alert: true });
  world.spawn('spawner', { x: 560, y: 96, waves, target: 'Base' });
  const targets = (seconds: number) =>
    ofType(play(world, seconds), 'spawned').map(({ target }) => world.statusOf(target).target);
  expect(targets(1)).toEqual([base]);
  expect(world.statusOf(ambush).state).toBe('dormant');
  world.transform(player).setPosition(280, 150);
  expect(targets(0.3)).toEqual([player]);
});

test('a wave waits for the minions and offspring of its enemies', () => {
  const brain = F.sequence(F.summon({ kind: 'walker', windUp: 0 }), F.wait(100));
  const witch = F.defineEnemy('witch', {
    brain,
    requires: [F.damageModule],
    death: { drops: [{ kind: 'walker', count: 2 }], corpse: 100 },
  });
  const world = arena(undefined, { enemies: [witch] });
  const portal = world.spawn('spawner', { x: 160, y: 96, waves: [{ enemies: [{ kind: witch }], delay: 0 }] });
  world.damage(ofType(play(world, 1), 'spawned')[0]!.target, 1000);
  play(world, 1);
  expect(F.waveOf(world, portal)).toMatchObject({ stage: 'fighting', alive: 3 });
});

function pressed() {
  const world = arena();
  const player = world.spawn('player', { x: 40, y: 40 });
  const director = world.spawn('director', { x: 0, y: 0, peakTime: 1, restTime: 5, drainTime: 4, budget: 30 });
  world.spawn('spawner', { x: 160, y: 96, radius: 70, waves: [{ enemies: { walker: 100 } }] });
  return { world, player, director };
}

test('the director builds up until a player is pressed, peaks, fades, rests and builds again', () => {
  const { world, player, director } = pressed();
  const events = play(world, 4);
  world.damage(player, 45);
  events.push(...play(world, 2));
  expect(F.pacingOf(world, director)).toMatchObject({ pacing: 'fade', intensity: expect.closeTo(0.9) });
  expect(why(world, director)).toContain('holds spawners back');
  events.push(...play(world, 30));
  const changes = ofType(events, 'pacing');
  expect(changes.map(({ detail }) => detail)).toEqual(['peak', 'fade', 'rest', 'build']);
  expect(changes[3]!.tick - changes[2]!.tick).toBe(300);
  const spawns = ofType(events, 'spawned').map(({ tick }) => tick);
  expect(spawns.filter((tick) => tick > changes[1]!.tick && tick <= changes[3]!.tick)).toEqual([]);
  expect(spawns).toHaveLength(30);
  expect(spawns.at(-1)).toBeGreaterThan(changes[3]!.tick);
});

test('a save or a snapshot in mid-wave resumes to the same hash', () => {
  const { world, player } = pressed();
  play(world, 3);
  world.damage(player, 45);
  play(world, 0.5);
  const [save, snapshot, other] = [saveWorld(world), world.snapshot(), arena()];
  play(world, 12);
  const hash = world.hash();
  loadWorld(other, save);
  world.restore(snapshot);
  for (const resumed of [world, other]) {
    play(resumed, 12);
    expect(resumed.hash()).toBe(hash);
  }
});

test('a mistake in any wave is told at the start, once', () => {
  const world = arena();
  const spawn = (options: object) => () => world.spawn('spawner', { x: 50, y: 50, ...options } as never);
  expect(spawn({})).toThrow(/needs a list of "waves"/);
  expect(spawn({ waves: [{ enemies: { guard: -1 } }] })).toThrow(/count of "guard" in wave 1/);
  expect(spawn({ waves: [{ enemies: [{ kind: 'guard', options: { speed: () => 1 } }] }] })).toThrow(/saved as JSON/);
  spawn({ name: 'Gate', waves: [{ enemies: { guard: 1 } }, { enemies: { gaurd: 1 } }] })();
  expect(() => world.step()).toThrow(/"Gate" is paused: There is no kind "gaurd".*guard/);
  world.step();
});

test('entities go to another level with their wounds, statuses and links, and leave the old level behind', () => {
  const dog = F.defineEnemy('dog', { brain: F.sequence(F.sleep(), F.follow()), team: 0 });
  const [hall, cellar] = [room(40, 30), room(8, 6)].map((rows) => stage(rows, { enemies: [dog] })) as [
    F.World,
    F.World,
  ];
  cellar.spawn('walker', { x: 24, y: 24 });
  const hero = hall.spawn('player', { x: 500, y: 400, name: 'Hero', noise: 50 });
  const pet = hall.spawn(dog, {
    x: 300,
    y: 300,
    route: [
      [300, 300],
      [400, 300],
    ],
  });
  const witch = hall.spawn('walker', { x: 40, y: 40 });
  hall.addComponent(pet, F.Follower({ leader: hero }));
  hall.setInput(hero, { x: -0.1, y: 0 });
  hall.damage(hero, 30, witch);
  play(hall, 10);
  F.applyStatus(hall, hero, 'poison', { seconds: 2, strength: 5 });
  const hash = hall.hash();
  const [newHero, newPet] = F.copyEntities(hall, cellar, [hero, pet], { at: { x: 70, y: 40 } }) as [F.Entity, F.Entity];
  expect(hall.hash()).toBe(hash);
  expect([cellar.nameOf(newHero), cellar.kindOf(newPet), placeOf(cellar, newHero)]).toEqual([
    'Hero',
    'dog',
    { x: 70, y: 40 },
  ]);
  expect(cellar.get(newHero, F.Health)).toMatchObject({ current: 70, attacker: 0 });
  expect(cellar.get(newPet, F.Follower).leader).toBe(newHero);
  expect(cellar.get(newPet, F.Sight).range).toBe(160);
  expect(cellar.get(newPet, F.Post)).toMatchObject(placeOf(cellar, newPet));
  expect(cellar.hasComponent(newPet, F.Route)).toBe(false);
  expect(distance(cellar, newHero, newPet)).toBeGreaterThan(12);
  play(cellar, 3);
  expect(F.recentNoises(cellar).length).toBeGreaterThan(0);
  expect(cellar.get(newHero, F.Health).current).toBeCloseTo(60);
  expect(cellar.statusOf(newPet).state).toBe('sleep');
});

test('a copy that cannot be made changes nothing', () => {
  const [hall, solid] = [stage(room(9, 9)), stage(['###', '###'])];
  const hero = hall.spawn('player', { x: 40, y: 40 });
  const hash = solid.hash();
  expect(() => F.copyEntities(hall, solid, [hero])).toThrow(/no free ground/);
  expect(solid.hash()).toBe(hash);
  expect(() => F.copyEntities(hall, F.createCoreWorld(), [hall.spawn('guard', { x: 40, y: 40 })])).toThrow(
    /doesn't know the kind "guard"/,
  );
});

test("a map's own Spawner stays the game's, and foecraft:spawner takes its waves as text", async () => {
  const properties = [{ name: 'waves', type: 'string', value: '[{ "enemies": { "guard": 2 } }]' }];
  const objects = ['Spawner', 'foecraft:spawner'].map((type, i) => ({
    id: i + 1,
    name: '',
    type,
    x: 80,
    y: 80,
    point: true,
    properties,
  }));
  const layers = [{ type: 'objectgroup', name: 'things', objects }];
  const map = {
    type: 'map',
    orientation: 'orthogonal',
    width: 10,
    height: 10,
    tilewidth: 16,
    tileheight: 16,
    tilesets: [],
    layers,
  };
  const world = worldFromScene(
    sceneOfLevel(await loadLevel('map.tmj', { fetch: async () => new Response(JSON.stringify(map)) })),
  );
  expect(ofType(play(world, 3), 'spawned')).toHaveLength(2);
});
