import * as PIXI from 'pixi.js';
import { FoecraftError } from '../core/math/index.ts';
import { DataTexture, RECORD } from './data-texture.ts';
import type { Picture } from './pictures.ts';

/** A rectangle of an image, in pixels. */
export interface Cut {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** The frame that is one white pixel, with its origin in the middle. */
export const WHITE = 0;

/** A quad's record has 16 bits for its frame. */
const MAX_FRAMES = 0x10000;

function canvasOf(side: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
  return canvas.getContext('2d', { willReadFrequently: true })!;
}

/** Frames from many images, packed in one texture so that they can be drawn in one batch, in any order. */
export class Atlas {
  /** For each frame: x, y, width, height, originX and originY. */
  readonly frames = new DataTexture();
  readonly source: PIXI.ImageSource;
  readonly #largestSide: number;
  readonly #shelves: { y: number; height: number; used: number }[] = [];
  #context = canvasOf(256);
  #count = 0;
  #bottom = 0;
  #painted = false;
  #moved = false;

  constructor(largestSide: number) {
    this.#largestSide = largestSide;
    this.source = new PIXI.ImageSource({ resource: this.#context.canvas, scaleMode: 'nearest' });
    const { x, y } = this.#findRoom(1, 1);
    this.#context.fillStyle = '#fff';
    this.#context.fillRect(x, y, 1, 1);
    this.#number([x, y, 1, 1, 0.5, 0.5]);
  }

  /** Copies a rectangle in, and returns its frame number. They count up from 1. */
  add(picture: Picture, { x, y, width, height }: Cut, originX: number, originY: number): number {
    const room = this.#findRoom(width, height);
    this.#context.drawImage(picture, x, y, width, height, room.x, room.y, width, height);
    this.#painted = true;
    return this.#number([room.x, room.y, width, height, originX, originY]);
  }

  /** A new frame number that shows what `frame` does, until `point` says otherwise. */
  alias(frame: number): number {
    return this.#number([...this.frames.values.subarray(RECORD * frame, RECORD * (frame + 1))]);
  }

  /** Makes every quad of `alias` show `frame`. */
  point(alias: number, frame: number): void {
    this.frames.values.copyWithin(RECORD * alias, RECORD * frame, RECORD * (frame + 1));
    this.#moved = true;
  }

  /** A frame's average colour, as premultiplied 0xAABBGGRR. */
  averageOf(frame: number): number {
    const [x, y, width, height] = this.frames.values.subarray(RECORD * frame);
    const { data } = this.#context.getImageData(x!, y!, width! || 1, height! || 1);
    const sums = [0, 0, 0, 0];
    for (let i = 0; i < data.length; i++) sums[i & 3]! += (i & 3) === 3 ? data[i]! : (data[i]! * data[i | 3]!) / 255;
    return sums.reduceRight((color, sum) => 256 * color + Math.round((4 * sum) / data.length), 0);
  }

  /** Uploads what has changed. */
  flush(): void {
    if (this.#painted) this.source.update();
    if (this.#moved) this.frames.source.update();
    this.#painted = this.#moved = false;
  }

  destroy(): void {
    this.source.destroy();
    this.frames.source.destroy();
  }

  #number(record: number[]): number {
    if (this.#count === MAX_FRAMES) throw this.#full();
    this.frames.resize(this.#count + 1);
    this.frames.values.set(record, RECORD * this.#count);
    this.#moved = true;
    return this.#count++;
  }

  #findRoom(width: number, height: number): { x: number; y: number } {
    for (let side = this.#context.canvas.width; side <= this.#largestSide; side *= 2) {
      let shelf = this.#shelves.find((s) => s.height >= height && s.height <= 2 * height && s.used + width <= side);
      if (!shelf && (width > side || this.#bottom + height > side)) continue;
      if (side > this.#context.canvas.width) this.#grow(side);
      if (!shelf) {
        shelf = { y: this.#bottom, height, used: 0 };
        this.#shelves.push(shelf);
        this.#bottom += height;
      }
      shelf.used += width;
      return { x: shelf.used - width, y: shelf.y };
    }
    throw this.#full();
  }

  #grow(side: number): void {
    const context = canvasOf(side);
    context.drawImage(this.#context.canvas, 0, 0);
    this.#context = context;
    this.source.resource = context.canvas;
  }

  #full(): FoecraftError {
    const side = this.#largestSide;
    return new FoecraftError(
      `The frames or tiles in use don't fit in a texture of ${side}×${side} pixels and ${MAX_FRAMES - 1} pieces. Use fewer or smaller ones.`,
    );
  }
}
