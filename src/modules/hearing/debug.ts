import type { ModuleTools, Sketch } from '../../core/debug/index.ts';
import { COLORS } from '../../core/debug/index.ts';
import { hearingIn, hearingModule } from './module.ts';

/** A ring at the furthest that each recent noise can carry, which walls shorten. Those of shouts are dashed. */
function drawNoise(sketch: Sketch): void {
  const { tick, tickRate } = sketch.sim;
  const { noises } = hearingIn(sketch.world);
  for (let row = noises.count - 1, drawn = 0; row >= 0; row--) {
    const { x, y, radius, shout, tick: sounded } = noises.read(row);
    if (!sketch.shows(x, y, radius)) continue;
    if (++drawn > sketch.limit) {
      sketch.overflow();
      return;
    }
    const fresh = sounded === 0 ? 1 : Math.max(0.1, 1 - (2 * (tick - sounded)) / tickRate);
    sketch.add(
      -1,
      { type: 'circle', x, y, radius },
      { color: COLORS.noise, fill: 0.06 * fresh, stroke: 0.8 * fresh, dashed: shout },
    );
  }
}

export const hearingTools: ModuleTools = {
  module: hearingModule,
  layers: { noise: { legend: ['Noise', 'How far it can carry. Shouts are dashed.'], draw: drawNoise } },
};
