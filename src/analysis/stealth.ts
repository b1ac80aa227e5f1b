import { Controls, Playable, Transform } from '../core/bodies/index.ts';
import { type Entity, slotOf } from '../core/ecs/index.ts';
import { type Bounds, lengthOf, type Point, show } from '../core/math/index.ts';
import type { World } from '../core/world/index.ts';
import { Legs } from '../modules/platform/index.ts';
import { EXIT_DEPTH } from './exits.ts';
import type { Patrols } from './patrols.ts';
import { type Place, Places } from './places.ts';
import { safeIntervalSearch } from './safe-interval-search.ts';
import { followWay, visitsTo, type WayPoint, wayOf } from './way.ts';

/** What the search for an unseen way from the first player to an exit came to. */
export interface Stealth {
  /** 'skipped' when the scene has no player that can walk, one with legs, or no exit. */
  outcome: 'found' | 'none' | 'skipped';
  /** The outcome in a sentence, with the bounds of a search that found nothing. */
  summary: string;
  /** The way, which the real simulation has confirmed. Empty unless one was found. */
  way: WayPoint[];
  /** If none was found: the furthest places reached unseen, each beside one that never could be. */
  stoppedAt: Point[];
  /** If none was found: the place reached that is nearest to an exit. */
  closest?: Point;
  /** The classes of objects that were left out and may be enemies, if any. A way holds only if none of them is. */
  leftOut?: string[];
  /** How far the search looked: seconds of play, world units between places, and places in time tried. */
  bounds: { seconds: number; spacing: number; visits: number };
}

/** How many ways may fail in the real simulation before the search gives up. */
const MAX_ATTEMPTS = 25;
/** Seconds of play that the first search covers. Most levels need no more, and a longer one costs more. */
const FIRST_SECONDS = 45;
/** Seconds either side of a failure that are ruled out. */
const MARGIN_SECONDS = 0.25;

/** World units from a box's centre to where it would overlap one of the exits. */
function distanceToExits(exits: readonly Bounds[], width: number, height: number): (point: Point) => number {
  const [reachX, reachY] = [Math.max(0, width / 2 - EXIT_DEPTH), Math.max(0, height / 2 - EXIT_DEPTH)];
  return ({ x, y }) =>
    exits.reduce((least, { left, top, right, bottom }) => {
      return Math.min(
        least,
        lengthOf(
          Math.max(0, left - reachX - x, x - right - reachX),
          Math.max(0, top - reachY - y, y - bottom - reachY),
        ),
      );
    }, Infinity);
}

/** Plays a way in a fresh world. Returns the tick at which the player was seen or fell short, or 0 if it got through. */
function firstFailure(world: World, player: Entity, way: WayPoint[], distanceLeft: (point: Point) => number): number {
  const lastTick = Math.ceil(way.at(-1)!.time * world.tickRate) + 1;
  while (world.tick < lastTick) {
    followWay(world, player, way);
    world.step();
    if (!world.isAlive(player) || world.events.some(({ type, target }) => type === 'spotted' && target === player))
      return world.tick;
  }
  return distanceLeft(world.transform(player).getPosition()) < 0.25 ? 0 : lastTick;
}

function frontierOf(places: Places, distanceLeft: (point: Point) => number): Pick<Stealth, 'stoppedAt' | 'closest'> {
  const isReached = (place: Place | null): place is Place => place !== null && place.arrivals.length > 0;
  const reached = [...places.all.values()].filter(isReached);
  const edge = reached.filter(({ neighbours }) => neighbours?.some((next) => !isReached(next)) ?? true);
  const { x, y } = reached.reduce(
    (best, place) => (distanceLeft(place) < distanceLeft(best) ? place : best),
    places.start,
  );
  return {
    stoppedAt: (reached.length > 0 ? edge : [places.start]).map((place) => ({ x: place.x, y: place.y })),
    closest: { x, y },
  };
}

interface StealthSearch {
  /** Gives the scene afresh. */
  makeWorld(): World;
  /** Follows one such world. */
  patrols: Patrols;
  seconds: number;
  maxVisits: number;
  /** The classes of the objects that may be enemies, but are not in the world. */
  leftOut: string[];
}

function confirmation(leftOut: readonly string[]): string {
  if (leftOut.length === 0) return 'The simulation confirms it.';
  const more = leftOut.length > 1 ? ` and ${leftOut.length - 1} more` : '';
  return `It is not confirmed: objects of class ${show(leftOut[0])}${more} are left out, and may be enemies.`;
}

export function stealthOf({ makeWorld, patrols, seconds, maxVisits, leftOut }: StealthSearch): Stealth {
  const world = makeWorld();
  const { tickRate, level } = world;
  const bounds = { seconds: 0, spacing: Math.max(level.tileWidth, level.tileHeight) / 2, visits: 0 };
  const nothing = { way: [], stoppedAt: [], bounds, ...(leftOut.length > 0 && { leftOut }) };
  const player = world.query(Playable, Controls, Transform).find((entity) => world.get(entity, Controls).speed > 0);
  const exits = world.query(Transform).filter((entity) => world.kindOf(entity) === 'exit');
  if (!player || exits.length === 0) {
    return {
      outcome: 'skipped',
      summary: `There is no ${player ? 'exit' : 'player that can walk'}, so no unseen way was looked for.`,
      ...nothing,
    };
  }
  if (world.hasComponent(player, Legs)) {
    return {
      outcome: 'skipped',
      summary: 'The player has legs, and unseen ways are looked for only from above.',
      ...nothing,
    };
  }
  const size = world.sim.colliders.table.read(slotOf(player));
  const distanceLeft = distanceToExits(
    exits.map((exit) => world.transform(exit).getBounds()),
    size.width,
    size.height,
  );
  const places = new Places(patrols, world.transform(player).getPosition(), size);
  const speed = world.get(player, Controls).speed / tickRate;
  const start = world.snapshot();

  let why = '';
  for (let attempt = 1, horizon = Math.min(seconds, FIRST_SECONDS); why === ''; ) {
    const lastTick = patrols.cover(horizon);
    bounds.seconds = lastTick / tickRate;
    places.reset(lastTick);
    const { goal, visits } = safeIntervalSearch({ places, speed, distanceLeft, maxVisits });
    bounds.visits = visits;
    if (!goal) {
      if (visits >= maxVisits) why = `the search stopped at its limit of ${maxVisits} places in time`;
      else if (horizon === seconds)
        why = visits === 0 ? 'the player is seen where it starts' : 'every way is seen or walled off';
      horizon = seconds;
      continue;
    }
    const steps = visitsTo(goal);
    const way = wayOf(steps, tickRate);
    world.restore(start);
    const failure = firstFailure(world, player, way, distanceLeft);
    if (failure === 0) {
      const waits = way.filter(({ wait }) => wait > 0).length;
      const summary = `An unseen way reaches the exit in ${way.at(-1)!.time.toFixed(1)} s, with ${waits} wait${waits === 1 ? '' : 's'}. ${confirmation(leftOut)}`;
      return { outcome: 'found', summary, ...nothing, way };
    }
    const margin = MARGIN_SECONDS * tickRate * attempt;
    places.ruleOut(
      (steps.find((_, i) => (steps[i + 1]?.departure ?? Infinity) >= failure) ?? goal).place,
      failure - margin,
      failure + margin,
    );
    if (attempt++ === MAX_ATTEMPTS) why = `${MAX_ATTEMPTS} ways that looked unseen were all seen in the simulation`;
  }
  const within = `within ${Math.round(bounds.seconds)} s of play, on points ${bounds.spacing} units apart, with doors as they start`;
  return {
    outcome: 'none',
    summary: `No unseen way was found ${within}: ${why}.`,
    ...nothing,
    ...frontierOf(places, distanceLeft),
  };
}
