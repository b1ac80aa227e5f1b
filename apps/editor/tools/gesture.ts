import type { Point } from 'foecraft';

/** The pointer in the world, and the keys that are held. */
export interface PointerState extends Point {
  /** Shift: adds to a selection, or keeps a cone's range. */
  readonly shift: boolean;
  /** Alt: no snapping, or picks a tile. */
  readonly alt: boolean;
  /** Whether it was the right button that went down. */
  readonly rightButton: boolean;
}

/** What a tool does between a button's going down and its coming up. */
export interface Gesture {
  move(to: PointerState): void;
  end(at: PointerState): void;
}
