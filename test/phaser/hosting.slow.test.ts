// How the plugin lives beside tweens, Matter, pools, large tiles and Phaser's keyboard.
// The functions given to `page.evaluate` run in the browser, with the globals of page.ts.
import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { VERSIONS } from './site.ts';
import { usePhaser } from './stage.ts';

const usePage = usePhaser();

const MATTER = { physics: { default: 'matter' } };
const WEIGHTLESS = { physics: { default: 'matter', matter: { gravity: { x: 0, y: 0 } } } };

describe.each(VERSIONS)('on Phaser %s', (version) => {
  let page: Page;
  usePage(version, (opened) => (page = opened));

  test.each([
    [60, false],
    [144, false],
    [60, true],
    [24, true],
  ])(
    'a walker that pulses about its feet keeps its speed (%i frames a second, Arcade stepping: %s)',
    async (...how) => {
      const walked = await page.evaluate(async ([fps, stepping]) => {
        const { scene, foes, figure, run } = await room(() => {});
        if (stepping) figure(20, 20);
        const sprite = scene.add.sprite(0, 64, 'figure').setOrigin(0.5, 1);
        foes.start().add(sprite, 'walker', { goal: [1000, 40], speed: 60 });
        // Phaser's tweens read the wall clock, so this does what one would, at the same point of the frame.
        scene.events.on('update', (time) => sprite.setScale(1 + 0.1 * Math.sin(time / 100)));
        run(5, undefined, fps);
        return { x: sprite.x, feet: sprite.y };
      }, how);
      expect(Math.abs(walked.x - 300)).toBeLessThan(5);
      expect(Math.abs(walked.feet - 64)).toBeLessThan(3);
    },
  );

  test('under a level of detail, a far walker keeps its speed', async () => {
    const walked = await page.evaluate(async () => {
      const { scene, foes, run } = await room(() => {});
      const sprite = scene.add.sprite(0, 64, 'figure');
      foes.start({ levelOfDetail: { radius: 100 } }).add(sprite, 'walker', { goal: [1000, 64], speed: 60 });
      run(5);
      return { x: sprite.x, radius: foes.world.sim.detail.radius };
    });
    expect(walked.radius).toBe(100);
    expect(Math.abs(walked.x - 300)).toBeLessThan(5);
  });

  test.each([true, false])('a walker goes round an Arcade static group (among layers: %s)', async (layered) => {
    const result = await page.evaluate(async (layered) => {
      const { scene, foes, walls, figure, run } = await room(() => {});
      const group = scene.physics.add.staticGroup([
        scene.add.zone(93.3, 55.1, 21, 62),
        scene.add.zone(215.7, 80, 9, 50),
      ]);
      const sprite = figure(40, 60);
      if (!layered) walls.setCollision(1, false);
      scene.physics.add.collider(sprite, group);
      foes.start({ walls: layered ? [walls, group] : group }).add(sprite, 'walker', { goal: [280, 80], speed: 90 });
      const hit = raycast(foes.world, { x: 40, y: 60 }, { x: 120, y: 60 });
      run(6);
      return [hit.x, sprite.x, sprite.y, refusal(() => new FoecraftPlugin(scene).start({ walls: [sprite] }))];
    }, layered);
    expect(result).toEqual([
      expect.closeTo(82.8, 1),
      expect.closeTo(280, -1),
      expect.closeTo(80, -1),
      expect.stringContaining('can move'),
    ]);
  });

  test("Matter's static bodies are walls, part by part and without sensors", async () => {
    const result = await page.evaluate(async (config) => {
      const { scene, foes, run, at } = await room(() => {}, config);
      const { add, bodies, body, world } = scene.matter;
      add.rectangle(100, 64, 40, 40, { isStatic: true, angle: Math.PI / 4 });
      add.rectangle(50, 64, 10, 120, { isStatic: true, isSensor: true });
      add.circle(60, 10, 4);
      world.add(
        body.create({ parts: [bodies.rectangle(200, 25, 10, 50), bodies.rectangle(200, 103, 10, 50)], isStatic: true }),
      );
      const sprite = scene.add.sprite(20, 64, 'figure').setScale(0.25);
      foes.start({ walls: world }).add(sprite, 'walker', { goal: [280, 30], speed: 90 });
      const hit = raycast(foes.world, { x: 20, y: 64 }, { x: 300, y: 64 });
      run(6);
      return [foes.world.level.shapes.length, hit.x, at(sprite).x, at(sprite).y];
    }, WEIGHTLESS);
    expect(result).toEqual([
      3,
      expect.closeTo(100 - 20 * Math.SQRT2, 1),
      expect.closeTo(280, -1),
      expect.closeTo(30, -1),
    ]);
  });

  test('a walker that pulses about its feet still gets round a wall that it touches', async () => {
    const end = await page.evaluate(async () => {
      const { scene, foes, walls, run, at } = await room(() => {});
      const sprite = scene.add.sprite(40, 70, 'figure').setOrigin(0.5, 1).setScale(0.25);
      foes.start({ walls }).add(sprite, 'walker', { goal: [260, 64] });
      scene.events.on('update', (time) => sprite.setScale(0.25 + 0.1 * Math.sin(time / 100)));
      run(5);
      return at(sprite);
    });
    expect(Math.hypot(end.x - 260, end.y - 64)).toBeLessThan(3);
  });

  test.each([
    ['without gravity', WEIGHTLESS],
    // In Phaser 3.60 `ignoreGravity` does nothing, for any body.
    ...(version === '3.60' ? [] : [['with gravity', MATTER]]),
  ])('a Matter enemy that is hit walks on and arrives, %s', async (_, config) => {
    const result = await page.evaluate(async (config) => {
      const { scene, foes, run } = await room(() => {}, config);
      const enemy = scene.matter.add.sprite(0, 60, 'figure').setCircle(8);
      const ball = scene.matter.add.image(40, 10, 'figure').setCircle(8).setIgnoreGravity(true).setVelocity(0, 1.6);
      let hits = 0;
      scene.matter.world.on('collisionstart', () => hits++);
      foes.start().add(enemy, 'walker', { goal: [300, 60], speed: 60 });
      run(5.5);
      const end = { x: enemy.x, y: enemy.y };
      foes.remove(enemy);
      return { hits, end, weightless: [enemy.body.ignoreGravity, ball.body.ignoreGravity] };
    }, config);
    expect(result.hits).toBeGreaterThan(0);
    expect(Math.hypot(result.end.x - 300, result.end.y - 60)).toBeLessThan(0.5);
    expect(result.weightless).toEqual([false, true]);
  });

  test('the world stands still while Matter is paused, and follows its time scale', async () => {
    const walked = await page.evaluate(async (config) => {
      const { scene, foes, run } = await room(() => {}, config);
      const [{ world }, enemy] = [scene.matter, scene.matter.add.sprite(0, 60, 'figure')];
      foes.start().add(enemy, 'walker', { goal: [1000, 60], speed: 60 });
      run(0.5);
      return [() => world.pause(), () => world.resume(), () => (world.engine.timing.timeScale = 0.5)].map((change) => {
        const { x } = enemy;
        change();
        run(1);
        return Math.round(enemy.x - x);
      });
    }, WEIGHTLESS);
    expect(walked).toEqual([0, 60, 30]);
  });

  test("an entity's box is its Matter body, and a dead enemy's body is out of the way", async () => {
    const { sizes, solid } = await page.evaluate(async (config) => {
      const { scene, foes, run } = await room(() => {}, config);
      const { add, bodies, body, world } = scene.matter;
      const sprite = (x) => add.sprite(x, 60, 'figure');
      const parts = [bodies.rectangle(0, 0, 10, 14), bodies.circle(0, 0, 40, { isSensor: true })];
      const cases = [
        [sprite(0).setCircle(6), 'guard'],
        [sprite(100).setRectangle(10, 20).setAngle(45), 'guard'],
        [sprite(200).setRectangle(10, 20).setAngle(90), 'obstacle'],
        [sprite(300).setExistingBody(body.create({ parts })).setPosition(300, 60), 'guard'],
        [sprite(400).setCircle(6), 'guard', { size: [4, 4] }],
        [sprite(500), 'guard'],
      ];
      foes.start();
      for (const each of cases) foes.add(...each);
      cases[5][0].setRectangle(8, 9);
      run(0.1);
      const sizes = cases.map(([each]) => {
        const { width, height } = foes.world.get(foes.entityOf(each), Collider);
        return `${+width.toFixed(3)}x${+height.toFixed(3)}`;
      });
      const [[victim]] = cases;
      const solid = [() => foes.world.damage(foes.entityOf(victim), 100), () => foes.add(victim, 'guard')].map(
        (step) => {
          step();
          run(0.1);
          return world.has(victim.body);
        },
      );
      return { sizes, solid };
    }, WEIGHTLESS);
    expect(sizes).toEqual(['12x12', '10x20', '20x10', '10x14', '4x4', '8x9']);
    expect(solid).toEqual([false, true]);
  });

  test('a sprite that a pool reuses within one frame is a fresh enemy', async () => {
    const healths = await page.evaluate(async () => {
      const { scene, foes, figure, run } = await room(() => {});
      const sprite = figure(40, 40);
      const pool = scene.add.group([sprite]);
      const health = () => foes.world.get(foes.entityOf(sprite), Health).current;
      const byBody = () => sprite.disableBody(true, true).enableBody(true, 200, 40, true, true);
      const byPool = () => {
        pool.killAndHide(sprite);
        pool.get(100, 40).setActive(true).setVisible(true);
      };
      foes.start().add(sprite, 'guard', { health: 50 });
      const cases = [
        [20, byBody, 0.1],
        [20, byPool, 0.1],
        [20, byBody, 0],
        [50, byPool, 0.1],
        [20, () => sprite.setActive(true), 0.1],
      ];
      const healths = cases.map(([damage, reuse, seconds]) => {
        foes.world.damage(foes.entityOf(sprite), damage);
        reuse();
        run(seconds);
        return health();
      });
      return [...healths, foes.world.entityCount, sprite.visible];
    });
    expect(healths).toEqual([50, 50, 50, 50, 30, 1, true]);
  });

  test('walkers go round a tile that is larger than its cell, on every side', async () => {
    const missed = await page.evaluate(async () => {
      const { scene, foes, largeLayer, run } = await room(() => {});
      const walls = largeLayer(['........', '........', '........', '...T....', '........', '........', '........']);
      const trips = [40, 56, 72, 88].flatMap((at) => [
        [8, at, 120, at],
        [120, at, 8, at],
        [at, 8, at, 104],
        [at, 104, at, 8],
      ]);
      return trips.filter(([x, y, ...goal]) => {
        const sprite = scene.physics.add.sprite(x, y, 'figure').setBodySize(12, 12);
        const collider = scene.physics.add.collider(sprite, walls);
        foes.start({ walls }).add(sprite, 'walker', { goal, speed: 120 });
        run(1.3);
        const gap = Math.hypot(sprite.x - goal[0], sprite.y - goal[1]);
        foes.stop();
        for (const each of [collider, sprite]) each.destroy();
        return gap > 1;
      });
    });
    expect(missed).toEqual([]);
  });

  test('large tiles are solid just where Arcade collides with them, through edits, rewinds and loads', async () => {
    const maps = await page.evaluate(async () => {
      const { scene, foes, largeLayer, run } = await room(() => {});
      const walls = largeLayer(['.....', '.T...', '..T..', '....T']);
      const probe = scene.physics.add.sprite(0, 0, 'figure').setBodySize(8, 8);
      const draw = (isSolid) =>
        [0, 1, 2, 3].map((row) => [0, 1, 2, 3, 4].map((column) => (isSolid(column, row) ? '#' : '.')).join(''));
      const collides = (column, row) => {
        probe.body.position.set(16 * column + 4, 16 * row + 4);
        return scene.physics.world.collideSpriteVsTilemapLayer(
          probe,
          walls,
          null,
          (_, tile) => tile.collides,
          null,
          true,
        );
      };
      const { world } = foes.start({ walls });
      const [save, start] = [foes.save(), world.snapshot()];
      const steps = [
        () => {},
        () => foes.refreshWalls(walls.removeTileAt(1, 1)),
        () => walls.putTileAt(5, 3, 0) && foes.refreshWalls(),
        () => world.restore(start),
        () => foes.refreshWalls(walls.putTileAt(1, 2, 2)),
        () => foes.load(save),
      ];
      return steps.map((step) => {
        step();
        run(0.05);
        return { ours: draw((column, row) => world.level.isSolid(column, row)), arcade: draw(collides) };
      });
    });
    for (const { ours, arcade } of maps) expect(ours).toEqual(arcade);
    const first = version === '3.60' ? ['.....', '.#...', '..#..', '....#'] : ['.....', '.##..', '.###.', '..###'];
    expect([maps[0].ours, maps[3].ours, maps[5].ours]).toEqual([first, first, first]);
  });

  test('tile edits are undone and done again as a timeline goes back and plays on', async () => {
    const seen = await page.evaluate(async () => {
      const { foes, walls, figure, run } = await room(() => {});
      foes.start({ walls }).add(figure(40, 40), 'player');
      const timeline = createTimeline(foes.world);
      const after = (change, seconds) => {
        change();
        run(seconds);
        const tile = walls.getTileAt(9, 3);
        return `${tile?.faceLeft ?? 'none'} ${foes.world.level.isSolid(9, 3)}`;
      };
      return [
        after(() => {}, 1),
        after(() => foes.refreshWalls(walls.removeTileAt(9, 3)), 1),
        after(() => timeline.seek(30), 0.1),
        after(() => {}, 0.5),
        after(() => timeline.seek(30), 0.1),
        after(() => timeline.branch(), 2),
      ];
    });
    expect(seen).toEqual(['true true', 'none false', 'true true', 'none false', 'true true', 'true true']);
  });

  test.each(['window', 'body'])("Phaser's keyboard hears the keys that ours takes on the %s", async (target) => {
    await page.evaluate(async (target) => {
      window.ours = createKeyboardInput({ target: target === 'body' ? document.body : window });
      window.kit = await room(() => {});
      window.key = kit.scene.input.keyboard.addKey('DOWN', false);
      addEventListener('keydown', (event) => (window.event1 = event), { once: true });
    }, target);
    await page.keyboard.down('ArrowDown');
    const seen = await page.evaluate(() => {
      kit.run(0.05);
      const seen = { phaser: key.isDown, ours: ours.sample().y, prevented: event1.defaultPrevented };
      ours.dispose();
      return seen;
    });
    await page.keyboard.up('ArrowDown');
    expect(seen).toEqual({ phaser: true, ours: 1, prevented: true });
  });
});

describe('on Phaser 4', () => {
  let page: Page;
  usePage('4', (opened) => (page = opened));

  test('a save of the first release on large tiles opens, with bodies moved out of the walls that it missed', async () => {
    // In the save the large tile at (1, 1) is removed and one is put at (5, 1). Each player is diagonally below one.
    const save = readFileSync('test/phaser/fixtures/large-tiles.save.json', 'utf8');
    const result = await page.evaluate(async (save) => {
      const { scene, foes, largeLayer } = await room(() => {});
      const walls = largeLayer(['........', '.T......', '........', '........', '.T......', '........', '........']);
      const names = ['freed', 'buried', 'covered'];
      const sprites = names.map((name) => scene.add.sprite(8, 8, 'figure').setScale(0.25).setName(name));
      const load = (options) => {
        foes.stop();
        foes.start({ walls, ...options });
        const refused = refusal(() => foes.load(save));
        const untouched = walls.hasTileAt(1, 1) && !walls.hasTileAt(5, 1);
        for (const sprite of sprites) foes.add(sprite, 'player');
        const original = foes.save();
        const { resets } = foes.load(save);
        const { level } = foes.world;
        const solid = ['2,2', '6,2', '2,5'].map((cell) => level.isSolid(...cell.split(',').map(Number)));
        const places = sprites.map(({ x, y }) => [x, y]);
        const inWall = places.some(([x, y]) => level.isSolid(level.columnAt(x), level.rowAt(y)));
        foes.load(original);
        return { refused, untouched, resets, solid, places, inWall };
      };
      return {
        corrected: load({}),
        first: load({ rules: 1 }),
        wrong: foes.stop() ?? refusal(() => foes.start({ rules: 2 })),
      };
    }, save);
    const both = { refused: expect.stringContaining('no sprite for it'), untouched: true, inWall: false };
    // biome-ignore format: one place a pair
    expect(result.first).toEqual({ ...both, resets: [], solid: [false, false, false], places: [[40, 40], [104, 40], [40, 88]] });
    expect(result.corrected).toMatchObject({ ...both, solid: [false, true, true] });
    expect(result.corrected.places[0]).toEqual([40, 40]);
    expect(result.corrected.resets.slice(1)).toEqual([
      expect.stringContaining('"buried"'),
      expect.stringContaining('"covered"'),
    ]);
    expect(result.wrong).toContain('"rules" must be 1');
  });

  test('a key that an ancestor stops still does not scroll the page', async () => {
    const prevented = await page.evaluate(() => {
      const target = document.body.appendChild(document.createElement('div'));
      const input = createKeyboardInput({ target });
      document.body.addEventListener('keydown', (event) => event.stopPropagation(), { once: true });
      const press = () =>
        !target.dispatchEvent(new KeyboardEvent('keydown', { code: 'Space', bubbles: true, cancelable: true }));
      return [press(), press(), input.dispose() ?? press()];
    });
    expect(prevented).toEqual([true, true, false]);
  });

  test('a later major version is refused with the supported range', async () => {
    const message = await page.evaluate(async () => {
      const { scene } = await room(() => {});
      window.Phaser = { ...Phaser, VERSION: '5.0.0' };
      return refusal(() => new FoecraftPlugin(scene));
    });
    expect(message).toContain('needs Phaser 3.60 to 4.x, but this is 5.0.0');
  });
});
