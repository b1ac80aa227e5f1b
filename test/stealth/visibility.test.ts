import fc from 'fast-check';
import {
  Crouching,
  createCoreWorld,
  createWorld,
  guardModule,
  Health,
  hide,
  hidingPlaceOf,
  Lamp,
  lightAt,
  sightConeFor,
  Transform,
  unhide,
  visibilityOf,
} from 'foecraft';
import { expect, test } from 'vitest';
import { mapExposure, solveStealth } from '../../src/analysis/check.ts';
import { followWay } from '../../src/analysis/way.ts';
import { overlayOf } from '../../src/debug/overlay/overlay.ts';
import { sceneFromJson, worldFromScene } from '../../src/formats/index.ts';
import { ofType, play, room, statesOf } from '../enemies/stage.ts';
import { randomRows } from '../support/worlds.ts';
import { expectToResume, hall, why } from './stage.ts';

const STILL = { x: 40, y: 96, turnRate: 0 };
function seen(world, eye) {
  world.step();
  return world.seenBy(eye);
}

test.each([
  [0.5, 79, 0, true],
  [0.5, 81, 0, false],
  [0, 13, 0, false],
  [0, 12, 0, true],
  [0, -12, 0, true],
  [0, -29, 30, true],
])('visibility %d at a distance of %d, with a nearRadius of %d: seen is %s', (visibility, gap, nearRadius, visible) => {
  const world = createWorld();
  const eye = world.spawn('sentry', { ...STILL, sight: { nearRadius } });
  const thief = world.spawn('player', { x: 40 + gap, y: 96, visibility });
  expect(world.checkSight(eye, thief).visible).toBe(visible);
  expect(seen(world, eye)).toEqual(visible ? [thief] : []);
});

test('mistakes are named', () => {
  expect(() => createWorld().spawn('player', { x: 0, y: 0, visibility: 2 })).toThrow('"visibility"');
  expect(() => createWorld().spawn('player', { x: 0, y: 0, crouching: true })).toThrow('stealthModule');
  const lean = createCoreWorld({ modules: [guardModule] });
  expect(() => lean.spawn('player', { x: 0, y: 0, visibility: 0 })).toThrow('visibilityModule');
});

test.each(['guard', 'archer'])('of two players side by side, a %s sees only the one in the light', (kind) => {
  const world = hall();
  const eye = world.spawn(kind, STILL);
  world.spawn('lightArea', { x: 140, y: 64, size: [64, 64] });
  const [dark, lit] = [88, 104].map((y) => world.spawn('player', { x: 140, y }));
  expect(seen(world, eye)).toEqual([lit]);
  expect(why(world, eye)).toContain('beyond its range of 40 for a visibility of 25%');
  expect(why(world, dark)).toContain('The light where it stands is 25%');
  expect(Math.max(...sightConeFor(world, eye, dark).map(({ x }) => x))).toBeCloseTo(80, 1);
  const cones = overlayOf(world, { layers: ['cones'] }).shapes.filter(({ entity }) => entity === eye);
  expect(cones).toHaveLength(2);
  world.set(dark, Transform, { x: 30, y: 90 });
  expect(seen(world, eye)).toEqual([dark, lit]);
});

test('a lamp casts shadows, fades, and can be put out; the smallest area counts', () => {
  const world = hall();
  world.spawn('lightArea', { x: 240, y: 96, size: [480, 192], light: 0 });
  world.spawn('lightArea', { x: 400, y: 96, light: 0.75 });
  world.spawn('obstacle', { x: 85, y: 96 });
  const lamp = world.spawn('lamp', { x: 100, y: 96 });
  const lights = () => [70, 130, 148, 170, 400].map((x) => lightAt(world, { x, y: 96 }));
  expect(lights()).toEqual([0, 1, 0.5, 0, 0.75]);
  world.set(lamp, Lamp, { on: false });
  expect(lights()).toEqual([0, 0, 0, 0, 0.75]);
});

test("an added lamp lowers nobody's visibility, and sightings agree with checkSight", () => {
  const spot = fc.record({ x: fc.integer({ min: 1, max: 127 }), y: fc.integer({ min: 1, max: 127 }) });
  const spots = fc.array(spot, { minLength: 4, maxLength: 4 });
  fc.assert(
    fc.property(randomRows(8), spots, spots, spots, (rows, thieves, lamps, eyes) => {
      const world = hall(rows);
      world.spawn('lightArea', { x: 64, y: 64, size: [100, 100] });
      const players = thieves.map((at) => world.spawn('player', at));
      const sentries = eyes.map((at) => world.spawn('sentry', { ...at, turnRate: 0 }));
      for (const [i, at] of lamps.entries()) {
        const before = players.map((player) => visibilityOf(world, player));
        world.spawn('lamp', { ...at, brightness: 1 / (i + 1) });
        expect(players.filter((player, j) => visibilityOf(world, player) < before[j])).toEqual([]);
        world.step();
        for (const eye of sentries)
          expect(world.seenBy(eye)).toEqual(players.filter((player) => world.checkSight(eye, player).visible));
      }
    }),
    { seed: 16, numRuns: 25 },
  );
});

test('low cover hides only one who crouches close behind it', () => {
  const world = hall();
  const eye = world.spawn('sentry', STILL);
  world.spawn('lowCover', { name: 'crate', x: 100, y: 96 });
  const thief = world.spawn('player', { x: 120, y: 96 });
  expect(seen(world, eye)).toEqual([thief]);
  world.addComponent(thief, Crouching());
  expect(seen(world, eye)).toEqual([]);
  expect(why(world, eye)).toMatch(/hidden behind .*crate/);
  for (const at of [
    { x: 160, y: 96 },
    { x: 80, y: 96 },
    { x: 110, y: 120 },
  ]) {
    world.set(thief, Transform, at);
    expect(seen(world, eye)).toEqual([thief]);
  }
});

/** A guard is after a thief, who stands at `x`. There is a locker at 180. */
function chase(kind, x) {
  const world = hall();
  const guard = world.spawn(kind, { x: 40, y: 96 });
  const locker = world.spawn('hidingPlace', { name: 'locker', x: 180, y: 96 });
  const thief = world.spawn('player', { x, y: 96 });
  expect(statesOf(play(world, 0.8), guard).at(-1)).toBe('chase');
  return { world, guard, locker, thief };
}

test.each(['guard', 'archer'])(
  'a %s who sees the player hide comes and pulls it out, and no blow lands before',
  (kind) => {
    const { world, guard, locker, thief } = chase(kind, 180);
    expect(hide(world, thief, locker)).toBe(true);
    world.damage(thief, 10, guard);
    play(world, 0.2);
    expect(why(world, guard)).toMatch(/hid in .*locker/);
    expectToResume(world, hall(), 0.5);
    const events = play(world, 9);
    const [found] = ofType(events, 'found');
    expect(found).toMatchObject({ source: guard, target: thief });
    const wounds = ofType(events, 'damaged');
    expect(wounds[0].tick).toBeGreaterThanOrEqual(found.tick);
    expect(world.get(thief, Health).current).toBe(100 - wounds.reduce((sum, { value }) => sum + value, 0));
  },
);

test('a guard who did not see the player hide searches, and gives up', () => {
  const { world, guard, locker, thief } = chase('guard', 160);
  world.set(thief, Transform, { x: 440 });
  world.step();
  world.set(thief, Transform, { x: 180 });
  hide(world, thief, locker);
  expect(statesOf(play(world, 18), guard).slice(0, 2)).toEqual(['search', 'return']);
  expect([hidingPlaceOf(world, thief), world.get(thief, Health).current]).toEqual([locker, 100]);
});

test('hiding needs a free place within touch, and ends on walking off or when the place goes', () => {
  const world = hall();
  const locker = world.spawn('hidingPlace', { x: 100, y: 96 });
  const [one, two, far] = [100, 104, 200].map((x) => world.spawn('player', { x, y: 96 }));
  expect([far, one, two].map((player) => hide(world, player, locker))).toEqual([false, true, false]);
  unhide(world, one);
  expect(hide(world, two, locker)).toBe(true);
  world.setInput(two, { x: 1, y: 0 });
  play(world, 0.5);
  expect([hidingPlaceOf(world, two), hide(world, one, locker)]).toEqual([0, true]);
  world.destroyEntity(locker);
  expect(ofType(play(world, 0.1), 'emerged', one)).toHaveLength(1);
});

test('the exposure map and the solver know of darkness, lamps and low cover', async () => {
  const scene = (player, ...more) =>
    sceneFromJson({
      format: 1,
      level: { rows: room(12, 8) },
      entities: [
        { kind: 'player', x: 24, y: 104, ...player },
        { kind: 'exit', x: 168, y: 104 },
        { kind: 'sentry', x: 96, y: 24, heading: [0, 1], sight: { fov: 60 } },
        ...more,
      ],
    });
  const dark = { kind: 'lightArea', x: 96, y: 96, size: [192, 32] };
  const cover = { kind: 'lowCover', x: 96, y: 88, size: [120, 8] };
  const scenes = await Promise.all([
    scene({}),
    scene({}, dark),
    scene({}, dark, { kind: 'lamp', x: 104, y: 96 }),
    scene({ visibility: 0.3 }),
    scene({}, cover),
    scene({ crouching: true }, cover),
  ]);
  expect(scenes.map((one) => solveStealth(one, { seconds: 6 }).outcome)).toEqual([
    'none',
    'found',
    'none',
    'found',
    'none',
    'found',
  ]);
  expect(scenes.map((one) => mapExposure(one, { seconds: 1 }).shares[6 * 12 + 6])).toEqual([1, 0, 1, 0, 1, 0]);
});

test('the solver waits in a hiding place while a patrol goes by, and the exposure there is 0', async () => {
  const route = [
    [40, 24],
    [280, 24],
  ];
  const scene = (...more) =>
    sceneFromJson({
      format: 1,
      level: { rows: room(20, 5) },
      entities: [
        { kind: 'player', name: 'hero', x: 104, y: 56 },
        { kind: 'exit', x: 296, y: 56 },
        { kind: 'guard', x: 280, y: 24, route, sight: { range: 70, fov: 360 } },
        ...more,
      ],
    });
  const scenes = await Promise.all([scene(), scene({ kind: 'hidingPlace', x: 136, y: 56 })]);
  const [bare, { outcome, way }] = scenes.map((one) => solveStealth(one, { seconds: 10 }));
  expect([bare.outcome, outcome]).toEqual(['none', 'found']);
  expect(scenes.map((one) => mapExposure(one, { seconds: 5 }).shares[3 * 20 + 8] > 0)).toEqual([true, false]);
  const world = worldFromScene(scenes[1]);
  const events = play(world, way.at(-1).time, () => followWay(world, world.findEntity('hero'), way));
  expect(ofType(events, 'spotted')).toEqual([]);
  expect(way.filter(({ hidingPlace }) => hidingPlace)).toHaveLength(1);
});

test('in a crowd of unseen players, the one that touches an observer is seen', () => {
  const world = createWorld();
  const eye = world.spawn('sentry', STILL);
  const crowd = Array.from({ length: 30 }, (_, i) => world.spawn('player', { x: 30 - 20 * i, y: 96, visibility: 0 }));
  expect(seen(world, eye)).toEqual([crowd[0]]);
});
