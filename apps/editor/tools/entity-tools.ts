import { setRoute } from '../document/routes.ts';
import { withEntity, withProperties } from '../state/commands.ts';
import type { Editor } from '../state/editor.ts';
import { canWalk } from '../state/items.ts';
import type { Gesture, PointerState } from './gesture.ts';
import { GRIP, itemAt } from './handles.ts';
import { beginSelecting, grip, headingToward } from './select-tool.ts';
import { snap } from './snap.ts';

/** Places an entity, and turns it if the pointer is dragged away. What is there already can still be dragged. */
export function beginPlacing(editor: Editor, from: PointerState): Gesture | undefined {
  const { level, kind, camera } = editor;
  const hit = itemAt(level.present.value.items, from, 1 / camera.zoom);
  if (from.rightButton || grip(editor, from) || (hit?.item.kind && !hit.byRoute && !hit.item.crowd))
    return beginSelecting(editor, from);
  const at = snap(level.present.value.level, from);
  const placed = (to: PointerState): ReturnType<typeof withEntity> => {
    const { map, selection } = withEntity(level.present.value, kind.value, at);
    const turned = Math.hypot(to.x - from.x, to.y - from.y) * camera.zoom > 2 * GRIP;
    return { map: turned ? withProperties(map, selection, { heading: headingToward(at, to) }) : map, selection };
  };
  level.selection.value = [];
  editor.trail.value = {};
  const move = (to: PointerState): void => void level.preview(() => placed(to).map);
  move(from);
  return { move, end: (to) => void level.edit(`Place ${kind.value}`, () => placed(to)) };
}

/** Adds a point to the selected entity's route. Its first point closes the loop, and its last ends the drawing. */
export function addRoutePoint(editor: Editor, at: PointerState): void {
  const { level, camera, mode } = editor;
  const [item, another] = editor.selected.value;
  if (at.rightButton) mode.value = 'select';
  else if (!item || another || !canWalk(item.kind)) {
    const hit = itemAt(
      level.present.value.items.filter(({ kind }) => canWalk(kind)),
      at,
      1 / camera.zoom,
    );
    if (hit) level.selection.value = [hit.item.index];
    else editor.say('Click a guard, or another entity that walks, and then where it should go.');
  } else {
    const route = item.route ?? [[item.x, item.y]];
    const { x, y } = snap(level.present.value.level, at);
    const isOn = ([pointX, pointY]: readonly [number, number]): boolean =>
      (pointX === x && pointY === y) || Math.hypot(pointX - at.x, pointY - at.y) * camera.zoom <= GRIP;
    const closes = route.length > 2 && isOn(route[0]!);
    if (closes || (item.route && isOn(route.at(-1)!))) mode.value = 'select';
    if (!closes && isOn(route.at(-1)!)) return;
    void level.edit(closes ? 'Close route' : 'Add route point', ({ map, objects }) =>
      setRoute(map, objects, item.index, closes ? route : [...route, [x, y]], closes || item.closed),
    );
  }
}
