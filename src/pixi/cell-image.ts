import * as PIXI from 'pixi.js';
import { Sprite, Texture } from 'pixi.js';
import type { Bounds } from '../core/math/index.ts';

/** Some of a grid's cells. */
export interface TileArea {
  column: number;
  row: number;
  /** In tiles. */
  width: number;
  height: number;
}

/** A grid drawn with one flat colour a cell, as a single quad. */
export class CellImage {
  readonly sprite: Sprite;
  readonly #colors: Int32Array;
  readonly #source: PIXI.BufferImageSource;
  readonly #colorAt: (column: number, row: number) => number;
  /** The cells to paint again: from `left` and `top`, up to `right` and `bottom`. */
  #stale = { left: 0, top: 0, right: Infinity, bottom: Infinity };

  /** `colorAt` gives premultiplied 0xAABBGGRR. */
  constructor(width: number, height: number, box: Bounds, colorAt: (column: number, row: number) => number) {
    this.#colors = new Int32Array(width * height);
    this.#colorAt = colorAt;
    this.#source = new PIXI.BufferImageSource({
      resource: new Uint8Array(this.#colors.buffer),
      width,
      height,
      format: 'rgba8unorm',
      scaleMode: 'nearest',
      alphaMode: 'premultiplied-alpha',
    });
    this.sprite = new Sprite({ texture: new Texture({ source: this.#source }), x: box.left, y: box.top });
    this.sprite.setSize(box.right - box.left, box.bottom - box.top);
  }

  /** Marks some cells, or all, as changed. */
  invalidate(
    { column, row, width, height }: TileArea = { column: 0, row: 0, width: Infinity, height: Infinity },
  ): void {
    const stale = this.#stale;
    stale.left = Math.max(0, Math.min(stale.left, column));
    stale.top = Math.max(0, Math.min(stale.top, row));
    stale.right = Math.max(stale.right, column + width);
    stale.bottom = Math.max(stale.bottom, row + height);
  }

  refresh(): void {
    const { width, height } = this.#source;
    const { left, top, right, bottom } = this.#stale;
    if (right <= left) return;
    for (let row = top; row < Math.min(bottom, height); row++) {
      for (let column = left; column < Math.min(right, width); column++) {
        this.#colors[row * width + column] = this.#colorAt(column, row);
      }
    }
    this.#stale = { left: Infinity, top: Infinity, right: 0, bottom: 0 };
    this.#source.update();
  }

  destroy(): void {
    this.sprite.destroy({ texture: true, textureSource: true });
  }
}
