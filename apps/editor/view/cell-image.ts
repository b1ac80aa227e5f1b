import type { Level } from 'foecraft';
import { createContext } from './pictures.ts';

/** A picture of a level with one pixel for each tile, which costs the same to draw at any zoom. */
export class CellImage {
  #context = createContext(1, 1);
  pixels = new ImageData(1, 1);

  /** Makes it the size of a level, and says whether that has cleared it. */
  fitTo({ width, height }: Pick<Level, 'width' | 'height'>): boolean {
    if (width === this.pixels.width && height === this.pixels.height) return false;
    this.#context = createContext(width, height);
    this.pixels = new ImageData(width, height);
    return true;
  }

  /** Shows what was written to `pixels`. */
  flush(column = 0, row = 0, width = this.pixels.width, height = this.pixels.height): void {
    this.#context.putImageData(this.pixels, 0, 0, column, row, width, height);
  }

  /** Gives every tile a colour, as 0xAABBGGRR. */
  fill(level: Pick<Level, 'width' | 'height'>, colourAt: (column: number, row: number) => number): void {
    this.fitTo(level);
    const colours = new Uint32Array(this.pixels.data.buffer);
    for (let row = 0, i = 0; row < level.height; row++) {
      for (let column = 0; column < level.width; column++) colours[i++] = colourAt(column, row);
    }
    this.flush();
  }

  /** Draws it over its level, on a context that is in world units. */
  draw(context: CanvasRenderingContext2D, { originX, originY, tileWidth, tileHeight }: Level): void {
    context.imageSmoothingEnabled = context.getTransform().a * tileWidth < 1;
    context.drawImage(
      this.#context.canvas,
      originX,
      originY,
      this.pixels.width * tileWidth,
      this.pixels.height * tileHeight,
    );
  }
}
