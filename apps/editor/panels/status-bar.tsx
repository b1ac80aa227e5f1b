import type { JSX } from 'preact';
import type { Editor, Overlay } from '../state/editor.ts';
import { canWalk } from '../state/items.ts';
import { Button } from './button.tsx';

const OVERLAYS: readonly (readonly [Overlay, string, string])[] = [
  ['cones', 'Cones', 'What each enemy sees from where it starts (C)'],
  ['exposure', 'Exposure', 'The share of time that each tile is watched (X)'],
  ['solids', 'Solids', 'What the game takes for solid (S)'],
  ['grid', 'Grid', 'Lines between the tiles (G)'],
  ['names', 'Names', 'The names of entities'],
];

function hintOf(editor: Editor): string {
  const [item, another] = editor.selected.value;
  const mode = editor.mode.value;
  if (mode === 'walls') return 'Drag to build walls. Right-drag erases them.';
  if (mode === 'tiles') return 'Drag to paint. Right-drag erases, and Alt+click picks up a tile.';
  if (mode === 'entities') return 'Click to place, or drag to place and turn.';
  if (mode === 'route') {
    return canWalk(item?.kind) && !another
      ? 'Click to add points, and Backspace takes one back. The first point closes a loop, and Enter finishes.'
      : 'Click whoever should walk a route.';
  }
  if (item?.eye && !another) return 'Drag the large yellow handle to aim, and a small one to widen the cone.';
  return item
    ? 'Drag to move. Alt turns snapping off.'
    : 'Click or drag a box to select. The wheel zooms, and Space+drag pans.';
}

function Place({ editor }: { editor: Editor }): JSX.Element {
  const at = editor.pointer.value;
  const { level } = editor.level.present.value;
  return <span class="place">{at && `tile ${level.cellAt(at).column}, ${level.cellAt(at).row}`}</span>;
}

function Zoom({ editor }: { editor: Editor }): JSX.Element {
  const percent = 100 * editor.camera.zoom;
  return (
    <Button look="zoom" label="Fit" tip="Fit the level (0)" onClick={() => editor.fit()}>
      {percent.toFixed(percent < 10 ? 1 : 0)}% · Fit
    </Button>
  );
}

export function StatusBar({ editor }: { editor: Editor }): JSX.Element {
  return (
    <footer class="status">
      <span class="hint">{hintOf(editor)}</span>
      <Place editor={editor} />
      {OVERLAYS.map(([overlay, text, tip]) => (
        <Button key={overlay} tip={tip} pressed={editor.overlays.value[overlay]} onClick={() => editor.toggle(overlay)}>
          {text}
        </Button>
      ))}
      <span class="rule" />
      <Zoom editor={editor} />
    </footer>
  );
}
