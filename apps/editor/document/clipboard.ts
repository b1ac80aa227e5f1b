import type { LevelObject } from 'foecraft/formats';
import { addObject, freeName, nextObjectId, objectsOf, shifted } from './objects.ts';
import { withProperty } from './properties.ts';
import { routeLineOf, withOwnRoutes } from './routes.ts';
import type { TiledMap, TiledObject } from './tiled-map.ts';

interface Copy {
  /** In world units. */
  readonly object: TiledObject;
  readonly layer: number;
  /** Whether its name may be what makes it an entity, so that it must keep it. */
  readonly keepsName: boolean;
  /** Which other copy is its route, or -1. */
  readonly route: number;
}

export type Clip = readonly Copy[];

/** Copies objects, with their own routes. */
export function copyObjects(map: TiledMap, objects: readonly LevelObject[], indices: readonly number[]): Clip {
  const all = objectsOf(map);
  const copied = withOwnRoutes(objects, indices);
  return copied.map((index) => {
    const { object, home } = all[index]!;
    const holder = routeLineOf(objects, index);
    return {
      object: shifted(object, home.offsetX, home.offsetY),
      layer: home.index,
      keepsName: objects[index]!.className === '' && indices.includes(index),
      route: holder === index ? -1 : copied.indexOf(holder),
    };
  });
}

/** Adds copies, moved by (dx, dy), and lists their places. */
export function pasteObjects(map: TiledMap, clip: Clip, dx: number, dy: number): { map: TiledMap; indices: number[] } {
  const firstId = nextObjectId(map);
  const pasted = clip.reduce((edited, { object, layer, keepsName, route }) => {
    const named = keepsName || !object.name ? object : { ...object, name: freeName(edited, String(object.name)) };
    const linked = route < 0 ? named : withProperty(named, 'route', firstId + route, 'object');
    return addObject(edited, shifted(linked, dx, dy), layer).map;
  }, map);
  const isChosen = (copy: number): boolean => copy >= 0 && !clip.some(({ route }) => route === copy);
  return {
    map: pasted,
    indices: objectsOf(pasted).flatMap(({ object }, i) => (isChosen(Number(object.id) - firstId) ? [i] : [])),
  };
}
