import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { LoadedLevel, TileLayer } from 'foecraft/formats';
import { readLevel } from 'foecraft/node';
import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { usePages } from '../pixi/stage.ts';
import { screenshot } from '../support/browser.ts';
import { corpus, corpusFiles } from '../support/corpus.ts';

const env = { ...process.env, QT_QPA_PLATFORM: 'offscreen' };
const hasTiled = spawnSync('tmxrasterizer', ['--version'], { env }).status === 0;

function rasterize(path: string, hidden: string[]): PNG | undefined {
  const folder = mkdtempSync(join(tmpdir(), 'foecraft-'));
  try {
    const hide = hidden.flatMap((name) => ['--hide-layer', name]);
    const { status } = spawnSync('tmxrasterizer', ['--no-smoothing', ...hide, path, join(folder, 'map.png')], { env });
    return status !== 0 ? undefined : PNG.sync.read(readFileSync(join(folder, 'map.png')));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The first of the chunks of 16 cells, as Tiled keeps them, that hold any tile of an infinite map. */
function firstChunkOf(level: LoadedLevel): { x: number; y: number } {
  const { tileWidth, tileHeight } = level;
  const first = { x: Infinity, y: Infinity };
  for (const { x, y, width, gids = [] } of level.layers as TileLayer[]) {
    gids.forEach((gid, i) => {
      if (gid === 0) return;
      first.x = Math.min(first.x, 16 * tileWidth * Math.floor((x / tileWidth + (i % width)) / 16));
      first.y = Math.min(first.y, 16 * tileHeight * Math.floor((y / tileHeight + Math.floor(i / width)) / 16));
    });
  }
  return first;
}

/** Where Tiled's picture begins: at the map's box, widened for the offsets of layers and for image layers. */
function cornerOf(level: LoadedLevel, text: string): number[] {
  const { orientation, originX, originY, tileWidth, layout } = level;
  let box = { x: originX, y: originY };
  if (orientation === 'isometric') box = { x: (originX / tileWidth) * layout.options.tileWidth, y: originY };
  if (orientation === 'orthogonal' && /infinite(="1"|":\s*true)/.test(text)) box = firstChunkOf(level);
  return (['x', 'y'] as const).map((axis) => {
    const offsets = [...text.matchAll(new RegExp(`offset${axis}"?[=:]\\s*"?(-?[\\d.]+)`, 'g'))];
    const images = level.layers.flatMap((layer) => (layer.type === 'image' ? layer[axis] : []));
    return Math.floor(Math.min(box[axis] + Math.min(0, ...offsets.map(([, value]) => Number(value))), ...images));
  });
}

/** The layers that tmxrasterizer draws outlines on: for shapes, and for objects whose templates it doesn't load. */
function layersWithOutlines({ objects }: LoadedLevel, text: string): string[] {
  const templated = [...text.matchAll(/<object id="(\d+)" template=/g)].map(([, id]) => Number(id));
  const outlined = objects.filter(({ id, shape }) => shape !== 'tile' || templated.includes(id as number));
  return [...new Set(outlined.map(({ layer }) => layer.toLowerCase()))];
}

/** Whether it has pictures that are turned, scaled or between pixels, whose edges the two sample differently. */
function isResampled({ orientation, layers }: LoadedLevel): boolean {
  return layers.some((layer) => {
    if (layer.type === 'placed') return layer.tiles.length > 0;
    if (layer.type === 'image') return layer.x % 1 !== 0 || layer.y % 1 !== 0;
    return orientation === 'hexagonal' && layer.gids.some((gid) => gid & 0x30000000);
  });
}

/** The window of at most `side` pixels square round the middle of what a picture has drawn. */
function windowOf(
  { width, height, data }: PNG,
  side: number,
): { left: number; top: number; width: number; height: number } {
  let [x, y, count] = [0, 0, 1e-9];
  for (let i = 0; i < width * height; i += 7)
    if (data[4 * i + 3]) [x, y, count] = [x + (i % width), y + i / width, count + 1];
  const start = (sum: number, size: number) => Math.max(0, Math.min(size - side, Math.round(sum / count - side / 2)));
  return { left: start(x, width), top: start(y, height), width: Math.min(width, side), height: Math.min(height, side) };
}

describe.skipIf(!corpus)('levels made by other people', () => {
  const open = usePages({ '/corpus/': corpus ?? '' });

  async function draw(path: string): Promise<PNG> {
    const { width, height, tileWidth, tileHeight } = await readLevel(join(corpus!, path));
    const page = await open(width * tileWidth, height * tileHeight);
    await page.evaluate(async (url) => {
      const level = await F.loadLevel(url);
      const renderer = await F.createRenderer({ parent: document.body, mode: 'direct', level, background: 0 });
      performance.now = () => 0;
      renderer.render();
    }, `/corpus/${path}`);
    return screenshot(page);
  }

  // Tiled also draws shapes and markers, so the layers that hold those are named, and left out of its picture.
  test.skipIf(!hasTiled).each([
    ['phaser-tilemap-posts/examples/post-1/assets/tilemaps/tuxemon-town.json', ['Objects']],
    ['rs-tiled/assets/tiled_flipped.tmx', []],
    ['rs-tiled/assets/tiled_repeat.tmx', []],
    ['excalibur-tiled/example/formats/margin.tmx', []],
    ['excalibur-tiled/test/unit/tiled/parser-spec/orthogonal-infinite.tmj', []],
    ['mapeditor-tiled/examples/perspective_walls.tmx', []],
    ['mapeditor-tiled/examples/sewers.tmx', []],
  ])('%s is drawn as Tiled draws it', async (path, hidden) => {
    const theirs = rasterize(join(corpus!, 'tiled', path), hidden);
    const ours = await draw(`tiled/${path}`);
    expect([ours.width, ours.height]).toEqual([theirs.width, theirs.height]);
    // Only blending may round differently.
    const slack = path.includes('sewers') ? 2 : 0;
    const onBlack = (i: number) => Math.round((theirs.data[i] * theirs.data[i | 3]) / 255);
    expect(ours.data.filter((value, i) => i % 4 < 3 && Math.abs(value - onBlack(i)) > slack).length).toBe(0);
  });

  // The forest cuts its tiles out of one image, which Tiled draws only from version 1.9 on.
  const maps = ['tiled', 'games']
    .flatMap((folder) => corpusFiles(folder, /\.(tmx|tmj|json)$/))
    .filter((file) => !/oblique|tests\/errors|forest\.tmx/.test(file));

  test.skipIf(!hasTiled)('the middle of every map is drawn as Tiled draws it', { timeout: 600_000 }, async () => {
    const side = 400;
    const page = await open(side, side);
    const renderer = await page.evaluateHandle(() =>
      F.createRenderer({ parent: document.body, mode: 'direct', background: 0 }),
    );
    const [compared, different] = [[], []];
    for (const path of maps) {
      const file = join(corpus!, path);
      const [level, text] = [await readLevel(file), readFileSync(file, 'utf8')];
      if (level.tilesets.length === 0 || level.warnings.some((warning) => /is missing|no such file/.test(warning)))
        continue;
      const hidden = layersWithOutlines(level, text);
      const theirs = rasterize(file, hidden);
      if (!theirs) continue;
      const area = windowOf(theirs, side);
      const [left, top] = cornerOf(level, text);
      const centre = { x: left + area.left + side / 2, y: top + area.top + side / 2 };
      const picture = await page.evaluate(
        async ([renderer, url, hidden, centre]) => {
          const level = await F.loadLevel(url, { checkImages: false });
          for (const layer of level.layers) {
            const visible = layer.visible && !hidden.includes(layer.name.toLowerCase());
            Object.assign(layer, { parallaxX: 1, parallaxY: 1, visible });
          }
          await renderer.setLevel(level);
          Object.assign(renderer.camera, level.unproject(centre));
          performance.now = () => 0;
          renderer.render();
          return renderer.canvas.toDataURL().split(',')[1];
        },
        [renderer, `/corpus/${path}`, hidden, centre] as const,
      );
      const ours = PNG.sync.read(Buffer.from(picture, 'base64'));
      let wrong = 0;
      for (let i = 0; i < area.width * area.height; i++) {
        const [x, y] = [i % area.width, Math.floor(i / area.width)];
        const at = 4 * ((area.top + y) * theirs.width + area.left + x);
        const gap = (channel: number) =>
          Math.abs(ours.data[4 * (y * side + x) + channel] - (theirs.data[at + channel] * theirs.data[at + 3]) / 255);
        if (Math.max(gap(0), gap(1), gap(2)) > 4) wrong++;
      }
      compared.push(path);
      if (wrong > (isResampled(level) ? 0.02 * area.width * area.height : 0))
        different.push(`${path}: ${wrong} pixels`);
    }
    expect(different).toEqual([]);
    expect(compared.length).toBeGreaterThan(0.7 * maps.length);
  });

  test('an LDtk level is drawn as its own list of tiles says', async () => {
    const path = 'ldtk/ldtk/app/extraFiles/samples/AutoLayers_1_basic.ldtk';
    const [level] = JSON.parse(readFileSync(join(corpus!, path), 'utf8')).levels;
    const theirs = new PNG({ width: level.pxWid, height: level.pxHei });
    for (const { autoLayerTiles, __gridSize: side, __tilesetRelPath: image } of level.layerInstances.reverse()) {
      const sheet = PNG.sync.read(readFileSync(join(corpus!, dirname(path), image)));
      for (const { px, src, f } of autoLayerTiles) {
        for (let i = 0; i < side * side; i++) {
          const [x, y] = [i % side, Math.floor(i / side)];
          const from = 4 * ((src[1] + (f & 2 ? side - 1 - y : y)) * sheet.width + src[0] + (f & 1 ? side - 1 - x : x));
          if (sheet.data[from + 3])
            sheet.data.copy(theirs.data, 4 * ((px[1] + y) * theirs.width + px[0] + x), from, from + 4);
        }
      }
    }
    const ours = await draw(path);
    expect(theirs.data.filter((value) => value > 0).length).toBeGreaterThan(10_000);
    expect(ours.data.filter((value, i) => i % 4 < 3 && value !== theirs.data[i]).length).toBe(0);
  });
});
