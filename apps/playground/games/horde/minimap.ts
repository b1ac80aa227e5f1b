import { Swarmer, Transform, type World } from 'foecraft';
import { Texture } from 'pixi.js';

/** Tiles to a pixel. */
const SHRINK = 2;
/** Ticks between redraws. */
const EVERY = 6;

/** The arena from above, with the horde as a red glow. */
export class Minimap {
  readonly texture: Texture;
  /** Its pixels to a world unit. */
  readonly scale: number;
  readonly #context: CanvasRenderingContext2D;
  readonly #walls: ImageData;
  #tick = -Infinity;

  constructor({ level }: World) {
    const size = { width: Math.ceil(level.width / SHRINK), height: Math.ceil(level.height / SHRINK) };
    const canvas = Object.assign(document.createElement('canvas'), size);
    this.#context = canvas.getContext('2d')!;
    this.#walls = new ImageData(size.width, size.height);
    this.scale = 1 / (SHRINK * level.tileWidth);
    for (let i = 0; i < size.width * size.height; i++) {
      const [column, row] = [(i % size.width) * SHRINK, Math.floor(i / size.width) * SHRINK];
      const wall = level.isSolid(column, row) || level.isSolid(column + 1, row + 1);
      this.#walls.data.set(wall ? [71, 66, 100, 255] : [20, 16, 30, 255], 4 * i);
    }
    this.texture = Texture.from(canvas, true);
    this.texture.source.scaleMode = 'nearest';
  }

  update(world: World): void {
    if (Math.abs(world.tick - this.#tick) < EVERY) return;
    this.#tick = world.tick;
    const { width } = this.#walls;
    const data = this.#walls.data.slice();
    const { x, y } = world.columns(Transform);
    // Reading a column is far quicker than listing 100,000 entities, and only swarmers have a speed in it.
    const { speed } = world.columns(Swarmer);
    for (let slot = 0; slot < speed.length; slot++) {
      if (speed[slot]! > 0) data[4 * (((y[slot]! * this.scale) | 0) * width + ((x[slot]! * this.scale) | 0))]! += 24;
    }
    this.#context.putImageData(new ImageData(data, width), 0, 0);
    this.texture.source.update();
  }
}
