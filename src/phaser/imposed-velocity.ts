import type Phaser from 'phaser';
import type { Point } from '../core/math/index.ts';

type Body = Phaser.Physics.Arcade.Body;

/**
 * Lays a knockback or a status over the velocity that a game gives to a body, such as its player's. The body has the
 * imposed velocity only while Arcade Physics steps, so the game's `update` always finds and sets its own.
 */
export class ImposedVelocity {
  #imposed: Partial<Point> | undefined;
  /** The game's velocity, while the body has another. */
  own: Point | undefined;

  get active(): boolean {
    return this.#imposed !== undefined;
  }

  /** Sets what the next steps use. An axis that is left out stays the game's, and undefined ends it all. */
  set(body: Body, imposed: Partial<Point> | undefined): void {
    this.lift(body);
    this.#imposed = imposed;
    this.apply(body);
  }

  /** Call before Arcade Physics steps. */
  apply(body: Body): void {
    if (!this.#imposed || this.own) return;
    const { x, y } = body.velocity;
    this.own = { x, y };
    body.setVelocity(this.#imposed.x ?? x, this.#imposed.y ?? y);
  }

  /** Call after a frame's steps. */
  lift(body: Body): void {
    if (!this.own) return;
    for (const axis of ['x', 'y'] as const)
      if (this.#imposed?.[axis] !== undefined) body.velocity[axis] = this.own[axis];
    this.own = undefined;
  }
}
