import { Container } from 'pixi.js';
import type { TileLayer } from '../formats/index.ts';
import { CellImage, type TileArea } from './cell-image.ts';
import { RECORD } from './data-texture.ts';
import type { LayerContext, LayerView } from './layer-view.ts';
import { Quads } from './quads.ts';
import { NO_DONOR } from './tile-edits.ts';
import { isSwapped, writeAxes } from './tile-faces.ts';
import type { View } from './view.ts';

/** The cells in view are rounded out to chunks of this side, so that a moving camera seldom rebuilds them. */
const CHUNK = 16;

/** With more cells than this in view, or with cells shrunk below so many pixels, each is one flat colour. */
const MOST_CELLS = 200_000;
const LEAST_PIXELS = 3;

/** A grid of tiles. Its cost follows what is in view, whatever the level's size. */
export class GridLayer implements LayerView {
  readonly container = new Container();
  readonly #layer: TileLayer;
  readonly #context: LayerContext;
  readonly #overhang: number;
  readonly #quads: Quads;
  /** The level's tile under the layer's first cell. */
  readonly #column: number;
  readonly #row: number;
  #overview: CellImage | undefined;
  #built: number[] = [];

  constructor(layer: TileLayer, context: LayerContext, overhang: number) {
    const { level } = context;
    this.#layer = layer;
    this.#context = context;
    this.#overhang = overhang;
    this.#column = level.columnAt(layer.x + level.tileWidth / 2);
    this.#row = level.rowAt(layer.y + level.tileHeight / 2);
    this.#quads = new Quads(context.faces.atlas);
    this.container.addChild(this.#quads.mesh);
  }

  draw(view: View): void {
    const { x, y, width, height } = this.#layer;
    const { tileWidth, tileHeight } = this.#context.level;
    const chunk = (distance: number, side: number, past: number, most: number): number =>
      Math.min(Math.max(0, CHUNK * (Math.floor(distance / side / CHUNK) + past)), most);
    const left = chunk(view.left - this.#overhang - x, tileWidth, 0, width);
    const top = chunk(view.top - this.#overhang - y, tileHeight, 0, height);
    const right = chunk(view.right + this.#overhang - x, tileWidth, 1, width);
    const bottom = chunk(view.bottom + this.#overhang - y, tileHeight, 1, height);
    const tiny = view.density < 1 && Math.max(tileWidth, tileHeight) * view.density < LEAST_PIXELS;
    const far = tiny || (right - left) * (bottom - top) > MOST_CELLS;
    const range = far ? [0, 0, 0, 0] : [left, top, right, bottom];
    if (range.some((edge, i) => edge !== this.#built[i])) this.#build(range);
    if (far) this.#overviewOf().refresh();
    if (this.#overview) this.#overview.sprite.visible = far;
  }

  invalidate(area?: TileArea): void {
    this.#built = [];
    this.#overview?.invalidate(area && { ...area, column: area.column - this.#column, row: area.row - this.#row });
  }

  destroy(): void {
    this.#quads.destroy();
    this.#overview?.destroy();
    this.container.destroy();
  }

  #gidAt(column: number, row: number): number {
    const { width, height, gids } = this.#layer;
    const { level, edits } = this.#context;
    const edited = edits.donors.size > 0 && level.contains(column + this.#column, row + this.#row);
    const donor = edited ? edits.donors.get((row + this.#row) * level.width + column + this.#column) : undefined;
    if (donor === undefined) return gids[row * width + column]!;
    const x = (donor % level.width) - this.#column;
    const y = Math.floor(donor / level.width) - this.#row;
    return donor === NO_DONOR || x < 0 || y < 0 || x >= width || y >= height ? 0 : gids[y * width + x]!;
  }

  #overviewOf(): CellImage {
    if (!this.#overview) {
      const { x, y, width, height } = this.#layer;
      const { level, faces } = this.#context;
      const box = { left: x, top: y, right: x + width * level.tileWidth, bottom: y + height * level.tileHeight };
      this.#overview = new CellImage(width, height, box, (column, row) => {
        const gid = this.#gidAt(column, row);
        return gid === 0 ? 0 : faces.averageOf(gid);
      });
      this.container.addChild(this.#overview.sprite);
    }
    return this.#overview;
  }

  #build(range: number[]): void {
    const [left = 0, top = 0, right = 0, bottom = 0] = range;
    const { level, faces } = this.#context;
    const { tileWidth, tileHeight } = level;
    const records = this.#quads.reserve((right - left) * (bottom - top));
    let count = 0;
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        const gid = this.#gidAt(column, row);
        const face = gid === 0 ? null : faces.faceOf(gid);
        if (!face) continue;
        const { fitsGrid, offsetX, offsetY } = face.tileset;
        const width = fitsGrid ? tileWidth : face.width;
        const height = fitsGrid ? tileHeight : face.height;
        const at = RECORD * count++;
        writeAxes(records, at, gid, width / face.width, height / face.height);
        records[at + 4] = this.#layer.x + column * tileWidth + offsetX + (isSwapped(gid) ? height : width) / 2;
        records[at + 5] = this.#layer.y + (row + 1) * tileHeight + offsetY - (isSwapped(gid) ? width : height) / 2;
        records[at + 6] = 256 * face.frame + 255;
        records[at + 7] = 0xffffff;
      }
    }
    this.#quads.commit(count);
    this.#built = range;
  }
}
