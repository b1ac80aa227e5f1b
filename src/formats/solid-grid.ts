import { FoecraftError } from '../core/math/index.ts';
import { Blocks, type LevelOptions, MAX_LEVEL_SIDE } from '../core/space/index.ts';

/** The most cells in all of a level's layers together: eight layers of the largest level. */
export const MAX_CELLS = 8 * MAX_LEVEL_SIDE * MAX_LEVEL_SIDE;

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
}

/** A grid's size and place. */
export type GridShape = Omit<LevelOptions, 'blocks' | 'costs'>;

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
  readonly #rules = new Map<string, RuleCount>();
  readonly #place: string;
  #work = 0;

  constructor(place: string, shape: GridShape) {
    checkLevelSize(place, shape.width, shape.height);
    this.#place = place;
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

  /** What a cell stops so far. Outside, that is nothing. */
  blocksAt(column: number, row: number): number {
    return column >= 0 && column < this.width ? (this.blocks[row * this.width + column] ?? 0) : 0;
  }

  /** Stamps one cell, unless it is outside. */
  mark(column: number, row: number, stamp: Stamp, partial = stamp.partial): void {
    if (column < 0 || row < 0 || column >= this.width || row >= this.height) return;
    const cell = row * this.width + column;
    const before = this.blocks[cell]!;
    this.blocks[cell] = before | stamp.blocks;
    if (stamp.blocks & ~before & Blocks.Movement) {
      stamp.rule.tiles++;
      if (partial) stamp.rule.widened++;
    }
    if (stamp.cost === undefined) return;
    this.costs ??= new Float32Array(this.blocks.length).fill(1);
    this.costs[cell] = stamp.cost;
  }

  /** Counts steps that are about to be taken, since a small file can hold a great many huge shapes. */
  spend(steps: number): void {
    this.#work += steps;
    if (this.#work <= MAX_CELLS) return;
    throw new FoecraftError(`${this.#place}: its solids cover more than ${MAX_CELLS} tiles in all. Merge them.`);
  }
}
