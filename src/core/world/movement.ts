import { MoveRequest, PathQueue, Walker, Walkers, type WalkStatus } from '../../modules/walkers/index.ts';
import { FARTHEST } from '../bodies/index.ts';
import type { Entity } from '../ecs/index.ts';
import { checkInteger, checkKeys, checkNumber, type Point } from '../math/index.ts';
import type { World } from './world.ts';

export interface WalkOptions {
  /** How near to the goal is near enough, in world units. Default 0. */
  stopWithin?: number;
  /** The share of its speed at which it goes, up to 100. Default 1. */
  pace?: number;
}

/** Sends an entity with Walker to a point, or as near as it can get. It is cheap to call every tick. */
export function goTo(world: World, entity: Entity, goal: Point, options: WalkOptions = {}): void {
  checkKeys('The options of goTo', options, ['stopWithin', 'pace']);
  world.sim.shared(Walkers).goTo(
    world.lookup.slotWith(entity, Walker),
    Object.assign(new MoveRequest(), {
      x: checkNumber("The goal's x", goal?.x, -FARTHEST, FARTHEST),
      y: checkNumber("The goal's y", goal?.y, -FARTHEST, FARTHEST),
      stopWithin: checkNumber('"stopWithin"', options.stopWithin ?? 0, 0),
      pace: checkNumber('"pace"', options.pace ?? 1, 0, 100),
    }),
    true,
  );
}

/** Makes a walker forget its goal. */
export function stopWalking(world: World, entity: Entity): void {
  world.sim.shared(Walkers).stop(world.lookup.slotWith(entity, Walker));
}

/** How a walker's journey is going, and what is left of its path, starting where it stands. */
export function journeyOf(world: World, entity: Entity): { status: WalkStatus; path: Point[] } {
  const walkers = world.sim.shared(Walkers);
  const slot = world.lookup.slotWith(entity, Walker);
  return { status: walkers.status(slot), path: walkers.pathOf(slot) };
}

/** Sets the work after which no more searches start in a tick, counted in nodes expanded. Default 8,000. */
export function setPathBudget(world: World, work: number): void {
  world.sim.shared(PathQueue).table.fields.budget[0] = checkInteger('The path budget', work, 1, 1e9);
}
