import type { LevelObject } from 'foecraft/formats';
import { addObject, editObjects, nextObjectId, objectAt, objectsOf, roundCoordinate, shifted } from './objects.ts';
import { foldKey, withProperty } from './properties.ts';
import { type TiledMap, type TiledObject, without } from './tiled-map.ts';

// Each function takes the `objects` of the level that was read from the map.

export type Points = readonly (readonly [number, number])[];

const SHAPES = ['point', 'polyline', 'polygon'];

export const isLine = ({ shape }: LevelObject): boolean => shape === 'polyline' || shape === 'polygon';

const namesRoute = ({ properties }: LevelObject): boolean =>
  Object.entries(properties).some(([name, value]) => foldKey(name) === 'route' && value !== '' && value !== null);

/** The line whose points an object follows: the object itself, another, or -1 if there is none. */
export function routeLineOf(objects: readonly LevelObject[], index: number): number {
  const object = objects[index]!;
  if (!object.route) return -1;
  if (isLine(object) && !namesRoute(object)) return index;
  return objects.findIndex((other) => other.route === object.route && isLine(other) && !namesRoute(other));
}

/** These objects, and the lines that serve only as their routes. */
export function withOwnRoutes(objects: readonly LevelObject[], indices: readonly number[]): number[] {
  const chosen = new Set(indices);
  const lines = indices
    .map((index) => routeLineOf(objects, index))
    .filter((line) => line >= 0 && objects[line]!.className === '')
    .filter((line) => objects.every(({ route }, i) => route !== objects[line]!.route || i === line || chosen.has(i)));
  return [...new Set([...indices, ...lines])];
}

/** Makes an object a line through these points, in world units. */
export function asLine(object: TiledObject, points: Points, closed: boolean): TiledObject {
  const [x, y] = points[0]!;
  const line = points.map((point) => ({ x: roundCoordinate(point[0] - x), y: roundCoordinate(point[1] - y) }));
  const shape = closed && points.length > 2 ? 'polygon' : 'polyline';
  return {
    ...without(object, ...SHAPES),
    x: roundCoordinate(x),
    y: roundCoordinate(y),
    width: 0,
    height: 0,
    rotation: 0,
    [shape]: line,
  };
}

/** Gives an object a route. A point becomes the line itself; any other shape gets a `route` that refers to one. */
export function setRoute(
  map: TiledMap,
  objects: readonly LevelObject[],
  index: number,
  points: Points,
  closed: boolean,
): TiledMap {
  const object = objects[index]!;
  const { object: own, home } = objectsOf(map)[index]!;
  const startsThere = points[0]![0] === object.x && points[0]![1] === object.y;
  const becomesLine =
    object.shape === 'point' && !own.template && !namesRoute(object) && startsThere && object.rotation === 0;
  const holder = becomesLine ? index : routeLineOf(objects, index);
  if (holder >= 0) {
    return editObjects(map, [holder], (line, { offsetX, offsetY }) =>
      shifted(asLine(line, points, closed), -offsetX, -offsetY),
    );
  }
  const linked = editObjects(map, [index], (entity) => withProperty(entity, 'route', nextObjectId(map), 'object'));
  return addObject(linked, asLine(objectAt('', '', object), points, closed), home.index).map;
}

/** Takes an object's route away, and says where the object now is among the others. */
export function removeRoute(
  map: TiledMap,
  objects: readonly LevelObject[],
  index: number,
): { map: TiledMap; index: number } {
  const { x, y } = objects[index]!;
  if (routeLineOf(objects, index) === index) {
    const toPoint = editObjects(map, [index], (line, { offsetX, offsetY }) => ({
      ...without(line, ...SHAPES),
      ...{ x: roundCoordinate(x - offsetX), y: roundCoordinate(y - offsetY), point: true },
    }));
    return { map: toPoint, index };
  }
  // Only an empty value hides one that comes from a template or a tile.
  const unlinked = editObjects(map, [index], (own) =>
    withProperty(own, 'route', own.template || own.gid ? '' : undefined),
  );
  const lines = withOwnRoutes(objects, [index]).filter((other) => other !== index);
  return {
    map: editObjects(unlinked, lines, () => undefined),
    index: index - lines.filter((line) => line < index).length,
  };
}
