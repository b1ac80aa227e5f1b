import type { Level } from '../../core/space/index.ts';

/** Discounts are rounded up to this share, so that their sum is exact whatever the order of edits. */
const STEP = 1 / 256;
const discountOf = (cost: number): number => Math.ceil(Math.max(0, 1 - cost) / STEP) * STEP;

/** Tracks what a search must know of a level's tile costs to bound the cost of a path from below. */
export class CostRange {
  /** The lowest cost, or 1 if none is lower. */
  cheapest = 1;
  /** By how much all tiles together cost less than 1. A few cheap tiles can save a path only so much. */
  discount = 0;

  /** The costs that have been counted, by cell, with 0 for plain ground. */
  #counted: Float32Array | undefined;
  /** How many tiles have each cost below 1. */
  readonly #cheap = new Map<number, number>();
  #unevenCount = 0;
  #revision = -1;

  /** Whether any tile costs other than 1. A level may keep its array of costs after the last one has gone. */
  get uneven(): boolean {
    return this.#unevenCount > 0;
  }

  refresh(level: Level): void {
    if (this.#revision === level.revision) return;
    const { costs } = level;
    const changes = this.#revision < 0 ? null : level.changesSince(this.#revision);
    this.#revision = level.revision;
    if (!costs && !this.uneven) return;
    this.#counted ??= new Float32Array(level.cells.length);
    const counted = this.#counted;
    for (let i = 0; i < (changes ?? counted).length; i++) {
      const cell = changes ? changes[i]! : i;
      const cost = costs ? costs[cell]! : 1;
      if (cost === (counted[cell] || 1)) continue;
      this.#count(counted[cell] || 1, -1);
      this.#count(cost, 1);
      counted[cell] = cost;
    }
    if (this.#cheap.has(this.cheapest)) return;
    this.cheapest = 1;
    for (const cost of this.#cheap.keys()) this.cheapest = Math.min(this.cheapest, cost);
  }

  #count(cost: number, tiles: number): void {
    if (cost !== 1) this.#unevenCount += tiles;
    if (cost >= 1) return;
    const count = (this.#cheap.get(cost) ?? 0) + tiles;
    if (count > 0) this.#cheap.set(cost, count);
    else this.#cheap.delete(cost);
    this.discount += tiles * discountOf(cost);
    if (tiles > 0) this.cheapest = Math.min(this.cheapest, cost);
  }
}
