// The functions given to `page.evaluate` run in the browser, with the globals of page.ts.
import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { screenshot } from '../support/browser.ts';
import { VERSIONS } from './site.ts';
import { usePhaser } from './stage.ts';

const usePage = usePhaser();

const near = (x, y) => ({ x: expect.closeTo(x, 2), y: expect.closeTo(y, 2) });

describe.each(VERSIONS)('the plugin on Phaser %s', (version) => {
  let page: Page;
  usePage(version, (opened) => (page = opened));

  test("an entity's box is its body, whatever the origin, offset, scale or container", async () => {
    const boxes = await page.evaluate(async () => {
      const { scene, foes, run, sprites } = await room(({ scene, foes, figure }) => {
        const sprites = [
          figure(50, 60).setOrigin(0.5, 1).setOffset(10, 36),
          figure(90, 60).setOrigin(0, 0).setScale(0.5, 0.25),
          figure(200, 60).setCircle(7, 3, 20).setFlipX(true),
          figure(10, 10),
          scene.physics.add.staticSprite(260, 60, 'figure').setOrigin(0, 1).refreshBody(),
        ];
        scene.add.container(220, 30, [sprites[3]]);
        foes.start();
        for (const sprite of sprites) foes.add(sprite, 'player');
        return { sprites };
      });
      const compare = () =>
        sprites.map((sprite) => [foes.world.transform(foes.entityOf(sprite)).getBounds(), sprite.body.getBounds({})]);
      sprites[0].setVelocity(30, 6);
      run(0.2);
      const before = compare();
      sprites[2].setScale(1.5);
      run(0.1, undefined, 20);
      foes.add(scene.add.sprite(100, 100, 'figure').setOrigin(0, 1).setScale(0.5), 'sentry', { name: 'bare' });
      const bare = foes.world.transform(foes.world.findEntity('bare')).getBounds();
      return [...before, ...compare(), [bare, { x: 100, y: 76, right: 116, bottom: 100 }]];
    });
    for (const [ours, { x, y, right, bottom }] of boxes) {
      expect({ x: ours.left, y: ours.top }).toEqual(near(x, y));
      expect({ x: ours.right, y: ours.bottom }).toEqual(near(right, bottom));
    }
  });

  test.each([
    ['60 frames a second', 60, {}],
    ['144 frames a second', 144, {}],
    ['17 frames a second', 17, {}],
    ['physics at 120 steps a second', 60, { fps: 120 }],
    ['no fixed step, slowly', 20, { fixedStep: false }],
    ['no fixed step, quickly', 144, { fixedStep: false }],
    ['gravity', 60, { gravity: { y: 600 } }],
  ])('a walker with drag goes round the wall at its speed and stops, with %s', async (_, fps, arcade) => {
    const { seconds, end, later } = await page.evaluate(
      async ([fps, arcade]) => {
        const { foes, figure, walls, run } = await room(() => {}, { physics: { default: 'arcade', arcade } });
        const walker = figure(40, 64).setDrag(500);
        let [frames, arrived] = [0, false];
        foes.start({ walls }).add(walker, 'walker', { goal: [260, 64] });
        foes.once('arrived', () => (arrived = true));
        run(10, () => arrived || void frames++, fps);
        const end = { x: walker.x, y: walker.y };
        run(1, undefined, fps);
        return { seconds: frames / fps, end, later: { x: walker.x, y: walker.y } };
      },
      [fps, arcade],
    );
    // The shortest way for its box is 234 units long.
    expect(seconds).toBeGreaterThan(230 / 60);
    expect(seconds).toBeLessThan(250 / 60);
    // The event comes with the velocity for the last step, which may take a frame.
    expect(Math.hypot(end.x - 260, end.y - 64)).toBeLessThan(60 / Math.min(60, fps));
    expect(Math.hypot(later.x - 260, later.y - 64)).toBeLessThan(0.05);
  });

  test('through random mazes, bodies of any size arrive as soon as those that Foecraft moves', async () => {
    const late = await page.evaluate(
      async (seed) => {
        const random = createRandom(seed);
        const late = [];
        for (const [fps, fixedStep] of [
          [60, true],
          [24, false],
          [144, false],
        ]) {
          const { scene, foes, layer, run } = await room(() => {}, {
            physics: { default: 'arcade', arcade: { fixedStep } },
          });
          for (let trial = 0; trial < 24; trial++) {
            const open = (column, row) =>
              (column % 2 === 1 && row % 2 === 1) || (column % 2 !== row % 2 && random() < 0.75);
            const inside = (column, row) => column > 0 && row > 0 && column < 12 && row < 8;
            const rows = Array.from({ length: 9 }, (_, row) =>
              Array.from({ length: 13 }, (_, column) => (inside(column, row) && open(column, row) ? '.' : '#')).join(
                '',
              ),
            );
            const [scale, size, speed] = [[1, 2, 1.5][trial % 3], [16, 12, 9.3, 15][trial % 4], 40 + 160 * random()];
            const walls = layer(rows, trial * 100, -trial * 7).setScale(scale);
            const centre = (column, row) => [walls.x + (column + 0.5) * 16 * scale, walls.y + (row + 0.5) * 16 * scale];
            const [[x, y], goal] = [centre(1, 1), centre(11, 7)];
            const sprite = scene.physics.add.sprite(x, y, 'figure').setBodySize(size, size).setScale(scale);
            const collider = scene.physics.add.collider(sprite, walls);
            foes.start({ walls }).add(sprite, 'walker', { goal, speed });
            const alone = createWorld({ level: foes.world.level });
            alone.spawn('walker', { x, y, goal, speed, size: [size * scale, size * scale] });
            while (alone.tick < 2000 && !alone.events.some(({ type }) => type === 'arrived')) alone.step();
            let arrived = false;
            foes.on('arrived', () => (arrived = true));
            const inTime = alone.tick < 2000 && run((1.2 * alone.tick + 30) / 60, () => arrived, fps);
            late.push(
              alone.tick === 2000
                ? 'no way'
                : inTime
                  ? 'in time'
                  : { fps, trial, size, speed, x: sprite.x - walls.x, y: sprite.y - walls.y, rows },
            );
            foes.stop();
            for (const each of [collider, sprite, walls]) each.destroy();
          }
        }
        return late;
      },
      Number(process.env.FOECRAFT_SEED ?? 1),
    );
    expect(late.filter((each) => typeof each !== 'string')).toEqual([]);
    expect(late.filter((each) => each === 'in time').length).toBeGreaterThan(36);
  });

  test('the level has a wall exactly where scaled and offset layers have one', async () => {
    const { wrong, solid, costs, flags } = await page.evaluate(async () => {
      const { foes, layer } = await room(() => {});
      const layers = [
        layer(undefined, 100, -50).setScale(2, 1.5),
        layer(['#..', '.#2', '3..'], 36, -74).setScale(2, 1.5),
      ];
      layers[1].tileset[0].tileProperties = { 2: { blocksSight: true }, 3: { cost: 4 } };
      const readTile = ({ x, y, layer }) => (layer.width === 20 && x === 9 && y === 2 ? { blocks: 1 } : undefined);
      const { level } = foes.start({ walls: layers, readTile }).world;
      let [wrong, solid] = [0, 0];
      for (let x = 37; x < 740; x += 7) {
        for (let y = -73; y < 142; y += 5) {
          const collides = layers.some((each) => each.getTileAtWorldXY(x, y)?.collides);
          solid += collides;
          wrong += collides !== level.isSolid(level.columnAt(x), level.rowAt(y));
        }
      }
      const bush = foes.world.level.blocksAt(2, 1);
      layers[1].putTileAt(2, 1, 2);
      foes.refreshWalls();
      return { wrong, solid, costs: level.costAt(0, 2), flags: [bush, level.blocksAt(1, 2), level.blocksAt(11, 3)] };
    });
    expect(solid).toBeGreaterThan(1000);
    expect({ wrong, costs, flags }).toEqual({ wrong: 0, costs: 4, flags: [15, 2, 1] });
  });

  test.runIf(version.startsWith('4'))('a GPU layer gives walls too', async () => {
    const solids = await page.evaluate(async () => {
      const { foes, scene } = await room(() => {}, { type: Phaser.WEBGL });
      const map = scene.make.tilemap({ data: [[1, 0, 1]], tileWidth: 16, tileHeight: 16 });
      const walls = map.createLayer(0, map.addTilesetImage('tiles'), 0, 0, true).setCollision(1);
      const save = foes.start({ walls }).save();
      const solids = () => [0, 1, 2].map((column) => +foes.world.level.isSolid(column, 0)).join('');
      foes.refreshWalls(walls.removeTileAt(2, 0));
      return [walls.type, solids(), foes.load(save) && solids()];
    });
    expect(solids).toEqual(['TilemapGPULayer', '100', '101']);
  });

  test('tile edits count once they are passed on, and a door while its body is enabled', async () => {
    const sees = await page.evaluate(async () => {
      const { scene, foes, walls, figure, run } = await room(() => {});
      foes.start({ walls }).add(figure(200, 56), 'player');
      const eye = foes.add(figure(100, 56), 'sentry');
      const door = scene.physics.add.staticImage(176, 56, 'figure');
      const steps = [
        () => walls.removeTileAt(9, 3),
        () => foes.refreshWalls(),
        () => foes.refreshWalls(walls.putTileAt(1, 9, 3)),
        () => foes.refreshWalls([walls.removeTileAt(9, 3)]),
        () => foes.add(door, 'door'),
        () => door.disableBody(),
        () => foes.world.set(foes.entityOf(door), Obstacle, { open: false }),
      ];
      const sees = steps.map((step) => {
        step();
        run(0.3);
        return foes.world.seenBy(eye).length;
      });
      return [...sees, door.body.enable];
    });
    expect(sees).toEqual([0, 1, 0, 1, 0, 1, 0, true]);
  });

  test('the world stands still with the scene and its physics, and follows their time scale', async () => {
    const ticks = await page.evaluate(async () => {
      const { scene, foes, figure, run } = await room(() => {});
      foes.start().add(figure(40, 40), 'guard');
      const steps = [
        () => scene.sys.pause(),
        () => scene.sys.resume(),
        () => scene.sys.sleep(),
        () => scene.sys.wake(),
        () => scene.physics.pause(),
        () => Object.assign(scene.physics.resume(), { timeScale: 2 }),
      ];
      return steps.map((step) => {
        const { tick } = foes.world;
        step();
        run(1);
        return foes.world.tick - tick;
      });
    });
    expect(ticks).toEqual([0, 60, 0, 60, 0, 30]);
  });

  test.each([
    ['without physics', { physics: {} }],
    ['with no dynamic body', {}],
    ['with Matter', { physics: { default: 'matter', matter: { gravity: { x: 0, y: 0 } } } }],
  ])('%s, Foecraft moves enemies itself and hears a player that is only placed', async (_, config) => {
    const result = await page.evaluate(async (config) => {
      const { scene, foes, walls, run, at } = await room(() => {}, config);
      const sprite = (x, y) => (scene.matter ?? scene).add.sprite(x, y, 'figure').setScale(0.25);
      const [hero, guard, walker] = [sprite(40, 24), sprite(100, 40), sprite(40, 100).setOrigin(0.5, 0.5)];
      let heard = 0;
      foes.start({ walls }).on('heard', () => heard++);
      foes.add(hero, 'player', { noise: 100 });
      foes.add(guard, 'guard', { speed: 0 });
      foes.add(walker, 'walker', { goal: [260, 64] });
      run(0.5);
      const quiet = heard;
      run(1, () => void hero.setX(hero.x + 0.5));
      run(4);
      const arrived = { x: walker.x, y: walker.y };
      walker.setPosition(200, 100);
      run(1 / 30);
      return { quiet, heard, arrived, moved: at(walker).x };
    }, config);
    expect(result).toMatchObject({ quiet: 0, arrived: near(260, 64) });
    expect(result.heard).toBeGreaterThan(0);
    expect(result.moved).toBeLessThan(205);
  });

  test('entities follow sprites that are destroyed or pooled, and the sprites of the dead are hidden', async () => {
    const log = await page.evaluate(async () => {
      const { foes, walls, figure, run } = await room(() => {});
      const { world } = foes.start({ walls });
      const [doomed, pooled, victim] = [40, 70, 100].map((x) => figure(x, 40));
      for (const sprite of [doomed, pooled, victim]) foes.add(sprite, 'guard');
      const log = [];
      foes.on('died', ({ targetSprite }) => log.push(targetSprite === victim));
      const steps = [
        () => doomed.destroy(),
        () => pooled.disableBody(true, true),
        () => pooled.enableBody(true, 200, 40, true, true),
        () => world.damage(foes.entityOf(victim), 100),
        () => log.push([victim.active, victim.visible, victim.body.enable, foes.entityOf(victim)]),
        () => foes.add(victim, 'sentry') && foes.add(victim, 'guard'),
        () => foes.remove(pooled),
      ];
      for (const step of steps) {
        step();
        run(0.1);
        log.push(world.entityCount);
      }
      return [...log, victim.visible, pooled.visible, Math.round(pooled.x)];
    });
    expect(log).toEqual([2, 1, 2, true, 1, [false, false, false, 0], 1, 2, 1, true, true, 200]);
  });

  test('a knockback is left to the game, with its drag, until the enemy is driven again', async () => {
    const [thrown, back] = await page.evaluate(async () => {
      const { foes, walls, figure, run } = await room(() => {});
      const guard = figure(100, 40).setDrag(400);
      foes.start({ walls }).add(guard, 'walker', { goal: [100, 40] });
      run(0.2);
      foes.setDriven(guard, false);
      guard.setVelocity(-200, 0);
      run(1);
      const thrown = guard.x;
      foes.setDriven(guard, true);
      run(2);
      return [thrown, guard.x];
    });
    expect(Math.abs(thrown - 50)).toBeLessThan(3);
    expect(back).toBeCloseTo(100, 1);
  });

  test('an archer leads a running player, and its arrows have sprites for as long as they fly', async () => {
    const result = await page.evaluate(async () => {
      const { scene, foes, figure, walls, run } = await room(() => {});
      walls.setCollision(1, false);
      const [hero, made, hits] = [figure(130, 0), [], []];
      foes.start({ sprites: { arrow: () => made[made.push(scene.add.image(0, 0, 'figure')) - 1] } });
      foes.add(hero.setVelocity(0, 40), 'player');
      foes.add(figure(20, 20), 'archer');
      foes.on('hit', ({ targetSprite, otherSprite: arrow }) => {
        hits.push({
          hero: targetSprite === hero,
          gap: Math.hypot(arrow.x - hero.x, arrow.y - hero.y),
          angle: arrow.angle,
        });
      });
      run(4, () => hits.length > 0);
      return { hits, made: made.length, left: made.filter((arrow) => arrow.scene).length };
    });
    expect(result).toMatchObject({ hits: [{ hero: true }], made: 1, left: 0 });
    expect(result.hits[0].gap).toBeLessThan(20);
    expect(result.hits[0].angle).toBeGreaterThan(5);
  });

  test("an archer without projectiles aims the game's own bullets", async () => {
    const result = await page.evaluate(async () => {
      const { scene, foes, figure, run } = await room(() => {});
      const [hero, bullets] = [figure(130, 20).setVelocity(0, 20), scene.physics.add.group()];
      foes.start().add(hero, 'player');
      foes.add(figure(30, 30), 'archer', { weapon: { projectiles: false, speed: 300 } });
      foes.on('fired', ({ x, y, value: angle }) => {
        scene.physics.velocityFromAngle(angle, 300, bullets.create(x, y, 'figure').setBodySize(2, 2).body.velocity);
      });
      return [run(3, () => scene.physics.overlap(hero, bullets)), bullets.getLength(), foes.world.entityCount];
    });
    expect(result).toEqual([true, 1, 2]);
  });

  test('a save in mid-chase resumes the same, in its scene and after a restart', async () => {
    const result = await page.evaluate(async () => {
      const kit = await room(({ foes, walls, figure }) => {
        const [hero, guard, extra] = [
          figure(120, 104),
          figure(40, 100).setOrigin(0.5, 1).setOffset(10, 36),
          figure(280, 24),
        ];
        foes.start({ walls });
        // The order differs after the restart, and with it the handles.
        const cast = [
          [hero, 'player', { health: 1e4 }],
          [guard, 'guard', {}],
          [extra, 'sentry', {}],
        ];
        for (const each of window.restarted ? cast.reverse() : cast) foes.add(...each);
        return { hero, guard, extra };
      });
      const look = () => [kit.guard.x, kit.guard.y, kit.hero.x, kit.hero.y];
      const tiles = () => [kit.walls.hasTileAt(9, 2), kit.walls.getTileAt(4, 1)?.faceBottom, kit.walls.hasTileAt(9, 5)];
      const playOn = () => {
        kit.hero.setVelocity(40, 0);
        kit.run(2);
        return look();
      };
      kit.run(5, () => kit.stateOf(kit.guard) === 'chase');
      kit.run(0.3);
      kit.walls.removeTileAt(9, 2);
      kit.walls.putTileAt(1, 4, 1);
      kit.foes.world.damage(kit.foes.entityOf(kit.extra), 100);
      kit.run(1 / 60);
      const save = kit.foes.save({ data: { score: 7 } });
      const outcome = () => ({
        hash: kit.foes.world.hash(),
        at: look(),
        tiles: tiles(),
        extra: kit.extra.visible,
        end: playOn(),
      });
      const state = kit.stateOf(kit.guard);
      const runs = [outcome()];
      kit.foes.refreshWalls(kit.walls.removeTileAt(9, 5));
      kit.foes.world.damage(kit.foes.entityOf(kit.guard), 100);
      kit.run(0.1);
      const report = kit.foes.load(save);
      runs.push(outcome());
      window.restarted = true;
      kit.scene.scene.restart();
      kit.run(0.1);
      kit.foes.load(save);
      runs.push(outcome());
      return { state, runs, report, described: describeSave(save).data };
    });
    const [first, ...others] = result.runs;
    expect(result).toMatchObject({
      state: 'chase',
      report: { resets: [], data: { score: 7 } },
      described: { score: 7 },
    });
    expect(first).toMatchObject({ tiles: [false, true, true], extra: false });
    expect(first.end[0] - first.at[0]).toBeGreaterThan(50);
    const close = (numbers) => numbers.map((n) => expect.closeTo(n, 2));
    for (const other of others) expect(other).toEqual({ ...first, at: close(first.at), end: close(first.end) });
  });

  test('a save that needs a sprite is refused with nothing changed, unless one can be made', async () => {
    const result = await page.evaluate(async () => {
      const { foes, walls, figure, run } = await room(() => {});
      const [guard, hero] = [figure(40, 40).setName('Ulf'), figure(280, 40)];
      foes.start({ walls }).add(guard, 'guard');
      foes.add(hero, 'player');
      const save = foes.save();
      guard.destroy();
      run(0.1);
      const hash = foes.world.hash();
      hero.setPosition(260, 100);
      const edited = (phaser) => JSON.stringify({ ...JSON.parse(save), phaser, checksum: 'edited' });
      const bad = [save, saveWorld(foes.world), save.slice(0, 99), edited({ sprites: 3, tiles: [] })];
      for (const tile of [[1, 0, 0, 1, 0], [0, 20, 0, 1, 0], [0, 0, 0, 99, 0], [0, -1, 0, 1, 0], 'x']) {
        bad.push(edited({ sprites: [], tiles: [tile] }));
      }
      const messages = bad.map((text) => refusal(() => foes.load(text)));
      const stayed = hero.x;
      hero.setPosition(280, 40);
      foes.save();
      const same = hash === foes.world.hash();
      foes.stop();
      foes.start({ walls, sprites: { guard: () => figure(0, 0) } }).add(hero, 'player');
      foes.load(save);
      const { x, y } = foes.spriteOf(foes.world.findEntity('Ulf'));
      return { messages, stayed, same, made: { x, y } };
    });
    expect(result).toMatchObject({ stayed: 260, same: true, made: near(40, 40) });
    const reasons = [
      /guard "Ulf".*sprites\.guard/,
      /not saveWorld/,
      /The save/,
      /phaser\.sprites/,
      ...Array(5).fill(/item 1/),
    ];
    expect(result.messages).toEqual(reasons.map((reason) => expect.stringMatching(reason)));
  });

  test.each(['installed', 'made in create'])('a plugin that is %s leaves nothing behind a restart', async (how) => {
    const result = await page.evaluate(async (how) => {
      const plugins = { scene: [{ key: 'Foecraft', plugin: FoecraftPlugin, mapping: 'foes' }] };
      let [heard, starts] = [0, 0];
      const kit = await room(
        ({ scene, foes, walls, figure }) => {
          starts++;
          foes.start({ walls }).add(figure(100, 40), 'player');
          foes.add(figure(40, 40), 'sentry');
          foes.on('spotted', () => ++heard < 5 && scene.scene.restart()).showOverlay();
        },
        how === 'installed' ? { plugins } : {},
      );
      const census = () => {
        kit.draw();
        const { events } = kit.scene.sys;
        const listeners = ['postupdate', 'prerender', 'shutdown', 'destroy'].map((type) => events.listenerCount(type));
        return [...listeners, kit.scene.physics.world.listenerCount('worldstep'), kit.scene.children.length];
      };
      kit.run(2);
      const [before, old] = [census(), kit.foes.world];
      const { tick } = old;
      kit.scene.scene.restart();
      kit.run(1);
      const after = census();
      const installed = kit.scene.foes === kit.foes;
      kit.foes.stop();
      const stopped = census();
      kit.foes.start();
      kit.game.scene.remove(kit.scene.sys.settings.key);
      kit.run(0.1);
      return { heard, starts, before, after, stopped, installed, old: old.tick - tick, running: kit.foes.running };
    }, how);
    expect(result).toMatchObject({ heard: 6, starts: 6, old: 0, running: false, installed: how === 'installed' });
    expect(result.after).toEqual(result.before);
    expect(result.stopped.slice(-2)).toEqual([0, 3]);
  });

  test('sprites stand still, step and go back with a timeline, whose replay agrees', async () => {
    const result = await page.evaluate(async () => {
      const { foes, walls, figure, run } = await room(() => {});
      const [hero, guard] = [figure(120, 104).setVelocity(20, 0), figure(30, 104)];
      foes.start({ walls }).add(hero, 'player', { health: 10 });
      foes.add(guard, 'guard');
      const timeline = createTimeline(foes.world);
      let deaths = 0;
      foes.on('died', () => deaths++);
      const after = (seconds, change?) => {
        change?.();
        run(seconds);
        return { tick: foes.world.tick, guard: guard.x, hero: hero.x, shown: hero.visible };
      };
      const mid = after(2);
      const paused = after(1, () => (timeline.paused = true));
      const stepped = after(1, () => timeline.step());
      const slow = after(1, () => Object.assign(timeline, { paused: false, speed: 0.25 }));
      timeline.speed = 1;
      run(10, () => deaths > 0);
      const end = after(0.1);
      const back = after(0.1, () => Object.assign(timeline, { paused: true }).seek(mid.tick));
      const again = after((end.tick - mid.tick) / 60, () => (timeline.paused = false));
      const replay = openReplay(timeline.exportReplay());
      const agrees = playReplay(replay).runTo().world.hash() === replay.hash && !timeline.divergence;
      return { mid, paused, stepped, slow, end, back, again, deaths, agrees };
    });
    const { mid, end } = result;
    const same = (state) => ({ ...state, guard: expect.closeTo(state.guard, 2), hero: expect.closeTo(state.hero, 2) });
    expect(result).toMatchObject({ paused: same(mid), back: same(mid), again: same(end), deaths: 1, agrees: true });
    expect(result.stepped).toEqual(same({ ...mid, tick: mid.tick + 1, guard: mid.guard + 1, hero: mid.hero + 1 / 3 }));
    expect(result.slow.guard - result.stepped.guard).toBeCloseTo(15, 1);
    expect(end.shown).toBe(false);
  });

  test('toScreen finds a point under a scrolled, zoomed and rotated camera on a scaled canvas', async () => {
    const point = await page.evaluate(async () => {
      const { scene, foes, draw } = await room(() => {}, { scale: { zoom: 2 } });
      scene.add.rectangle(210, 70, 4, 4, 0xff0000);
      scene.cameras.main.setViewport(20, 10, 280, 110).setZoom(1.5).setRotation(0.4).centerOn(180, 80);
      draw();
      const { left, top } = scene.game.canvas.getBoundingClientRect();
      const { x, y } = foes.toScreen({ x: 210, y: 70 });
      return { x: Math.round(x + left), y: Math.round(y + top) };
    });
    const { data, width } = await screenshot(page);
    const at = 4 * (point.y * width + point.x);
    expect([...data.subarray(at, at + 3)]).toEqual([255, 0, 0]);
  });

  test('misuse is refused with the mend, and leaves no entity behind', async () => {
    const { cases, entities, warnings } = await page.evaluate(async () => {
      const { scene, foes, walls, layer, figure, run } = await room(() => {});
      const [sprite, gone, warnings] = [figure(40, 40), figure(0, 0), []];
      gone.destroy();
      console.warn = (text) => warnings.push(text);
      const start = (options) => () => foes.start(options);
      const tried = (list) => list.map(([action, words]) => [refusal(action), words]);
      const cases = tried([
        [() => new FoecraftPlugin(), 'needs a Phaser scene'],
        [() => foes.add(sprite, 'guard'), 'Call start()'],
        [start({ wall: walls }), 'Did you mean "walls"'],
        [start({ walls: null }), 'no layer of that name'],
        [start({ walls: walls.tilemap.layers }), 'must be a TilemapLayer'],
        [start({ walls: walls.tilemap }), 'must be a TilemapLayer'],
        [start({ walls: [] }), 'empty list'],
        [start({ walls: [walls, layer(undefined, 5, 0)] }), "don't line up"],
        [start({ walls: layer().setAngle(5) }), 'is rotated'],
        [start({ walls: layer().setScrollFactor(0.5) }), 'scroll factor'],
        [start({ walls, level: levelFromRows(['.']) }), 'not both'],
        [start({ walls, readTile: () => ({ cost: -1 }) }), 'cost of tile (0, 0)'],
        [start({ sprites: { arow: () => sprite } }), 'Did you mean "arrow"'],
        [start({ sprites: { arrow: 'arrow.png' } }), 'must be a function'],
      ]);
      foes.start({ walls: layer().setCollision(1, false) }).stop();
      foes.start({ walls });
      cases.push(
        ...tried([
          [start({ walls }), 'Call stop() first'],
          [() => foes.add('guard', sprite), 'must be a sprite'],
          [() => foes.add(gone, 'guard'), 'has been destroyed'],
          [() => foes.add(sprite, 'gaurd'), 'Did you mean "guard"'],
          [() => foes.add(sprite, 'guard', { sped: 1 }), 'Did you mean "speed"'],
          [() => foes.add(sprite, 'guard', { x: 1 }), 'Move it instead'],
          [() => foes.add(sprite, 'guard', { size: [4, 4] }), 'setSize'],
          [() => foes.add(scene.physics.add.staticSprite(0, 0, 'figure'), 'guard'), 'static body'],
          [() => foes.setDriven(sprite, false), 'Call add()'],
          [() => foes.on('spotted'), 'a type and a function'],
          [() => foes.showOverlay({ layers: ['cone'] }), '"cones"'],
          [() => foes.refreshWalls(layer().getTileAt(0, 0)), 'tiles of the "walls" layers'],
          [() => foes.refreshWalls(walls.setX(3).getTileAt(0, 0)), 'moved, scaled or destroyed'],
        ]),
      );
      const entities = foes.world.entityCount;
      const lost = scene.add.sprite(0, 0, 'figure');
      foes.add(lost, 'player', { name: 'Ada' });
      lost.x = NaN;
      cases.push([refusal(() => run(0.1)), 'The x of the sprite of player "Ada"']);
      scene.sys.shutdown();
      cases.push([refusal(() => foes.save()), 'has shut down'], [refusal(start({})), 'in its create()']);
      return { cases, entities, warnings };
    });
    for (const [message, words] of cases) expect(message).toContain(words);
    expect(entities).toBe(0);
    expect(warnings).toEqual([expect.stringContaining('setCollision')]);
  });
});
