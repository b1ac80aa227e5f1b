import { Collider, Obstacle } from '../../core/bodies/index.ts';
import {
  type ComponentData,
  type ComponentType,
  MAX_CAPACITY,
  type Schema,
  type Values,
} from '../../core/ecs/index.ts';
import {
  checkInteger,
  checkKeys,
  checkNumber,
  createRandom,
  FoecraftError,
  mix,
  show,
  suggest,
} from '../../core/math/index.ts';
import { Level, Sweep } from '../../core/space/index.ts';
import type { Kind, SpawnOptions, World, WorldOptions } from '../../core/world/index.ts';
import { MODULE_KEYS, splitOptions } from '../../core/world/index.ts';
import { createFullWorld } from '../../presets/index.ts';
import { isRecord, tidied } from '../fields.ts';
import type { KindsOptions } from '../kinds/build.ts';
import { sampleWorld } from '../kinds/build.ts';
import { withKinds } from '../kinds/kinds.ts';
import type { LevelObject, Properties } from '../loaded-level.ts';
import { readFitting } from './fitting.ts';
import { kindNamed, kindOfObject } from './kind-names.ts';
import { entityOfObject, optionPathOf } from './objects.ts';
import { checkPayload } from './payload.ts';
import { type Area, scatter } from './scatter.ts';
import { at, type Scene } from './scene.ts';

/** The most entities in one scene. */
const MOST_ENTITIES = 1_000_000;

/** One entity of a scene, checked and placed. */
export interface Spawn {
  readonly kind: Kind;
  readonly options: SpawnOptions & { name: string } & Record<string, unknown>;
  /** Where the file gives it, to begin a message. */
  readonly place: string;
  /** The level's object that it comes from, if any. */
  readonly object?: LevelObject;
}

/** One entry of a scene, which stands for several entities if it has an area. */
interface Entry extends Omit<Spawn, 'options'> {
  readonly options: SpawnOptions & Record<string, unknown>;
  readonly components: readonly ComponentData[];
  readonly count: number;
  readonly area?: Area;
}

function readArea(area: unknown): Area {
  if (!Array.isArray(area) || area.length !== 4) {
    throw new FoecraftError(
      `"count" needs an "area" of [x, y, width, height] to scatter over, but that is ${show(area)}.`,
    );
  }
  const [x, y, width, height] = area.map((value, i) => checkNumber(`"area"[${i}]`, value, i < 2 ? -1e15 : 0, 1e15));
  return [x!, y!, width!, height!];
}

function readEntry(entity: unknown, kinds: readonly Kind[], moduleKeys: readonly string[]): Omit<Entry, 'place'> {
  if (!isRecord(entity))
    throw new FoecraftError(`It must be an object such as { "kind": "player", "x": 24, "y": 24 }.`);
  const names = kinds.map(({ name }) => name);
  if (typeof entity.kind !== 'string') {
    checkKeys('An entity', entity, [...new Set(['kind', 'count', 'area', ...kinds.flatMap(({ keys }) => keys)])]);
    throw new FoecraftError(`It needs a "kind": one of ${names.join(', ')}.`);
  }
  const kind = kindNamed(entity.kind, kinds);
  if (!kind) throw new FoecraftError(`There is no kind ${show(entity.kind)}. ${suggest(entity.kind, names)}`);
  checkKeys(`The kind ${show(kind.name)}`, entity, [
    'kind',
    ...new Set([...kind.keys, ...moduleKeys]),
    'count',
    'area',
  ]);
  const { kind: _kind, name, count, area, ...rest } = tidied(entity) as Record<string, unknown>;
  if (name !== undefined && typeof name !== 'string' && typeof name !== 'number') {
    throw new FoecraftError(`"name" must be a text, but is ${show(name)}.`);
  }
  const scattered = count !== undefined || area !== undefined;
  if (scattered && area !== undefined && ('x' in rest || 'y' in rest)) {
    throw new FoecraftError('It has both an "area" and an "x" or "y". Keep one of the two.');
  }
  const named = name === undefined ? {} : { name: String(entity.name).trim().normalize() };
  const options = { ...(scattered ? { x: 0, y: 0 } : {}), ...rest, ...named } as Entry['options'];
  const [own] = splitOptions(options, kind.keys, (key) => moduleKeys.includes(key));
  const crowd = scattered ? { area: readArea(area), count: checkInteger('"count"', count ?? 1, 0, MOST_ENTITIES) } : {};
  return { kind, options, components: kind.build(own), count: 1, ...crowd };
}

function valuesOf<S extends Schema>({ components }: Entry, type: ComponentType<S>): Partial<Values<S>> | undefined {
  return components.filter((component) => component.type === type).at(-1)?.values as Partial<Values<S>> | undefined;
}

/** The scene's level with the obstacles that have a fixed place. */
function probeOf(scene: Scene, entries: readonly Entry[]): Sweep {
  const level = new Level(scene.level ?? null);
  const obstacles = entries.filter(
    (entry) => !entry.area && valuesOf(entry, Obstacle) && !valuesOf(entry, Obstacle)!.open,
  );
  level.obstacles.resize(obstacles.length);
  for (const [i, entry] of obstacles.entries()) {
    const { x, y } = entry.options;
    const { width = 0, height = 0 } = valuesOf(entry, Collider) ?? {};
    level.obstacles.boxes.set([x - width / 2, y - height / 2, x + width / 2, y + height / 2], 4 * i);
    level.obstacles.blocks[i] = valuesOf(entry, Obstacle)!.blocks!;
    level.obstacles.entities[i] = i + 1;
  }
  return new Sweep(level);
}

function entriesOf(scene: Scene, kinds: readonly Kind[], worldOf: () => World, moduleKeys: readonly string[]): Entry[] {
  const { objects = [], warnings = [] } = scene.loadedLevel ?? {};
  const fromLevel = objects.flatMap((object) => {
    const kind = kindOfObject(object, kinds);
    if (!kind) return [];
    const given = Object.entries(object.properties).flatMap(([name, value]) => {
      const path = optionPathOf(name, kind, moduleKeys);
      return path ? [[path.join('.'), value]] : [];
    });
    const route = kind.keys.includes('route') ? object.route : undefined;
    const entity = { ...Object.fromEntries(given), kind: kind.name, name: object.name, route };
    return [{ entity, kind, place: object.place, object }];
  });
  /** Reads an object with some of its properties. What a module's key may be, only a world can tell. */
  const readObject = (object: LevelObject, kind: Kind, properties: Properties): Omit<Entry, 'place'> => {
    const entry = readEntry(entityOfObject({ ...object, properties }, kind, moduleKeys), kinds, moduleKeys);
    if (Object.keys(entry.options).every((key) => kind.keys.includes(key))) return entry;
    const { lookup, spawnOptions } = worldOf();
    return { ...entry, components: lookup.supposing(kinds, () => spawnOptions.build(kind, entry.options)) };
  };
  const own = scene.entities.map((entity, i) => {
    const name = isRecord(entity) && typeof entity.name === 'string' ? ` (${show(entity.name)})` : '';
    return { entity, place: `${scene.url}, entities[${i}]${name}` };
  });
  checkPayload([...fromLevel, ...own], kinds);
  const entries = [
    ...fromLevel.map(({ kind, place, object }) => ({
      ...at(place, () =>
        readFitting(object, kind, moduleKeys, warnings, (properties) => readObject(object, kind, properties)),
      ),
      place,
      object,
    })),
    ...own.map(({ entity, place }) => ({ ...at(place, () => readEntry(entity, kinds, moduleKeys)), place })),
  ];
  const total = entries.reduce((sum, { count }) => sum + count, 0);
  if (total <= MOST_ENTITIES) return entries;
  throw new FoecraftError(
    `${scene.url} has ${total} entities, but a scene holds up to ${MOST_ENTITIES}. Lower a "count".`,
  );
}

/**
 * Every entity of a scene: its level's objects of known kinds, then its own. One without a name is named
 * after its kind, with a number if there are several.
 */
export function spawnsOf(scene: Scene, kinds: readonly Kind[]): Spawn[] {
  return placeAll(scene, kinds, sampleWorld, Object.keys(MODULE_KEYS));
}

function placeAll(scene: Scene, kinds: readonly Kind[], worldOf: () => World, moduleKeys: readonly string[]): Spawn[] {
  const entries = entriesOf(scene, kinds, worldOf, moduleKeys);
  const probe = probeOf(scene, entries);
  const numbers = new Map<string, number>();
  const numbered = (stem: string): string => `${stem}#${numbers.set(stem, (numbers.get(stem) ?? 0) + 1).get(stem)}`;
  const ofKind = new Map<Kind, number>();
  for (const { kind, count, options } of entries)
    ofKind.set(kind, (ofKind.get(kind) ?? 0) + (options.name ? 0 : count));

  return entries.flatMap((entry, index): Spawn[] => {
    const { kind, options, place, object, area } = entry;
    if (!area) {
      const name = options.name || (ofKind.get(kind) === 1 ? kind.name : numbered(kind.name));
      return [{ kind, options: { ...options, name }, place, object }];
    }
    probe.halfWidth = (valuesOf(entry, Collider)?.width ?? 0) / 2;
    probe.halfHeight = (valuesOf(entry, Collider)?.height ?? 0) / 2;
    const points = at(place, () => scatter(probe, area, entry.count, createRandom(mix(scene.seed, index))));
    return points.map((point) => ({
      kind,
      options: { ...options, ...point, name: numbered(options.name || kind.name) },
      place,
      object,
    }));
  });
}

/** Makes a world and spawns a scene in it. The options override the scene's; the capacity defaults to plenty. */
export function worldFromScene(
  scene: Scene,
  options: Omit<WorldOptions, 'level'> & Pick<KindsOptions, 'actions'> = {},
): World {
  if (!Array.isArray(scene?.files) || typeof scene.tickRate !== 'number') {
    const mend = scene instanceof Promise ? 'Await it' : 'Use loadScene or readScene, or sceneOfLevel for a level';
    throw new FoecraftError(
      `worldFromScene needs a scene, but got ${scene instanceof Promise ? 'a promise' : show(scene)}. ${mend}.`,
    );
  }
  const { seed = scene.seed, tickRate = scene.tickRate, gravity = scene.gravity } = options;
  const { levelOfDetail = scene.levelOfDetail } = options;
  const world = createFullWorld({
    ...withKinds(scene.kinds, options),
    seed,
    tickRate,
    gravity,
    levelOfDetail,
    level: scene.level,
  });
  const spawns = placeAll({ ...scene, seed }, world.kinds, () => world, world.spawnOptions.keys);
  if (options.capacity === undefined) world.reserve(Math.min(MAX_CAPACITY, Math.ceil(1.5 * spawns.length) + 2048));
  for (const { kind, options: values, place } of spawns) at(place, () => world.spawn(kind, values));
  return world;
}
