import { describe, expect, test } from 'vitest';
import { PIXI_PACKAGES, usePages } from './stage.ts';

describe.each(PIXI_PACKAGES)('on %s', (pixi) => {
  const open = usePages({}, pixi);
  const inPage = async <T>(work: () => Promise<T>): Promise<T> => (await open(32, 32)).evaluate(work);

  test('a telegraph fills its ground in the colour that the game gives it, unless that is turned off', async () => {
    const pictures = await inPage(async () => {
      const world = F.createWorld({ modules: [F.attackModule] });
      const attacks = { stab: { shape: 'box', range: 12, width: 40, windUp: 0 } };
      F.startAttack(world, world.spawn('player', { x: -6, y: 15, size: [1, 1], attacks }), 'stab');
      world.step();
      const shown = [];
      for (const telegraphs of [() => 0x00ff00, () => undefined, false]) {
        shown.push(F.rowsOf(await F.small(16, 1, { telegraphs, background: 0 }), world)[0]);
      }
      return shown;
    });
    // The box ends at 6, and is see-through, so it has none of the named colours.
    expect(pictures).toEqual(['??????..........', '................', '................']);
  });

  describe('levels', () => {
    test('tiles are drawn in all eight flips', async () => {
      const rows = await inPage(async () => {
        const level = await F.mapOf(['rg', 'by'], 8, [[0, 1, 2, 3, 4, 5, 6, 7].map((flags) => flags * 2 ** 29 + 1)]);
        return F.rowsOf(await F.small(16, 2, { level }));
      });
      expect(rows).toEqual(
        ['rg rb by gy gr br yb yg', 'by gy rg rb yb yg gr br'].map((row) => row.replaceAll(' ', '')),
      );
    });

    test("animated tiles follow the world's clock, backwards too", async () => {
      const rows = await inPage(async () => {
        const animation = [1, 2].map((tileid) => ({ tileid, duration: 50 * tileid }));
        const level = await F.mapOf(['rgb'], 2, [[1, 2]], { tiles: [{ id: 0, animation }] });
        const [world, renderer] = [F.createWorld({ level }), await F.small(2, 1, { level })];
        const start = world.snapshot();
        const shown = Array.from({ length: 14 }, () => [F.rowsOf(renderer, world)[0], world.step()][0]);
        world.restore(start);
        return [...shown, F.rowsOf(renderer, world)[0]].join(' ');
      });
      expect(rows).toBe('gg gg gg bg bg bg bg bg bg gg gg gg bg bg gg');
    });

    test('layers keep their tint, offset, parallax and visibility, and some cover sprites', async () => {
      const rows = await inPage(async () => {
        const level = await F.mapOf(['wr'], 6, [
          { data: [1, 1, 1, 1, 1, 1], tintcolor: '#0000ff' },
          { data: [2, 2, 2, 2, 2, 2], visible: false },
          { data: [2, 0, 0, 2, 0, 0], offsetx: 1, name: 'Above Player' },
          { data: [0, 1, 0, 0, 0, 0], parallaxx: 0 },
        ]);
        const world = F.createWorld({ level });
        world.spawn('exit', { x: 0, y: 0 });
        const renderer = await F.small(6, 1, { level, art: F.defineArt({ sheets: { exit: F.sheetOf(['ggg']) } }) });
        const first = F.rowsOf(renderer, world);
        renderer.camera.x++;
        return [...first, ...F.rowsOf(renderer, world)];
      });
      expect(rows).toEqual(['grgbwb', 'rgbrw.']);
    });

    test("image layers repeat at the file's size, and a tile object is left to its entity", async () => {
      const rows = await inPage(async () => {
        const object = { gid: 1, y: 1, width: 1, height: 1 };
        const level = await F.mapOf(['r'], 6, [
          Array(6).fill(0),
          { type: 'imagelayer', image: F.imageOf(['gb']), imagewidth: 3, imageheight: 1, repeatx: true, offsetx: 1 },
          {
            type: 'objectgroup',
            objects: [
              { ...object, id: 1, x: 0 },
              { ...object, id: 2, x: 2, type: 'Guard' },
              { ...object, id: 3, x: 4, type: 'Exit' },
            ],
          },
        ]);
        const renderer = await F.small(6, 1, { level });
        const world = F.createWorld({ level, enemies: [F.defineKind('guard')] });
        return [...F.rowsOf(renderer), ...F.rowsOf(renderer, world)];
      });
      expect(rows).toEqual(['rgrgrg', 'rgbgbg']);
    });

    test('a changed tile looks like the nearest of its sort, until the change is undone', async () => {
      const rows = await inPage(async () => {
        const tiles = [{ id: 0, properties: [{ name: 'solid', type: 'bool', value: true }] }];
        const level = await F.mapOf(['rgb'], 6, [[2, 1, 1, 3, 3, 3]], { tiles });
        const [world, renderer] = [F.createWorld({ level }), await F.small(6, 1, { level })];
        const start = world.snapshot();
        const shown = F.rowsOf(renderer, world);
        world.setTile(1, 0, false);
        world.setTile(5, 0, true);
        world.setTile(4, 0, { blocks: F.Blocks.Sight });
        shown.push(...F.rowsOf(renderer, world), ...F.rowsOf(renderer), ...F.rowsOf(renderer, world));
        world.restore(start);
        return [...shown, ...F.rowsOf(renderer, world)];
      });
      expect(rows).toEqual(['grrbbb', 'ggrb?r', 'grrbbb', 'ggrb?r', 'grrbbb']);
    });

    test('a level with no images, or none to be found, shows its solids', async () => {
      const seen = await inPage(async () => {
        const world = F.createWorld({ level: F.levelFromRows(['#..#'], { tileSize: 1 }) });
        const renderer = await F.small(4, 1);
        const walls = (world?: object) =>
          F.grab(renderer, world)
            .map((color) => (color > 0x500000 ? '#' : '.'))
            .join('');
        const shown = [walls(world)];
        world.setTile(1, 0, true);
        shown.push(walls(world));
        await renderer.setLevel(
          await F.mapOf(['r'], 4, [{ name: 'walls', data: [0, 1, 0, 1] }], { image: 'gone.png' }),
        );
        return [...shown, walls(), ...renderer.warnings];
      });
      expect(seen).toEqual(['#..#', '##.#', '.#.#', expect.stringContaining("gone.png can't be read")]);
    });

    test('a level of 1,024×1,024 is drawn and redrawn from near and far, building only what shows', async () => {
      const seen = await inPage(async () => {
        const gids = Uint32Array.from({ length: 1 << 20 }, (_, i) => ((i & 1023) < 512 ? 1 : 2));
        const level = await F.mapOf(Array(4).fill('rrrrggggbbbb'), 1024, [gids]);
        const renderer = await F.small(8, 2, { level, mode: 'direct' });
        const gl = renderer.canvas.getContext('webgl2');
        const { drawElements } = gl;
        let most = 0;
        gl.drawElements = (...values) => {
          most = Math.max(most, values[1] / 6);
          drawElements.apply(gl, values);
        };
        const at = (x: number, zoom: number) => {
          Object.assign(renderer.camera, { x, y: 2048, zoom });
          return F.rowsOf(renderer)[0];
        };
        const shown = [at(2048, 1), at(4094, 1), at(2048, 1 / 512)];
        for (let row = 0; row < 1024; row++) level.layers[0].gids.fill(3, 1024 * row + 512, 1024 * row + 640);
        renderer.redrawTiles({ column: 512, row: 0, width: 128, height: 1024 });
        return { shown: [...shown, at(2048, 1 / 512), at(2048, 1)], most };
      });
      expect(seen).toEqual({ shown: ['rrrrgggg', 'gggggg..', 'rrrrgggg', 'rrrrbggg', 'rrrrbbbb'], most: 32 * 32 });
    });

    test('the camera keeps within the level, and centres one that is smaller than the view', async () => {
      const rows = await inPage(async () => {
        const renderer = await F.small(3, 3, { level: await F.mapOf(['rgb'], 5, [[1, 2, 2, 2, 3]]) });
        return [-50, 50].map((x) => {
          Object.assign(renderer.camera, { x, y: x, bounds: 'level' });
          return F.rowsOf(renderer).join(' ');
        });
      });
      expect(rows).toEqual(['... rgg ...', '... ggb ...']);
    });
  });

  describe('entities', () => {
    test('they are drawn before the first tick, by y and then by layer, and drawing changes no byte', async () => {
      const seen = await inPage(async () => {
        const art = F.defineArt({ sheets: { exit: F.sheetOf(['r', 'r', 'r']), door: F.sheetOf(['g', 'g', 'g']) } });
        const world = F.createWorld({ components: art.components, systems: art.systems });
        const renderer = await F.small(1, 4, { art });
        world.spawn('exit', { x: 0, y: 1 });
        const upper = world.spawn('door', { x: 0, y: 0 });
        const before = world.snapshot().join();
        const shown = [F.rowsOf(renderer, world).join('')];
        const untouched = world.snapshot().join() === before;
        world.step();
        for (const values of [{}, { layer: 1 }, { opacity: 0 }, { opacity: 1, tint: 0 }]) {
          world.set(upper, F.Sprite, values);
          shown.push(F.rowsOf(renderer, world).join(''));
        }
        return { shown, untouched };
      });
      expect(seen).toEqual({ shown: ['grrr', 'grrr', 'gggr', '.rrr', '...r'], untouched: true });
    });

    test('they mirror and turn about their origin', async () => {
      const rows = await inPage(async () => {
        const kinds = { exit: { sheet: 'bar', turn: 'mirror' }, door: { sheet: 'bar', turn: 'rotate' } };
        const art = F.defineArt({ sheets: { bar: F.sheetOf(['rgb'], 1, 0) }, kinds });
        const world = F.createWorld();
        world.spawn('exit', { x: 2, y: 0, heading: [-1, 0] });
        world.spawn('door', { x: 5, y: 1, heading: [0, 1] });
        return F.rowsOf(await F.small(5, 3, { art }), world);
      });
      expect(rows).toEqual(['bgr.r', '....g', '....b']);
    });

    test('one with no art is a box of its size, drawn between ticks', async () => {
      const rows = await inPage(async () => {
        const [world, renderer] = [F.createWorld({ tickRate: 1 }), await F.small(12, 1)];
        world.addComponent(world.spawn('exit', { x: 1.5, y: 0, size: [2, 2] }), F.Velocity(8, 0));
        return [1, 0.5, 0.25].map((seconds) => [world.update(seconds), F.rowsOf(renderer, world)[0]][1]);
      });
      expect(rows).toEqual(['.??.........', '.....??.....', '.......??...']);
    });

    test("textureOf gives a clip's frames, anchored at their origin", async () => {
      const rows = await inPage(async () => {
        const frames = [0, 1].map((x) => ({ x, y: 0, width: 1, height: 1, originX: x, originY: 0, duration: 0.5 }));
        const art = F.defineArt({ sheets: { gem: { image: F.imageOf(['rg']), frames, clips: [] } } });
        const renderer = await F.small(3, 1, { art });
        const gem = renderer.hud.addChild(new F.PixiSprite({ texture: renderer.textureOf('gem'), x: 1 }));
        return [0, 0.6, 1.1].map((seconds) => {
          gem.texture = renderer.textureOf('gem', 'idle', seconds);
          return F.rowsOf(renderer)[0];
        });
      });
      expect(rows).toEqual(['.r.', 'g..', '.r.']);
    });

    test('100,000 sprites from two sheets are all drawn, in one call, and so are the few that are left', async () => {
      const seen = await inPage(async () => {
        const art = F.defineArt({ sheets: { kamikaze: F.sheetOf(['r']), exit: F.sheetOf(['g']) } });
        const world = F.createWorld({ capacity: 100_000, components: art.components, systems: art.systems });
        const renderer = await F.small(400, 250, { art, mode: 'direct' });
        const spawn = (i: number) => world.spawn(i % 2 ? 'exit' : 'kamikaze', { x: i % 400, y: Math.floor(i / 400) });
        const horde = [spawn(0)];
        renderer.render(world);
        for (let i = 1; i < 100_000; i++) horde.push(spawn(i));
        world.step();
        const gl = renderer.canvas.getContext('webgl2');
        const { drawElements } = gl;
        const quads = [];
        gl.drawElements = (...values) => {
          quads.push(values[1] / 6);
          drawElements.apply(gl, values);
        };
        const right = () =>
          F.grab(renderer, world).filter((color, i) => color === (i % 2 ? 0x00ff00 : 0xff0000)).length;
        const all = right();
        for (const one of horde.splice(7)) world.destroyEntity(one);
        return { all, few: right(), quads };
      });
      // The single quad is the background.
      expect(seen).toEqual({ all: 100_000, few: 7, quads: [1, 100_000, 1, 7] });
    });
  });
});
