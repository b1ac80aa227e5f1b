import { Collider, Obstacle, Playable } from '../core/bodies/index.ts';
import { type Entity, slotOf } from '../core/ecs/index.ts';
import { type Point, show } from '../core/math/index.ts';
import { isInWall, Sweep } from '../core/space/index.ts';
import type { World } from '../core/world/index.ts';
import type { Spawn } from '../formats/index.ts';
import { createPathfinder, type Pathfinder } from '../modules/paths/index.ts';
import { canEnter, Legs, platformPathfinderOf } from '../modules/platform/index.ts';
import { Sight } from '../modules/sight/index.ts';
import { EXIT_DEPTH, spotsIn } from './exits.ts';

/** Something wrong with a level, and where to look. */
export interface Problem extends Point {
  type:
    | 'in-wall'
    | 'unreachable'
    | 'narrow-gap'
    | 'blocked-route'
    | 'in-view'
    | 'behind-door'
    | 'no-unseen-way'
    | 'unknown-kind';
  /** A warning may be what the designer meant. */
  severity: 'error' | 'warning';
  message: string;
  /** The name of the entity that it is about, where the file gives that, and the id of its object in the level. */
  entity: string;
  place: string;
  objectId?: number | string;
}

type Finding = Pick<Problem, 'type' | 'message'> & Point;

const coordinates = ({ x, y }: Point): string => `(${Math.round(x)}, ${Math.round(y)})`;
const pointOf = (pair: unknown): Point => ({ x: (pair as number[])[0]!, y: (pair as number[])[1]! });

function behindDoor(target: string, at: Point): Finding {
  return { type: 'behind-door', message: `can reach ${target} only once a door opens.`, ...at };
}

/** Checks the entities of a world that has just been spawned. */
class Inspection {
  readonly #world: World;
  readonly #paths: Pathfinder;
  readonly #sweep: Sweep;

  constructor(world: World) {
    this.#world = world;
    this.#paths = createPathfinder(world.level);
    this.#sweep = new Sweep(world.level);
  }

  *findings(entity: Entity, { options }: Spawn): Generator<Finding> {
    const world = this.#world;
    const at = world.transform(entity).getPosition();
    const isPlayer = world.hasComponent(entity, Playable);
    if (isPlayer) yield* this.#inView(entity, at);
    const isExit = world.kindOf(entity) === 'exit';
    if (isExit && this.#isUnderWall(entity)) {
      yield {
        type: 'in-wall',
        message: `is under a wall or obstacle at ${coordinates(at)}. Move it onto open floor.`,
        ...at,
      };
    }
    if (isExit || !world.hasComponent(entity, Collider) || world.hasComponent(entity, Obstacle)) return;
    const hasLegs = world.hasComponent(entity, Legs);
    // On a slope a corner of the box is in the ground, and a body with legs steps out of a shallow overlap.
    if (hasLegs ? isInWall(world.level, at) : this.#boxAt(entity, at).overlaps()) {
      yield {
        type: 'in-wall',
        message: `starts in a wall or obstacle at ${coordinates(at)}. Move it onto open floor.`,
        ...at,
      };
      return;
    }
    const route = Array.isArray(options.route) ? options.route.map(pointOf) : [];
    if (isPlayer && !hasLegs)
      yield* this.#straightRoute(entity, [at, ...route, ...(options.loop ? route.slice(0, 1) : [])]);
    else for (const [i, point] of route.entries()) yield* this.#reach(entity, at, point, `point ${i + 1} of its route`);
    if (Array.isArray(options.goal)) yield* this.#reach(entity, at, pointOf(options.goal), 'its goal');
    for (const exit of isPlayer ? world.query().filter((other) => world.kindOf(other) === 'exit') : []) {
      if (!this.#isUnderWall(exit)) yield* this.#reachExit(entity, at, exit);
    }
  }

  #boxAt(entity: Entity, { x, y }: Point): Sweep {
    const { width, height } = this.#world.get(entity, Collider);
    this.#world.level.sync();
    return Object.assign(this.#sweep, { x, y, halfWidth: width / 2, halfHeight: height / 2 });
  }

  *#inView(player: Entity, at: Point): Generator<Finding> {
    const world = this.#world;
    const sees = (eye: Entity): boolean =>
      eye !== player && world.sim.isHostile(slotOf(eye), slotOf(player)) && world.checkSight(eye, player).visible;
    const eye = world.query(Sight).find(sees);
    if (eye)
      yield {
        type: 'in-view',
        message: `starts in plain view of ${show(world.nameOf(eye))}. Move one, or turn the watcher.`,
        ...at,
      };
  }

  *#straightRoute(entity: Entity, points: readonly Point[]): Generator<Finding> {
    for (const [i, to] of points.slice(1).entries()) {
      const from = points[i]!;
      const sweep = Object.assign(this.#boxAt(entity, from), { dx: to.x - from.x, dy: to.y - from.y });
      if (!sweep.run()) continue;
      const at = { x: from.x + sweep.dx * sweep.time, y: from.y + sweep.dy * sweep.time };
      const message = `walks its route in straight lines, and meets a wall at ${coordinates(at)} on the way to ${coordinates(to)}. Add a point to go round.`;
      yield { type: 'blocked-route', message, ...at };
      return;
    }
  }

  *#reach(entity: Entity, from: Point, to: Point, what: string): Generator<Finding> {
    const world = this.#world;
    const { width, height } = world.get(entity, Collider);
    const size = [width, height] as const;
    const target = `${what} at ${coordinates(to)}`;
    if (isInWall(world.level, to)) {
      yield {
        type: 'unreachable',
        message: `can't reach ${target}, which is in a wall. Move that onto open floor.`,
        ...to,
      };
      return;
    }
    if (world.hasComponent(entity, Legs))
      yield* this.#reachOnLegs(entity, to, target, () => platformPathfinderOf(world, entity).canReach(from, to));
    else if (!this.#paths.canReach(from, to, { size }))
      yield this.#withDoorsOpen(() => this.#whyNot(from, to, size, target));
  }

  /** An exit may lie partly in a wall: the player has only to get its box into it. */
  *#reachExit(player: Entity, from: Point, exit: Entity): Generator<Finding> {
    const world = this.#world;
    const { width, height } = world.get(player, Collider);
    const size = [width, height] as const;
    const [centre, box] = [world.transform(exit).getPosition(), world.transform(exit).getBounds()];
    const target = `the exit ${show(world.nameOf(exit))} at ${coordinates(centre)}`;
    if (world.hasComponent(player, Legs)) {
      const [x, y] = [Math.max(0, width / 2 - EXIT_DEPTH), Math.max(0, height / 2 - EXIT_DEPTH)];
      const area = { left: box.left - x, top: box.top - y, right: box.right + x, bottom: box.bottom + y };
      yield* this.#reachOnLegs(player, centre, target, () => canEnter(platformPathfinderOf(world, player), from, area));
      return;
    }
    const spots = (): Generator<Point> => spotsIn(box, this.#boxAt(player, from));
    const isReachable = (): boolean => {
      for (const spot of spots()) if (this.#paths.canReach(from, spot, { size })) return true;
      return false;
    };
    if (isReachable()) return;
    yield this.#withDoorsOpen((): Finding => {
      if (isReachable()) return behindDoor(target, centre);
      const [spot] = spots();
      if (spot) return this.#whyNot(from, spot, size, target);
      const message = `is ${tooLarge(size)} to get into ${target}. Make room there, or shrink its "size".`;
      return { type: 'narrow-gap', message, ...centre };
    });
  }

  *#reachOnLegs(entity: Entity, to: Point, target: string, isReachable: () => boolean): Generator<Finding> {
    if (isReachable()) return;
    yield this.#withDoorsOpen((): Finding => {
      if (isReachable()) return behindDoor(target, to);
      const world = this.#world;
      const from = world.transform(entity).getPosition();
      const nearest = platformPathfinderOf(world, entity).find(from, to, { nearest: true })?.links.at(-1)?.to ?? from;
      const jumps = `It jumps ${Math.round(world.get(entity, Legs).jumpHeight)} high`;
      const message = `can't reach ${target}. ${jumps}, and gets as near as ${coordinates(nearest)}. Add a platform or a ladder.`;
      return { type: 'unreachable', message, ...to };
    });
  }

  #isUnderWall(exit: Entity): boolean {
    const box = this.#world.transform(exit).getBounds();
    const probe = Object.assign(this.#sweep, { halfWidth: EXIT_DEPTH / 2, halfHeight: EXIT_DEPTH / 2 });
    return this.#withDoorsOpen(() => spotsIn(box, probe).next().done === true);
  }

  #withDoorsOpen<T>(work: () => T): T {
    const world = this.#world;
    const shut = world
      .query(Obstacle)
      .filter((door) => world.kindOf(door) === 'door' && !world.get(door, Obstacle).open);
    for (const door of shut) world.set(door, Obstacle, { open: true });
    world.level.sync();
    const result = work();
    for (const door of shut) world.set(door, Obstacle, { open: false });
    world.level.sync();
    return result;
  }

  /** Whether the walls either side of a point, across or down, are too close for a body. */
  #isNarrow(point: Point, [width, height]: readonly [number, number]): boolean {
    const free = (dx: number, dy: number): number => {
      Object.assign(this.#sweep, { ...point, halfWidth: 0, halfHeight: 0, dx, dy }).run();
      return this.#sweep.time;
    };
    return free(width, 0) + free(-width, 0) < 1 || free(0, height) + free(0, -height) < 1;
  }

  /** With every door open. */
  #whyNot(from: Point, to: Point, size: readonly [number, number], target: string): Finding {
    const paths = this.#paths;
    if (paths.canReach(from, to, { size })) return behindDoor(target, to);
    const thin = paths.find(from, to, { mode: 'grid' })?.points;
    if (!thin)
      return {
        type: 'unreachable',
        message: `can't reach ${target}: it is walled off. Open a way, or move it.`,
        ...to,
      };
    // A point inside the gap still counts as reached, from the nearest place where the body fits.
    const firstLost = thin.findIndex((point) => !paths.canReach(from, point, { size }));
    const upToGap = firstLost < 0 ? thin : thin.slice(0, firstLost + 1);
    const at = upToGap.reverse().find((point) => this.#isNarrow(point, size)) ?? thin[firstLost] ?? to;
    const message = `is ${tooLarge(size)} for the gap at ${coordinates(at)} on its way to ${target}. Widen the gap, or shrink its "size".`;
    return { type: 'narrow-gap', message, ...at };
  }
}

function tooLarge([width, height]: readonly [number, number]): string {
  return width === height ? `${width} wide, too wide` : `${width} by ${height}, too large`;
}

export function problemAbout({ kind, options: { name }, place, object }: Spawn, finding: Finding): Problem {
  const severity = finding.type === 'behind-door' || finding.type === 'no-unseen-way' ? 'warning' : 'error';
  const message = `The ${kind.name} ${show(name)} ${finding.message}`;
  return { ...finding, severity, message, entity: name, place, ...(object && { objectId: object.id }) };
}

/** `world` holds just the `spawns`, in their order. */
export function problemsOf(world: World, spawns: readonly Spawn[]): Problem[] {
  const inspection = new Inspection(world);
  return world
    .query()
    .flatMap((entity, i) =>
      [...inspection.findings(entity, spawns[i]!)].map((finding) => problemAbout(spawns[i]!, finding)),
    );
}
