import { OUTER_LAYER } from '../sprite/components.ts';
import type { View } from './view.ts';

const ROWS = 4096;

/** A counting sort by layer and then by y. Equal ones keep the order in which they were added. */
export class DepthOrder {
  /** The y of each item, which the caller writes before `add`. */
  depths = new Float64Array(0);
  #keys = new Uint16Array(0);
  readonly #starts = new Int32Array(ROWS * (2 * OUTER_LAYER + 1) + 1);
  #count = 0;
  #rowsPerUnit = 1;
  #firstRow = 0;

  /** The rows are fixed in the world, so that the order doesn't flicker as the camera moves. */
  begin(view: View, most: number): void {
    if (this.#keys.length < most) {
      this.#keys = new Uint16Array(Math.ceil(1.5 * most));
      this.depths = new Float64Array(this.#keys.length);
    }
    this.#rowsPerUnit = 2 ** Math.floor(Math.log2(ROWS / (view.bottom - view.top + 512)));
    this.#firstRow = Math.floor(view.centreY * this.#rowsPerUnit) - ROWS / 2;
    this.#count = 0;
    this.#starts.fill(0);
  }

  add(layer: number): void {
    const row = Math.floor(this.depths[this.#count]! * this.#rowsPerUnit) - this.#firstRow;
    const band = Math.min(Math.max(layer, -OUTER_LAYER), OUTER_LAYER) + OUTER_LAYER;
    const key = band * ROWS + (Math.min(Math.max(row, 0), ROWS - 1) | 0);
    this.#keys[this.#count++] = key;
    this.#starts[key + 1]!++;
  }

  finish(): void {
    const starts = this.#starts;
    for (let key = 1; key < starts.length; key++) starts[key]! += starts[key - 1]!;
  }

  /** An item's place in the order. Ask once for each, in the order added. */
  take(item: number): number {
    return this.#starts[this.#keys[item]!]!++;
  }
}
