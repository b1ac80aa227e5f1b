import type { Point } from '../math/index.ts';
import type { Level, LevelOptions } from './level.ts';

/** How a level's cells are arranged, by Tiled's names. */
export type Orientation = 'orthogonal' | 'isometric' | 'staggered' | 'hexagonal';

/** All that defines a layout. Fingerprints and replays hold it, so its keys are never renamed. */
export interface LayoutOptions {
  readonly orientation: Exclude<Orientation, 'orthogonal'>;
  /** The box round a cell in the picture, in pixels. */
  readonly tileWidth: number;
  readonly tileHeight: number;
  /** Tiled's name for the level's first cell: (0, 0), except in an infinite map. */
  readonly column: number;
  readonly row: number;
  /** Isometric: where the world's origin is across the picture. */
  readonly apex?: number;
  /** Staggered and hexagonal: whether columns ('x') or rows ('y') are shifted by half a cell, and which of them. */
  readonly staggerAxis?: 'x' | 'y';
  readonly staggerIndex?: 'odd' | 'even';
  /** Hexagonal: the length of the two sides that lie along the stagger axis. */
  readonly sideLength?: number;
}

/** The cells and picture of a level that is not orthogonal. A game without such levels ships only this seam. */
export interface Layout {
  readonly options: LayoutOptions;
  /**
   * Whether cells are diamonds or hexagons in the world. Walls are then shapes, and the grid of `tileWidth` by
   * `tileHeight` only divides the level's box evenly: `columnAt` and `rowAt` may be one cell off `cellAt`.
   */
  readonly staggered: boolean;
  /** The grid of a level with this many cells. */
  gridOf(width: number, height: number): Required<Omit<LevelOptions, 'blocks' | 'costs'>>;
  cellCenter(column: number, row: number): Point;
  cellAt(point: Point): { column: number; row: number };
  project(point: Point): Point;
  unproject(point: Point): Point;
  /** The corners of a diamond or hexagon, if it is `staggered`. */
  cornersOf?(column: number, row: number): [x: number, y: number][];
  /** What to store for an edit that makes a cell of the shared level stop `blocks`. */
  flagsOfEdit(level: Level, column: number, row: number, blocks: number): number;
}
