import {
  atan2Degrees,
  Collider,
  type ComponentData,
  type ComponentType,
  type Kind,
  Obstacle,
  type Schema,
  Sight,
  type Values,
} from 'foecraft';
import { classOfKind, type LevelObject, type LoadedLevel, type Scene, type Spawn, spawnsOf } from 'foecraft/formats';
import { foldKey } from '../document/properties.ts';
import type { Points } from '../document/routes.ts';

export interface Eye {
  readonly range: number;
  readonly fov: number;
  readonly nearRadius: number;
}

/** Something that stands in the level: an entity, or any other object. */
export interface Item {
  /** Its place among the level's objects, or -1 for an entity of the scene, which is not ours to edit. */
  readonly index: number;
  readonly name: string;
  readonly kind?: Kind;
  /** The centre and size of its box. */
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** In degrees, clockwise from the right. */
  readonly heading: number;
  readonly eye?: Eye;
  readonly route?: Points;
  readonly closed: boolean;
  readonly spawn?: Spawn;
  /** Its `spawn`, if it is an obstacle. */
  readonly obstacle?: Spawn;
  /** Whether it stands for a crowd that is scattered over its box. */
  readonly crowd?: boolean;
  /** Why it can't be spawned. */
  readonly fault?: string;
  /** Which of its properties are ignored, and why. */
  readonly warnings?: readonly string[];
}

const NO_SCENE: Scene = { url: 'The scene', seed: 0, tickRate: 60, entities: [], files: [] };

function valuesOf<S extends Schema>(
  components: readonly ComponentData[],
  type: ComponentType<S>,
): Values<S> | undefined {
  return components.find((component) => component.type === type)?.values as Values<S> | undefined;
}

function itemOfSpawn(spawn: Spawn, index: number): Item {
  const { kind, options, object } = spawn;
  const components = kind.build(
    Object.fromEntries(Object.entries(options).filter(([key]) => kind.keys.includes(key))) as typeof options,
  );
  const { width = 0, height = 0 } = valuesOf(components, Collider) ?? {};
  const [headingX, headingY] = options.heading ?? kind.defaults.heading ?? [1, 0];
  const sight = valuesOf(components, Sight);
  return {
    ...{ index, kind, name: object?.name ?? options.name, x: options.x, y: options.y, width, height },
    heading: atan2Degrees(headingY, headingX),
    eye: sight && { range: sight.range, fov: sight.fov, nearRadius: sight.nearRadius },
    route: object ? (canWalk(kind) ? object.route : undefined) : (options.route as Points | undefined),
    closed: object?.closed ?? false,
    spawn,
    obstacle: valuesOf(components, Obstacle) && spawn,
  };
}

export function canWalk(kind: Kind | undefined): boolean {
  return kind?.keys.some((key) => key === 'route' || key === 'goal') ?? false;
}

function itemOfObject(object: LevelObject, index: number, kinds: readonly Kind[]): Item {
  const { name, x, y, width, height, route, closed } = object;
  const plain = { index, name, x, y, width, height, route, closed, heading: 0 };
  // Scattering a crowd of thousands at each move of the pointer would be too slow.
  const properties = Object.entries(object.properties).filter(([key]) => foldKey(key) !== 'count');
  const crowd = properties.length < Object.keys(object.properties).length;
  const warnings: string[] = [];
  const spawnOf = (source: LevelObject): Spawn | undefined =>
    spawnsOf({ ...NO_SCENE, loadedLevel: { objects: [source], warnings } as unknown as LoadedLevel }, kinds)[0];
  try {
    const spawn = spawnOf({ ...object, properties: Object.fromEntries(properties) });
    if (!spawn) return plain;
    return crowd
      ? { ...plain, kind: spawn.kind, crowd }
      : { ...itemOfSpawn(spawn, index), warnings: warnings.map((text) => text.replace(`${object.place}: `, '')) };
  } catch (error) {
    const fault = (error as Error).message.replace(`${object.place}: `, '');
    const named = (text: string): Kind | undefined =>
      kinds.find((kind) => foldKey(classOfKind(kind)) === foldKey(text));
    return { ...plain, kind: named(object.className) ?? named(name), fault };
  }
}

/** An item for each object, in their order. One with a bad property has a `fault`, and spoils no other. */
export function itemsOf(objects: readonly LevelObject[], kinds: readonly Kind[]): Item[] {
  return objects.map((object, index) => itemOfObject(object, index, kinds));
}

/** The entities that a scene puts at fixed places. The analysis reports any that are wrong. */
export function sceneItemsOf(entities: readonly unknown[], kinds: readonly Kind[]): Item[] {
  return entities.flatMap((entity) => {
    try {
      return 'area' in Object(entity)
        ? []
        : [itemOfSpawn(spawnsOf({ ...NO_SCENE, entities: [entity] }, kinds)[0]!, -1)];
    } catch {
      return [];
    }
  });
}
