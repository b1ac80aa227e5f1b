import { Lamp, LightArea, lightAt, Obstacle, type World } from 'foecraft';
import type { Renderer } from 'foecraft/pixi';
import { Sprite, Texture } from 'pixi.js';

/** The side of a square that has one shade, in world units. */
const CELL = 4;
/** How many shades there are between none and full light. */
const SHADES = 8;

/** Shades the ground by the very light that guards see by. It works that out again when a lamp or a door changes. */
export class Darkness {
  readonly #sprite: Sprite;
  #drawnFor = '';

  constructor(renderer: Renderer) {
    this.#sprite = renderer.under.addChild(new Sprite());
    this.#sprite.scale.set(CELL);
  }

  draw(world: World, shown: boolean): void {
    const sprite = this.#sprite;
    sprite.visible = shown && world.query(LightArea).length > 0;
    if (!sprite.visible) return;
    const lamps = world.query(Lamp).map((lamp) => world.get(lamp, Lamp).on);
    const state = [...lamps, ...world.query(Obstacle).map((door) => world.get(door, Obstacle).open)].join();
    if (state === this.#drawnFor) return;
    const old = sprite.texture;
    this.#drawnFor = state;
    sprite.texture = Texture.from({ resource: paintShade(world), scaleMode: 'nearest' }, true);
    if (old !== Texture.EMPTY) old.destroy(true);
  }
}

function paintShade(world: World): HTMLCanvasElement {
  const { level } = world;
  const [width, height] = [(level.width * level.tileWidth) / CELL, (level.height * level.tileHeight) / CELL];
  const image = new ImageData(width, height);
  for (let cell = 0; cell < width * height; cell++) {
    const light = lightAt(world, { x: CELL * ((cell % width) + 0.5), y: CELL * (Math.floor(cell / width) + 0.5) });
    image.data.set([8, 8, 28, 220 * (1 - Math.round(SHADES * light) / SHADES)], 4 * cell);
  }
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  canvas.getContext('2d')!.putImageData(image, 0, 0);
  return canvas;
}
