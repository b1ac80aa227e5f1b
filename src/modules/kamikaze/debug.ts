import { Playable, Transform, Velocity } from '../../core/bodies/index.ts';
import type { Explanation, ModuleTools } from '../../core/debug/index.ts';
import { byDistance, labelOf, round } from '../../core/debug/index.ts';
import type { Entity } from '../../core/ecs/index.ts';
import { F32_MAX } from '../../core/math/index.ts';
import type { World } from '../../core/world/index.ts';
import { AI, type Kamikazes } from './kamikaze.ts';
import { kamikazeModule } from './module.ts';

declare module '../../core/debug/tools.ts' {
  interface Explanation {
    /** For a kamikaze: the nearest hostile player or Prey, or whom it was set on, if there is one. */
    chase?: {
      nearest: Entity;
      distance: number;
      detection: number;
      strikeRange: number;
      missing?: string;
      forced?: true;
    };
  }
}

function chaseOf(world: World, entity: Entity): NonNullable<Explanation['chase']> {
  const { detection, strikeRange } = world.get(entity, AI);
  const { targets } = world.use(kamikazeModule) as Kamikazes;
  const slot = world.slotOf(entity);
  const target = world.entityAt(targets.nearest(slot));
  const [{ entity: nearest, distance } = { entity: 0, distance: 0 }] = byDistance(
    world,
    entity,
    target ? [target] : [],
  );
  const missing = [Transform, Velocity].find((type) => !world.hasComponent(entity, type))?.componentName;
  return {
    nearest,
    distance,
    detection,
    strikeRange,
    ...(missing && { missing }),
    ...(targets.forced(slot) >= 0 && { forced: true }),
  };
}

function ofChase(
  world: World,
  { nearest, distance, detection, strikeRange, missing, forced }: NonNullable<Explanation['chase']>,
): string {
  if (missing) return `It can't chase, because it has no ${missing}.`;
  if (!nearest)
    return `It stands still, because no ${world.query(Playable).length > 0 ? 'hostile ' : ''}player is alive.`;
  if (forced) return `It was set on ${labelOf(world, nearest)}, ${round(distance)} units away.`;
  const player = `The nearest ${world.hasComponent(nearest, Playable) ? 'player' : 'prey'} is ${labelOf(world, nearest)}, ${round(distance)} units away`;
  if (distance > detection) return `${player}, beyond its detection of ${round(detection)}, so it stands still.`;
  const within = detection < F32_MAX ? `, within its detection of ${round(detection)}` : '';
  return `${player}${within}. ${strikeRange > 0 ? `It will strike within ${round(strikeRange)}` : 'It never strikes'}.`;
}

export const kamikazeTools: ModuleTools = {
  module: kamikazeModule,
  explain(world, explanation) {
    if (!world.hasComponent(explanation.entity, AI)) return [];
    explanation.chase = chaseOf(world, explanation.entity);
    return [ofChase(world, explanation.chase)];
  },
};
