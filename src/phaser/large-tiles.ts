import type Phaser from 'phaser';
import { tileAt } from './tiles.ts';
import { isBefore380 } from './version.ts';

type Tile = Phaser.Tilemaps.Tile;
type Cell = readonly [column: number, row: number];

/** The tiles of a layer that are larger than its cells, and so cover others besides their own. */
export class LargeTiles {
  readonly #layer: Phaser.Tilemaps.TilemapLayer;
  readonly #before380: boolean;
  /** By "column,row": the other cells that a tile there has ever covered, and the cells whose tiles have covered it. */
  readonly #covered = new Map<string, Map<string, Cell>>();
  readonly #coveredBy = new Map<string, Map<string, Cell>>();

  constructor(layer: Phaser.Tilemaps.TilemapLayer) {
    this.#layer = layer;
    this.#before380 = isBefore380(layer.scene);
  }

  /** Whether the layer has had a large tile. */
  get any(): boolean {
    return this.#covered.size > 0;
  }

  /** Takes in a tile of any size. */
  add(tile: Tile): void {
    const { left, top, right, bottom } = this.#cellsOf(tile);
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) {
        if (column === tile.x && row === tile.y) continue;
        connect(this.#covered, [tile.x, tile.y], [column, row]);
        connect(this.#coveredBy, [column, row], [tile.x, tile.y]);
      }
    }
  }

  /** The tiles of other cells that cover this one now. */
  over(column: number, row: number): Tile[] {
    const sources = this.#coveredBy.size > 0 ? this.#coveredBy.get(`${column},${row}`) : undefined;
    if (!sources) return [];
    return [...sources.values()].flatMap((cell) => {
      const tile = tileAt(this.#layer, ...cell);
      if (!tile) return [];
      const { top, right, bottom } = this.#cellsOf(tile);
      return column <= right && row >= top && row <= bottom ? [tile] : [];
    });
  }

  /** A cell, and every other that a tile in it has ever covered. */
  reach(column: number, row: number): Cell[] {
    return [[column, row], ...(this.#covered.get(`${column},${row}`)?.values() ?? [])];
  }

  /**
   * The first and last columns and rows where Arcade Physics collides with a tile. It reaches right and down from its
   * cell. Before Phaser 3.80 it reaches right and up, and no further than the layer's own tile size.
   */
  #cellsOf({ x, y, index, width, height }: Tile): { left: number; top: number; right: number; bottom: number } {
    const { baseTileWidth, baseTileHeight, tileWidth, tileHeight } = this.#layer.layer;
    const extra = (size: number, layerSize: number, cellSize: number): number =>
      index < 0 ? 0 : Math.max(0, Math.ceil((this.#before380 ? Math.min(size, layerSize) : size) / cellSize) - 1);
    const [columns, rows] = [extra(width, tileWidth, baseTileWidth), extra(height, tileHeight, baseTileHeight)];
    const top = this.#before380 ? y - rows : y;
    return { left: x, top, right: x + columns, bottom: top + rows };
  }
}

function connect(links: Map<string, Map<string, Cell>>, from: Cell, to: Cell): void {
  links.set(`${from}`, (links.get(`${from}`) ?? new Map()).set(`${to}`, to));
}
