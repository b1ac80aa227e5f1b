import * as PIXI from 'pixi.js';
import { Container, Rectangle, Texture, TilingSprite } from 'pixi.js';
import type { ImageLayer } from '../formats/index.ts';
import type { LayerView } from './layer-view.ts';
import type { Picture } from './pictures.ts';
import type { View } from './view.ts';

/** One picture, perhaps repeated without end. */
export class PictureLayer implements LayerView {
  readonly container = new Container();
  readonly #layer: ImageLayer;
  readonly #sprite: TilingSprite;
  readonly #width: number;
  readonly #height: number;

  constructor(layer: ImageLayer, picture: Picture) {
    const { image, x, y, width, height } = layer.source;
    // A map remembers the size that its image once had, and Tiled goes by the file.
    const whole = width === 0 || height === 0 || (width === image.width && height === image.height);
    const frame = whole ? new Rectangle(0, 0, picture.width, picture.height) : new Rectangle(x, y, width, height);
    const texture = new Texture({ source: new PIXI.ImageSource({ resource: picture, scaleMode: 'nearest' }), frame });
    this.#layer = layer;
    this.#width = (layer.width !== width && layer.width) || frame.width;
    this.#height = (layer.height !== height && layer.height) || frame.height;
    const tileScale = { x: this.#width / frame.width, y: this.#height / frame.height };
    this.#sprite = this.container.addChild(new TilingSprite({ texture, tileScale }));
  }

  draw({ left, top, right, bottom }: View): void {
    const { x, y, repeatX, repeatY } = this.#layer;
    const startX = repeatX ? x + this.#width * Math.floor((left - x) / this.#width) : x;
    const startY = repeatY ? y + this.#height * Math.floor((top - y) / this.#height) : y;
    this.#sprite.position.set(startX, startY);
    this.#sprite.setSize(
      this.#width * (repeatX ? Math.ceil((right - startX) / this.#width) : 1),
      this.#height * (repeatY ? Math.ceil((bottom - startY) / this.#height) : 1),
    );
  }

  invalidate(): void {
    // A picture has no tiles to change.
  }

  destroy(): void {
    this.container.destroy({ children: true, texture: true, textureSource: true });
  }
}
