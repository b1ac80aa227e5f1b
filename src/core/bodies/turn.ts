import { cosDegrees, lengthOf, sinDegrees, Vector } from '../math/index.ts';

/**
 * Turns a unit vector the short way toward another, by a limited angle. From exactly opposite, it turns clockwise.
 * Its numbers travel in fields, since it runs for every turning body and V8 would box each argument.
 */
export class TurnLimiter extends Vector {
  /** Where to turn, of any length. A zero vector changes nothing. */
  towardX = 0;
  towardY = 0;
  /** The most that it may turn. */
  degrees = 0;
  readonly #slack: number;
  /** The angle for which `#cos` and `#sin` were worked out. */
  #angle = 0;
  #cos = 1;
  #sin = 0;

  /** It counts as there when less than `slack` times one step would be left. */
  constructor(slack = 0) {
    super();
    this.#slack = slack;
  }

  /** Whether one step gets all the way. */
  arrives(): boolean {
    const { x, y, towardX, towardY } = this;
    if (this.degrees !== this.#angle) {
      this.#angle = this.degrees;
      this.#cos = cosDegrees(Math.min(180, this.degrees));
      this.#sin = sinDegrees(Math.min(180, this.degrees));
    }
    // The sine of the angle that one step would leave.
    const left = Math.abs(x * towardY - y * towardX) * this.#cos - (x * towardX + y * towardY) * this.#sin;
    return left <= this.#slack * this.#sin;
  }

  /** Turns `x` and `y`, and tells whether they got all the way. */
  run(): boolean {
    const { x, y, towardX, towardY } = this;
    const length = lengthOf(towardX, towardY);
    if (length === 0) return true;
    const arrived = this.arrives();
    const sin = x * towardY - y * towardX < 0 ? -this.#sin : this.#sin;
    const own = lengthOf(x, y);
    this.x = arrived ? towardX / length : (x * this.#cos - y * sin) / own;
    this.y = arrived ? towardY / length : (x * sin + y * this.#cos) / own;
    return arrived;
  }
}
