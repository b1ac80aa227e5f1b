import type { Level } from '../../../core/space/index.ts';

/** The most lattice units across a level. Products of two differences then fit a double, so every side test is exact. */
export const LATTICE_SIZE = 1 << 26;

/** Above zero if (x, y) is to the left of the line from (x0, y0) to (x1, y1), where left is from +x towards +y. */
export const sideOf = (x0: number, y0: number, x1: number, y1: number, x: number, y: number): number =>
  (x1 - x0) * (y - y0) - (y1 - y0) * (x - x0);

/** The whole-number coordinates in which a level's navmeshes are built, counted from its top left. */
export class Lattice {
  /** Lattice units to a world unit: a power of two. */
  readonly scale: number;
  readonly originX: number;
  readonly originY: number;
  /** The level's size, and a tile's, in lattice units. */
  readonly width: number;
  readonly height: number;
  readonly tileWidth: number;
  readonly tileHeight: number;
  /** The overlap that a sweep counts as touching, in lattice units: 16 or more. */
  readonly skin: number;

  constructor({ originX, originY, width, height, tileWidth, tileHeight }: Level) {
    const span = Math.max(width * tileWidth, height * tileHeight);
    let scale = 1;
    while (span * scale > LATTICE_SIZE) scale /= 2;
    while (2 * span * scale <= LATTICE_SIZE) scale *= 2;
    this.scale = scale;
    this.originX = originX;
    this.originY = originY;
    this.tileWidth = tileWidth * scale;
    this.tileHeight = tileHeight * scale;
    this.width = Math.round(width * this.tileWidth);
    this.height = Math.round(height * this.tileHeight);
    this.skin = Math.max(Math.abs(originX) * scale + this.width, Math.abs(originY) * scale + this.height) / 0x200000;
  }
}
