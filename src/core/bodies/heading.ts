import { cosDegrees, sinDegrees } from '../math/index.ts';
import { Transform, Turning } from './components.ts';
import type { Simulation } from './simulation.ts';

/** The four ways that a sprite can face. Y points down. */
export const Direction = { Right: 'right', Down: 'down', Left: 'left', Up: 'up' } as const;
export type Direction = (typeof Direction)[keyof typeof Direction];

/** The direction nearest to a heading. The horizontal one wins an exact diagonal. */
export function directionOf(x: number, y: number): Direction {
  if (Math.abs(x) >= Math.abs(y)) return x < 0 ? Direction.Left : Direction.Right;
  return y < 0 ? Direction.Up : Direction.Down;
}

/** Makes the system that turns headings the short way toward the ones wanted. From exactly opposite, it turns clockwise. */
export function turnSystem(sim: Simulation): () => void {
  const turners = sim.ecs.query([Turning, Transform]);
  const step = { degrees: 0, cos: 1, sin: 0 };
  return () => {
    const count = turners.refresh();
    const { rate, towardX, towardY } = sim.turnings.fields;
    const { headingX, headingY } = sim.transforms.fields;
    for (let i = 0; i < count; i++) {
      const slot = turners.slots[i]!;
      const wantedX = towardX[slot]!;
      const wantedY = towardY[slot]!;
      if ((wantedX === 0 && wantedY === 0) || rate[slot] === 0) continue;
      const degrees = Math.min(180, rate[slot]! / sim.tickRate);
      if (degrees !== step.degrees) {
        step.degrees = degrees;
        step.cos = cosDegrees(degrees);
        step.sin = sinDegrees(degrees);
      }
      const x = headingX[slot]!;
      const y = headingY[slot]!;
      const across = x * wantedY - y * wantedX;
      // The sine of the angle that one step would leave.
      const left = Math.abs(across) * step.cos - (x * wantedX + y * wantedY) * step.sin;
      if (left <= 1e-6 * step.sin) {
        headingX[slot] = wantedX;
        headingY[slot] = wantedY;
        towardX[slot] = towardY[slot] = 0;
        continue;
      }
      const sin = across < 0 ? -step.sin : step.sin;
      const length = Math.sqrt(x * x + y * y);
      headingX[slot] = (x * step.cos - y * sin) / length;
      headingY[slot] = (x * sin + y * step.cos) / length;
    }
  };
}
