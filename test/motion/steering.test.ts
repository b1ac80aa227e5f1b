import { checkSight, createWorld, goTo, Route, Steering, stopWalking, Team, Velocity, Walker } from 'foecraft';
import { describe, expect, test } from 'vitest';
import { addPlayer, positionOf, run } from '../support/worlds.ts';
import {
  addSteered,
  angleBetween,
  between,
  closestPair,
  distanceTo,
  speedOf,
  trailOf,
  watch,
  worldOf,
} from './stage.ts';

const AT_ONCE = { acceleration: 0 };
const near = (x, y, digits = 1) => ({ x: expect.closeTo(x, digits), y: expect.closeTo(y, digits) });

/** The velocity that some behaviours give a body at the origin in their first tick. */
function firstVelocity(behaviours, options = {}, world = createWorld()) {
  const body = addSteered(world, 0, 0, behaviours, { ...AT_ONCE, ...options });
  world.step();
  return world.get(body, Velocity);
}

describe('toward and away', () => {
  test('seek and flee go at full speed along the line to the target', () => {
    const target = { x: 30, y: 40 };
    expect(firstVelocity([{ type: 'seek', target }])).toEqual(near(36, 48));
    expect(firstVelocity([{ type: 'flee', target }])).toEqual(near(-36, -48));
    expect(firstVelocity([{ type: 'flee', target, distance: 49 }])).toEqual({ x: 0, y: 0 });
    expect(firstVelocity([{ type: 'flee', target: { x: 0, y: 0 } }])).toEqual(near(60, 0));
  });

  test('the default target is the nearest hostile player', () => {
    const world = createWorld();
    addPlayer(world, 100, 0);
    addPlayer(world, 0, 50);
    addPlayer(world, -20, 0, Team(1));
    expect(firstVelocity([{ type: 'seek' }], {}, world)).toEqual(near(0, 60));
  });

  test('it stops when its target is gone, even if another takes the slot', () => {
    const world = createWorld();
    const target = addPlayer(world, 500, 0);
    const body = addSteered(world, 0, 0, [{ type: 'seek', target }]);
    run(world, 30);
    world.destroyEntity(target);
    addPlayer(world, 500, 0);
    run(world, 16);
    expect(speedOf(world, body)).toBe(0);
  });

  test.each([0, 30])('arrive stops %d short, is never past that, and stays still', (distance) => {
    const world = createWorld();
    const body = addSteered(world, 0, 0, [{ type: 'arrive', target: { x: 100, y: 0 }, distance }], { speed: 120 });
    const trail = trailOf(world, body, 120);
    expect(Math.max(...trail.map(({ x }) => x))).toBeLessThanOrEqual(100 - distance);
    expect([trail.at(-1), speedOf(world, body)]).toEqual([near(100 - distance, 0), 0]);
  });

  test('pursue catches a crossing target sooner than seek', () => {
    const [seek, pursue] = ['seek', 'pursue'].map((type) => {
      const world = createWorld();
      const hero = world.spawn('player', { x: 100, y: -60, speed: 45, route: [[100, 900]] });
      const body = addSteered(world, 0, 0, [{ type }]);
      return watch(world, 600, () => closestPair(world, [hero, body]) < 4).indexOf(true);
    });
    expect(pursue).toBeGreaterThan(0);
    expect(pursue).toBeLessThan(0.85 * seek);
  });

  test('evade flees from where the target is going', () => {
    const world = createWorld();
    world.spawn('player', { x: 60, y: 0, route: [[60, 900]] });
    expect(angleBetween(firstVelocity([{ type: 'evade' }], {}, world), { x: -60, y: -30 })).toBeLessThan(0.1);
  });
});

describe('keeping a place', () => {
  test.each([true, false])('orbit holds its radius, with clockwise %s', (clockwise) => {
    const world = createWorld();
    const body = addSteered(world, 150, 0, [{ type: 'orbit', target: { x: 0, y: 0 }, distance: 50, clockwise }]);
    const trail = trailOf(world, body, 600).slice(240);
    for (const [i, { x, y }] of trail.slice(1).entries()) {
      expect(Math.abs(Math.hypot(x, y) - 50)).toBeLessThan(0.5);
      expect((trail[i].x * y - trail[i].y * x) / 50).toBeCloseTo(clockwise ? 1 : -1, 1);
    }
  });

  test('interpose stays halfway between two, one of which moves', () => {
    const world = createWorld();
    const hero = world.spawn('player', { x: 100, y: 0, speed: 40, route: [[100, 900]] });
    const body = addSteered(world, 0, 0, [{ type: 'interpose', other: addPlayer(world, -200, 0), target: hero }]);
    run(world, 240);
    expect(distanceTo(world, body, -50, 80)).toBeLessThan(1);
  });

  test('formation slots turn with the leader', () => {
    const world = createWorld();
    const target = world.spawn('player', {
      x: 0,
      y: 0,
      speed: 30,
      route: [
        [100, 0],
        [100, 900],
      ],
    });
    const wings = [-15, 15].map((y) =>
      addSteered(world, -40, y, [{ type: 'formation', target, offset: { x: -20, y } }]),
    );
    const offsets = () =>
      wings.map((wing) => ({
        x: positionOf(world, wing).x - positionOf(world, target).x,
        y: positionOf(world, wing).y - positionOf(world, target).y,
      }));
    run(world, 180);
    expect(offsets()).toEqual([near(-20, -15), near(-20, 15)]);
    run(world, 240);
    expect(offsets()).toEqual([near(15, -20), near(-15, -20)]);
  });

  test('hide gets out of sight behind a pillar, and again when the player comes round', () => {
    const world = worldOf(Array.from({ length: 12 }, (_, y) => (y === 5 || y === 6 ? '.....##.....' : '.'.repeat(12))));
    const hero = world.spawn('player', { x: 16, y: 96 });
    const body = addSteered(world, 96, 40, [{ type: 'hide' }]);
    const isSeen = () =>
      checkSight(
        world.level,
        { ...positionOf(world, hero), heading: { x: 1, y: 0 }, range: 999, fov: 360 },
        { ...positionOf(world, body), radius: 6 },
      ).visible;
    for (const [x, y] of [
      [16, 96],
      [96, 16],
      [176, 96],
      [16, 96],
    ]) {
      world.transform(hero).setPosition(x, y);
      expect(isSeen()).toBe(true);
      run(world, 240);
      expect([isSeen(), speedOf(world, body)]).toEqual([false, 0]);
    }
  });

  test('hide does not pick cover that it cannot walk to', () => {
    const world = worldOf([
      '............',
      '............',
      '.......#....',
      '............',
      '............',
      '############',
      '............',
    ]);
    const hero = world.spawn('player', { x: 24, y: 40 });
    const body = addSteered(world, 72, 72, [{ type: 'hide' }]);
    run(world, 300);
    const eye = { ...positionOf(world, hero), heading: { x: 1, y: 0 }, range: 999, fov: 360 };
    expect(checkSight(world.level, eye, { ...positionOf(world, body), radius: 6 }).visible).toBe(false);
  });

  test('hide runs away where there is no cover', () => {
    expect(firstVelocity([{ type: 'hide', target: { x: 50, y: 0 } }])).toEqual(near(-60, 0));
  });
});

describe('routes', () => {
  const POINTS = [
    [60, 0],
    [60, 60],
    [0, 60],
  ];

  /** The route's points that the body comes to, in order, each with the ticks that it stood still there. */
  function visits(behaviour, loop, ticks, options = {}) {
    const world = createWorld();
    const body = addSteered(world, 0, 0, [behaviour], options);
    world.addComponent(body, Route(POINTS, { loop }));
    const stops = [];
    watch(world, ticks, () => {
      const point = POINTS.findIndex(([x, y]) => distanceTo(world, body, x, y) < 8);
      if (point >= 0 && stops.at(-1)?.point !== point) stops.push({ point, still: 0 });
      if (point >= 0 && speedOf(world, body) === 0) stops.at(-1).still++;
    });
    return { order: stops.map(({ point }) => point).join(''), stops, end: positionOf(world, body) };
  }

  test('follow stops on the last point, or goes round a loop', () => {
    expect(visits({ type: 'follow' }, false, 400)).toMatchObject({ order: '012', end: near(0, 60) });
    expect(visits({ type: 'follow' }, true, 500).order).toMatch(/^012012/);
  });

  test('patrol goes back and forth, or round a loop', () => {
    expect(visits({ type: 'patrol' }, false, 600).order).toMatch(/^0121012/);
    expect(visits({ type: 'patrol' }, true, 500).order).toMatch(/^012012/);
  });

  test('patrol waits at each point', () => {
    const { stops } = visits({ type: 'patrol', pause: 1 }, false, 700);
    for (const { still } of stops.slice(0, 4)) expect(Math.abs(still - 60)).toBeLessThan(5);
  });

  test.each([{ turnRate: 90 }, { acceleration: 40 }, { acceleration: 0, turnRate: 120 }])(
    'a patrol limited by %j still gets round',
    (limits) => {
      expect(visits({ type: 'patrol', pause: 0.2 }, false, 2400, limits).order).toMatch(/^0121012/);
    },
  );

  test('without a route it stands still', () => {
    expect(firstVelocity([{ type: 'follow' }, { type: 'patrol' }])).toEqual({ x: 0, y: 0 });
  });
});

describe('wandering and flocks', () => {
  test('wander roams smoothly, the same way for the same seed', () => {
    const roam = (seed) => {
      const world = createWorld({ seed });
      const body = addSteered(world, 0, 0, [{ type: 'wander' }]);
      return watch(world, 1800, () => world.get(body, Velocity)).slice(20);
    };
    const velocities = roam(1);
    expect(Math.max(...velocities.slice(1).map((velocity, i) => angleBetween(velocity, velocities[i])))).toBeLessThan(
      3,
    );
    expect(new Set(velocities.map(({ x, y }) => `${x > 0} ${y > 0}`)).size).toBe(4);
    expect(roam(1)).toEqual(velocities);
    expect(roam(2)).not.toEqual(velocities);
  });

  test.each([0, 1, 2, 3, 4, 5])('a wanderer in a room keeps moving, and sees most of it, with seed %d', (seed) => {
    const world = worldOf(Array(8).fill('........'), { seed });
    const trail = trailOf(world, addSteered(world, 64, 64, [{ type: 'wander' }]), 7200);
    for (let tick = 0; tick < 7200; tick += 120) {
      expect(Math.max(...trail.slice(tick, tick + 120).map((point) => between(point, trail[tick])))).toBeGreaterThan(
        12,
      );
    }
    expect(new Set(trail.map(({ x, y }) => `${x >> 4} ${y >> 4}`)).size).toBeGreaterThan(50);
  });

  test('separation parts bodies on one spot', () => {
    const world = createWorld();
    const bodies = [0, 1, 2, 3, 4].map(() => addSteered(world, 0, 0, [{ type: 'separation' }]));
    run(world, 180);
    expect(closestPair(world, bodies)).toBeGreaterThan(23);
  });

  test('cohesion draws a team together, and no other', () => {
    const world = createWorld();
    const [a, b, stranger] = [
      [0, 0],
      [50, 0],
      [25, 30],
    ].map(([x, y]) => addSteered(world, x, y, [{ type: 'cohesion' }]));
    world.addComponent(stranger, Team(2));
    run(world, 300);
    expect([a, b, stranger].map((body) => positionOf(world, body))).toEqual([near(25, 0), near(25, 0), near(25, 30)]);
  });

  test('with no weights, twenty become one flock that heads one way and does not stack', () => {
    const world = createWorld();
    const birds = Array.from({ length: 20 }, (_, i) => {
      const bird = addSteered(world, 20 * (i % 5), 20 * Math.floor(i / 5), [
        { type: 'separation' },
        { type: 'alignment' },
        { type: 'cohesion' },
      ]);
      world.transform(bird).setHeading(Math.cos(i), Math.sin(i));
      return bird;
    });
    run(world, 900);
    for (const bird of birds) {
      expect(angleBetween(world.get(bird, Velocity), world.get(birds[0], Velocity))).toBeLessThan(10);
      expect(speedOf(world, bird)).toBeGreaterThan(45);
      expect(closestPair(world, [bird, birds[0]])).toBeLessThan(150);
    }
    expect(closestPair(world, birds)).toBeGreaterThan(12);
  });
});

describe('combining', () => {
  const right = { type: 'seek', target: { x: 100, y: 0 } };
  const down = { type: 'seek', target: { x: 0, y: 100 } };

  test('weights add up, within the top speed', () => {
    expect(
      firstVelocity([
        { ...right, weight: 0.5 },
        { ...down, weight: 0.25 },
      ]),
    ).toEqual(near(30, 15));
    expect(
      firstVelocity([
        { ...right, weight: 3 },
        { ...down, weight: 4 },
      ]),
    ).toEqual(near(36, 48));
  });

  test('by priority, each gets the speed that earlier ones left', () => {
    const options = { combine: 'priority' };
    expect(firstVelocity([right, down], options)).toEqual(near(60, 0));
    expect(firstVelocity([{ ...right, weight: 0.75 }, down], options)).toEqual(near(45, 15));
    expect(firstVelocity([{ ...right, type: 'flee', distance: 10 }, down], options)).toEqual(near(0, 60));
  });

  test('with a turn limit it still arrives at a point just behind it', () => {
    const world = createWorld();
    const body = addSteered(world, 0, 0, [{ type: 'arrive', target: { x: -10, y: 5 } }], { turnRate: 90 });
    run(world, 480);
    expect([positionOf(world, body), speedOf(world, body)]).toEqual([near(-10, 5), 0]);
  });

  test('adding Steering again replaces the behaviours', () => {
    const world = createWorld();
    const body = addSteered(world, 0, 0, [right, right]);
    world.addComponent(body, Steering([down], AT_ONCE));
    expect(trailOf(world, body, 10).at(-1)).toEqual(near(0, 10));
  });

  test('steered walkers avoid each other, and a goal overrides the steering until it is dropped', () => {
    const world = createWorld();
    const pair = [-60, 60].map((x) => addSteered(world, x, 0, [{ type: 'arrive', target: { x: -x, y: 0 } }]));
    for (const body of pair) world.addComponent(body, Walker());
    expect(Math.min(...watch(world, 240, () => closestPair(world, pair)))).toBeGreaterThanOrEqual(12);
    expect(positionOf(world, pair[0])).toEqual(near(60, 0));
    goTo(world, pair[0], { x: 60, y: 50 });
    expect(trailOf(world, pair[0], 120).at(-1)).toEqual(near(60, 50));
    stopWalking(world, pair[0]);
    expect(trailOf(world, pair[0], 120).at(-1)).toEqual(near(60, 0));
  });
});
