import type { Point } from 'foecraft';
import {
  addLayer,
  editLayers,
  layersOf,
  nextId,
  type PlacedLayer,
  type TiledMap,
  type TiledObject,
  without,
} from './tiled-map.ts';

// Old maps have no object ids, so an object is known by its place in the file, as in a level's `objects`.

export interface PlacedObject {
  readonly object: TiledObject;
  readonly home: PlacedLayer;
}

export function objectsOf(map: TiledMap): PlacedObject[] {
  return layersOf(map, 'objectgroup').flatMap((home) => (home.layer.objects ?? []).map((object) => ({ object, home })));
}

/** Replaces the objects at these places, or with `undefined` removes them. */
export function editObjects(
  map: TiledMap,
  indices: Iterable<number>,
  edit: (object: TiledObject, home: PlacedLayer) => TiledObject | undefined,
): TiledMap {
  const chosen = new Set(indices);
  let index = 0;
  return editLayers(map, 'objectgroup', (home) => {
    const before = home.layer.objects ?? [];
    const objects = before
      .map((object) => (chosen.has(index++) ? edit(object, home) : object))
      .filter((object) => object !== undefined);
    return before.every((object, i) => object === objects[i]) ? home.layer : { ...home.layer, objects };
  });
}

/** Keeps sums such as 0.1 + 0.2 from filling the file with digits. */
export const roundCoordinate = (value: number): number => Math.round(value * 1000) / 1000 + 0;

export function shifted(object: TiledObject, dx: number, dy: number): TiledObject {
  if (dx === 0 && dy === 0) return object;
  return { ...object, x: roundCoordinate(Number(object.x ?? 0) + dx), y: roundCoordinate(Number(object.y ?? 0) + dy) };
}

export function nextObjectId(map: TiledMap): number {
  return nextId(
    map.nextobjectid,
    objectsOf(map).map(({ object }) => object),
  );
}

export interface Added {
  readonly map: TiledMap;
  /** The new object's place among all. */
  readonly index: number;
}

/** Adds an object, which is given in world units, to an object layer: by default one called "entities". */
export function addObject(map: TiledMap, object: TiledObject, layerIndex?: number): Added {
  const layers = layersOf(map, 'objectgroup');
  const target = layers[layerIndex ?? -1] ?? layers.find(({ layer }) => layer.name?.toLowerCase() === 'entities');
  if (!target)
    return addObject(
      addLayer(map, { name: 'entities', type: 'objectgroup', draworder: 'topdown', objects: [] }),
      object,
    );
  const id = nextObjectId(map);
  const added = { id, ...without(shifted(object, -target.offsetX, -target.offsetY), 'id') };
  const edited = editLayers(map, 'objectgroup', ({ layer, index }) =>
    index === target.index ? { ...layer, objects: [...(layer.objects ?? []), added] } : layer,
  );
  const index = layers.slice(0, target.index + 1).reduce((sum, { layer }) => sum + (layer.objects?.length ?? 0), 0);
  return { map: { ...edited, nextobjectid: id + 1 }, index };
}

/** An object as Tiled writes one: a point, or with a `size` a rectangle, centred on `at`. */
export function objectAt(type: string, name: string, at: Point, size?: readonly [number, number]): TiledObject {
  const [width, height] = size ?? [0, 0];
  const box = { x: roundCoordinate(at.x - width / 2), y: roundCoordinate(at.y - height / 2), width, height };
  return { name, type, ...box, rotation: 0, visible: true, ...(!size && { point: true }) };
}

/** The name itself if it is free, or else with the first free number after it. */
export function freeName(map: TiledMap, name: string): string {
  const taken = new Set(objectsOf(map).map(({ object }) => object.name));
  if (name === '' || !taken.has(name)) return name;
  const stem = name.replace(/-\d+$/, '');
  let number = 2;
  while (taken.has(`${stem}-${number}`)) number++;
  return `${stem}-${number}`;
}
