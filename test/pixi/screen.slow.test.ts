import type { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { screenshot } from '../support/browser.ts';
import { colorAt, PIXI_PACKAGES, usePages } from './stage.ts';

/** The dungeon with a rotated and scaled hero, as the globals `renderer` and `world`. */
async function dungeon(options: object) {
  const art = F.defineArt({ sheets: { player: await F.loadAseprite('/scenes/assets/hero.json') } });
  const level = await F.loadLevel('/scenes/stealth.tmj');
  const world = F.createWorld({ level, components: art.components, systems: art.systems });
  const renderer = await F.createRenderer({ parent: document.body, level, art, ...options });
  renderer.camera.follow = world.spawn('player', { x: 200.3, y: 120.7 });
  world.set(renderer.camera.follow, F.Transform, { rotation: 31, scale: 2.7 });
  renderer.render(world);
  Object.assign(globalThis, { renderer, world });
  return renderer.viewport;
}

/** How many pixels of a frame differ from the first of their block, and how many blocks from the one before. */
function blocksOf(image: PNG, left: number, top: number, scale: number) {
  let [broken, changes] = [0, 0];
  for (let y = 0; y < 180 * scale; y++) {
    for (let x = 0; x < 320 * scale; x++) {
      const color = colorAt(image, left + x, top + y);
      if (color !== colorAt(image, left + x - (x % scale), top + y - (y % scale))) broken++;
      if (x > 0 && color !== colorAt(image, left + x - 1, top + y)) changes++;
    }
  }
  return { broken, changes };
}

describe.each(PIXI_PACKAGES)('on %s', (pixi) => {
  const open = usePages({}, pixi);

  describe('the pixel grid', () => {
    test.each([
      [1283, 719, 1, 3],
      [1283, 719, 1.5, 5],
      [701, 403, 1.25, 2],
    ])(
      'at %i×%i and ratio %f every game pixel is a square block of %i, under a rotated sprite too',
      async (width, height, ratio, scale) => {
        const page = await open(width, height, { deviceScaleFactor: ratio });
        const viewport = await page.evaluate(dungeon, {});
        expect([viewport.width * ratio, viewport.height * ratio].map(Math.round)).toEqual([320 * scale, 180 * scale]);
        const image = await screenshot(page);
        const [left, top] = [Math.round(viewport.x * ratio), Math.round(viewport.y * ratio)];
        const { broken, changes } = blocksOf(image, left, top, scale);
        expect(broken).toBe(0);
        expect(changes).toBeGreaterThan(10_000);
        expect([colorAt(image, left - 1, top + 9), colorAt(image, left + 320 * scale, top + 9)]).toEqual([0, 0]);
      },
    );

    test('drawn straight to the window, that rotated sprite leaves the grid', async () => {
      const page = await open(640, 360);
      await page.evaluate(dungeon, { mode: 'direct' });
      await page.evaluate(
        'renderer.camera.zoom = 2; renderer.camera.follow = 0; renderer.camera.x = 200; renderer.camera.y = 120; renderer.render()',
      );
      expect(blocksOf(await screenshot(page), 0, 0, 2).broken).toBe(0);
      await page.evaluate('renderer.render(world)');
      expect(blocksOf(await screenshot(page), 0, 0, 2).broken).toBeGreaterThan(50);
    });

    test('the frame follows the window, shrinks in a small one, and gives a parent with no height its shape', async () => {
      const page = await open(700, 400);
      expect(await page.evaluate(dungeon, {})).toEqual({ x: 30, y: 20, width: 640, height: 360 });
      await page.setViewportSize({ width: 160, height: 400 });
      expect(await page.evaluate('renderer.render(world), renderer.viewport')).toEqual({
        x: 0,
        y: 155,
        width: 160,
        height: 90,
      });
      await page.evaluate('document.body.style.cssText = "width: 640px"');
      expect(await page.evaluate('renderer.render(world), renderer.viewport')).toEqual({
        x: 0,
        y: 0,
        width: 640,
        height: 360,
      });
    });
  });

  test.each([
    ['pixel-perfect', 3, 1],
    ['pixel-perfect', 1, 1],
    ['direct', 3, 1],
    ['direct', 2.37, 1.5],
  ])(
    'following at 0.3 units a tick (%s, zoom %f, ratio %f) shows no magenta, and the hero stays put',
    async (mode, zoom, ratio) => {
      const page = await open(120, 68, { deviceScaleFactor: ratio });
      const seen = await page.evaluate(
        async ({ mode, zoom }) => {
          // The tile has magenta beside it in its image as well as behind it.
          const level = await F.mapOf(Array(4).fill('mmmmgbgbmmmm'), 100, [Array(10_000).fill(2)]);
          const art = F.defineArt({ sheets: { player: F.sheetOf(['rrr', 'rrr', 'rrr'], 1, 1) } });
          const world = F.createWorld({ level, components: art.components, systems: art.systems });
          const renderer = await F.small(120, 68, { level, art, mode, background: 0xff00ff });
          const follow = world.spawn('player', { x: 150, y: 150, speed: 18, route: [[300, 230]] });
          Object.assign(renderer.camera, { follow, zoom });
          const [colors, places, grounds] = [new Set(), new Set(), new Set()];
          for (let frame = 0; frame < 40; frame++) {
            world.update(1 / 47);
            const pixels = F.grab(renderer, world);
            for (const color of pixels) colors.add(color);
            places.add(pixels.indexOf(0xff0000));
            grounds.add(pixels.slice(0, 40).join());
          }
          return { colors: [...colors].sort((a, b) => a - b), places: places.size, scrolled: grounds.size > 1 };
        },
        { mode, zoom },
      );
      expect(seen).toEqual({ colors: [0x0000ff, 0x00ff00, 0xff0000], places: 1, scrolled: true });
    },
  );

  test.each(['pixel-perfect', 'direct'])(
    'a filter changes the whole frame (%s), and taking it away undoes that',
    async (mode) => {
      const page = await open(64, 36);
      const seen = await page.evaluate(async (mode) => {
        const renderer = await F.small(64, 36, { mode, background: 0x4080c0 });
        renderer.hud.addChild(new F.Graphics().rect(2, 2, 9, 9).fill(0xe0e0e0));
        const plain = F.grab(renderer);
        const changed = (...filters) => {
          renderer.filters = filters;
          return F.grab(renderer).filter((color, i) => color !== plain[i]).length / plain.length;
        };
        const shares = [new F.AlarmFilter(), new F.ScanlineFilter(), new F.AlarmFilter({ strength: 0 })].map((f) =>
          changed(f),
        );
        shares.push(changed(new F.ScanlineFilter(), new F.PaletteFilter({ colors: [0x306090, 0xffffff, 0x00ff00] })));
        return { palette: [...new Set(F.grab(renderer))], shares: [...shares, changed()] };
      }, mode);
      expect(seen).toEqual({ palette: [0x306090, 0xffffff], shares: [1, 0.5, 0, 1, 0] });
    },
  );

  test('after the context is lost and restored, the same frame is drawn', async () => {
    const page = await open(320, 180);
    await page.evaluate(dungeon, {});
    const seen = await page.evaluate(async () => {
      const { renderer, world } = globalThis;
      renderer.filters = [new F.ScanlineFilter()];
      const before = F.grab(renderer, world);
      const loser = renderer.canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
      const event = (type: string) =>
        new Promise((done) => renderer.canvas.addEventListener(type, () => setTimeout(done)));
      loser.loseContext();
      await event('webglcontextlost');
      renderer.render(world);
      loser.restoreContext();
      await event('webglcontextrestored');
      return {
        colorful: new Set(before).size > 20,
        wrong: F.grab(renderer, world).filter((c, i) => c !== before[i]).length,
      };
    });
    expect(seen).toEqual({ colorful: true, wrong: 0 });
  });

  test('without WebGL there is a plain message, and no other renderer', async () => {
    const init = () => {
      const { getContext } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = function (type, ...rest) {
        return type.includes('webgl') ? null : getContext.call(this, type, ...rest);
      };
    };
    const page = await open(320, 180, { init });
    await expect(page.evaluate(() => F.createRenderer({ parent: document.body }))).rejects.toThrow('needs WebGL 2');
    expect(await page.getByRole('alert').textContent()).toMatch(/^This game needs WebGL 2/);
    expect(await page.locator('canvas').count()).toBe(0);
  });

  test.each(['pixel-perfect', 'direct'])('screen and world places agree with what is drawn (%s)', async (mode) => {
    const page = await open(403, 251, { deviceScaleFactor: 1.5 });
    const { at, back } = await page.evaluate(async (mode) => {
      const renderer = await F.createRenderer({ parent: document.body, width: 120, height: 70, mode });
      Object.assign(renderer.camera, { x: 31.3, y: -7.9, zoom: 2 });
      renderer.over.addChild(new F.Graphics().rect(40, 0, 4, 4).fill(0xff0000));
      renderer.render();
      const { toScreen, toWorld } = renderer;
      const at = toScreen({ x: 40, y: 0 });
      return { at, back: toWorld(at) };
    }, mode);
    const image = await screenshot(page);
    const [x, y] = [Math.round(1.5 * at.x), Math.round(1.5 * at.y)];
    const red = (x: number, y: number) => colorAt(image, x, y) === 0xff0000;
    expect([red(x, y), red(x - 1, y), red(x, y - 1)]).toEqual([true, false, false]);
    expect(Math.hypot(back.x - 40, back.y)).toBeLessThan(1e-9);
  });

  test('mistakes are refused and leave nothing behind, and so does destroy', async () => {
    const page = await open(64, 36);
    const seen = await page.evaluate(async () => {
      const parent = document.body;
      const art = (sheet: object) => F.defineArt({ sheets: { hero: { ...F.sheetOf(['rr']), ...sheet } } });
      const mistakes = [{ parent: null }, { witdh: 9 }, { level: Promise.resolve() }, { filters: [F.AlarmFilter] }]
        .concat(
          [{ image: '/gone.png' }, { image: '/index.html' }, { image: F.imageOf(['r']) }].map((s) => ({ art: art(s) })),
        )
        .map((options) => F.createRenderer({ parent, ...options }).catch(({ message }) => message));
      const messages = await Promise.all(mistakes);
      const [first, second] = [await F.small(4, 1), await F.small(4, 1, { background: 0xff0000 })];
      first.render();
      first.destroy();
      first.destroy();
      return { messages, canvases: parent.querySelectorAll('canvas').length, second: F.rowsOf(second) };
    });
    const expected = [
      '"parent" must be',
      'Did you mean "width"',
      'await readLevel',
      'list of PixiJS filters',
      "gone.png can't be read",
      'not an image',
      'frames outside',
    ];
    expect(seen).toEqual({
      messages: expected.map((text) => expect.stringContaining(text)),
      canvases: 1,
      second: ['rrrr'],
    });
  });

  test('resize changes the resolution and the scaling, and draws what a new renderer would', async () => {
    const [resized, fresh] = [await open(500, 400), await open(500, 400)];
    await resized.evaluate(dungeon, {});
    await fresh.evaluate(dungeon, { width: 200, height: 100 });
    const resize = (resolution) =>
      resized.evaluate((resolution) => {
        renderer.resize(resolution);
        renderer.render(world);
        return renderer.viewport;
      }, resolution);
    expect(await resize({ width: 200, height: 100, scaling: 'fit' })).toEqual({ x: 0, y: 75, width: 500, height: 250 });
    expect(await resize({ width: 200, height: 100 })).toEqual({ x: 50, y: 100, width: 400, height: 200 });
    expect((await screenshot(resized)).data.equals((await screenshot(fresh)).data)).toBe(true);
    await expect(resize({ width: 0, height: 100 })).rejects.toThrow(/"width"/);
  });
});
