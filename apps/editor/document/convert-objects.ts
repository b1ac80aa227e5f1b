import { atan2Degrees } from 'foecraft';
import type { LevelObject, Properties } from 'foecraft/formats';
import { nextObjectId, objectAt } from './objects.ts';
import { foldKey, typeFor } from './properties.ts';
import { asLine, type Points } from './routes.ts';
import { addLayer, type TiledMap, type TiledObject, type TiledProperty } from './tiled-map.ts';

type Ids = ReadonlyMap<unknown, number>;

/** An entity on its way to being an object, and the line that it follows. */
interface Converted {
  readonly object: TiledObject;
  readonly properties: readonly TiledProperty[];
  readonly route?: Points;
  readonly closed: boolean;
}

/** Tiled has no lists or points, so pairs become text such as "80, 140", which is read as the same pair. */
function tiledProperty(name: string, value: unknown, ids: Ids): TiledProperty[] {
  if (value === null || value === undefined) return [];
  if (typeof value !== 'object') return [{ name, type: typeFor(value as string), value }];
  const { id, x, y } = value as Record<string, unknown>;
  if (ids.has(id)) return [{ name, type: 'object', value: ids.get(id) }];
  const items: unknown[] | undefined = Array.isArray(value) ? value : typeof x === 'number' ? [x, y] : undefined;
  if (!items) return [{ name, type: 'class', value }];
  return [
    {
      name,
      type: 'string',
      value: items.every((item) => typeof item !== 'object') ? items.join(', ') : JSON.stringify(items),
    },
  ];
}

export function tiledProperties(properties: Properties | Record<string, unknown>, ids: Ids): TiledProperty[] {
  return Object.entries(properties).flatMap(([name, value]) => tiledProperty(name, value, ids));
}

function addAll(map: TiledMap, entities: readonly Converted[]): TiledMap {
  if (entities.length === 0) return map;
  const firstId = nextObjectId(map);
  const lines: TiledObject[] = [];
  const objects = entities.map(({ object, properties, route, closed }, i) => {
    const id = firstId + entities.length + lines.length;
    if (route?.length) lines.push({ id, ...asLine(objectAt('', '', { x: 0, y: 0 }), route, closed) });
    const all = route?.length
      ? [...properties.filter(({ name }) => foldKey(name) !== 'route'), { name: 'route', type: 'object', value: id }]
      : properties;
    return { id: firstId + i, ...object, ...(all.length > 0 && { properties: all }) };
  });
  const layer = { name: 'entities', type: 'objectgroup', draworder: 'topdown', objects: [...objects, ...lines] };
  return addLayer({ ...map, nextobjectid: firstId + layer.objects.length }, layer);
}

export function addLevelObjects(map: TiledMap, objects: readonly LevelObject[]): TiledMap {
  const firstId = nextObjectId(map);
  const ids = new Map(objects.map(({ id }, i) => [id, firstId + i]));
  const convert = (source: LevelObject): Converted => {
    const { className, name, width, height, route, closed } = source;
    const object = objectAt(className, name, source, width > 0 && height > 0 ? [width, height] : undefined);
    return { object, properties: tiledProperties(source.properties, ids), route, closed };
  };
  return addAll(map, objects.map(convert));
}

interface SceneEntity {
  kind: string;
  name?: string;
  x?: number;
  y?: number;
  area?: [number, number, number, number];
  heading?: [number, number];
  route?: Points;
  sight?: object;
}

export function addSceneEntities(map: TiledMap, entities: readonly unknown[]): TiledMap {
  const convert = ({ kind, name = '', x = 0, y = 0, area, heading, route, sight, ...rest }: SceneEntity): Converted => {
    const [left, top, width, height] = (area ?? [x, y, 0, 0]).map(Number) as [number, number, number, number];
    const object = objectAt(kind, String(name), { x: left + width / 2, y: top + height / 2 }, area && [width, height]);
    const degrees = heading && atan2Degrees(heading[1], heading[0]);
    const values = { ...(area && { count: 1 }), heading: degrees, ...rest, ...sight };
    return { object, properties: tiledProperties(values, new Map()), route, closed: false };
  };
  return addAll(map, (entities as SceneEntity[]).map(convert));
}
