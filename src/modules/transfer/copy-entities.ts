import { checkCoordinate, Draws, Health, Route } from '../../core/bodies/index.ts';
import { type Entity, type Schema, type Store, slotOf, type Values } from '../../core/ecs/index.ts';
import { checkKeys, cosDegrees, FoecraftError, type Point, show, sinDegrees } from '../../core/math/index.ts';
import { Blocks } from '../../core/space/index.ts';
import { fitsAt, raycast, type World } from '../../core/world/index.ts';

export interface CopyOptions {
  /** Where the first arrives. The others arrive on free ground round it. Default: each at the place that it has. */
  at?: Point;
}

/** Fields of type 'f64' with such a name hold the number of a tick. */
const TICK_FIELD = /^(tick|until)$|(Tick|Until)$/;

/** Components that mean nothing on another level, besides Route and Draws, by name so that their modules needn't be imported. */
const LEFT_BEHIND = ['PositionTicket', 'foecraft:Spawned'];

/** How many rings, each half a body wider, are searched for free ground. */
const RINGS = 24;

/** The nearest place to `wanted` where an entity's box is clear of walls and bodies, by preference with no wall between. */
function freePlace(world: World, wanted: Point, size: [number, number], avoidBodies: boolean): Point | undefined {
  const step = Math.max(2, ...size) / 2;
  const entities = avoidBodies ? { with: [Health] } : undefined;
  let behindWall: Point | undefined;
  for (let ring = 0; ring <= RINGS; ring++) {
    for (let i = 0, count = Math.max(1, 8 * ring); i < count; i++) {
      const x = Math.fround(wanted.x + ring * step * cosDegrees((360 * i) / count));
      const y = Math.fround(wanted.y + ring * step * sinDegrees((360 * i) / count));
      if (!fitsAt(world, { x, y }, { size, entities })) continue;
      if (!raycast(world, wanted, { x, y }, { blocks: Blocks.Movement })) return { x, y };
      behindWall ??= { x, y };
    }
  }
  return behindWall;
}

function storesOf(from: World, to: World, slot: number): Store[] {
  const { ecs } = from.sim;
  const carried = ({ type }: Store): boolean =>
    type !== ecs.alive.type &&
    type !== Route &&
    type !== Draws &&
    !LEFT_BEHIND.includes(type.componentName) &&
    (!type.options.cosmetic || to.sim.ecs.knows(type));
  return ecs.stores.filter((store) => store.has(slot) && carried(store));
}

/** Throws whatever would stop the copy, before anything has changed. */
function checkCopy(from: World, to: World, entities: readonly Entity[]): void {
  if (!from?.sim || !to?.sim || from === to)
    throw new FoecraftError('copyEntities needs two different worlds, and then a list of entities.');
  if (!Array.isArray(entities) || new Set(entities).size < entities.length)
    throw new FoecraftError(`copyEntities needs a list of different entities, but got ${show(entities)}.`);
  if (from.sim.ecs.deferring || to.sim.ecs.deferring)
    throw new FoecraftError('copyEntities cannot run inside a tick. Call it between steps.');
  if (from.tickRate !== to.tickRate)
    throw new FoecraftError(
      `copyEntities needs worlds of one "tickRate", but they have ${from.tickRate} and ${to.tickRate}.`,
    );
  if (to.entityCount + entities.length > to.capacity)
    throw new FoecraftError(
      `The new world has no room for ${entities.length} more entities. Raise "capacity" or call world.reserve().`,
    );
  for (const entity of entities) {
    const slot = from.lookup.slot(entity);
    const kind = from.lookup.kindAt(slot);
    if (kind && !to.kinds.some(({ name }) => name === kind.name))
      throw new FoecraftError(
        `The new world doesn't know the kind ${show(kind.name)}. Name it in createWorld({ enemies }).`,
      );
    for (const { type } of storesOf(from, to, slot)) {
      // A module that only the old world has, such as that of another kind there, may have left its working state.
      if (!type.componentName.startsWith('foecraft:')) to.sim.ecs.store(type);
    }
  }
}

/** A component's values as they must be in the new world: handles swapped for those of the copies, and ticks on its clock. */
function translate(
  schema: Schema,
  values: Values<Schema>,
  copyOf: (entity: Entity) => Entity,
  ticksAhead: number,
): Values<Schema> {
  const entries = Object.entries(values).map(([field, value]) => {
    const type = [schema[field]].flat()[0];
    const onClock = (tick: number): number => (tick > 0 ? Math.max(0, tick + ticksAhead) : tick);
    const change = type === 'entity' ? copyOf : type === 'f64' && TICK_FIELD.test(field) ? onClock : undefined;
    return [field, !change ? value : Array.isArray(value) ? value.map(change) : change(value as number)];
  });
  return Object.fromEntries(entries);
}

/** Ends all that ties a copy to the old level. */
function settle(world: World, slot: number): void {
  const { sim, services } = world;
  const { stimuli } = services;
  services.locomotions.of(slot)?.stop(slot);
  services.attacker?.cancel(slot);
  while (stimuli && stimuli.chosen(slot) >= 0) stimuli.forget(slot);
  const { x, y } = sim.transforms.table.read(slot);
  const resets: Record<string, Partial<Values<Schema>>> = { Post: { x, y, backward: false }, AI: { targetSlot: 0 } };
  for (const store of sim.ecs.stores) {
    const name = store.type.componentName;
    if (store.type.options.module && Object.hasOwn(resets, name) && store.has(slot))
      store.table.write(store.rowOf(slot), resets[name]!);
  }
  sim.interpolation.forget(slot);
}

/**
 * Copies entities into another world, as for a change of room, and returns the copies in the same order. They keep their
 * components, with wounds and statuses, and their links to each other. Their brains start over, and they leave their
 * routes and memories behind. One that would be in a wall is moved to free ground. If it throws, nothing has changed.
 */
export function copyEntities(from: World, to: World, entities: readonly Entity[], options: CopyOptions = {}): Entity[] {
  checkCopy(from, to, entities);
  checkKeys('The options of copyEntities', options, ['at']);
  const at = options.at && {
    x: checkCoordinate('The x of "at"', options.at.x),
    y: checkCoordinate('The y of "at"', options.at.y),
  };
  const before = to.snapshot();
  const copies = new Map(entities.map((entity) => [entity, to.createEntity()]));
  const copyOf = (entity: Entity): Entity => copies.get(entity) ?? 0;
  try {
    for (const [entity, copy] of copies) {
      const [slot, newSlot] = [slotOf(entity), slotOf(copy)];
      const place = placeFor(from, to, slot, at);
      for (const store of storesOf(from, to, slot)) {
        if (from.sim.codecs.has(store.type) || !to.sim.ecs.knows(store.type)) continue;
        const target = to.sim.ecs.store(store.type);
        const values = translate(store.type.schema, store.table.read(store.rowOf(slot)), copyOf, to.tick - from.tick);
        target.table.write(target.add(newSlot), values);
      }
      if (place) to.sim.transforms.table.write(newSlot, place);
    }
    for (const [entity, copy] of copies) {
      for (const [type, codec] of from.sim.codecs) {
        if (from.hasComponent(entity, type))
          to.sim.codecs.get(type)?.adopt?.(slotOf(copy), codec.save(slotOf(entity)), copyOf);
      }
      if (to.sim.transforms.has(slotOf(copy))) settle(to, slotOf(copy));
    }
  } catch (error) {
    to.restore(before);
    throw error;
  }
  return [...copies.values()];
}

function placeFor(from: World, to: World, slot: number, at: Point | undefined): Point | undefined {
  const { transforms, colliders, ecs } = from.sim;
  if (!transforms.has(slot) || !colliders.has(slot)) return transforms.has(slot) ? at : undefined;
  const { x, y } = at ?? transforms.table.read(slot);
  const { width, height } = colliders.table.read(slot);
  const place = freePlace(to, { x, y }, [width, height], at !== undefined);
  if (place) return place;
  throw new FoecraftError(
    `The new level has no free ground near (${x}, ${y}) for ${from.lookup.describe(ecs.handleAt(slot))}. Give "at" a place on its floor.`,
  );
}
