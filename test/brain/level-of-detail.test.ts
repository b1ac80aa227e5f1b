import {
  createCoreWorld,
  createWorld,
  defineAction,
  defineEnemy,
  goTo,
  HostDriven,
  levelFromRows,
  makeNoise,
  named,
  onEvent,
  patrol,
  platformModule,
  priority,
  repeat,
  scan,
  sequence,
  stateMachine,
  stepModule,
  tell,
  timeout,
  Velocity,
  wait,
  walkAndTurn,
  wander,
  when,
} from 'foecraft';
import { createTimeline, explain, findHiddenState, overlayOf } from 'foecraft/debug';
import { loadWorld, openReplay, playReplay, saveWorld, sceneFromJson, worldFromScene } from 'foecraft/formats';
import { describe, expect, test } from 'vitest';
import { positionOf, run } from '../support/worlds.ts';

const ROWS = [
  '########################################',
  '#..........#...........#...............#',
  '#..........#...##......#...............#',
  '#....##....#...##......................#',
  '#....##................#...............#',
  '#..........#...........#...............#',
  '########################################',
];
const levelOfDetail = { radius: 64 };
const ROUTE = [
  [24, 24],
  [330, 24],
  [140, 88],
];

/** A world whose player stands in the far corner, unseen. */
function stage(options = {}) {
  const world = createWorld({ level: levelFromRows(ROWS), levelOfDetail, ...options });
  const hero = world.spawn('player', { x: 616, y: 88 });
  return { world, hero };
}

/** What `play` gives without a level of detail, and with one. */
const bothWays = (play) => [play({ levelOfDetail: undefined }), play({ levelOfDetail })];

const stateChanges = (events) =>
  events.filter(({ type }) => type === 'state').map(({ tick, detail }) => [tick, detail]);

function counter() {
  const calls = [];
  const action = defineAction('count', {
    tick(agent) {
      calls.push(agent.elapsedTicks);
      return 'running';
    },
  });
  return { calls, action };
}

describe('a far enemy', () => {
  test('thinks once in eight ticks and is told how many have passed, until a player comes near', () => {
    const { calls, action } = counter();
    const idler = defineEnemy('idler', { brain: action });
    const { world, hero } = stage({ enemies: [idler] });
    world.spawn(idler, { x: 24, y: 24 });
    run(world, 16);
    calls.length = 0;
    run(world, 80);
    expect(calls).toEqual(Array(10).fill(8));
    world.transform(hero).setPosition(88, 24);
    run(world, 5);
    expect(calls.slice(10)).toEqual([1, 1, 1, 1, 1]);
  });

  test('looks less often, whatever its own "every", and still sees', () => {
    for (const every of [1, 3, 8, 20]) {
      const spotted = bothWays((options) => {
        const { world, hero } = stage(options);
        world.spawn('sentry', { x: 400, y: 88, sight: { range: 100, every } });
        run(world, 17);
        world.transform(hero).setPosition(490, 88);
        return run(world, 40).find(({ type }) => type === 'spotted').tick;
      });
      expect(spotted[1] - spotted[0]).toBeGreaterThanOrEqual(every === 1 ? 1 : 0);
      expect(spotted[1] - spotted[0]).toBeLessThan(8);
    }
  });

  test.each([30, 60, 144])('keeps every timer to the tick at %i Hz', (tickRate) => {
    const brain = stateMachine({
      a: { run: wait(2), done: 'b' },
      b: { run: timeout(0.7, counter().action), failed: 'c' },
      c: { run: wait(0.1), atLeast: 0.45, done: 'd' },
      d: { run: repeat(sequence(wait(0.3), wait(0.21)), 3), done: 'a' },
    });
    const timed = defineEnemy('timed', { brain });
    const [near, far] = bothWays((options) => {
      const { world } = stage({ ...options, tickRate, enemies: [timed] });
      world.spawn(timed, { x: 24, y: 24 });
      return stateChanges(run(world, 10 * tickRate));
    });
    expect(near.length).toBeGreaterThan(8);
    expect(far).toEqual(near);
  });

  const drift = (a, b) => Math.max(...a.map(({ x, y }, tick) => Math.hypot(x - b[tick].x, y - b[tick].y)));
  const trackOf = (world, entity, ticks, before = () => {}) =>
    Array.from({ length: ticks }, () => {
      before();
      world.step();
      return positionOf(world, entity);
    });

  test.each([
    ['a walker', {}],
    ['a fast walker', { speed: 400 }],
    ['one that speeds up slowly', { acceleration: 90 }],
    ['one that takes steps', { steps: 4 }],
  ])('walks a route as a near one does, clear of the walls: %s', (_, extra) => {
    const [near, far] = bothWays((options) => {
      const { world } = stage({ ...options, modules: [stepModule] });
      const guard = world.spawn('guard', { x: 24, y: 24, size: [12, 12], route: ROUTE, sight: { range: 1 }, ...extra });
      return trackOf(world, guard, 1200);
    });
    expect(Math.max(...far.map(({ x }) => x))).toBeGreaterThan(320);
    expect(drift(near, far)).toBeLessThan((8 * (extra.speed ?? 60)) / 60);
    for (const { x, y } of far)
      for (const dx of [-5.99, 5.99])
        for (const dy of [-5.99, 5.99]) expect(ROWS[(y + dy) >> 4][(x + dx) >> 4]).toBe('.');
  });

  test('that its host moves gets to its goal in the same time', () => {
    const [near, far] = bothWays((options) => {
      const { world } = stage(options);
      const walker = world.spawn('walker', { x: 24, y: 24 });
      world.addComponent(walker, HostDriven());
      run(world, 11);
      goTo(world, walker, { x: 330, y: 24 });
      return trackOf(world, walker, 400, () => {
        const [{ x, y }, velocity] = [positionOf(world, walker), world.get(walker, Velocity)];
        world.transform(walker).setPosition(x + velocity.x / 60, y + velocity.y / 60);
      });
    });
    expect(far.at(-1).x).toBeCloseTo(330, 1);
    expect(drift(near, far)).toBeLessThan(8);
  });

  test.each([
    [
      'patrols',
      patrol(),
      {
        route: [
          [24, 90],
          [120, 90],
        ],
      },
    ],
    ['turns at walls', walkAndTurn(), {}],
  ])('on legs %s as a near one does', (_, brain, extra) => {
    const legged = defineEnemy('legged', { brain });
    const [near, far] = bothWays((options) => {
      const { world } = stage({ ...options, gravity: 900, modules: [platformModule], enemies: [legged] });
      return trackOf(world, world.spawn(legged, { x: 40, y: 90, size: [12, 12], legs: {}, ...extra }), 600);
    });
    expect(Math.max(...far.map(({ x }) => x))).toBeGreaterThan(110);
    expect(far).toEqual(near);
  });

  test('wanders and scans to the same clock', () => {
    const enemies = [defineEnemy('stroller', { brain: wander({ radius: 24 }) }), defineEnemy('eye', { brain: scan() })];
    const [near, far] = bothWays((options) => {
      const { world } = stage({ ...options, enemies });
      const eye = world.spawn('eye', { x: 24, y: 24 });
      const track = trackOf(world, world.spawn('stroller', { x: 450, y: 56 }), 400);
      return { track, heading: world.transform(eye).getHeading() };
    });
    expect(drift(near.track, far.track)).toBeLessThan(8);
    expect(far.heading.y).toBeCloseTo(near.heading.y, 1);
    expect(Math.abs(near.heading.y)).toBeGreaterThan(0.2);
  });

  test.each([
    ['hurt', (world, guard, hero) => world.damage(guard, 1, hero)],
    ['hearing', (world, _, hero) => makeNoise(world, { x: 60, y: 24, radius: 100, source: hero })],
    ['told', (world, guard, hero) => tell(world, guard, { entity: hero, x: 100, y: 24 })],
  ])('reacts as soon as a near one when %s, in whichever tick', (_, disturb) => {
    for (let before = 40; before < 48; before++) {
      const [near, far] = bothWays((options) => {
        const { world, hero } = stage(options);
        const guard = world.spawn('guard', { x: 24, y: 24 });
        run(world, before);
        disturb(world, guard, hero);
        return [stateChanges(run(world, 150)), positionOf(world, guard)];
      });
      expect(far[0][0][0]).toBeLessThanOrEqual(before + 2);
      expect(far).toEqual(near);
    }
  });

  test('gets an event that it listens for at once', () => {
    const listener = defineEnemy('listener', {
      bare: true,
      brain: priority(when(onEvent('poked'), named('poked', wait(1))), wait(99)),
    });
    const { world } = stage({ enemies: [listener] });
    const target = world.spawn(listener, { x: 24, y: 24 });
    run(world, 19);
    world.emit('poked', { target });
    expect(stateChanges(run(world, 1))).toEqual([[20, 'poked']]);
  });

  test('is explained, and the overlay shows the radius', () => {
    const { world, hero } = stage();
    const guard = world.spawn('guard', { x: 24, y: 24 });
    run(world, 43);
    const said = (entity) => explain(world, entity).sentences.join(' ');
    expect(said(guard)).toContain('over 64 from every player, so it senses, thinks and avoids as seldom as once in 8');
    expect(said(guard)).toContain('It last did at tick 40.');
    expect(said(hero)).not.toContain('every player');
    tell(world, guard, { entity: hero, x: 100, y: 24 });
    world.step();
    expect(said(guard)).toContain('has been woken');
    expect(overlayOf(world).shapes).toContainEqual(expect.objectContaining({ type: 'circle', x: 616, radius: 64 }));
  });
});

describe('a world with a level of detail', () => {
  const garrison = async (detail) =>
    worldFromScene(
      await sceneFromJson({
        level: { rows: ROWS },
        levelOfDetail: detail,
        entities: [
          {
            kind: 'player',
            x: 616,
            y: 88,
            health: 1e6,
            route: [
              [380, 56],
              [616, 88],
            ],
            loop: true,
          },
          { kind: 'guard', count: 20, area: [16, 16, 500, 80], route: ROUTE },
        ],
      }),
    );

  test('moves as one without it while everybody is near', async () => {
    const worlds = [await garrison({ radius: 1e4 }), await garrison()];
    const [a, b] = worlds.map((world) => [run(world, 200), world.query().map((entity) => positionOf(world, entity))]);
    expect(a).toEqual(b);
  });

  test('rolls back, saves and replays exactly', async () => {
    const world = await garrison(levelOfDetail);
    expect(findHiddenState(world, { ticks: 120 })).toBeUndefined();
    const timeline = createTimeline(world);
    run(world, 101);
    const [loaded, plain] = [await garrison(levelOfDetail), await garrison()];
    expect(loadWorld(loaded, saveWorld(world)).resets).toEqual([]);
    expect(loadWorld(plain, saveWorld(world)).resets).toEqual([expect.stringContaining('a radius of 64 and is none')]);
    expect(() => plain.restore(world.snapshot())).toThrow();
    for (const each of [world, loaded]) run(each, 100);
    expect(loaded.hash()).toBe(world.hash());
    const text = timeline.exportReplay();
    expect(JSON.parse(text).format).toBe(2);
    const playback = playReplay(openReplay(text)).runTo();
    expect([playback.divergence, playback.world.hash()]).toEqual([undefined, world.hash()]);
  });

  test('names what is wrong with the option', async () => {
    for (const make of [createWorld, createCoreWorld]) {
      for (const radius of [-1, NaN, '480', undefined])
        expect(() => make({ levelOfDetail: { radius } })).toThrow('The "radius" of "levelOfDetail"');
      for (const bad of [480, true, null, { range: 480 }])
        expect(() => make({ levelOfDetail: bad })).toThrow('"levelOfDetail"');
      make({ levelOfDetail: { radius: 0 } }).step();
    }
    await expect(garrison({ radius: 'far' })).rejects.toThrow('The scene: The "radius" of "levelOfDetail"');
  });
});
