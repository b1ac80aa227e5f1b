import { lengthOf } from '../../core/math/index.ts';
import { type CornerGraph, columnOf, rowOf, sideXOf, sideYOf } from './corner-graph.ts';

/**
 * `'any-angle'` goes straight from corner to corner. `'grid'` steps between the centres of tiles, in eight
 * directions, and `'grid4'` in four.
 */
export type PathMode = 'any-angle' | 'grid' | 'grid4';
export const PATH_MODES: readonly PathMode[] = ['any-angle', 'grid', 'grid4'];

/** Adding this and taking it off again rounds to 2^-30, so that lengths sum exactly, in any order. */
const ROUNDER = 4194304;
const LEAST_LENGTH = 1 / 1073741824;

/** Measures the links of a corner graph for one mode, in tile widths times tile costs. */
export class Metric {
  readonly graph: CornerGraph;
  readonly mode: PathMode;
  readonly straight: boolean;
  /** A tile's height, in tile widths. */
  readonly tall: number;
  /** How far from its block's centre the body passes a wall's corner, in tiles. It is 0 on the grid. */
  slackX: number;
  slackY: number;
  /** The length of a diagonal step, less those of the two straight steps that it replaces. */
  readonly #diagonalGain: number;

  constructor(graph: CornerGraph, mode: PathMode, slack: number) {
    this.graph = graph;
    this.mode = mode;
    this.straight = mode === 'any-angle';
    this.slackX = this.slackY = this.straight ? slack : 0;
    this.tall = graph.level.tileHeight / graph.level.tileWidth + ROUNDER - ROUNDER;
    this.#diagonalGain = mode === 'grid4' ? 0 : lengthOf(1, this.tall) - 1 - this.tall + 2 * ROUNDER - 2 * ROUNDER;
  }

  xOf(place: number): number {
    return columnOf(place) + sideXOf(place) * this.slackX;
  }

  yOf(place: number): number {
    return rowOf(place) + sideYOf(place) * this.slackY;
  }

  /** The length of grid steps over (x, y) tiles of open ground. */
  gridLength(x: number, y: number): number {
    const across = Math.abs(x);
    const down = Math.abs(y);
    // The lesser of the two, without a branch to mispredict.
    return across + down * this.tall + (across + down - Math.abs(across - down)) * 0.5 * this.#diagonalGain;
  }

  /** The length of the shortest path over (x, y) tiles of open ground. */
  distance(x: number, y: number): number {
    return this.straight ? lengthOf(x, y * this.tall) : this.gridLength(x, y);
  }

  /** Writes the lengths of `links`, from `first` up to `end`, which start at (x, y) in `cell`. */
  measure(x: number, y: number, cell: number, { links, lengths }: Links, first: number, end: number): void {
    const { places, level } = this.graph;
    for (let i = first; i < end; i++) {
      const place = places[links[i]!]!;
      let length = this.distance(this.xOf(place) - x, this.yOf(place) - y);
      if (level.costs) length *= this.meanCost(cell, rowOf(place) * level.stride + columnOf(place));
      lengths[i] = length + ROUNDER - ROUNDER + (this.straight ? LEAST_LENGTH : 0);
    }
  }

  /**
   * The mean cost along a link or a step. A step pays half of each end's cost, and a longer link lies on ground of one
   * cost. With four directions, a diagonal step is two steps, by way of the cheaper side.
   */
  meanCost(from: number, to: number): number {
    const { middle, level } = this.graph;
    const costs = level.costs!;
    const ends = (costs[from + middle]! + costs[to + middle]!) / 2;
    if (this.mode !== 'grid4') return ends;
    const dx = (to % level.stride) - (from % level.stride);
    if (Math.abs(dx) !== 1 || Math.abs(to - from - dx) !== level.stride) return ends;
    return Math.min(this.cornerCost(from, from + dx, to), this.cornerCost(to, to - dx, from)) / (1 + this.tall);
  }

  /** The cost of a step along a row to `via`, and one along a column from there. */
  cornerCost(from: number, via: number, to: number): number {
    const { middle, level } = this.graph;
    const costs = level.costs!;
    return (
      (costs[from + middle]! + costs[via + middle]! + this.tall * (costs[via + middle]! + costs[to + middle]!)) / 2
    );
  }
}

/** The node at the far end of each link, and its length. */
export interface Links {
  links: Int32Array;
  lengths: Float64Array;
}
