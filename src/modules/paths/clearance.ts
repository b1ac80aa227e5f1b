import type { Level } from '../../core/space/index.ts';
import { Regions } from './regions.ts';

/** Lengths below this many tiles are rounding noise. */
export const EPSILON = 1e-9;

/** Updating one cell after an edit takes about as long as rebuilding this many. */
const UPDATE_WORK = 16;

/** How many tiles a body needs along one axis, given its half-size in tiles. */
export function tilesFor(half: number): number {
  return Math.max(1, Math.ceil(Math.min(2 * half, 1e4) - EPSILON)) | 0;
}

/**
 * Where a block of `columns` × `rows` tiles fits, by the cell of its top-left tile. A body can go
 * exactly where the smallest block that holds it can, so all bodies of one block size share this.
 */
export class Clearance {
  readonly level: Level;
  readonly columns: number;
  readonly rows: number;
  /** 1 where the block fits, by `level.cellIndex`. */
  readonly open: Uint8Array;
  /** From a block's cell to the cell under its middle, whose cost it pays. */
  readonly middle: number;
  /** Which open cells are connected. They are labelled only when asked to refresh. */
  readonly regions: Regions;

  readonly #mask: number;
  #revision = -1;
  #hadCosts = false;

  constructor(level: Level, columns: number, rows: number, mask: number) {
    this.level = level;
    this.columns = columns;
    this.rows = rows;
    this.open = new Uint8Array(level.cells.length);
    this.middle = (columns >> 1) + (rows >> 1) * level.stride;
    this.#mask = mask;
    this.regions = new Regions(this);
  }

  /** Catches up with the level, which the caller has synced. */
  refresh(): void {
    const { level, columns, rows, open } = this;
    if (this.#revision === level.revision) return;
    const changes = this.#revision < 0 ? null : level.changesSince(this.#revision);
    this.#revision = level.revision;
    const area = columns * rows;
    const costly = this.#hadCosts || level.costs !== null;
    this.#hadCosts = level.costs !== null;
    if (!changes || changes.length * area * (area / 8 + UPDATE_WORK) > open.length) {
      this.rebuild();
      return;
    }
    for (let i = 0; i < changes.length; i++) {
      for (let tile = 0; tile < area; tile++) {
        const cell = changes[i]! - this.#offset(tile);
        if (cell <= 0) continue;
        const fits = this.#fits(cell);
        if (open[cell] !== fits || (costly && fits && cell + this.middle === changes[i])) this.update(cell, fits);
      }
    }
  }

  /** Takes note of a cell that has opened or closed, or whose cost may have changed. */
  protected update(cell: number, open: number): void {
    this.open[cell] = open;
    this.regions.invalidate(cell);
  }

  protected rebuild(): void {
    const { cells, stride } = this.level;
    this.regions.invalidateAll();
    // How many rows from here down have room for the block's width.
    const depths = new Int32Array(stride);
    for (let cell = cells.length - 1, column = 0, width = 0; cell >= 0; cell--) {
      column = (column || stride) - 1;
      width = cells[cell]! & this.#mask ? 0 : width + 1;
      depths[column] = width < this.columns ? 0 : depths[column]! + 1;
      this.open[cell] = depths[column]! < this.rows ? 0 : 1;
    }
  }

  #offset(tile: number): number {
    return (tile % this.columns) + ((tile / this.columns) | 0) * this.level.stride;
  }

  /** A block that hangs over the level's edge meets the solid border first. */
  #fits(cell: number): number {
    for (let tile = 0; tile < this.columns * this.rows; tile++) {
      if (this.level.cells[cell + this.#offset(tile)]! & this.#mask) return 0;
    }
    return 1;
  }
}
