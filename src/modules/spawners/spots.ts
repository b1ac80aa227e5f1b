import { Collider, Health, Playable, Transform } from '../../core/bodies/index.ts';
import type { ComponentData } from '../../core/ecs/index.ts';
import { cosDegrees, lengthOf, type Point, sinDegrees } from '../../core/math/index.ts';
import { Blocks } from '../../core/space/index.ts';
import { fitsAt, type Placement, raycast, type World } from '../../core/world/index.ts';
import type { Plan } from './plan.ts';

/** Why a spot won't do, in the order of the tests. */
export const REFUSALS = ['near a player', 'not free', 'in sight', 'unreachable'] as const;
export type Refusal = (typeof REFUSALS)[number];

/** How many random spots one search tests, and how many it draws to find those within the level. */
const TRIES = 12;
const DRAWS = 96;

/** The centre and the corners of a box, as shares of its size. */
const CORNERS = [
  [0, 0],
  [-0.5, -0.5],
  [0.5, -0.5],
  [-0.5, 0.5],
  [0.5, 0.5],
] as const;

type Size = readonly [number, number];

/** Finds places where an enemy may appear. */
export class SpawnSpots {
  /** The boxes that were spawned in this tick, which have no bodies until its end. */
  readonly taken: (Point & { size: Size })[] = [];
  readonly #world: World;

  constructor(world: World) {
    this.#world = world;
  }

  /** Where the living players are. */
  players(): Point[] {
    const world = this.#world;
    const living = world.query(Playable, Transform).filter((player) => !world.sim.isSpent(world.slotOf(player)));
    return living.map((player) => world.transform(player).getPosition());
  }

  /** Takes a random spot for a body with these components, or else tells the furthest test that any try failed. */
  take(slot: number, plan: Plan, parts: readonly ComponentData[]): Point | Refusal {
    const world = this.#world;
    const { width = 0, height = 0 } = parts.filter(({ type }) => type === Collider).at(-1)?.values ?? {};
    const size = [width, height] as Size;
    const placement = world.services.locomotions.all
      .find(({ component, placement }) => placement && parts.some(({ type }) => type === component))
      ?.placement?.(parts);
    const { sim, level } = world;
    const players = this.players();
    const home = world.transform(world.entityAt(slot)).getPosition();
    const roaming = plan.around === 'players' && players.length > 0;
    const inner = roaming ? plan.minDistance : 0;
    let furthest = 0;
    for (let draws = 0, tries = 0; draws < (plan.radius > 0 ? DRAWS : 1) && tries < TRIES; draws++) {
      const centre = roaming ? players[Math.floor(sim.random(slot) * players.length)]! : home;
      const distance = Math.sqrt(inner * inner + sim.random(slot) * (plan.radius * plan.radius - inner * inner));
      const angle = 360 * sim.random(slot);
      const x = Math.fround(centre.x + distance * cosDegrees(angle));
      const y = Math.fround(centre.y + distance * sinDegrees(angle));
      const { column, row } = level.cellAt({ x, y });
      if (level.bounded && !level.contains(column, row)) {
        furthest = Math.max(furthest, REFUSALS.indexOf('not free'));
        continue;
      }
      // Every other try is at the centre of its tile, since in a corridor little else fits a body.
      const centred = tries++ % 2 === 1 && level.bounded && plan.radius >= level.tileWidth;
      const drawn = centred ? level.cellCenter(column, row) : { x, y };
      // A body with legs stands on the floor below, if that is in the area. Otherwise it falls.
      const floor = placement?.floorUnder(drawn);
      const spot = floor && lengthOf(floor.x - centre.x, floor.y - centre.y) <= plan.radius ? floor : drawn;
      const refusal = this.#judge(spot, size, plan, players, home, placement);
      if (refusal === undefined) {
        this.taken.push({ ...spot, size });
        return spot;
      }
      furthest = Math.max(furthest, REFUSALS.indexOf(refusal));
    }
    return REFUSALS[furthest]!;
  }

  #judge(
    spot: Point,
    size: Size,
    plan: Plan,
    players: readonly Point[],
    home: Point,
    placement?: Placement,
  ): Refusal | undefined {
    const world = this.#world;
    const distanceTo = ({ x, y }: Point): number => lengthOf(x - spot.x, y - spot.y);
    if (players.some((player) => distanceTo(player) < plan.minDistance)) return 'near a player';
    const overlaps = (other: Point & { size: Size }): boolean =>
      2 * Math.abs(other.x - spot.x) < size[0] + other.size[0] &&
      2 * Math.abs(other.y - spot.y) < size[1] + other.size[1];
    // A body of no size must still be off the walls.
    const box = [Math.max(size[0], 1), Math.max(size[1], 1)] as const;
    if (this.taken.some(overlaps) || !fitsAt(world, spot, { size: box, entities: { with: [Health] } }))
      return 'not free';
    const seenBy = (player: Point): boolean =>
      distanceTo(player) <= plan.viewDistance &&
      CORNERS.some(
        ([across, down]) => !raycast(world, player, { x: spot.x + across * size[0], y: spot.y + down * size[1] }),
      );
    if (plan.hidden && players.some(seenBy)) return 'in sight';
    const radius = Math.max(...size) / 2;
    // One with no collider flies over walls.
    if (!plan.reachable || radius === 0 || !world.level.bounded) return undefined;
    const leadsTo = (end: Point): boolean => placement?.canReach(spot, end) ?? this.#leads(spot, end.x, end.y, radius);
    return (players.length > 0 ? players : [home]).some(leadsTo) ? undefined : 'unreachable';
  }

  /** A large body can't stand where a player hugs a wall, so it is enough to get beside it. */
  #leads(spot: Point, x: number, y: number, radius: number): boolean {
    const world = this.#world;
    return CORNERS.some(([across, down]) => {
      const end = { x: x + 2 * across * radius, y: y + 2 * down * radius };
      return (
        world.services.navigator.reachable(spot.x, spot.y, end.x, end.y, radius) &&
        (across === 0 || !raycast(world, { x, y }, end, { blocks: Blocks.Movement }))
      );
    });
  }
}
