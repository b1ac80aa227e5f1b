import { Playable, Team, Transform } from '../../core/bodies/index.ts';
import type { ModuleTools } from '../../core/debug/index.ts';
import { blockerName, byDistance, labelOf, percent, round } from '../../core/debug/index.ts';
import type { Entity } from '../../core/ecs/index.ts';
import { slotOf } from '../../core/ecs/index.ts';
import { atan2Degrees } from '../../core/math/index.ts';
import type { SightVerdict, World } from '../../core/world/index.ts';
import { drawCones, drawLabels, drawRays } from './debug-overlay.ts';
import { sightModule } from './module.ts';
import { Sight } from './sight.ts';

/** Whether one of an entity's foes is in its sight, and why. */
export interface FoeInSight {
  entity: Entity;
  /** Whether it saw this foe at its last look, which may be a few ticks ago. */
  seen: boolean;
  /** The test of sight as things stand now. */
  verdict: SightVerdict;
}

declare module '../../core/debug/tools.ts' {
  interface Explanation {
    /** Its foes: all that it sees, then the nearest others. */
    sight?: FoeInSight[];
  }
}

/** How many foes that it doesn't see are explained. */
const MOST_UNSEEN = 5;

function foesOf(world: World, entity: Entity): FoeInSight[] {
  const seen = world.seenBy(entity).filter((other) => world.hasComponent(other, Transform));
  const visible = new Set([...world.query(Playable, Transform), ...world.query(Team, Transform)]);
  const hostile = [...visible].filter(
    (other) => world.sim.isHostile(slotOf(entity), slotOf(other)) && !seen.includes(other),
  );
  const unseen = byDistance(world, entity, hostile).slice(0, MOST_UNSEEN);
  return [...seen, ...unseen.map((foe) => foe.entity)].map((foe, i) => ({
    entity: foe,
    seen: i < seen.length,
    verdict: world.checkSight(entity, foe),
  }));
}

function whyUnseen(world: World, observer: Entity, { entity, seen, verdict }: FoeInSight): string {
  const { range, loseRange, fov, minRays } = world.get(observer, Sight);
  if (verdict.reason === 'out-of-range') {
    const { distance, visibility = 1 } = verdict;
    const dimmed = visibility < 1 ? ` for a visibility of ${percent(visibility)}` : '';
    return `${Math.round(distance)} units away, beyond its range of ${round(visibility * (seen ? loseRange : range))}${dimmed}`;
  }
  if (verdict.reason === 'outside-cone') {
    const [from, to] = [world.transform(observer).getPosition(), world.transform(entity).getPosition()];
    const off = Math.abs(
      ((atan2Degrees(to.y - from.y, to.x - from.x) - world.transform(observer).getAngle() + 540) % 360) - 180,
    );
    return `${Math.round(off)}° off its heading, and its cone reaches ${round(fov / 2)}°`;
  }
  const blockers = new Set(verdict.rays.flatMap(({ blocker }) => (blocker ? [blockerName(world, blocker)] : [])));
  const through = verdict.rays.filter(({ result }) => result === 'seen').length;
  const hidden = blockers.size > 0 ? `hidden behind ${[...blockers].join(' and ')}` : 'only partly in view';
  return through > 0 ? `${hidden}, so ${through} of the ${minRays} rays it needs get through` : hidden;
}

function ofFoe(world: World, observer: Entity, foe: FoeInSight): string {
  const { seen, verdict } = foe;
  const who = labelOf(world, foe.entity);
  const rays = `${verdict.rays.filter(({ result }) => result === 'seen').length} of ${verdict.rays.length} rays`;
  if (verdict.visible && seen) return `It sees ${who}, ${Math.round(verdict.distance)} units away, with ${rays}.`;
  if (verdict.visible) return `It will see ${who} at its next look: ${rays} get through now.`;
  return `${seen ? `It is about to lose sight of ${who}` : `It doesn't see ${who}`}: ${whyUnseen(world, observer, foe)}.`;
}

export const sightTools: ModuleTools = {
  module: sightModule,
  explain(world, explanation) {
    const { entity } = explanation;
    if (!world.hasComponent(entity, Sight) || !world.hasComponent(entity, Transform)) return [];
    explanation.sight = foesOf(world, entity);
    return explanation.sight.length > 0
      ? explanation.sight.map((foe) => ofFoe(world, entity, foe))
      : ['It has no foe to look for.'];
  },
  layers: {
    cones: { legend: ['Cones', 'Green is calm, yellow wary and red alert.'], draw: drawCones },
    rays: { legend: ['Rays', 'Red sees, yellow is blocked, grey is out of view.'], draw: drawRays },
    labels: { legend: ['Labels', 'The state of each watcher.'], draw: drawLabels },
  },
};
