import { lengthOf, Vector } from '../../core/math/index.ts';
import { type CornerGraph, columnOf, rowOf, sideXOf, sideYOf } from './corner-graph.ts';

/**
 * `'any-angle'` goes straight from corner to corner. `'grid'` steps between the centres of tiles, in eight
 * directions, and `'grid4'` in four.
 */
export type PathMode = 'any-angle' | 'grid' | 'grid4';
export const PATH_MODES: readonly PathMode[] = ['any-angle', 'grid', 'grid4'];

const LEAST_LENGTH = 1 / 1024;

/** Rounds a step's length to 2^-19, so that a 32-bit float holds a short link exactly, and equal grid paths tie. */
const rounded = (length: number): number => Math.round(length * 524288) / 524288;

/** Measures the links of a corner graph for one mode, in tile widths times tile costs. */
export class Metric {
  readonly graph: CornerGraph;
  readonly mode: PathMode;
  readonly straight: boolean;
  /** A tile's height, in tile widths. */
  readonly tall: number;
  /** How far from its block's centre the body passes a wall's corner, in tiles. It is 0 on the grid. */
  slackX = -0;
  slackY = -0;
  measured = -0;
  readonly #point = new Vector();
  /** The length of a diagonal step, less those of the two straight steps that it replaces. */
  readonly #diagonalGain: number;

  constructor(graph: CornerGraph, mode: PathMode, slack: number) {
    this.graph = graph;
    this.mode = mode;
    this.straight = mode === 'any-angle';
    this.slackX = this.slackY = this.straight ? slack : 0;
    this.tall = rounded(graph.level.tileHeight / graph.level.tileWidth);
    this.#diagonalGain = mode === 'grid4' ? 0 : rounded(lengthOf(1, this.tall)) - 1 - this.tall;
  }

  /** Where a body passes a node's place. The next call reuses the point. */
  pointAt(place: number): Vector {
    this.#point.x = columnOf(place) + sideXOf(place) * this.slackX;
    this.#point.y = rowOf(place) + sideYOf(place) * this.slackY;
    return this.#point;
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

  /** Sets `measured` to the distance from a node's place to a point. V8 would box a float that it returned. */
  measure(place: number, { x, y }: Vector): void {
    const dx = x - (columnOf(place) + sideXOf(place) * this.slackX);
    const dy = y - (rowOf(place) + sideYOf(place) * this.slackY);
    this.measured = this.straight ? lengthOf(dx, dy * this.tall) : this.gridLength(dx, dy);
  }

  /** The length of a link from a point in `cell` to the node at `place`. It is above 0, so that no path loops. */
  linkLength(from: Vector, cell: number, place: number): number {
    const { costs, stride } = this.graph.level;
    this.measure(place, from);
    const length = this.measured;
    return Math.max(
      LEAST_LENGTH,
      costs ? length * this.meanCost(cell, rowOf(place) * stride + columnOf(place)) : length,
    );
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
