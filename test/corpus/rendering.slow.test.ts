import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { readLevel } from 'foecraft/node';
import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import { usePages } from '../pixi/stage.ts';
import { screenshot } from '../support/browser.ts';
import { corpus } from '../support/corpus.ts';

const env = { ...process.env, QT_QPA_PLATFORM: 'offscreen' };
const hasTiled = spawnSync('tmxrasterizer', ['--version'], { env }).status === 0;

function rasterize(path: string, hidden: string[]): PNG {
  const folder = mkdtempSync(join(tmpdir(), 'foecraft-'));
  try {
    const hide = hidden.flatMap((name) => ['--hide-layer', name]);
    spawnSync('tmxrasterizer', ['--no-smoothing', ...hide, path, join(folder, 'map.png')], { env });
    return PNG.sync.read(readFileSync(join(folder, 'map.png')));
  } finally {
    rmSync(folder, { recursive: true });
  }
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
