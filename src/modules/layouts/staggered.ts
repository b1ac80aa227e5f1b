import { FoecraftError, type Point } from '../../core/math/index.ts';
import { Blocks, type Layout, type LayoutOptions, type Level, OWN_SHAPES } from '../../core/space/index.ts';

/**
 * Hexagons or diamonds, in the pixels of the picture. A diamond is a hexagon whose side length is 0. Cells lie in
 * lanes, every other one shifted by half a cell: rows if the stagger axis is y, and columns if it is x.
 */
export class StaggeredLayout implements Layout {
  readonly staggered = true;
  /** Whether the lanes are columns. */
  readonly upright: boolean;
  /** A cell's size along its lane, and across it. */
  readonly #length: number;
  readonly #breadth: number;
  /** How far a cell's point reaches into the next lane, and the distance between lanes. */
  readonly #tip: number;
  readonly #pitch: number;

  constructor(readonly options: LayoutOptions) {
    const { tileWidth, tileHeight, staggerAxis, sideLength = 0 } = options;
    // Tiled works in whole pixels, and rounds odd sizes down.
    const even = (size: number): number => 2 * Math.floor(size / 2);
    this.upright = staggerAxis === 'x';
    this.#length = even(this.upright ? tileHeight : tileWidth);
    this.#tip = Math.floor((even(this.upright ? tileWidth : tileHeight) - sideLength) / 2);
    this.#pitch = this.#tip + sideLength;
    this.#breadth = this.#pitch + this.#tip;
  }

  /** Whether a cell's lane is one of the shifted ones. */
  isShifted(column: number, row: number): boolean {
    return this.#shiftOf(this.upright ? column + this.options.column : row + this.options.row) > 0;
  }

  gridOf(width: number, height: number): ReturnType<Layout['gridOf']> {
    const [cells, lanes] = this.#swap(width, height);
    const [first, firstLane] = this.#swap(this.options.column, this.options.row);
    const [across, down] = this.#swap((cells + 0.5) * this.#length, lanes * this.#pitch + this.#tip);
    const [originX, originY] = this.#swap(first * this.#length, firstLane * this.#pitch);
    return { width, height, tileWidth: across / width, tileHeight: down / height, originX, originY };
  }

  cellCenter(column: number, row: number): Point {
    const [cell, lane] = this.#swap(column + this.options.column, row + this.options.row);
    const [x, y] = this.#swap(
      (cell + 0.5 + this.#shiftOf(lane)) * this.#length,
      lane * this.#pitch + this.#breadth / 2,
    );
    return { x, y };
  }

  /** As in Tiled: the diamond that holds the point, or the hexagon whose centre is nearest. */
  cellAt({ x, y }: Point): { column: number; row: number } {
    const [along, across] = this.#swap(x, y);
    const before = Math.floor((across - this.#breadth / 2) / this.#pitch);
    const nearestIn = (lane: number): { cell: number; lane: number; distance: number } => {
      const cell = Math.floor(along / this.#length - this.#shiftOf(lane));
      const u = Math.abs(along - (cell + 0.5 + this.#shiftOf(lane)) * this.#length);
      const v = Math.abs(across - lane * this.#pitch - this.#breadth / 2);
      const hexagonal = this.options.orientation === 'hexagonal';
      return { cell, lane, distance: hexagonal ? u * u + v * v : u * this.#breadth + v * this.#length };
    };
    const [first, second] = [nearestIn(before), nearestIn(before + 1)];
    const { cell, lane } = first.distance < second.distance ? first : second;
    const [column, row] = this.#swap(cell, lane);
    return { column: column - this.options.column, row: row - this.options.row };
  }

  /** A cell's four or six corners. Those of cells that touch are exactly equal. */
  cornersOf(column: number, row: number): [x: number, y: number][] {
    const { x, y } = this.cellCenter(column, row);
    const [u, v, side] = [this.#length / 2, this.#breadth / 2, this.#breadth / 2 - this.#tip];
    const half: [number, number][] =
      side > 0
        ? [
            [0, -v],
            [u, -side],
            [u, side],
          ]
        : [
            [0, -v],
            [u, 0],
          ];
    return [1, -1].flatMap((sign) =>
      half.map(([along, across]): [number, number] => {
        const [dx, dy] = this.#swap(along, across);
        return [x + sign * dx, y + sign * dy];
      }),
    );
  }

  project({ x, y }: Point): Point {
    return { x, y };
  }

  unproject(point: Point): Point {
    return this.project(point);
  }

  /** Each cell owns its wall as a shape, which an edit turns on or off. */
  flagsOfEdit(level: Level, column: number, row: number, blocks: number): number {
    const owns = level.cells[level.cellIndex(column, row)]! & OWN_SHAPES;
    const wall = owns ? level.blocksAt(column, row) : Blocks.Everything;
    if (blocks === Blocks.Nothing) return blocks;
    if (blocks === wall && (owns || level.geometry!.shapes.at(-1)?.dormant)) return OWN_SHAPES;
    const mend = blocks === wall ? 'it has too many cells to gain walls' : `this cell's "blocks" must be 0 or ${wall}`;
    throw new FoecraftError(`The level is ${this.options.orientation}, and ${mend}. Spawn an obstacle there instead.`);
  }

  #shiftOf(lane: number): number {
    return (lane & 1) === (this.options.staggerIndex === 'even' ? 0 : 1) ? 0.5 : 0;
  }

  /** Turns x and y into along and across the lanes, or back. */
  #swap(a: number, b: number): [number, number] {
    return this.upright ? [b, a] : [a, b];
  }
}
