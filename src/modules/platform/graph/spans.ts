import { withRoom } from '../../paths/grow.ts';

/**
 * The ranges of x that a body in flight can be in, each after some tick, and known by its number. A span's parents are
 * the spans of an earlier tick that lead to it, from left to right, with nothing in the way between the two ticks.
 */
export class Spans {
  count = 0;
  lefts = new Float64Array(256);
  rights = new Float64Array(256);
  ticks = new Int32Array(256);
  #firstParents = new Int32Array(256);
  #lastParents = new Int32Array(256);

  /** `step` is how far the body moves across in a tick, and `skin` the overlap that counts as touching. */
  constructor(
    readonly step: number,
    readonly skin: number,
  ) {}

  /** Adds a span, whose left and right the caller sets. */
  add(tick: number, firstParent: number, lastParent: number): number {
    const span = this.count++;
    if (span === this.ticks.length) this.#grow();
    this.ticks[span] = tick;
    this.#firstParents[span] = firstParent;
    this.#lastParents[span] = lastParent;
    return span;
  }

  /** Puts a span in the place of another of the same tick. */
  copy(from: number, to: number): void {
    this.lefts[to] = this.lefts[from]!;
    this.rights[to] = this.rights[from]!;
    this.#firstParents[to] = this.#firstParents[from]!;
    this.#lastParents[to] = this.#lastParents[from]!;
  }

  /** Fills `xs` with an x for each tick up to that of `span`, on a way that ends at `x` or as near as the span allows. */
  trace(span: number, x: number, xs: Float64Array): void {
    const { step, lefts, rights, ticks } = this;
    let next = x;
    for (let at = span, tick = ticks[span]!; at >= 0; at = this.#parentNear(at, next)) {
      const left = lefts[at]!;
      const right = rights[at]!;
      for (const own = ticks[at]!; tick >= own; tick--) {
        const slack = (tick - own) * step;
        if (next < left - slack) next = left - slack;
        if (next > right + slack) next = right + slack;
        xs[tick] = next;
      }
    }
  }

  /** The range round `x` in which the body can stay at any one x all the way to `span`. */
  corridor(span: number, x: number): [left: number, right: number] {
    let left = -Infinity;
    let right = Infinity;
    for (let at = span; at >= 0; at = this.#parentNear(at, x)) {
      left = Math.max(left, this.lefts[at]!);
      right = Math.min(right, this.rights[at]!);
    }
    return [left, right];
  }

  /** Whether the body can get to `span` by going evenly from `start`, by `step` in each tick. */
  allows(span: number, start: number, step: number): boolean {
    const { skin, lefts, rights, ticks } = this;
    for (let at = span; ; ) {
      const x = start + step * ticks[at]!;
      if (x < lefts[at]! - skin || x > rights[at]! + skin) return false;
      const parent = this.#firstParents[at]!;
      if (parent < 0) return true;
      at = this.#parentNear(at, start + step * ticks[parent]!);
    }
  }

  #parentNear(span: number, x: number): number {
    const last = this.#lastParents[span]!;
    let at = this.#firstParents[span]!;
    while (at < last && x - this.rights[at]! > this.lefts[at + 1]! - x) at++;
    return at;
  }

  #grow(): void {
    this.lefts = withRoom(this.lefts, this.count);
    this.rights = withRoom(this.rights, this.count);
    this.ticks = withRoom(this.ticks, this.count);
    this.#firstParents = withRoom(this.#firstParents, this.count);
    this.#lastParents = withRoom(this.#lastParents, this.count);
  }
}
