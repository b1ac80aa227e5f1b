import type { ModuleTools, Sketch } from '../../core/debug/index.ts';
import { blend, COLORS } from '../../core/debug/index.ts';
import type { Entity } from '../../core/ecs/index.ts';
import type { Point } from '../../core/math/index.ts';
import { isInWall } from '../../core/space/index.ts';
import type { PositionQuery, World } from '../../core/world/index.ts';
import { explainSpots } from './explain.ts';
import { positionModule, positionsIn } from './module.ts';

/** Seconds for which an agent's spots stay on show after it asked. */
const SHOWN = 2;

interface Question {
  entity: Entity;
  tick: number;
  query: PositionQuery;
  about: Point;
}

/** The last position query of each slot, by world. A world keeps no record of them itself. */
const listening = new WeakMap<World, Map<number, Question>>();

/** Listens to a world's position queries from the first call on. */
function questionsOf(world: World): Map<number, Question> {
  const last = listening.get(world) ?? new Map<number, Question>();
  listening.set(world, last);
  positionsIn(world).onQuery ??= (slot, query, { x, y }) => {
    last.set(slot, { entity: world.entityAt(slot), tick: world.tick, query, about: { x, y } });
  };
  return last;
}

function recentQuestion(world: World, slot: number): Question | undefined {
  const { tick, tickRate } = world;
  const question = questionsOf(world).get(slot);
  const fresh = question && question.tick <= tick && tick - question.tick <= SHOWN * tickRate;
  return fresh && question.entity === world.entityAt(slot) ? question : undefined;
}

/** The spots of the selected agent's last query, judged as things stand: greener and larger the better. */
function drawSpots(sketch: Sketch): void {
  const { sim, world, selected } = sketch;
  const question = recentQuestion(world, selected);
  if (!question) return;
  const spots = explainSpots(positionsIn(world), selected, question.query, question.about);
  const scores = spots.flatMap(({ score }) => score ?? []).sort((a, b) => a - b);
  const [least = 0, most = 0] = [scores[0], scores.at(-1)];
  for (const spot of spots) {
    const share = most > least ? ((spot.score ?? least) - least) / (most - least) : 1;
    if (spot.rejected === 'solid' || isInWall(sim.level, spot)) continue;
    if (spot.rejected) sketch.marker(selected, spot, 'cross', 5, COLORS.rejected);
    else if (spot.best) sketch.marker(selected, spot, 'diamond', 13, COLORS.calm);
    else sketch.marker(selected, spot, 'dot', 3 + 4 * share, blend(COLORS.wary, COLORS.calm, share));
  }
}

export const positionTools: ModuleTools = {
  module: positionModule,
  layers: { spots: { legend: ['Scored spots', 'Where the selected enemy could stand.'], draw: drawSpots } },
  watch: questionsOf,
};
