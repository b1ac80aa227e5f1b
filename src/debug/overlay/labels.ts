import type { Point } from '../../core/math/index.ts';

/** About the room that a letter of a label takes, in pixels. */
const LETTER = { width: 7, height: 12 };

/** Places the labels of one frame, in pixels, so that none hides another. */
export class Labels {
  readonly #placed: (Point & { half: number })[] = [];

  /** Where a text that belongs above a point goes: there, or as few lines higher as are free. */
  place(text: string, { x, y }: Point): Point {
    const label = { x, y, half: (text.length * LETTER.width) / 2 };
    const meets = (other: typeof label): boolean =>
      Math.abs(other.x - x) < other.half + label.half && Math.abs(other.y - label.y) < LETTER.height - 0.5;
    for (let tries = this.#placed.length; tries > 0; tries--) {
      const other = this.#placed.find(meets);
      if (!other) break;
      label.y = other.y - LETTER.height;
    }
    this.#placed.push(label);
    return label;
  }
}
