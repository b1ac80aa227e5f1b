import { clamp, lengthOf } from '../../core/math/index.ts';
import type { Level } from '../../core/space/index.ts';
import type { CostSurvey } from './cost-survey.ts';
import { type Footing, Spot } from './footing.ts';
import type { Polyline } from './polyline.ts';

/** Straightens paths over tiles with costs, where pulling them taut would drag them through the mud. */
export class Shortcuts {
  readonly #level: Level;
  readonly #from = new Spot();
  readonly #via = new Spot();
  readonly #to = new Spot();
  /** What the line that was weighed last costs. */
  #cost = 0.5;

  constructor(level: Level) {
    this.#level = level;
  }

  /** Whether a line lies wholly on the cheapest ground, so that no way round could beat it. */
  isCheapest(from: Spot, to: Spot, { cheapest }: CostSurvey): boolean {
    const { tileWidth, tileHeight } = this.#level;
    this.#weigh(from, to);
    return this.#cost <= cheapest * lengthOf((to.x - from.x) * tileWidth, (to.y - from.y) * tileHeight) * (1 + 1e-9);
  }

  /** Drops each point that the body can skip at no greater cost. */
  straighten(line: Polyline, body: Footing): void {
    const { count } = line;
    if (count < 3) return;
    line.count = 1;
    const from = line.read(0, this.#from);
    this.#weigh(from, line.read(1, this.#via));
    let soFar = this.#cost;
    for (let i = 2; i < count; i++) {
      const via = line.read(i - 1, this.#via);
      const to = line.read(i, this.#to);
      this.#weigh(via, to);
      const step = this.#cost;
      this.#weigh(from, to);
      if (this.#cost <= (soFar + step) * (1 + 1e-9) && body.passes(from, to, 1)) {
        soFar = this.#cost;
        continue;
      }
      line.add(via);
      line.read(i - 1, from);
      soFar = step;
    }
    line.add(this.#to);
  }

  /** Sums each tile's cost times the length of the line within it. */
  #weigh(from: Spot, to: Spot): void {
    const { costs, stride, width, height, tileWidth, tileHeight } = this.#level;
    const dx = to.x - from.x;
    const dy = to.y - from.y;
    let column = Math.floor(from.x);
    let row = Math.floor(from.y);
    let sum = 0;
    for (let done = 0; done < 1; ) {
      const nextColumn = dx ? (column + (dx > 0 ? 1 : 0) - from.x) / dx : 1;
      const nextRow = dy ? (row + (dy > 0 ? 1 : 0) - from.y) / dy : 1;
      const until = Math.min(nextColumn, nextRow, 1);
      sum += (until - done) * costs![clamp(row, 1, height) * stride + clamp(column, 1, width)]!;
      done = until;
      if (nextColumn < nextRow) column += Math.sign(dx);
      else row += Math.sign(dy);
    }
    this.#cost = sum * lengthOf(dx * tileWidth, dy * tileHeight);
  }
}
