import { withRoom } from './grow.ts';

/** Labels the connected parts of a grid, and keeps the labels right as single cells open and close. */
export class Regions {
  /** Equal for cells with a way between them, and 0 for closed ones. The numbers depend on history. */
  readonly labels: Int32Array;

  readonly #steps: Int32Array;
  #flooded = new Int32Array(256);
  #count = 0;
  #lastLabel = 0;

  constructor(cells: number, stride: number) {
    this.labels = new Int32Array(cells);
    this.#steps = Int32Array.of(1, -1, stride, -stride);
  }

  rebuild(open: Uint8Array): void {
    const { labels } = this;
    labels.set(open);
    this.#lastLabel = 1;
    for (let cell = 0; cell < labels.length; cell++) {
      if (labels[cell] === 1) this.#flood(cell, ++this.#lastLabel, labels.length);
    }
  }

  open(cell: number): void {
    const { labels } = this;
    labels[cell] = ++this.#lastLabel;
    for (let side = 0; side < 4; side++) {
      const next = cell + this.#steps[side]!;
      if (labels[next] && labels[next] !== labels[cell]) this.#relabelSmaller(cell, next);
    }
  }

  close(cell: number): void {
    const { labels } = this;
    labels[cell] = 0;
    for (let side = 1; side < 4; side++) {
      for (let other = 0; other < side; other++) {
        const a = cell + this.#steps[side]!;
        const b = cell + this.#steps[other]!;
        if (labels[a] && labels[a] === labels[b]) this.#relabelSmaller(a, b);
      }
    }
  }

  /**
   * Joins two regions, or splits one if `a` and `b` no longer meet. It floods from each in turn with
   * a rising limit, so the work follows the smaller side or the way round, and not the level's size.
   */
  #relabelSmaller(a: number, b: number): void {
    const { labels } = this;
    for (let limit = 16, from = a, to = b; ; limit *= 2, to = from, from = a + b - to) {
      const own = labels[from]!;
      const other = labels[to]!;
      const whole = this.#flood(from, -1, limit);
      const met = labels[to] === -1;
      const label = met || !whole ? own : own === other ? ++this.#lastLabel : other;
      for (let i = 0; i < this.#count; i++) labels[this.#flooded[i]!] = label;
      if (met || whole) return;
    }
  }

  /** Gives `label` to about `limit` cells that share the label of `from`, and says whether that was all. */
  #flood(from: number, label: number, limit: number): boolean {
    const { labels } = this;
    const old = labels[from]!;
    let count = 1;
    let done = 0;
    labels[from] = label;
    this.#flooded[0] = from;
    for (; done < count && done < limit; done++) {
      this.#flooded = withRoom(this.#flooded, count + 4);
      for (let side = 0; side < 4; side++) {
        const next = this.#flooded[done]! + this.#steps[side]!;
        if (labels[next] !== old) continue;
        labels[next] = label;
        this.#flooded[count++] = next;
      }
    }
    this.#count = count;
    return done === count;
  }
}
