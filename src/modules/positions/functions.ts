import { checkCoordinate, Transform } from '../../core/bodies/index.ts';
import type { Entity } from '../../core/ecs/index.ts';
import { checkInteger, FoecraftError, type Point, show } from '../../core/math/index.ts';
import type { PositionQuery, World } from '../../core/world/index.ts';
import { explainSpots, type SpotVerdict } from './explain.ts';
import { positionsIn } from './module.ts';

/** The point that a position query is about. */
export interface PositionTarget extends Point {
  /** The way it faces, for flanking. Default: toward the agent. */
  heading?: Point;
}

function readQuestion(
  world: World,
  agent: Entity,
  query: PositionQuery,
  about: PositionTarget,
): [number, Point, Point] {
  if (typeof query?.maxPath !== 'number' || typeof query.prefer?.room !== 'number')
    throw new FoecraftError(`Expected the result of definePositionQuery, but got ${show(query)}.`);
  const read = (what: string, point: Point): Point => ({
    x: checkCoordinate(`The target's ${what}x`, point?.x),
    y: checkCoordinate(`The target's ${what}y`, point.y),
  });
  return [world.lookup.slotWith(agent, Transform), read('', about), read('heading.', about.heading ?? { x: 0, y: 0 })];
}

/**
 * The best place for an agent to stand, or null if no spot passes. Inside a tick it waits its turn under the
 * budget: on 'pending', ask again in the next tick. Between ticks it answers at once and changes nothing.
 */
export function findPosition(
  world: World,
  agent: Entity,
  query: PositionQuery,
  about: PositionTarget,
): Point | 'pending' | null {
  const [slot, { x, y }, facing] = readQuestion(world, agent, query, about);
  const positions = positionsIn(world);
  if (world.sim.ecs.deferring && !positions.takeTurn(slot)) return 'pending';
  Object.assign(positions.survey, { aboutX: x, aboutY: y, facingX: facing.x, facingY: facing.y });
  return positions.search(slot, query) ? { x: positions.x, y: positions.y } : null;
}

/** Every spot of a query with its score, or the test that rejected it. It changes nothing. */
export function explainPositions(
  world: World,
  agent: Entity,
  query: PositionQuery,
  about: PositionTarget,
): SpotVerdict[] {
  const [slot, point, facing] = readQuestion(world, agent, query, about);
  return explainSpots(positionsIn(world), slot, query, point, facing);
}

/** Sets how many position queries get their turn in a tick. Default 16. */
export function setPositionBudget(world: World, queries: number): void {
  positionsIn(world).line.write(0, { budget: checkInteger('The position budget', queries, 1, 1 << 21) });
}
