import { FoecraftError } from '../core/math/index.ts';
import { Blocks, type Layout, type LevelOptions, type LevelShape, MAX_LEVEL_SIDE } from '../core/space/index.ts';
import { PlatformGrid } from './platform-grid.ts';
import { boxAround, type Outline } from './shapes.ts';

/** The most cells in all of a level's layers together: eight layers of the largest level. */
export const MAX_CELLS = 8 * MAX_LEVEL_SIDE * MAX_LEVEL_SIDE;

/** The most corners of shapes that are kept as drawn. */
export const MAX_CORNERS = 500_000;

/** A `SolidRule` that is still counting. */
export interface RuleCount {
  readonly rule: string;
  tiles: number;
  widened: number;
}

/** What a tile, IntGrid value or shape does to the cells that it lies on. */
export interface Stamp {
  readonly blocks: number;
  readonly cost?: number;
  /** Counts the cells that it makes solid. */
  readonly rule: RuleCount;
  /** Whether it fills only part of a cell. */
  readonly partial?: boolean;
  /** Whether a shape does the blocking, so that the cells count only in the coarse view. */
  readonly shaped?: boolean;
}

/** A grid's size and place. */
export type GridShape = Omit<LevelOptions, 'blocks' | 'costs'> & { readonly layout?: Layout };

/** Refuses a size in tiles that is past the limit. */
export function checkLevelSize(place: string, width: number, height: number): void {
  if (width <= MAX_LEVEL_SIDE && height <= MAX_LEVEL_SIDE) return;
  throw new FoecraftError(
    `${place} spans ${width}×${height} tiles, but the limit is ${MAX_LEVEL_SIDE} a side. Split the level up.`,
  );
}

/** A level's tiles while they are being found. Flags add up over layers, and the last cost wins. */
export class SolidGrid implements LevelOptions {
  readonly width: number;
  readonly height: number;
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly originX: number;
  readonly originY: number;
  readonly blocks: Uint8Array;
  costs?: Float32Array;
  readonly layout: Layout | undefined;
  /** Whether shapes count as they are drawn. The first release's rules round them to whole tiles. */
  readonly exact: boolean;
  /** What the shapes make each cell block for `isSolid`. */
  coarse?: Uint8Array;
  readonly platforms = new PlatformGrid(this);
  readonly #shapes: LevelShape[] = [];
  #corners = 0;
  readonly #rules = new Map<string, RuleCount>();
  readonly #place: string;
  #work = 0;

  constructor(place: string, shape: GridShape, rules = 1) {
    checkLevelSize(place, shape.width, shape.height);
    this.#place = place;
    this.layout = shape.layout;
    this.exact = rules > 1;
    this.width = shape.width;
    this.height = shape.height;
    this.tileWidth = shape.tileWidth;
    this.tileHeight = shape.tileHeight;
    this.originX = shape.originX ?? 0;
    this.originY = shape.originY ?? 0;
    this.blocks = new Uint8Array(this.width * this.height);
  }

  /** The count for the rule with this description. */
  rule(rule: string): RuleCount {
    const count = this.#rules.get(rule) ?? { rule, tiles: 0, widened: 0 };
    this.#rules.set(rule, count);
    return count;
  }

  /** The rules that found something. */
  rules(): RuleCount[] {
    return [...this.#rules.values()].filter(({ tiles }) => tiles > 0);
  }

  /** The cell whose top-left corner is nearest to a point. */
  cellNearest(x: number, y: number): [column: number, row: number] {
    return [
      Math.ceil((x - this.originX) / this.tileWidth - 0.5),
      Math.ceil((y - this.originY) / this.tileHeight - 0.5),
    ];
  }

  /** The cell under the middle of some points, unless that is outside. */
  cellUnder(points: Outline): [column: number, row: number] | undefined {
    const { left, top, right, bottom } = boxAround(points);
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const found = this.layout?.cellAt({ x, y });
    const [column, row] = found
      ? [found.column, found.row]
      : this.cellNearest(x - this.tileWidth / 2, y - this.tileHeight / 2);
    return this.contains(column, row) ? [column + 0, row + 0] : undefined;
  }

  contains(column: number, row: number): boolean {
    return column >= 0 && row >= 0 && column < this.width && row < this.height;
  }

  /** What a cell stops so far, in the coarse view. Outside, that is nothing. */
  blocksAt(column: number, row: number): number {
    const cell = row * this.width + column;
    return this.contains(column, row) ? this.blocks[cell]! | (this.coarse?.[cell] ?? 0) : 0;
  }

  get hasTooManyShapes(): boolean {
    return this.#corners > MAX_CORNERS;
  }

  addShape(shape: LevelShape): void {
    if (shape.blocks === Blocks.Nothing) return;
    this.#corners += shape.points.length;
    if (!this.hasTooManyShapes) this.#shapes.push(shape);
  }

  /** The shapes, once all is added. There are none if whole tiles do all their work, or have to: past the limit. */
  finishShapes(): LevelShape[] {
    if (!this.hasTooManyShapes && !this.#shapes.every((shape) => this.#isHidden(shape))) return this.#shapes;
    this.coarse?.forEach((blocks, cell) => {
      if (this.hasTooManyShapes) this.blocks[cell]! |= blocks;
    });
    this.coarse = undefined;
    return [];
  }

  /** Whether a shape lies outside the level, or within one tile that stops as much. */
  #isHidden({ points, blocks }: LevelShape): boolean {
    const box = boxAround(points);
    const [left, right] = [(box.left - this.originX) / this.tileWidth, (box.right - this.originX) / this.tileWidth];
    const [top, bottom] = [(box.top - this.originY) / this.tileHeight, (box.bottom - this.originY) / this.tileHeight];
    if (right <= 0 || bottom <= 0 || left >= this.width || top >= this.height) return true;
    const [column, row] = [Math.floor(left), Math.floor(top)];
    if (this.layout?.staggered || !this.contains(column, row) || right > column + 1 || bottom > row + 1) return false;
    return (blocks & ~this.blocks[row * this.width + column]!) === 0;
  }

  /** Stamps one cell, unless it is outside. */
  mark(column: number, row: number, stamp: Stamp, partial = stamp.partial): void {
    if (!this.contains(column, row)) return;
    const cell = row * this.width + column;
    if (stamp.blocks & ~(this.blocks[cell]! | (this.coarse?.[cell] ?? 0)) & Blocks.Movement) {
      stamp.rule.tiles++;
      if (partial && !stamp.shaped) stamp.rule.widened++;
    }
    if (stamp.shaped) {
      this.coarse ??= new Uint8Array(this.blocks.length);
      this.coarse[cell]! |= stamp.blocks;
    } else this.blocks[cell]! |= stamp.blocks;
    if (stamp.cost === undefined) return;
    this.costs ??= new Float32Array(this.blocks.length).fill(1);
    this.costs[cell] = stamp.cost;
  }

  /** Counts steps that are about to be taken, since a small file can hold a great many huge shapes. */
  spend(steps: number): void {
    this.#work += steps;
    if (this.#work > MAX_CELLS) this.refuse(`its solids cover more than ${MAX_CELLS} tiles in all. Merge them.`);
  }

  refuse(reason: string): never {
    throw new FoecraftError(`${this.#place}: ${reason}`);
  }
}
