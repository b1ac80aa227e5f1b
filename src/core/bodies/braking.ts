/**
 * The greatest speed from which a body can stop within `distance`, when it sheds `brake` world units a second in each
 * tick. It keeps a tenth of the distance to spare.
 */
export function brakingSpeed(brake: number, distance: number, tickRate: number): number {
  return Math.sqrt(brake * (brake / 4 + 1.8 * distance * tickRate)) - brake / 2;
}
