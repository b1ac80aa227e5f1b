import { FARTHEST } from '../bodies/index.ts';
import type { Entity } from '../ecs/index.ts';
import { checkKeys, checkNumber, type Point } from '../math/index.ts';
import type { Locomotion, WalkStatus } from './services/locomotion.ts';
import { MutableMoveRequest } from './services/locomotion.ts';
import { refuseMissing } from './services/services.ts';
import type { World } from './world.ts';

export interface WalkOptions {
  /** How near to the goal is near enough, in world units. Default 0. */
  stopWithin?: number;
  /** The share of its speed at which it goes, up to 100. Default 1. */
  pace?: number;
}

/** An entity's slot and way of moving, or an error that says how to give it one. */
export function locomotionOf(world: World, entity: Entity): [number, Locomotion] {
  const slot = world.lookup.slot(entity);
  const { locomotions } = world.services;
  if (!locomotions.of(slot)) {
    const ways = locomotions.all.map(({ component }) => component);
    const usual = ways.find(({ componentName }) => componentName === 'Walker') ?? ways[0];
    world.lookup.slotWith(entity, usual ?? refuseMissing('Walking', 'walker'));
  }
  return [slot, locomotions.of(slot)!];
}

/** Sends an entity with Walker, or another way of moving, to a point or as near as it can get. It is cheap to call every tick. */
export function goTo(world: World, entity: Entity, goal: Point, options: WalkOptions = {}): void {
  checkKeys('The options of goTo', options, ['stopWithin', 'pace']);
  const [slot, locomotion] = locomotionOf(world, entity);
  const request = new MutableMoveRequest();
  request.x = checkNumber("The goal's x", goal?.x, -FARTHEST, FARTHEST);
  request.y = checkNumber("The goal's y", goal?.y, -FARTHEST, FARTHEST);
  request.stopWithin = checkNumber('"stopWithin"', options.stopWithin ?? 0, 0);
  request.pace = checkNumber('"pace"', options.pace ?? 1, 0, 100);
  request.announce = true;
  locomotion.goTo(slot, request);
}

/** Makes an entity forget the goal that `goTo` gave it. */
export function stopWalking(world: World, entity: Entity): void {
  const [slot, locomotion] = locomotionOf(world, entity);
  locomotion.stop(slot);
}

/** How an entity's journey is going, and what is left of its path, starting where it stands. */
export function journeyOf(world: World, entity: Entity): { status: WalkStatus; path: Point[] } {
  const [slot, locomotion] = locomotionOf(world, entity);
  return { status: locomotion.status(slot), path: locomotion.journey?.(slot).path ?? [] };
}

/** Tells an entity's way of moving, if it has one, that something else has moved it. */
export function replan(world: World, entity: Entity): void {
  const slot = world.lookup.slot(entity);
  world.services.locomotions.of(slot)?.replan?.(slot);
}
