import type { PlayerInput } from 'foecraft';

export type Input = Required<PlayerInput>;

const isAxis = (value: unknown): value is number => typeof value === 'number' && Math.abs(value) <= 1;

/** A message as input, or undefined if it is anything else. `allowed` holds the buttons that players may press. */
export function readInput(message: unknown, allowed: number): Input | undefined {
  if (typeof message !== 'object' || message === null) return undefined;
  const { x, y, buttons } = message as Record<string, unknown>;
  if (!isAxis(x) || !isAxis(y) || typeof buttons !== 'number' || (buttons & allowed) !== buttons) return undefined;
  return { x, y, buttons };
}

/** One player's place in a room. However often input comes, the world takes one a tick, so sending more gains nothing. */
export class Seat {
  /** The session that sits here, or ''. */
  sessionId = '';
  #latest: Input = { x: 0, y: 0, buttons: 0 };
  #tapped = 0;

  give(input: Input): void {
    this.#latest = input;
    this.#tapped |= input.buttons;
  }

  /** The latest input, with any button that went down and up again since the last tick. */
  take(): Input {
    const input = { ...this.#latest, buttons: this.#latest.buttons | this.#tapped };
    this.#tapped = 0;
    return input;
  }

  /** Lets go of the stick and the buttons. */
  release(): void {
    this.#latest = { x: 0, y: 0, buttons: 0 };
  }

  /** Frees the seat and lets go of its controls. The next tick alone sees `parting` buttons. */
  vacate(parting: number): void {
    this.sessionId = '';
    this.release();
    this.#tapped = parting;
  }
}
