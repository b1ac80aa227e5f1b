import { atan2Degrees, type Point } from 'foecraft';
import { editObjects, roundCoordinate, shifted } from '../document/objects.ts';
import { type Points, routeLineOf, setRoute } from '../document/routes.ts';
import type { TiledMap } from '../document/tiled-map.ts';
import { deleteRoute, moved, resized, withProperties } from '../state/commands.ts';
import type { Editor } from '../state/editor.ts';
import type { Item } from '../state/items.ts';
import type { ParsedMap } from '../state/map-reader.ts';
import type { Gesture, PointerState } from './gesture.ts';
import { type Handle, handleAt, itemAt, LONGEST_REACH, leadsRoute } from './handles.ts';
import { snap } from './snap.ts';

/** A press that strays less than this many CSS pixels is a click. */
const SLACK = 4;
const ANGLE_STEP = 5;

type Drag = (reading: ParsedMap, to: PointerState) => TiledMap;

/** Shows `drag` as the pointer moves, and makes it one step at the end. */
function dragging({ level, camera }: Editor, label: string, from: Point, drag: Drag): Gesture {
  let started = false;
  return {
    move(to) {
      started ||= Math.hypot(to.x - from.x, to.y - from.y) * camera.zoom >= SLACK;
      if (started) void level.preview((reading) => drag(reading, to));
    },
    end(at) {
      if (started) void level.edit(label, (reading) => drag(reading, at));
    },
  };
}

function angleTo(item: Point, to: PointerState): number {
  return atan2Degrees(to.y - item.y, to.x - item.x);
}

const stepped = (degrees: number, { alt }: PointerState): number =>
  (alt ? Math.round(degrees) : Math.round(degrees / ANGLE_STEP) * ANGLE_STEP) + 0;

export function headingToward(item: Point, to: PointerState): number {
  return (stepped(angleTo(item, to), to) + 360) % 360;
}

function withPoint(route: Points, { type, at }: Pick<Handle, 'type' | 'at'>, { x, y }: Point): Points {
  return [...route.slice(0, at), [x, y], ...route.slice(type === 'point' ? at + 1 : at)];
}

function dragOf(item: Item, handle: Handle): [label: string, drag: Drag] {
  const { index } = item;
  if (handle.type === 'aim') {
    return [
      'Aim',
      ({ map }, to) => {
        const keepsRange = to.shift || item.eye!.range > LONGEST_REACH;
        const range = keepsRange ? {} : { range: Math.max(1, Math.round(Math.hypot(to.x - item.x, to.y - item.y))) };
        return withProperties(map, [index], { heading: headingToward(item, to), ...range });
      },
    ];
  }
  if (handle.type === 'width') {
    return [
      'Widen cone',
      ({ map }, to) => {
        const aside = Math.abs(((angleTo(item, to) - item.heading + 540) % 360) - 180);
        return withProperties(map, [index], { fov: Math.max(1, stepped(2 * aside, to)) });
      },
    ];
  }
  if (handle.type === 'corner') {
    return [
      'Resize',
      (reading, to) => {
        const side = (length: number, tile: number): number =>
          to.alt ? Math.max(1, Math.round(length)) : Math.max(1, Math.round(length / tile)) * tile;
        const width = side(to.x - item.x + item.width / 2, reading.level.tileWidth);
        const height = side(to.y - item.y + item.height / 2, reading.level.tileHeight);
        return editObjects(resized(reading, index, width, height), [index], (object) =>
          shifted(object, (width - item.width) / 2, (height - item.height) / 2),
        );
      },
    ];
  }
  return [
    'Edit route',
    ({ map, objects, level }, to) =>
      setRoute(map, objects, index, withPoint(item.route!, handle, snap(level, to)), item.closed),
  ];
}

/** Moves one entity and the point that it stands on, and leaves the rest of its route where it is. */
function movedAlone({ map, objects }: ParsedMap, item: Item, dx: number, dy: number): TiledMap {
  const holder = routeLineOf(objects, item.index);
  const shared = objects.filter(({ route }) => route === objects[item.index]!.route).length > 2;
  const first = { x: roundCoordinate(item.x + dx), y: roundCoordinate(item.y + dy) };
  const follows = holder >= 0 && leadsRoute(item) && !shared;
  const routed = follows
    ? setRoute(map, objects, item.index, withPoint(item.route!, { type: 'point', at: 0 }, first), item.closed)
    : map;
  return follows && holder === item.index
    ? routed
    : editObjects(routed, [item.index], (object) => shifted(object, dx, dy));
}

function moving(editor: Editor, item: Item, byRoute: boolean, from: PointerState): Gesture {
  const indices = editor.level.selection.value;
  return dragging(editor, 'Move', from, (reading, to) => {
    const origin = snap(reading.level, { x: item.x + to.x - from.x, y: item.y + to.y - from.y, alt: to.alt }, item);
    const [dx, dy] = [origin.x - item.x, origin.y - item.y];
    if (dx === 0 && dy === 0) return reading.map;
    return indices.length === 1 && !byRoute ? movedAlone(reading, item, dx, dy) : moved(reading, indices, dx, dy);
  });
}

function boxing(editor: Editor, from: PointerState): Gesture {
  const { selection, present } = editor.level;
  const kept = from.shift ? selection.value : [];
  const between = (value: number, a: number, b: number): boolean => value >= Math.min(a, b) && value <= Math.max(a, b);
  const move = (to: PointerState): void => {
    const inside = present.value.items.filter(({ x, y }) => between(x, from.x, to.x) && between(y, from.y, to.y));
    selection.value = [...new Set([...kept, ...inside.map(({ index }) => index)])];
    editor.trail.value = { marquee: [from, to] };
  };
  return { move, end: move };
}

function removePoint(editor: Editor, item: Item, at: number): void {
  const rest = item.route!.filter((_, i) => i !== at);
  if (rest.length < (leadsRoute(item) ? 2 : 1)) void deleteRoute(editor, item.index);
  else
    void editor.level.edit('Remove point', ({ map, objects }) => setRoute(map, objects, item.index, rest, item.closed));
}

/** The handle of the one selected item that is at a point. */
export function grip(editor: Editor, at: Point): { item: Item; handle: Handle } | undefined {
  const [item, another] = editor.selected.value;
  const handle = item && !another ? handleAt(item, at, 1 / editor.camera.zoom) : undefined;
  return handle && { item: item!, handle };
}

/** Drags a handle or the selection, or selects. The right button removes a route's point. */
export function beginSelecting(editor: Editor, from: PointerState): Gesture | undefined {
  const { selection, present } = editor.level;
  const held = grip(editor, from);
  if (from.rightButton) {
    if (held?.handle.type === 'point') removePoint(editor, held.item, held.handle.at);
    return undefined;
  }
  if (held) {
    const [label, drag] = dragOf(held.item, held.handle);
    return dragging(editor, label, from, drag);
  }
  const hit = itemAt(present.value.items, from, 1 / editor.camera.zoom);
  if (!hit) {
    const foreign = itemAt(editor.items.value, from, 1 / editor.camera.zoom)?.item;
    if (foreign) editor.say(`${foreign.name} belongs to the scene file, not to this level. Change it there.`);
    return boxing(editor, from);
  }
  const { index } = hit.item;
  const chosen = selection.value.includes(index);
  if (from.shift)
    selection.value = chosen ? selection.value.filter((other) => other !== index) : [...selection.value, index];
  else if (!chosen) selection.value = [index];
  return from.shift ? undefined : moving(editor, hit.item, hit.byRoute, from);
}
