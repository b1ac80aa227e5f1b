import type { Point } from 'foecraft';
import { copyObjects, pasteObjects } from '../document/clipboard.ts';
import {
  addObject,
  editObjects,
  freeName,
  objectAt,
  objectsOf,
  roundCoordinate,
  shifted,
} from '../document/objects.ts';
import { type Value, withProperty } from '../document/properties.ts';
import { removeRoute, setRoute, withOwnRoutes } from '../document/routes.ts';
import type { TiledMap } from '../document/tiled-map.ts';
import type { Editor } from './editor.ts';
import type { ParsedMap } from './map-reader.ts';

/** The kinds that are placed as a rectangle of one tile, not as a point. */
const BOXES = ['door', 'obstacle', 'exit'];

/** The object layer that the level's entities are in, if it has any. */
function entityLayerOf({ map, items }: ParsedMap): number | undefined {
  const entity = items.find(({ kind }) => kind);
  return entity && objectsOf(map)[entity.index]!.home.index;
}

export function withEntity(reading: ParsedMap, kind: string, at: Point): { map: TiledMap; selection: number[] } {
  const { map, level } = reading;
  const object = objectAt(
    kind,
    freeName(map, kind.replace(/^foecraft:/, '')),
    at,
    BOXES.includes(kind) ? [level.tileWidth, level.tileHeight] : undefined,
  );
  const onLegs = level.gravity > 0 && ['player', 'walker', 'guard', 'archer'].includes(kind);
  const added = addObject(map, onLegs ? withProperty(object, 'legs', true) : object, entityLayerOf(reading));
  return { map: added.map, selection: [added.index] };
}

/** Moves objects, and their own routes with them. */
export function moved({ map, objects }: ParsedMap, indices: readonly number[], dx: number, dy: number): TiledMap {
  return editObjects(map, withOwnRoutes(objects, indices), (object) => shifted(object, dx, dy));
}

/** Gives a rectangle or tile object another size, about its centre if it is an upright rectangle. */
export function resized({ map, objects }: ParsedMap, index: number, width: number, height: number): TiledMap {
  const old = objects[index]!;
  if (old.width === 0 || old.height === 0) {
    return editObjects(map, [index], (object) => withProperty(object, 'size', `${width}, ${height}`));
  }
  const [dx, dy] = [(old.width - width) / 2, ((old.shape === 'tile' ? -1 : 1) * (old.height - height)) / 2];
  return editObjects(map, [index], (object) => ({
    ...shifted(withProperty(object, 'size', undefined), dx, dy),
    width,
    height,
  }));
}

export function withProperties(
  map: TiledMap,
  indices: readonly number[],
  values: Record<string, Value | undefined>,
): TiledMap {
  return editObjects(map, indices, (object) =>
    Object.entries(values).reduce((edited, [name, value]) => withProperty(edited, name, value), object),
  );
}

export function nudge({ level }: Editor, dx: number, dy: number): Promise<void> {
  return level.edit('Move', (reading) => moved(reading, level.selection.value, dx, dy));
}

export function deleteSelection({ level }: Editor): Promise<void> {
  return level.edit('Delete', ({ map, objects }) => ({
    map: editObjects(map, withOwnRoutes(objects, level.selection.value), () => undefined),
    selection: [],
  }));
}

export function deleteRoute({ level }: Editor, index: number): Promise<void> {
  return level.edit('Remove route', ({ map, objects }) => {
    const removed = removeRoute(map, objects, index);
    return { map: removed.map, selection: [removed.index] };
  });
}

/** Takes the last point off the selected entity's route. A route that would have one point left is removed. */
export function removeLastRoutePoint({ level }: Editor): Promise<void> {
  return level.edit('Remove route point', ({ map, objects, items }) => {
    const [item, another] = level.selection.value.map((index) => items[index]);
    if (!item?.route || another) return map;
    if (item.route.length > 2) return setRoute(map, objects, item.index, item.route.slice(0, -1), item.closed);
    const removed = removeRoute(map, objects, item.index);
    return { map: removed.map, selection: [removed.index] };
  });
}

export function copySelection(editor: Editor): void {
  const { map, objects } = editor.level.present.value;
  if (editor.level.selection.value.length > 0)
    editor.clipboard = copyObjects(map, objects, editor.level.selection.value);
}

/** Pastes at the pointer, by whole tiles, or else one tile along. */
export function paste(editor: Editor): Promise<void> {
  const { clipboard, pointer } = editor;
  return editor.level.edit('Paste', ({ map, level }) => {
    const first = clipboard[0]?.object;
    if (!first) return map;
    const [x, y, at] = [Number(first.x), Number(first.y), pointer.value];
    const columns = at ? level.columnAt(at.x) - level.columnAt(x) : 1;
    const rows = at ? level.rowAt(at.y) - level.rowAt(y) : 1;
    const pasted = pasteObjects(map, clipboard, columns * level.tileWidth, rows * level.tileHeight);
    return { map: pasted.map, selection: pasted.indices };
  });
}

export function duplicateSelection({ level }: Editor): Promise<void> {
  return level.edit('Duplicate', ({ map, objects }) => {
    const pasted = pasteObjects(
      map,
      copyObjects(map, objects, level.selection.value),
      Number(map.tilewidth),
      Number(map.tileheight),
    );
    return { map: pasted.map, selection: pasted.indices };
  });
}

/** Opens the playground on the document as it is. With `from`, a player starts there, in the playground's copy only. */
export async function play(editor: Editor, from?: Point): Promise<void> {
  await editor.level.cancel();
  const { map, items } = editor.level.present.value;
  const fault = items.find((item) => item.fault);
  if (fault) {
    editor.level.selection.value = [fault.index];
    return editor.say(`This can't be played yet. ${fault.fault}`);
  }
  const { scene } = editor.setup;
  const player = editor.items.value.find(({ kind }) => kind?.name === 'player');
  let handover = editor.handover(map);
  if (from && player && player.index >= 0) {
    const { objects } = editor.level.present.value;
    const still = player.route ? removeRoute(map, objects, player.index) : { map, index: player.index };
    handover = editor.handover(
      editObjects(still.map, [still.index], (object) => shifted(object, from.x - player.x, from.y - player.y)),
    );
  } else if (from && player && scene) {
    const own = scene.entities.find(
      (entity) => String(Object(entity).kind).toLowerCase() === 'player' && !Object(entity).area,
    );
    const entities = scene.entities.map((entity) =>
      entity === own ? { ...Object(own), x: roundCoordinate(from.x), y: roundCoordinate(from.y) } : entity,
    );
    handover = { ...handover, scene: { ...scene, entities } };
  } else if (from) handover = editor.handover(withEntity(editor.level.present.value, 'player', from).map);
  editor.playing.value = handover;
}
