import { Collider, checkCoordinate, RESTRAINT } from '../../core/bodies/index.ts';
import type { Entity } from '../../core/ecs/index.ts';
import { checkKeys, checkNumber, FoecraftError, type Point } from '../../core/math/index.ts';
import type { World } from '../../core/world/index.ts';
import { Legs, MOST } from './legs.ts';
import { platformingIn } from './module.ts';
import { PlatformPathfinder } from './pathfinder.ts';
import { launchSpeed } from './physics/body.ts';

export interface JumpOptions {
  /** How far it rises, in world units. Default: its `jumpHeight`. */
  height?: number;
  /** How fast it goes across until it lands, in world units a second. Default 0. */
  vx?: number;
}

/** What a walk would come to. A hazard counts as a ledge, and a slope as clear. */
export type GroundAhead = 'clear' | 'wall' | 'ledge';

function slotWithLegs(world: World, entity: Entity): number {
  const { bodies } = platformingIn(world);
  world.lookup.slotWith(entity, Collider);
  const slot = world.lookup.slotWith(entity, Legs);
  bodies.rowOf(slot);
  world.sim.level.sync();
  bodies.lifts.place(0);
  return slot;
}

/**
 * Throws a body with legs upward, from the ground or from the air: for hops, springs and bouncing off heads. It returns
 * false, and does nothing, while the body is pushed, stunned or rooted.
 */
export function jump(world: World, entity: Entity, options: JumpOptions = {}): boolean {
  checkKeys('The options of jump', options, ['height', 'vx']);
  const slot = slotWithLegs(world, entity);
  const { sim } = world;
  const { bodies } = platformingIn(world);
  const height = checkNumber(
    "A jump's height",
    options.height ?? bodies.legs.fields.jumpHeight[bodies.legs.rowOf(slot)],
    0,
    MOST,
  );
  const vx = checkNumber("A jump's vx", options.vx ?? 0, -MOST, MOST);
  if (sim.isStunned(slot) || sim.paceOf(slot) === 0 || sim.restraints.fields.flags[slot]! & RESTRAINT.forced)
    return false;
  const row = bodies.rowOf(slot);
  const state = bodies.states.fields;
  bodies.replan(slot);
  state.vy[row] = 0 - launchSpeed(height, sim.gravity, sim.dt);
  state.drift[row] = vx + 0;
  state.cuttable[row] = state.coyote[row] = 0;
  bodies.legs.fields.grounded[bodies.legs.rowOf(slot)] = bodies.legs.fields.onLadder[bodies.legs.rowOf(slot)] = 0;
  sim.announce('jumped', slot, entity, 0);
  return true;
}

/**
 * What a body with legs would come to within `distance` world units, if it walked the way it faces. A negative distance
 * looks behind it. A ledge is where its front would be over the edge. In the air only walls count.
 */
export function groundAhead(world: World, entity: Entity, distance = 2): GroundAhead {
  const slot = slotWithLegs(world, entity);
  const { level, transforms, turnings } = world.sim;
  const body = platformingIn(world).bodies.load(slot);
  const facing = turnings.fields.towardX[slot] || transforms.fields.headingX[slot]!;
  const reach = Math.abs(
    checkNumber('The distance of groundAhead', distance, -4096 * level.tileWidth, 4096 * level.tileWidth),
  );
  const way = facing < 0 === distance < 0 ? 1 : -1;
  if (!body.grounded) {
    body.dx = way * reach;
    body.dy = 0;
    body.look();
    body.sweepAcross();
    return Math.abs(body.dx) < reach - body.skin ? 'wall' : 'clear';
  }
  const safe = !body.touchesHazard();
  const stride = level.tileWidth / 4;
  body.grips = body.dropping = false;
  body.vy = 0;
  // It falls once its back has passed the edge, a whole width after its front did.
  for (let gone = 0, end = reach + 2 * body.halfWidth; gone < end; ) {
    const step = Math.min(stride, (gone < reach ? reach : end) - gone);
    body.vx = (way * step) / body.dt;
    body.step();
    if (!body.grounded || (safe && gone < reach && body.touchesHazard())) return 'ledge';
    if (body.blocked) return gone < reach ? 'wall' : 'clear';
    gone = step < stride ? (gone < reach ? reach : end) : gone + step;
  }
  return 'clear';
}

/** A spring, which throws a body up by `height`, or a teleporter. Each point counts as the floor under it. */
export type PlatformLinkOptions = { from: Point; height: number } | { from: Point; to: Point };

function changeLinks(world: World, link: PlatformLinkOptions, change: 'add' | 'remove'): void {
  const { bodies, shortcuts } = platformingIn(world);
  checkKeys('A platform link', link, ['from', 'to', 'height']);
  const { from, to, height } = link as { from?: Point; to?: Point; height?: number };
  if ((to === undefined) === (height === undefined)) {
    throw new FoecraftError('A platform link needs either "to", for a teleporter, or "height", for a spring.');
  }
  const shortcut = {
    fromX: checkCoordinate("The link's from.x", from?.x),
    fromY: checkCoordinate("The link's from.y", from?.y),
    toX: height === undefined ? checkCoordinate("The link's to.x", to?.x) : 0,
    toY: height === undefined ? checkCoordinate("The link's to.y", to?.y) : 0,
    height: height === undefined ? 0 : checkNumber("The link's height", height, 1e-3, MOST),
  };
  world.sim.ecs.later(() => {
    shortcuts[change](shortcut);
    world.sim.level.sync();
    bodies.outdateAll();
  });
}

/** Lets paths in this world take a spring or a teleporter: at once, or from the end of the tick under way. */
export function addPlatformLink(world: World, link: PlatformLinkOptions): void {
  changeLinks(world, link, 'add');
}

/** Removes the link that has the same values, if there is one. */
export function removePlatformLink(world: World, link: PlatformLinkOptions): void {
  changeLinks(world, link, 'remove');
}

/** The pathfinder that an entity with legs goes by, as its size and legs are. */
export function platformPathfinderOf(world: World, entity: Entity): PlatformPathfinder {
  const slot = slotWithLegs(world, entity);
  return new PlatformPathfinder(platformingIn(world).graphs.of(slot));
}

/**
 * For a body that is `HostDriven`: whether its next move goes through a one-way platform, as when it drops or climbs
 * down. The host must not let such a platform stop it then.
 */
export function passesPlatform(world: World, entity: Entity): boolean {
  return platformingIn(world).hosted.passesPlatform(slotWithLegs(world, entity));
}
