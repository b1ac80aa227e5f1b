import { checkCoordinate } from '../../core/bodies/index.ts';
import { checkBoolean, checkKeys, checkNumber, checkPair, FoecraftError, type Point } from '../../core/math/index.ts';
import { checkLevel, type Level } from '../../core/space/index.ts';
import { BODY, checkGravity } from '../../core/world/index.ts';
import { runWarmUp, type WarmUpProgress } from '../paths/warm-up.ts';
import { bodyFor, gaitOf } from './graph/gait.ts';
import { PlatformGraph } from './graph/graph.ts';
import {
  FROM_X,
  FROM_Y,
  KIND,
  LAUNCH,
  LINK_KINDS,
  moveSize,
  Pilot,
  RIDE,
  TELEPORT,
  TO_X,
  TO_Y,
  WALK,
} from './graph/link.ts';
import { PlatformSearch } from './graph/search.ts';
import type { Surface } from './graph/surfaces.ts';
import { LEGS_KEYS, Legs, type LegsOptions } from './legs.ts';

/** The body that paths are for. */
export interface PlatformPathfinderOptions {
  /** Default: the level's. */
  gravity?: number;
  /** The width and height of its box. Default [12, 12]. */
  size?: readonly [number, number];
  /** World units a second. Default 60. */
  speed?: number;
  legs?: LegsOptions;
  /** The ticks a second with which jumps are proved. Default 60. */
  tickRate?: number;
}

/** One part of a way. Its points are those of the body's centre. */
export interface PlatformLink {
  kind: (typeof LINK_KINDS)[number];
  from: Point;
  to: Point;
  /** The upward speed with which it leaves the ground, in world units a second, or 0. */
  launch: number;
  /** Where it is in each tick, from start to end. For a walk, a ride or a teleport, only those two. */
  points: Point[];
}

export interface PlatformPath {
  links: PlatformLink[];
  /** About how long it takes. */
  seconds: number;
  /** It ends as near as it can to a goal that cannot be reached. */
  partial: boolean;
}

/** A straight stretch along which the body's centre can stand, or with `ladder` one place on a ladder. */
export interface PlatformSurface {
  from: Point;
  to: Point;
  ladder: boolean;
}

const publicSurface = (surface: Surface): PlatformSurface => ({
  from: { x: surface.left, y: surface.y },
  to: { x: surface.right, y: surface.yAt(surface.right) },
  ladder: surface.ladder > 0,
});

/** Finds ways with jumps, drops and ladders for one sort of body. It follows the edits and doors of a world's level. */
export class PlatformPathfinder {
  /** @internal */
  readonly graph: PlatformGraph;
  readonly #search = new PlatformSearch();
  readonly #pilot: Pilot;

  /** @internal */
  constructor(graph: PlatformGraph) {
    this.graph = graph;
    this.#pilot = new Pilot(bodyFor(graph.level, graph.gait));
    this.#pilot.speed = graph.gait.speed;
    this.#pilot.airJumps = graph.gait.airJumps;
  }

  /** The quickest way from the floor or ladder at one point to that at another, or null. With `nearest`, a partial one will do. */
  find(from: Point, to: Point, options: { nearest?: boolean } = {}): PlatformPath | null {
    checkKeys('The options of find', options, ['nearest']);
    const nearest = checkBoolean('"nearest"', options.nearest ?? false);
    const search = this.#search;
    if (!this.#run(from, to) || !(search.found || nearest)) return null;
    search.write();
    const links: PlatformLink[] = [];
    let last = { x: search.fromX, y: search.fromY };
    const walkTo = (to: Point): void => {
      if (to.x !== last.x) links.push({ kind: 'walk', from: last, to, launch: 0, points: [last, to] });
    };
    for (let at = 0; at < search.length; at += moveSize(search.moves, at)) {
      const link = this.describe(search.moves.slice(at, at + moveSize(search.moves, at)));
      walkTo(link.from);
      if (link.from.x !== link.to.x || link.from.y !== link.to.y) links.push(link);
      last = link.to;
    }
    walkTo({ x: search.endX, y: search.endY });
    return { links, seconds: search.seconds, partial: !search.found };
  }

  canReach(from: Point, to: Point): boolean {
    return this.#run(from, to) && this.#search.found;
  }

  /** Where the body can stand: anywhere in the level, or only where it can get to from a point. */
  surfaces(from?: Point): PlatformSurface[] {
    const reached = from && this.reachableFrom(from);
    this.graph.update();
    return this.graph
      .surfacesIn()
      .filter((surface) => !reached || reached(surface))
      .map(publicSurface);
  }

  /** Every link of the level besides walks. */
  links(): PlatformLink[] {
    const { graph } = this;
    graph.update();
    const moves = graph.surfacesIn().flatMap((surface) => graph.linksOf(surface).map(({ move }) => move));
    return moves.filter((move) => move[KIND] !== WALK).map((move) => this.describe(Float32Array.from(move)));
  }

  /** Works out the whole graph, as behind a loading screen. Otherwise each part is worked out when it is first needed. */
  async warmUp(options: WarmUpProgress = {}): Promise<void> {
    checkKeys("A warm-up's options", options, ['onProgress']);
    await runWarmUp([this.graph.warmUp()], options);
  }

  /** @internal A test of whether the body can get to a surface, good until the next search. */
  reachableFrom(from: Point): (surface: Surface) => boolean {
    const started = this.#run(from, undefined);
    return (surface) => started && this.#search.reached(surface);
  }

  /** @internal A move as a link. Its points are worked out when they are first read. */
  describe(move: Float32Array): PlatformLink {
    const from = { x: move[FROM_X]!, y: move[FROM_Y]! };
    const to = { x: move[TO_X]!, y: move[TO_Y]! };
    const fly = (): Point[] => {
      if (move[KIND] === RIDE || move[KIND] === TELEPORT) return [from, to];
      const { body } = this.#pilot;
      const xy = [from.x, from.y];
      body.place(from.x, from.y, false);
      body.grounded = body.hasFooting();
      this.#pilot.fly(move, 0, xy);
      return Array.from({ length: xy.length / 2 }, (_, i) => ({ x: xy[2 * i]!, y: xy[2 * i + 1]! }));
    };
    return new DescribedLink(LINK_KINDS[move[KIND]!]!, from, to, move[LAUNCH]!, fly);
  }

  /** Searches, unless there is nowhere to start from. */
  #run(from: Point, to: Point | undefined): boolean {
    const { graph } = this;
    const search = this.#search;
    const [x, y] = [checkCoordinate("The start's x", from?.x), checkCoordinate("The start's y", from.y)];
    search.goalX = to ? checkCoordinate("The goal's x", to.x) : x;
    search.goalY = to ? checkCoordinate("The goal's y", to.y) : y;
    graph.update();
    const start = graph.surfaceUnder(x, y);
    if (!start) return false;
    search.fromX = Math.fround(Math.min(Math.max(x, start.left), start.right));
    search.fromY = Math.fround(start.yAt(x));
    search.run(graph, start, to && graph.surfaceUnder(to.x, to.y));
    return true;
  }
}

class DescribedLink implements PlatformLink {
  #points: Point[] | (() => Point[]);

  constructor(
    readonly kind: PlatformLink['kind'],
    readonly from: Point,
    readonly to: Point,
    readonly launch: number,
    fly: () => Point[],
  ) {
    this.#points = fly;
  }

  get points(): Point[] {
    if (typeof this.#points === 'function') this.#points = this.#points();
    return this.#points;
  }

  toJSON(): PlatformLink {
    return { ...this, points: this.points };
  }
}

/** Makes a pathfinder for a side view. It needs no world. */
export function createPlatformPathfinder(level: Level, options: PlatformPathfinderOptions = {}): PlatformPathfinder {
  checkLevel('The level of createPlatformPathfinder', level);
  checkKeys('The options of createPlatformPathfinder', options, ['gravity', 'size', 'speed', 'legs', 'tickRate']);
  checkKeys('"legs"', options.legs ?? {}, LEGS_KEYS);
  const gravity = checkGravity(options.gravity ?? level.gravity);
  if (gravity === 0) throw new FoecraftError('createPlatformPathfinder needs a "gravity", such as 900.');
  const [width, height] = checkPair('"size"', options.size ?? BODY.size, 0);
  const { values } = Legs({ ...options.legs, speed: options.speed });
  const dt = Math.fround(1 / checkNumber('"tickRate"', options.tickRate ?? 60, 1, 1000));
  const gait = gaitOf({ width, height }, values, gravity, dt);
  return new PlatformPathfinder(new PlatformGraph(level, gait));
}
