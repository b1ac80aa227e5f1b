// Bodies with legs in Arcade Physics and Matter. The functions given to `page.evaluate` run with the globals of page.ts.
import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { VERSIONS } from './site.ts';
import { usePhaser } from './stage.ts';

const usePage = usePhaser();

const ARCADE = { physics: { default: 'arcade', arcade: { gravity: { x: 0, y: 900 } } } };
const MATTER = { physics: { default: 'matter' } };
const WEIGHTLESS = { physics: { default: 'matter', matter: { gravity: { x: 0, y: 0 } } } };

// Tile 2 is one-way, 3 a ladder and 0 a slope. The two ends are joined only by jumps, a ladder and drops.
const ROWS = [
  '####################',
  '#..................#',
  '#..................#',
  '#.........##..###3.#',
  '#.....22..#...#..3.#',
  '#.........#...#..3.#',
  '#..222....#...#..3.#',
  '#.........#...#2232#',
  '#.........#...#....#',
  '#......0###...#....#',
  '####################',
];

describe.each(VERSIONS)('on Phaser %s', (version) => {
  let page: Page;
  usePage(version, (opened) => (page = opened));

  test.each([
    [30, ARCADE],
    [60, ARCADE],
    [120, ARCADE],
    [144, ARCADE],
    // In Phaser 3.60 `ignoreGravity` does nothing, so there the gravity is given to start() alone.
    [60, version === '3.60' ? WEIGHTLESS : MATTER],
  ])('a walker makes the jumps that it makes with no host, at %i frames a second with %j', async (...how) => {
    const [hosted, alone] = await page.evaluate(
      async ([rows, fps, config]) => {
        const { scene, foes, layer, run } = await room(() => {}, config);
        const ground = layer(rows);
        ground.forEachTile((tile) => tile.index === 2 && tile.setCollision(false, false, true, false));
        const sprite = scene.matter
          ? scene.matter.add.sprite(24, 154, 'figure').setRectangle(12, 12).setFixedRotation()
          : scene.physics.add.sprite(24, 154, 'figure').setBodySize(12, 12);
        scene.physics?.add.collider(sprite, ground);
        const gravity = config.physics.matter ? 1000 : undefined;
        foes.start({
          walls: ground,
          gravity,
          readTile: ({ index }) => ({ 3: { ladder: true }, 0: { slope: [0, 1] } })[index],
        });
        const options = { speed: 80, legs: { jumpHeight: 52 } };
        const tour = (world, body, step, place) =>
          [
            [264, 154],
            [24, 154],
            [120, 146],
          ].map(([x, y]) => {
            const landings = [];
            goTo(world, body, { x, y });
            step(({ type, x, y }) => type === 'landed' && landings.push([Math.round(x), Math.round(y)]));
            return {
              status: journeyOf(world, body).status,
              landings,
              near: Math.hypot(place().x - x, place().y - y) < 1,
            };
          });
        const world = createWorld({
          level: foes.world.level.frozen(),
          gravity: foes.world.gravity,
          modules: [platformModule],
        });
        const twin = world.spawn('walker', { ...options, x: 24, y: 154 });
        const body = foes.add(sprite, 'walker', options);
        const stepHost = (hear) => {
          foes.off('landed').on('landed', hear);
          run(20, () => journeyOf(foes.world, body).status !== 'moving', fps);
          run(0.1, undefined, fps);
        };
        const stepAlone = (hear) => {
          while (journeyOf(world, twin).status === 'moving') {
            world.step();
            world.events.forEach(hear);
          }
        };
        return [
          tour(foes.world, body, stepHost, () => sprite),
          tour(world, twin, stepAlone, () => world.get(twin, Transform)),
        ];
      },
      [ROWS, ...how],
    );
    expect(JSON.stringify(hosted)).toBe(JSON.stringify(alone));
    expect(hosted.map(({ status, near }) => [status, near])).toEqual(Array(3).fill(['arrived', true]));
    expect(hosted.flatMap(({ landings }) => landings).length).toBeGreaterThan(5);
  });

  test.each([30, 120, 144])('a pacer turns once at each wall, on the floor, at %i frames a second', async (fps) => {
    const { turns, airborne } = await page.evaluate(
      async ([fps, config]) => {
        const { scene, foes, layer, run } = await room(() => {}, config);
        const ground = layer(['#....#', '#....#', '######']);
        const sprite = scene.physics.add.sprite(40, 26, 'figure').setBodySize(12, 12);
        scene.physics.add.collider(sprite, ground);
        const body = foes.start({ walls: ground }).add(sprite, bestiary.pacer);
        const seen = { turns: [], airborne: 0 };
        let heading = 1;
        run(0.2, undefined, fps);
        scene.physics.world.on('worldstep', () => {
          if (foes.world.get(body, Transform).headingX !== heading) seen.turns.push(sprite.x > 48 ? 'right' : 'left');
          heading = foes.world.get(body, Transform).headingX;
          seen.airborne += !sprite.body.blocked.down;
        });
        run(7, undefined, fps);
        return seen;
      },
      [fps, ARCADE],
    );
    expect([turns.slice(0, 3), turns.length < 5, airborne]).toEqual([['right', 'left', 'right'], true, 0]);
  });

  test('a body falls when its one-way tile is removed, and lands on a body that the level lacks', async () => {
    const seen = await page.evaluate(async (config) => {
      const { scene, foes, layer, run } = await room(() => {}, config);
      const ground = layer(['...', '.2.', '...', '...', '...', '###']);
      ground.getTileAt(1, 1).setCollision(false, false, true, false);
      const sprite = scene.physics.add.sprite(24, 10, 'figure').setBodySize(12, 12);
      scene.physics.add.collider(sprite, [ground]);
      scene.physics.add.collider(sprite, scene.physics.add.existing(scene.add.zone(24, 60, 16, 8), true));
      const body = foes.start({ walls: ground }).add(sprite, 'walker', { legs: {} });
      const state = () => run(1) || [Math.round(sprite.y), foes.world.get(body, Legs).grounded];
      const before = state();
      foes.refreshWalls(ground.removeTileAt(1, 1));
      return [before, state()];
    }, ARCADE);
    expect(seen).toEqual([
      [10, true],
      [50, true],
    ]);
  });
});

describe.each(['3', '4'])('the platformer example on Phaser %s', (major) => {
  let page: Page;
  const start = (opened) => {
    page = opened;
    return page.evaluate(async () => Object.assign(window, await platformer()) && 0);
  };
  usePage(major, start, { viewport: { width: 960, height: 560 } });

  test('the leaper follows the hero up from ledge to ledge', async () => {
    await page.keyboard.press('O');
    const caught = await page.evaluate(() => {
      const { hero, foes, enemies } = scene;
      foes.world.set(foes.entityOf(hero), Health, { current: 1000, max: 1000 });
      const stops = [
        [416, 186],
        [340, 170],
        [224, 138],
        [216, 74],
        [296, 58],
        [390, 58],
      ];
      const reached = stops.map(([x, y]) =>
        run(8, () => {
          hero.body.reset(x, y);
          return Math.hypot(enemies[0].x - x, enemies[0].y - y) < 24 && enemies[0].body.blocked.down;
        }),
      );
      draw();
      return reached;
    });
    expect(caught).toEqual(Array(6).fill(true));
  });

  test('with its enemies gone, the hero climbs to the gate by its keys', async () => {
    const caption = await page.evaluate(() => {
      const { hero, enemies } = scene;
      const [left, right, jump] = ['A', 'D', 'W'].map((key) => scene.input.keyboard.addKey(key));
      for (const enemy of enemies.splice(0)) enemy.destroy();
      run(1);
      hero.body.reset(440, 234);
      // Each is an x to go to, and whether to jump first.
      const way = [
        [416],
        [416, 1],
        [370, 1],
        [308],
        [245, 1],
        [196],
        [140, 1],
        [156],
        [212, 1],
        [236],
        [296, 1],
        [316],
        [380, 1],
        [440],
      ];
      for (const [x, jumping] of way) {
        let frames = 0;
        run(4, () => {
          [left.isDown, right.isDown, jump.isDown] = [hero.x > x + 2, hero.x < x - 2, jumping && frames++ < 3];
          return !hero.active || (Math.abs(hero.x - x) <= 2 && hero.body.blocked.down && !jump.isDown);
        });
      }
      return scene.caption.text;
    });
    expect(caption).toContain('You got away');
  });
});
