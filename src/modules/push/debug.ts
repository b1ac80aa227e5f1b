import { Transform } from '../../core/bodies/index.ts';
import type { Explanation, ModuleTools, Sketch } from '../../core/debug/index.ts';
import { COLORS, place } from '../../core/debug/index.ts';
import { slotOf } from '../../core/ecs/index.ts';
import type { Point } from '../../core/math/index.ts';
import type { World } from '../../core/world/index.ts';
import { forcedMoveOf } from './functions.ts';
import { pushesIn, pushModule } from './module.ts';

const DOING = { push: 'is being pushed', dash: 'is dashing', leap: 'is leaping' } as const;

/** What is left of an entity's forced move, and where that would take it but for walls. */
function restOf(world: World, slot: number, from: Point): { seconds: number; end: Point } {
  const { x, y, ticks, done } = pushesIn(world).store.fields;
  const seconds = (ticks[slot]! - done[slot]!) / world.tickRate;
  return { seconds, end: { x: from.x + x[slot]! * seconds, y: from.y + y[slot]! * seconds } };
}

function explain(world: World, { entity }: Explanation): string[] {
  const move = forcedMoveOf(world, entity);
  if (!move || !world.hasComponent(entity, Transform)) return [];
  const slot = slotOf(entity);
  const { seconds, end } = restOf(world, slot, world.transform(entity).getPosition());
  const wall = pushesIn(world).store.fields.bumped[slot] ? ', but a wall has stopped it' : '';
  return [`It ${DOING[move]} toward ${place(end)} for ${Math.round(100 * seconds) / 100} s more${wall}.`];
}

function drawMoves(sketch: Sketch): void {
  sketch.each(pushesIn(sketch.world).store, sketch.limit, (slot) => {
    const from = sketch.at(slot);
    return sketch.line(slot, [from, restOf(sketch.world, slot, from).end], COLORS.wary, 0.9, true);
  });
}

export const pushTools: ModuleTools = { module: pushModule, explain, layers: { paths: { draw: drawMoves } } };
