import { Blocks, raycast } from 'foecraft';
import { SWITCH_KEY } from '../../shared/handover.ts';
import type { LevelFile } from '../files/level-file.ts';
import {
  copySelection,
  deleteSelection,
  duplicateSelection,
  nudge,
  paste,
  play,
  removeLastRoutePoint,
} from '../state/commands.ts';
import type { Editor, Mode, Overlay, Shape } from '../state/editor.ts';
import { snap } from './snap.ts';

export interface Shortcut {
  /** Such as "Ctrl+Shift+Z", where Ctrl stands for Cmd too. A gesture of the pointer has no `run`. */
  readonly keys: readonly string[];
  readonly does: string;
  run?(editor: Editor, file: LevelFile, keys: string): unknown;
}

export function chooseShape(editor: Editor, shape: Shape): void {
  if (editor.mode.value !== 'tiles') editor.mode.value = 'walls';
  editor.shape.value = shape;
}

const mode = (key: string, does: string, value: Mode): Shortcut => ({
  keys: [key],
  does,
  run: (editor) => (editor.mode.value = value),
});
const shape = (key: string, does: string, value: Shape): Shortcut => ({
  keys: [key],
  does,
  run: (editor) => chooseShape(editor, value),
});
const overlay = (key: string, does: string, value: Overlay): Shortcut => ({
  keys: [key],
  does,
  run: (editor) => editor.toggle(value),
});

const STEPS: Readonly<Record<string, readonly [number, number]>> = {
  Left: [-1, 0],
  Right: [1, 0],
  Up: [0, -1],
  Down: [0, 1],
};
const ARROWS = Object.keys(STEPS);

function step(editor: Editor, _file: LevelFile, keys: string): void {
  const { tileWidth, tileHeight } = editor.level.present.value.level;
  const [x, y] = STEPS[keys.replace('Shift+', '')]!;
  if (editor.level.selection.value.length === 0) editor.camera.pan(-80 * x, -80 * y);
  else if (keys.startsWith('Shift')) void nudge(editor, x, y);
  else void nudge(editor, x * tileWidth, y * tileHeight);
}

function playFromPointer(editor: Editor): void {
  const { level } = editor.level.present.value;
  const at = editor.pointer.value;
  if (!at || raycast(level, at, at, { blocks: Blocks.Movement }))
    editor.say('Point at open floor, and press Shift+F2 to play from there.');
  else void play(editor, snap(level, { x: at.x, y: at.y }));
}

function deleteOrShorten(editor: Editor): Promise<void> {
  return editor.mode.value === 'route' ? removeLastRoutePoint(editor) : deleteSelection(editor);
}

function finishOrDeselect(editor: Editor): void {
  if (editor.mode.value === 'select') editor.level.selection.value = [];
  editor.mode.value = 'select';
}

export const SHORTCUTS: Readonly<Record<string, readonly Shortcut[]>> = {
  Tools: [
    mode('V', 'Select', 'select'),
    mode('W', 'Walls', 'walls'),
    mode('T', 'Tiles', 'tiles'),
    mode('N', 'Entities', 'entities'),
    mode('R', 'Route', 'route'),
    shape('B', 'Brush', 'brush'),
    shape('L', 'Line', 'line'),
    shape('U', 'Rectangle', 'rectangle'),
    shape('O', 'Frame', 'frame'),
    shape('F', 'Fill', 'fill'),
    { keys: ['E'], does: 'Eraser on or off', run: (editor) => (editor.erasing.value = !editor.erasing.value) },
    { keys: ['Right drag'], does: 'Erase while painting' },
    { keys: ['Alt+click'], does: 'Pick up a tile' },
    { keys: ['Escape', 'Enter'], does: 'Finish, or deselect', run: finishOrDeselect },
  ],
  Edit: [
    { keys: ['Ctrl+Z'], does: 'Undo', run: ({ level }) => level.stepHistory(-1) },
    { keys: ['Ctrl+Shift+Z', 'Ctrl+Y'], does: 'Redo', run: ({ level }) => level.stepHistory(1) },
    {
      keys: ['Ctrl+A'],
      does: 'Select all',
      run: ({ level }) => (level.selection.value = [...level.present.value.items.keys()]),
    },
    { keys: ['Ctrl+C'], does: 'Copy', run: copySelection },
    { keys: ['Ctrl+X'], does: 'Cut', run: (editor) => [copySelection(editor), deleteSelection(editor)] },
    { keys: ['Ctrl+V'], does: 'Paste at the pointer', run: paste },
    { keys: ['Ctrl+D'], does: 'Duplicate', run: duplicateSelection },
    { keys: ['Delete', 'Backspace'], does: 'Delete, or shorten a route', run: deleteOrShorten },
    { keys: ['Arrows'], does: 'Move by a tile', run: step },
    { keys: ['Shift+Arrows'], does: 'Move by one unit', run: step },
    { keys: ['Shift+click'], does: 'Add to the selection' },
    { keys: ['Alt+drag'], does: 'Drag without snapping' },
    { keys: ['Shift+drag'], does: 'Turn a cone, keeping its range' },
    { keys: ['Right click'], does: 'Remove a route’s point' },
  ],
  'View and file': [
    { keys: ['Wheel'], does: 'Zoom about the pointer' },
    { keys: ['Space+drag', 'Middle drag'], does: 'Pan' },
    { keys: ['+', '='], does: 'Zoom in', run: ({ camera }) => camera.zoomBy(1.5) },
    { keys: ['-'], does: 'Zoom out', run: ({ camera }) => camera.zoomBy(1 / 1.5) },
    { keys: ['0', 'Home'], does: 'Fit the level', run: (editor) => editor.fit() },
    { keys: ['1'], does: 'Actual size', run: ({ camera }) => camera.zoomBy(1 / camera.zoom) },
    overlay('G', 'Grid', 'grid'),
    overlay('S', 'Solids', 'solids'),
    overlay('C', 'Cones', 'cones'),
    overlay('X', 'Exposure', 'exposure'),
    { keys: ['Ctrl+S'], does: 'Save', run: (_editor, file) => file.save() },
    { keys: [SWITCH_KEY], does: 'Play, and come back', run: (editor) => play(editor) },
    { keys: [`Shift+${SWITCH_KEY}`], does: 'Play from the pointer', run: playFromPointer },
    { keys: ['?'], does: 'This list', run: (editor) => (editor.dialog.value = 'shortcuts') },
  ],
};

function keysOf(event: KeyboardEvent): string {
  const { key, code } = event;
  // On a keyboard without Latin letters, shortcuts go by the key's place.
  const letter = /^[a-z]$/i.test(key)
    ? key.toUpperCase()
    : /^\p{L}$/u.test(key)
      ? /^Key(.)$/.exec(code)?.[1]
      : undefined;
  const shift = event.shiftKey && (letter || key.length > 1) ? 'Shift+' : '';
  return `${event.ctrlKey || event.metaKey ? 'Ctrl+' : ''}${event.altKey ? 'Alt+' : ''}${shift}${letter ?? key.replace('Arrow', '')}`;
}

const TEXT_FIELD = 'input:not([type=checkbox], [type=range])';
const PICKER = 'select, input[type=range]';
/** The keys that work a dropdown or a slider which has the focus. */
const PICKER_KEYS = /^(?:Alt\+|Shift\+)?(?:Left|Right|Up|Down|Home|End|PageUp|PageDown|Enter| )$/;

export function handleKey(event: KeyboardEvent, editor: Editor, file: LevelFile): void {
  const keys = keysOf(event);
  if (editor.playing.value && keys === SWITCH_KEY && !event.repeat) editor.playing.value = undefined;
  else if (!editor.playing.value && !editor.dialog.value) {
    const target = event.target as HTMLElement;
    const [typing, picking] = [target.matches(TEXT_FIELD), target.matches(PICKER)];
    const anywhere = keys === 'Ctrl+S' || keys.endsWith(SWITCH_KEY);
    if ((typing && !anywhere) || (picking && PICKER_KEYS.test(keys)) || (anywhere && event.repeat)) return;
    if (keys === 'Enter' && target.matches('button, summary')) return;
    if (keys === 'Ctrl+C' && !getSelection()?.isCollapsed) return;
    // A letter would choose the option that starts with it.
    if (picking && event.key.length === 1 && !keys.startsWith('Ctrl+')) event.preventDefault();
    const name = keys.replace(new RegExp(`(?:${ARROWS.join('|')})$`), 'Arrows');
    const shortcut = Object.values(SHORTCUTS)
      .flat()
      .find((one) => one.run && one.keys.includes(name));
    if (!shortcut) return;
    if (typing || picking) target.blur();
    event.preventDefault();
    shortcut.run!(editor, file, keys);
  }
}

/** Gives the keyboard back to the level after a dropdown, slider, checkbox or fold was used with the pointer. */
export function releaseFocusAfterPointer(): void {
  let byPointer = false;
  addEventListener('pointerdown', () => (byPointer = true), true);
  addEventListener('keydown', () => (byPointer = false), true);
  const release = (): void => {
    const control = document.activeElement as HTMLElement | null;
    if (byPointer && control?.matches(`${PICKER}, input[type=checkbox], summary`)) control.blur();
  };
  addEventListener('change', release);
  addEventListener('toggle', release, true);
}
