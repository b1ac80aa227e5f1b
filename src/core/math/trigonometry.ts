// Engines round Math.sin and its kin differently. These use only + - * / and sqrt, on which all agree.

const RADIANS = Math.PI / 180;

function sineAfterQuarters(degrees: number, quarters: number): number {
  const turn = degrees % 360;
  const nearest = Math.round(turn / 90);
  const rest = (turn - nearest * 90) * RADIANS;
  const quadrant = (nearest + quarters) & 3;
  // The Taylor series of the cosine or the sine, within an ulp or two up to 45 degrees.
  const next = quadrant & 1 ? -1 : 1;
  let value = 1;
  for (let n = 16; n > 0; n -= 2) value = 1 - (value * rest * rest) / (n * (n + next));
  if (next > 0) value *= rest;
  return quadrant & 2 ? 0 - value : value;
}

/** The sine of an angle in degrees, the same in every engine and exact at right angles. */
export function sinDegrees(degrees: number): number {
  return sineAfterQuarters(degrees, 0);
}

/** The cosine of an angle in degrees, the same in every engine and exact at right angles. */
export function cosDegrees(degrees: number): number {
  return sineAfterQuarters(degrees, 1);
}

/** The arc tangent in degrees of a ratio from 0 to 1. */
function atanOfRatio(ratio: number): number {
  if (ratio === 1) return 45;
  // Halving the angle twice brings it under 11.25 degrees, where the series is short.
  const half = ratio / (1 + Math.sqrt(1 + ratio * ratio));
  const t = half / (1 + Math.sqrt(1 + half * half));
  let sum = 0;
  for (let n = 23; n > 0; n -= 2) sum = 1 / n - t * t * sum;
  return (4 * t * sum) / RADIANS;
}

/** The angle of the vector (x, y) in degrees, above -180 and up to 180. It is 0 for a zero vector. */
export function atan2Degrees(y: number, x: number): number {
  const across = Math.abs(x);
  const down = Math.abs(y);
  if (across === 0 && down === 0) return 0;
  const acute = down <= across ? atanOfRatio(down / across) : 90 - atanOfRatio(across / down);
  const angle = x < 0 ? 180 - acute : acute;
  return y < 0 && angle < 180 ? 0 - angle : angle;
}
