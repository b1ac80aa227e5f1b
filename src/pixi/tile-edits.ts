import { Blocks, type Level, OWN_SHAPES } from '../core/space/index.ts';
import type { TileArea } from './cell-image.ts';

/** What `donorOf` gives for an edited tile that is like no tile of the level. */
export const NO_DONOR = -1;

/** How far to look for a tile like an edited one, in tiles, before taking any. */
const NEAR = 6;

/**
 * The tiles that a world has changed. `setTile` names no picture, so each borrows that of the nearest tile
 * that blocks the same: a broken wall looks like the floor beside it. Tiles are numbered row by row.
 */
export class TileEdits {
  /** By edited tile, the tile to draw in its place. */
  readonly donors = new Map<number, number>();
  /** By edited tile, what it now blocks. */
  readonly blocks = new Map<number, number>();
  readonly #level: Level;
  /** By `Blocks` flags, the first tile that has them. */
  readonly #samples = new Map<number, number>();
  #watched: Level | undefined;
  #revision = 0;

  constructor(level: Level) {
    this.#level = level;
  }

  /** Catches up with a world's level, or with none, and returns the area that changed, if any did. */
  follow(edited: Level | undefined): TileArea | undefined {
    const { width, height } = this.#level;
    const live = edited?.width === width && edited.height === height ? edited : undefined;
    live?.sync();
    if (live === this.#watched && (live?.revision ?? 0) === this.#revision) return undefined;
    const cells = live === this.#watched ? live!.changesSince(this.#revision) : null;
    this.#watched = live;
    this.#revision = live?.revision ?? 0;
    if (!cells) return this.#compareAll(live) ? { column: 0, row: 0, width, height } : undefined;
    const { stride } = live!;
    const changed = cells.filter((cell) => this.#compare(live!, cell)).sort();
    if (changed.length === 0) return undefined;
    const columns = changed.map((cell) => (cell % stride) - 1).sort();
    const [row, lastRow] = [Math.floor(changed[0]! / stride) - 1, Math.floor(changed.at(-1)! / stride) - 1];
    return { column: columns[0]!, row, width: columns.at(-1)! - columns[0]! + 1, height: lastRow - row + 1 };
  }

  #compareAll(live: Level | undefined): boolean {
    const before = this.donors.size;
    this.donors.clear();
    this.blocks.clear();
    const original = live?.frozen().cells;
    for (let cell = 0; live && live.cells !== original && cell < live.cells.length; cell++) {
      if (live.cells[cell] !== original![cell]) this.#compare(live, cell);
    }
    return before + this.donors.size > 0;
  }

  #compare(live: Level, cell: number): boolean {
    const column = (cell % live.stride) - 1;
    const row = Math.floor(cell / live.stride) - 1;
    const tile = row * live.width + column;
    const blocks = live.layout?.staggered ? live.blocksAt(column, row) : live.cells[cell]! & Blocks.Everything;
    if (!((live.cells[cell]! ^ live.frozen().cells[cell]!) & (Blocks.Everything | OWN_SHAPES)))
      return this.blocks.delete(tile) && this.donors.delete(tile);
    if (blocks === this.blocks.get(tile)) return false;
    this.blocks.set(tile, blocks);
    this.donors.set(tile, this.#nearby(column, row, blocks) ?? this.#sample(blocks));
    return true;
  }

  #nearby(column: number, row: number, blocks: number): number | undefined {
    const level = this.#level;
    let nearest: number | undefined;
    let least = Infinity;
    for (let y = row - NEAR; y <= row + NEAR; y++) {
      for (let x = column - NEAR; x <= column + NEAR; x++) {
        const distance = (x - column) ** 2 + (y - row) ** 2;
        if (distance >= least || !level.contains(x, y) || level.blocksAt(x, y) !== blocks) continue;
        nearest = y * level.width + x;
        least = distance;
      }
    }
    return nearest;
  }

  #sample(blocks: number): number {
    if (!this.#samples.has(blocks)) {
      const level = this.#level;
      let tile = 0;
      const count = level.width * level.height;
      while (tile < count && level.blocksAt(tile % level.width, Math.floor(tile / level.width)) !== blocks) tile++;
      this.#samples.set(blocks, tile < count ? tile : NO_DONOR);
    }
    return this.#samples.get(blocks)!;
  }
}
