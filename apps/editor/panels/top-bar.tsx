import type { JSX } from 'preact';
import { isInfinite } from '../document/tiled-map.ts';
import type { LevelFile } from '../files/level-file.ts';
import { play } from '../state/commands.ts';
import type { Editor } from '../state/editor.ts';
import { Button } from './button.tsx';

function stateOf(file: LevelFile): string {
  if (file.dirty.value) return 'Unsaved changes';
  if (!file.status.value) return 'A copy: saving downloads it';
  if (!file.exists.value) return 'Not saved yet';
  return file.outdated.value ? 'Not the version on disk' : 'Saved';
}

export function TopBar({ editor, file }: { editor: Editor; file: LevelFile }): JSX.Element {
  const { level, dialog } = editor;
  const { steps, at } = level.history.value;
  const infinite = isInfinite(level.present.value.map);
  return (
    <header class="top">
      <span class="brand">Foecraft</span>
      <h1 title={file.status.value?.path}>{file.name}</h1>
      <span class={file.dirty.value || file.outdated.value ? 'state dirty' : 'state'} data-state>
        {stateOf(file)}
      </span>
      <span class="gap" />
      <Button
        icon="undo"
        label="Undo"
        tip={`Undo ${at > 0 ? steps[at]!.label : ''} (Ctrl+Z)`}
        disabled={at === 0}
        onClick={() => level.stepHistory(-1)}
      />
      <Button
        icon="redo"
        label="Redo"
        tip={`Redo ${steps[at + 1]?.label ?? ''} (Ctrl+Shift+Z)`}
        disabled={!steps[at + 1]}
        onClick={() => level.stepHistory(1)}
      />
      <span class="rule" />
      <Button onClick={() => (dialog.value = 'new')}>New…</Button>
      <Button
        disabled={infinite}
        tip={infinite ? 'An infinite map grows as you paint' : undefined}
        onClick={() => (dialog.value = 'resize')}
      >
        Resize…
      </Button>
      <Button tip="?" onClick={() => (dialog.value = 'shortcuts')}>
        Shortcuts
      </Button>
      <span class="rule" />
      <Button look="solid" tip="Ctrl+S" onClick={() => file.save()}>
        {file.status.value ? 'Save' : 'Download'}
      </Button>
      <Button
        look="primary"
        icon="play"
        label="Play"
        tip="Shift+F2 plays from the pointer"
        onClick={() => play(editor)}
      >
        Play <kbd>F2</kbd>
      </Button>
    </header>
  );
}
