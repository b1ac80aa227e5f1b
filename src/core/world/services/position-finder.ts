import type { Entity } from '../../ecs/index.ts';
import type { Point } from '../../math/index.ts';
import type { World } from '../world.ts';

/** How much each quality of a spot counts. Each is worth from 0 to 1, and a negative weight seeks its opposite. */
export interface PositionWeights {
  /** 1 in the middle of the band, and 0 at its edges. */
  band?: number;
  /** 0 in front of the target, and 1 at its side or behind it. */
  flank?: number;
  /** 1 with no ally within three tiles, or within twice `room` if that is more. */
  room?: number;
  /** 1 where a wall or an obstacle would stop a shot from the target. */
  cover?: number;
  /** 1 where the agent has a clear shot. */
  clearShot?: number;
  /** 1 where the agent stands, and 0 a walk of `maxPath` away. */
  path?: number;
}

export interface PositionQueryOptions {
  /** Rings across the band round the target, a grid round the target, or a grid of what the agent can walk to. */
  spots: 'ring' | 'grid' | 'reachable';
  /** How many rings. Default 3. */
  rings?: number;
  /** Spots on each ring. Default 16. */
  count?: number;
  /** How far a grid extends, or the walk to a reachable spot, in world units. Default 96. */
  radius?: number;
  /** The distance between the spots of a grid, in world units. Default 16. */
  spacing?: number;
  /** Keeps spots at these distances from the target. Default: the band of the agent's Weapon for rings, else any. */
  band?: readonly [number, number] | 'weapon';
  /** Keeps spots at least this many degrees round from the target's front. Default 0. */
  flank?: number;
  /** Keeps spots at least this far from every ally, centre to centre, in world units. Default 0. */
  room?: number;
  /** Keeps spots in cover from the target. Default false. */
  cover?: boolean;
  /** Keeps spots with a clear shot at the target. Default false. */
  clearShot?: boolean;
  /** Keeps spots within this walk of the agent, in world units. Default 320, or `radius` for 'reachable'. */
  maxPath?: number;
  /** Default { path: 1 }: the nearest spot that passes. */
  prefer?: PositionWeights;
  /** Tests of your own, by name. A spot must pass them all, and `explainPositions` names the one that it failed. */
  tests?: Readonly<Record<string, (spot: Spot) => boolean>>;
  /** Scores of your own, by name. Each is added to the spot's score as it is. */
  scores?: Readonly<Record<string, (spot: Spot) => number>>;
}

/** A spot under test, for a query's own tests and scores. They must change nothing. The object is reused. */
export interface Spot extends Readonly<Point> {
  readonly world: World;
  /** Who asks. */
  readonly entity: Entity;
  /** The point that the query is about. */
  readonly about: Readonly<Point>;
}

/** A checked question about where to stand. It holds no state, so worlds and agents can share it. */
export interface PositionQuery
  extends Readonly<Required<Omit<PositionQueryOptions, 'band' | 'prefer' | 'tests' | 'scores'>>>,
    Readonly<Pick<PositionQueryOptions, 'tests' | 'scores'>> {
  readonly band: PositionQueryOptions['band'];
  readonly prefer: Readonly<Required<PositionWeights>>;
}

/** What `Agent` asks of position queries. */
export interface PositionFinder extends Readonly<Point> {
  /** Looks for the best spot about a point in the agent's turn, and leaves it in `x` and `y`. */
  find(slot: number, query: PositionQuery, about: Point): 'pending' | 'found' | 'none';
}
