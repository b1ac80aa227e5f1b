import type { Simulation } from '../../core/bodies/index.ts';
import type { Entity } from '../../core/ecs/index.ts';
import type { Point } from '../../core/math/index.ts';
import { explainSpots, type PositionQuery, Positions } from '../../modules/positions/index.ts';
import { blend, COLORS } from './shapes.ts';
import type { Sketch } from './sketch.ts';

/** Seconds for which an agent's spots stay on show after it asked. */
const SHOWN = 2;

interface Question {
  entity: Entity;
  tick: number;
  query: PositionQuery;
  about: Point;
  facing: Point;
}

/** The last position query of each slot. A world keeps no record of them, so this listens from when it is made. */
export class Questions {
  readonly #sim: Simulation;
  readonly #last = new Map<number, Question>();

  constructor(sim: Simulation) {
    this.#sim = sim;
    const positions = sim.shared(Positions);
    const find = positions.find.bind(positions);
    positions.find = (slot, query) => {
      const { aboutX, aboutY, facingX, facingY } = positions.survey;
      const about = { x: aboutX, y: aboutY };
      const facing = { x: facingX, y: facingY };
      this.#last.set(slot, { entity: sim.ecs.handleAt(slot), tick: sim.tick, query, about, facing });
      return find(slot, query);
    };
  }

  recent(slot: number): Question | undefined {
    const { ecs, tick, tickRate } = this.#sim;
    const question = this.#last.get(slot);
    const fresh = question && question.tick <= tick && tick - question.tick <= SHOWN * tickRate;
    return fresh && question.entity === ecs.handleAt(slot) ? question : undefined;
  }
}

/** The spots of the selected agent's last query, judged as things stand: greener and larger the better. */
export function drawSpots(sketch: Sketch): void {
  const { sim, selected } = sketch;
  const question = sim.shared(Questions).recent(selected);
  if (!question) return;
  const spots = explainSpots(sim.shared(Positions), selected, question.query, question.about, question.facing);
  const scores = spots.flatMap(({ score }) => score ?? []).sort((a, b) => a - b);
  const [least = 0, most = 0] = [scores[0], scores.at(-1)];
  for (const spot of spots) {
    const share = most > least ? ((spot.score ?? least) - least) / (most - least) : 1;
    if (spot.rejected === 'solid' || sim.level.isSolid(sim.level.columnAt(spot.x), sim.level.rowAt(spot.y))) continue;
    if (spot.rejected) sketch.marker(selected, spot, 'cross', 5, COLORS.rejected);
    else if (spot.best) sketch.marker(selected, spot, 'diamond', 13, COLORS.calm);
    else sketch.marker(selected, spot, 'dot', 3 + 4 * share, blend(COLORS.wary, COLORS.calm, share));
  }
}
