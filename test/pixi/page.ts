// Gives tests the public API, and some tools of their own, as the global `F` for use inside `page.evaluate`.
import * as core from 'foecraft';
import * as formats from 'foecraft/formats';
import * as pixi from 'foecraft/pixi';
import * as sprite from 'foecraft/sprite';
import { Graphics, Sprite as PixiSprite } from 'pixi.js';

const COLORS: Record<string, number> = {
  r: 0xff0000,
  g: 0x00ff00,
  b: 0x0000ff,
  y: 0xffff00,
  w: 0xffffff,
  m: 0xff00ff,
  '.': 0x000000,
};

/** The URL of an image with a pixel for each letter. A space is transparent. */
function imageOf(rows: string[]): string {
  const canvas = Object.assign(document.createElement('canvas'), { width: rows[0].length, height: rows.length });
  const context = canvas.getContext('2d')!;
  for (const [y, row] of rows.entries()) {
    for (const [x, letter] of [...row].entries()) {
      context.fillStyle = letter === ' ' ? 'transparent' : `#${COLORS[letter].toString(16).padStart(6, '0')}`;
      context.fillRect(x, y, 1, 1);
    }
  }
  return canvas.toDataURL();
}

/** A sheet of one frame. */
function sheetOf(rows: string[], originX = 0, originY = 0): sprite.SpriteSheet {
  const frame = { x: 0, y: 0, width: rows[0].length, height: rows.length, originX, originY, duration: 1 };
  return { image: imageOf(rows), frames: [frame], clips: [] };
}

/** A Tiled map whose tileset is one row of square tiles. A layer is its gids, or its JSON. */
async function mapOf(picture: string[], width: number, layers: object[], tileset: object = {}) {
  const side = picture.length;
  const tiles = { tilewidth: side, tileheight: side };
  const full = layers.map((layer) => ({
    type: 'tilelayer',
    name: 'ground',
    ...('length' in layer ? { data: layer } : layer),
  }));
  const height = (full[0] as { data: number[] }).data.length / width;
  const image = { image: imageOf(picture), imagewidth: picture[0].length, imageheight: side };
  const count = picture[0].length / side;
  const map = {
    ...{ type: 'map', orientation: 'orthogonal', width, height, ...tiles },
    tilesets: [{ name: 'tiles', firstgid: 1, columns: count, tilecount: count, ...tiles, ...image, ...tileset }],
    layers: full.map((layer) => ({ width, height, ...layer })),
  };
  return formats.levelFromTiled(map, 'map.tmj', { checkImages: false });
}

/** Draws a frame, and returns what lies in its viewport as 0xRRGGBB. */
function grab(renderer: pixi.Renderer, world?: core.World): number[] {
  renderer.render(world);
  const [x, y, width, height] = Object.values(renderer.viewport).map((length) => Math.round(length * devicePixelRatio));
  const context = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d', {
    willReadFrequently: true,
  })!;
  context.drawImage(renderer.canvas, -x, -y);
  const { data } = context.getImageData(0, 0, width, height);
  return Array.from(
    { length: width * height },
    (_, i) => (data[4 * i] << 16) | (data[4 * i + 1] << 8) | data[4 * i + 2],
  );
}

/** Draws a frame at scale 1, and returns it as rows of letters. Any other colour is a question mark. */
function rowsOf(renderer: pixi.Renderer, world?: core.World): string[] {
  const letters = grab(renderer, world).map((color) => Object.keys(COLORS).find((key) => COLORS[key] === color) ?? '?');
  return letters.join('').match(new RegExp(`.{${renderer.width}}`, 'g'))!;
}

/** A renderer on black that is as large as its parent, and has the world's origin at its top-left corner. */
async function small(width: number, height: number, options: Partial<pixi.RendererOptions> = {}) {
  const parent = document.body.appendChild(document.createElement('div'));
  parent.style.cssText = `width:${width}px;height:${height}px`;
  const renderer = await pixi.createRenderer({ parent, width, height, background: 0, ...options });
  Object.assign(renderer.camera, { x: width >> 1, y: height >> 1, bounds: null });
  return renderer;
}

const tools = { imageOf, sheetOf, mapOf, grab, rowsOf, small, Graphics, PixiSprite };
const api = { ...core, ...formats, ...sprite, ...pixi, ...tools };
Object.assign(globalThis, { F: api });

declare global {
  const F: typeof api;
}
