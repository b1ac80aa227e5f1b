import type { Level } from '../../core/space/index.ts';

/** Tracks the lowest and the highest tile cost of a level. */
export class CostRange {
  /** The lowest cost, which is at most 1 because the border counts. */
  cheapest = 1;
  /** Whether any tile costs other than 1. A level keeps its array of costs after the last one has gone. */
  uneven = false;

  #cheapestCell = 0;
  #dearestCell = 0;
  #revision = -1;

  refresh(level: Level): void {
    if (this.#revision === level.revision) return;
    const { costs } = level;
    let changes = this.#revision < 0 ? null : level.changesSince(this.#revision);
    this.#revision = level.revision;
    if (!costs || changes?.includes(this.#cheapestCell) || changes?.includes(this.#dearestCell)) changes = null;
    if (!changes) this.#cheapestCell = this.#dearestCell = 0;
    for (let i = 0; costs && i < (changes ?? costs).length; i++) {
      const cell = changes ? changes[i]! : i;
      if (costs[cell]! < costs[this.#cheapestCell]!) this.#cheapestCell = cell;
      if (costs[cell]! > costs[this.#dearestCell]!) this.#dearestCell = cell;
    }
    this.cheapest = costs ? costs[this.#cheapestCell]! : 1;
    this.uneven = this.#cheapestCell !== this.#dearestCell;
  }
}
