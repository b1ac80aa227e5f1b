/** The directions, by the low two bits of a facing. */
export const DIRECTIONS = ['right', 'down', 'left', 'up'] as const;

/** A facing's bit for "it last went left", for art with only two sides. */
export const LEFTWARD = 4;

/** The facing of an entity that has not been animated yet. */
export const UNFACED = -1;

/** A facing holds until the heading is 10° past the diagonal: cos 55°. */
const FACING_THRESHOLD = 0.573576;

/** A side holds until the heading is 10° past the vertical: sin 10°. */
const SIDE_THRESHOLD = 0.173648;

/** The facing that follows `facing` for the unit heading in a slot. */
export function nextFacing(facing: number, headingX: Float32Array, headingY: Float32Array, slot: number): number {
  const x = headingX[slot]!;
  const y = headingY[slot]!;
  const fresh = facing === UNFACED;
  let direction = facing & 3;
  const along = (direction & 1 ? y : x) * (direction & 2 ? -1 : 1);
  if (fresh || along < FACING_THRESHOLD) direction = Math.abs(x) >= Math.abs(y) ? (x < 0 ? 2 : 0) : y < 0 ? 3 : 1;
  if (!fresh && Math.abs(x) < SIDE_THRESHOLD) return direction | (facing & LEFTWARD);
  return x < 0 ? direction | LEFTWARD : direction;
}
