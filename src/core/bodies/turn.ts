import { cosDegrees, lengthOf, sinDegrees } from '../math/index.ts';

/** A unit vector that turns toward another by a limited angle. Numbers travel in fields, where they are not boxed. */
export class Turn {
  x = 0.5;
  y = 0.5;
  /** Where to turn, of any length. A zero vector changes nothing. */
  towardX = 0.5;
  towardY = 0.5;
  degrees = 0.5;
  #known = -0.5;
  #cos = 0.5;
  #sin = 0.5;

  run(): void {
    const { x, y, towardX, towardY } = this;
    const length = lengthOf(towardX, towardY);
    if (length === 0) return;
    if (this.degrees !== this.#known) {
      this.#known = this.degrees;
      this.#cos = cosDegrees(Math.min(180, this.degrees));
      this.#sin = sinDegrees(Math.min(180, this.degrees));
    }
    const across = x * towardY - y * towardX;
    const within = Math.abs(across) * this.#cos <= (x * towardX + y * towardY) * this.#sin;
    const sin = across < 0 ? -this.#sin : this.#sin;
    const own = lengthOf(x, y);
    this.x = within ? towardX / length : (x * this.#cos - y * sin) / own;
    this.y = within ? towardY / length : (x * sin + y * this.#cos) / own;
  }
}
