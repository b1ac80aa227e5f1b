import { IntList } from '../ecs/index.ts';
import { clamp } from '../math/index.ts';
import { Blocks, type Level, type Obstacles } from '../space/index.ts';

/** Counts the obstacles that stop movement over each tile, and recounts only for those that have changed. */
export class ObstacleCover {
  /** The cells that may have become covered or free. The reader empties it. */
  readonly changed = new IntList();
  readonly #level: Level;
  #counts: Int32Array | undefined;
  /** For each obstacle and each outline in turn, the tiles that it is counted on: the first column and row, and those after the last. */
  #areas = new Int32Array(0);

  constructor(level: Level) {
    this.#level = level;
  }

  isCovered(cell: number): boolean {
    return this.#counts![cell]! > 0;
  }

  /** Takes note of the box at `index` of the level's obstacles, or of the extents of `outlines`. An index past the last covers nothing. */
  update(index: number, outlines?: Obstacles): void {
    const obstacles = outlines ?? this.#level.obstacles;
    const { width, height, originX, originY, tileWidth, tileHeight } = this.#level;
    const { boxes } = obstacles;
    const box = 4 * index;
    const at = 2 * box + (outlines ? 4 : 0);
    if (at >= this.#areas.length) {
      const areas = new Int32Array(2 * at + 8);
      areas.set(this.#areas);
      this.#areas = areas;
    }
    // A thin wall on a grid line must still mark a tile.
    const thickness = outlines ? 1e-6 : 0;
    const stops = index < obstacles.count && obstacles.blocks[index]! & Blocks.Movement;
    const left = stops ? clamp(Math.floor((boxes[box]! - originX) / tileWidth), 0, width) : 0;
    const top = stops ? clamp(Math.floor((boxes[box + 1]! - originY) / tileHeight), 0, height) : 0;
    const right = stops ? clamp(Math.ceil((boxes[box + 2]! - originX) / tileWidth + thickness), 0, width) : 0;
    const bottom = stops ? clamp(Math.ceil((boxes[box + 3]! - originY) / tileHeight + thickness), 0, height) : 0;
    const areas = this.#areas;
    if (areas[at] === left && areas[at + 1] === top && areas[at + 2] === right && areas[at + 3] === bottom) return;
    this.#count(at, -1);
    areas[at] = left;
    areas[at + 1] = top;
    areas[at + 2] = right;
    areas[at + 3] = bottom;
    this.#count(at, 1);
  }

  #count(at: number, change: number): void {
    const level = this.#level;
    const areas = this.#areas;
    this.#counts ??= new Int32Array(level.cells.length);
    for (let row = areas[at + 1]!; row < areas[at + 3]!; row++) {
      for (let column = areas[at]!; column < areas[at + 2]!; column++) {
        const cell = level.cellIndex(column, row);
        if (this.#counts[cell] === (change > 0 ? 0 : 1)) this.changed.push(cell);
        this.#counts[cell]! += change;
      }
    }
  }
}
