import { Transform, Turning } from './components.ts';
import type { Simulation } from './simulation.ts';
import { TurnLimiter } from './turn.ts';

/** The four ways that a sprite can face. Y points down. */
export const Direction = { Right: 'right', Down: 'down', Left: 'left', Up: 'up' } as const;
export type Direction = (typeof Direction)[keyof typeof Direction];

/** The direction nearest to a heading. The horizontal one wins an exact diagonal. */
export function directionOf(x: number, y: number): Direction {
  if (Math.abs(x) >= Math.abs(y)) return x < 0 ? Direction.Left : Direction.Right;
  return y < 0 ? Direction.Up : Direction.Down;
}

/** Makes the system that turns headings toward the ones wanted, at the rate of their Turning. */
export function turnSystem(sim: Simulation): () => void {
  const turners = sim.ecs.query([Turning, Transform]);
  // The slack keeps rounding from adding a tick to a turn that takes a whole number of them.
  const turn = new TurnLimiter(1e-6);
  return () => {
    const count = turners.refresh();
    const { rate, towardX, towardY } = sim.turnings.fields;
    const { headingX, headingY } = sim.transforms.fields;
    for (let i = 0, { slots } = turners; i < count; i++) {
      const slot = slots[i]!;
      if ((towardX[slot] === 0 && towardY[slot] === 0) || rate[slot] === 0) continue;
      turn.x = headingX[slot]!;
      turn.y = headingY[slot]!;
      turn.towardX = towardX[slot]!;
      turn.towardY = towardY[slot]!;
      turn.degrees = rate[slot]! / sim.tickRate;
      const arrived = turn.arrives() || turn.run();
      headingX[slot] = arrived ? turn.towardX : turn.x;
      headingY[slot] = arrived ? turn.towardY : turn.y;
      if (arrived) towardX[slot] = towardY[slot] = 0;
    }
  };
}
