import { Blocks, type Level, type LevelShape } from '../../../core/space/index.ts';
import { Grid, Stroke } from '../../shapes/grid.ts';
import { slopeLine } from '../level.ts';

/** The bits of `Terrain.marks`. They count only while the cell has OWN_SHAPES. */
export const ONE_WAY = 1;
export const LADDER = 2;
export const HAZARD = 4;

/** The most that a floor may rise for each unit across, about 63 degrees. Anything steeper is a wall. */
export const STEEPEST = 2;

/** The places of an edge's numbers. X0 is never right of X1. FACING is -1 if its open side is the left, 1 if the right. */
export const X0 = 0;
export const Y0 = 1;
export const X1 = 2;
export const Y1 = 3;
export const FACING = 4;
export const TYPE = 5;
/** For an edge of the level, the cell whose edit removes it, or 0. For one of an entity, its handle. */
export const OWNER = 6;
/** How far it has risen in this tick, if it is a lift's. */
export const RISEN = 7;
export const EDGE_SIZE = 8;

/** An edge's TYPE. Those up to FLOOR can be walked along. */
export const ONE_WAY_FLOOR = 0;
export const FLOOR = 1;
export const STEEP = 2;
export const WALL = 3;
export const CEILING = 4;

type Corner = readonly [number, number];

/** An edge whose open side is on the left of one who goes along it, with y pointing down. */
function edgeOf(from: Corner, to: Corner, owner: number): number[] {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const type = dx < 0 ? CEILING : dx === 0 ? WALL : Math.abs(dy) > STEEPEST * dx ? STEEP : FLOOR;
  return dx === 0 && dy === 0 ? [] : [...(dx < 0 ? [...to, ...from] : [...from, ...to]), Math.sign(dy), type, owner, 0];
}

function edgesOf(level: Level, { points, closed, blocks, tile }: LevelShape): number[] {
  if (!(blocks & Blocks.Movement)) return [];
  const owner = tile ? level.cellIndex(...tile) : 0;
  const area = points.reduce((sum, [x, y], i) => sum + points.at(i - 1)![0] * y - x * points.at(i - 1)![1], 0);
  return points.flatMap((to, i) => {
    const from = points.at(i - 1)!;
    if (closed) return area > 0 ? edgeOf(from, to, owner) : edgeOf(to, from, owner);
    return i === 0 ? [] : [...edgeOf(from, to, owner), ...edgeOf(to, from, owner)];
  });
}

function clearanceOf(starts: Int32Array, stride: number): Uint8Array {
  const count = Math.max(0, starts.length - 1);
  const clearance = new Uint8Array(count);
  for (let cell = 0; cell < count; cell++) clearance[cell] = starts[cell] === starts[cell + 1] ? 255 : 0;
  // One pass down and one back up, each through the neighbours that it has already been to.
  for (const way of [1, -1]) {
    for (let cell = way > 0 ? stride + 1 : count - stride - 2; cell >= 0 && cell < count; cell += way) {
      const behind = cell - way * stride;
      const least = Math.min(
        clearance[cell - way]!,
        clearance[behind - 1]!,
        clearance[behind]!,
        clearance[behind + 1]!,
      );
      clearance[cell] = Math.min(clearance[cell]!, least + 1);
    }
  }
  return clearance;
}

const terrains = new WeakMap<Level, Terrain>();

/** What bodies with legs meet in a level besides whole tiles: its marked tiles, and the edges of its shapes and slopes. */
export class Terrain {
  /** By `cellIndex`. */
  readonly marks: Uint8Array;
  readonly hasHazards: boolean;
  readonly hasLadders: boolean;
  readonly edges: Float64Array;
  /** The edges that touch a cell are `listed[starts[cell]]` up to `listed[starts[cell + 1]]`, as places in `edges`. */
  readonly starts: Int32Array;
  readonly listed: Int32Array;
  /** By `cellIndex`: how many cells away the nearest cell with an edge is, along the farther axis, up to 255. */
  readonly clearance: Uint8Array;

  /** Worlds on one level share its terrain. */
  static of(source: Level): Terrain {
    const level = source.frozen();
    if (!terrains.has(level)) terrains.set(level, new Terrain(level));
    return terrains.get(level)!;
  }

  private constructor(level: Level) {
    const { platforms, shapes, cells, stride } = level;
    const marks = new Uint8Array(cells.length);
    const edges = shapes.flatMap((shape) => edgesOf(level, shape));
    for (const tile of platforms) {
      const cell = level.cellIndex(tile.column, tile.row);
      const flat = (tile.oneWay && !tile.slope) || (tile.ladder && !(marks[cell - stride]! & LADDER));
      marks[cell] = (flat ? ONE_WAY : 0) | (tile.ladder ? LADDER : 0) | (tile.hazard ? HAZARD : 0);
      if (!tile.oneWay || !tile.slope) continue;
      const [left, right] = slopeLine(level, tile);
      edges.push(...left!, ...right!, 0, ONE_WAY_FLOOR, cell, 0);
    }
    this.marks = marks;
    this.hasHazards = platforms.some(({ hazard }) => hazard);
    this.hasLadders = platforms.some(({ ladder }) => ladder);
    this.edges = Float64Array.from(edges);
    const starts = new Int32Array(edges.length > 0 ? cells.length + 1 : 0);
    this.#forEachCell(level, (cell) => starts[cell]!++);
    for (let cell = 1; cell < starts.length; cell++) starts[cell]! += starts[cell - 1]!;
    const listed = new Int32Array(starts.at(-1) ?? 0);
    this.#forEachCell(level, (cell, edge) => {
      listed[--starts[cell]!] = edge;
    });
    this.starts = starts;
    this.listed = listed;
    this.clearance = clearanceOf(starts, stride);
  }

  #forEachCell(level: Level, visit: (cell: number, edge: number) => void): void {
    const { edges } = this;
    const grid = Grid.of(level);
    const stroke = new Stroke();
    for (let at = 0; at < edges.length; at += EDGE_SIZE) {
      stroke.along(edges[at + X0]!, edges[at + Y0]!, edges[at + X1]!, edges[at + Y1]!, 1e-6 * level.tileWidth);
      stroke.forEachCell(grid, (column, row) => visit(level.cellIndex(column, row), at));
    }
  }
}
