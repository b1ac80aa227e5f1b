import { BodySweep, checkCoordinate, FARTHEST, Transform } from '../../core/bodies/index.ts';
import type { Entity } from '../../core/ecs/index.ts';
import type { Point } from '../../core/math/index.ts';
import { checkKeys, checkNumber, clamp, FoecraftError, lengthOf, show } from '../../core/math/index.ts';
import { Blocks } from '../../core/space/index.ts';
import type { World } from '../../core/world/index.ts';
import { DASH, DIRECT, FORCED_MOVES, LEAP, PUSH } from './components.ts';
import { freeSpotNear } from './free-spot.ts';
import { pushesIn } from './module.ts';

/** A move by `x` and `y` world units. */
export interface MoveOptions extends Point {
  /** How long it takes. It is rounded to whole ticks, and to at least one. Default 0.15. */
  seconds?: number;
}

export interface TeleportOptions extends Point {
  /** How far from the point a free spot may be, in world units. Default three tiles. */
  within?: number;
}

/** How long a knockback takes, in seconds. */
export const PUSH_TIME = 0.15;

/** Returns the slot of an entity that a verb is used on, once the verb's world is known to be one. */
export function slotFor(verb: string, world: World, entity: Entity): number {
  if (!world?.sim) throw new FoecraftError(`${verb} needs a world first, but got ${show(world)}.`);
  return world.lookup.slot(entity);
}

function checkMove(verb: string, move: MoveOptions): Required<MoveOptions> {
  checkKeys(`The options of ${verb}`, move, ['x', 'y', 'seconds']);
  return {
    x: checkCoordinate(`${verb}'s x`, move.x),
    y: checkCoordinate(`${verb}'s y`, move.y),
    seconds: checkNumber(`${verb}'s seconds`, move.seconds ?? PUSH_TIME, 0),
  };
}

/** Knocks an entity back: it moves by (x, y), divided by its weight, in place of its own movement. Walls stop it. */
export function push(world: World, entity: Entity, move: MoveOptions): void {
  const slot = slotFor('push', world, entity);
  const { x, y, seconds } = checkMove('push', move);
  const pushes = pushesIn(world);
  // An entity that was spawned in this tick gets its body at the end of it.
  if (world.sim.transforms.has(slot)) pushes.start(slot, PUSH, x, y, seconds);
  else world.sim.ecs.later(() => pushes.start(slot, PUSH, x, y, seconds));
}

/**
 * Moves an entity by (x, y) of its own will, as in a charge or a dodge roll, whatever its weight. A wall that it meets head
 * on ends the dash. It returns false, and does nothing, if the entity is pushed, leaping, stunned, afraid or rooted.
 */
export function dash(world: World, entity: Entity, move: MoveOptions): boolean {
  const slot = slotFor('dash', world, entity);
  const { x, y, seconds } = checkMove('dash', move);
  return pushesIn(world).start(slot, DASH, x, y, seconds);
}

/** Ends an entity's dash, if it has one under way. */
export function stopDash(world: World, entity: Entity): void {
  const slot = slotFor('stopDash', world, entity);
  if (pushesIn(world).modeOf(slot) === DASH) pushesIn(world).stop(slot);
}

/** The share of a leap after which a body lands on free ground, with nothing that stops shots on the way. */
function leapShare({ sim }: World, slot: number, x: number, y: number): number {
  if (!sim.colliders.has(slot)) return 1;
  sim.level.sync();
  const box = new BodySweep(sim).from(slot);
  box.dx = x;
  box.dy = y;
  box.mask = Blocks.Shots;
  box.run();
  const farthest = box.time;
  const steps = clamp(Math.ceil((8 * farthest * lengthOf(x, y)) / sim.level.tileWidth), 1, 1024);
  for (let step = steps; step > 0; step--) {
    const share = (farthest * step) / steps;
    box.from(slot).x += x * share;
    box.y += y * share;
    if (!box.overlaps()) return share;
  }
  return 0;
}

/**
 * Makes an entity jump by (x, y), over water, pits and whatever else lets shots pass. It falls short where it must, to land
 * on free ground, and nothing breaks it off. It returns false as `dash` does.
 */
export function leap(world: World, entity: Entity, move: MoveOptions): boolean {
  const slot = slotFor('leap', world, entity);
  const { x, y, seconds } = checkMove('leap', move);
  const pushes = pushesIn(world);
  if (world.services.locomotions.of(slot)?.force) return pushes.start(slot, LEAP, x, y, seconds);
  const share = leapShare(world, slot, x, y);
  if (!pushes.start(slot, LEAP, x * share, y * share, seconds)) return false;
  pushes.lift(slot);
  world.sim.announce('jumped', slot, entity, 0, seconds);
  return true;
}

/** Puts an entity on the free spot nearest to a point, at once. It returns false, and does nothing, if there is none. */
export function teleport(world: World, entity: Entity, to: TeleportOptions): boolean {
  slotFor('teleport', world, entity);
  checkKeys('The options of teleport', to, ['x', 'y', 'within']);
  const { sim } = world;
  const pushes = pushesIn(world);
  const slot = world.lookup.slotWith(entity, Transform);
  const place = { x: checkCoordinate("teleport's x", to.x), y: checkCoordinate("teleport's y", to.y) };
  const within = checkNumber('teleport\'s "within"', to.within ?? 3 * sim.level.tileWidth, 0, FARTHEST);
  const { width, height } = sim.colliders.fields;
  const box = { ...place, width: width[slot]!, height: height[slot]!, within, ignore: entity };
  const spot = sim.colliders.has(slot) ? freeSpotNear(sim, box) : place;
  if (!spot) return false;
  pushes.stop(slot);
  world.set(entity, Transform, spot);
  sim.interpolation.forget(slot);
  world.services.locomotions.of(slot)?.replan?.(slot);
  sim.announce('teleported', slot, entity, 0);
  return true;
}

/**
 * Sets an entity's velocity for one tick, in place of whatever steers it. Call it in every tick to go on. Statuses and
 * walls count as usual, and a push or a dash comes first.
 */
export function setVelocity(world: World, entity: Entity, velocity: Point): void {
  const slot = slotFor('setVelocity', world, entity);
  const x = checkCoordinate("setVelocity's x", velocity?.x);
  const y = checkCoordinate("setVelocity's y", velocity.y);
  pushesIn(world).start(slot, DIRECT, x / world.tickRate, y / world.tickRate, 0);
}

/** The forced move that an entity is making, if any. */
export function forcedMoveOf(world: World, entity: Entity): 'push' | 'dash' | 'leap' | undefined {
  const slot = slotFor('forcedMoveOf', world, entity);
  return FORCED_MOVES[pushesIn(world).modeOf(slot)];
}
