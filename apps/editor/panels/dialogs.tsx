import { type Signal, useSignal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { dungeonLookOf, newMap } from '../document/dungeon.ts';
import { resizeMap } from '../document/resize.ts';
import type { LevelFile } from '../files/level-file.ts';
import type { Editor } from '../state/editor.ts';
import { SHORTCUTS } from '../tools/shortcuts.ts';
import { Button } from './button.tsx';

const MAX_SIDE = 4096;
const ANCHORS = ['top left', 'top', 'top right', 'left', 'centre', 'right', 'bottom left', 'bottom', 'bottom right'];

interface DialogProps {
  editor: Editor;
  title: string;
  /** The name of the button that submits it, if it has one. */
  action?: string;
  onSubmit?(): unknown;
  children: ComponentChildren;
}

function Dialog({ editor, title, action, onSubmit, children }: DialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current!.showModal(), []);
  const close = (): void => {
    editor.dialog.value = undefined;
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    close();
    onSubmit?.();
  };
  return (
    <dialog ref={dialog} aria-label={title} onClose={close}>
      <form onSubmit={submit}>
        <h2>{title}</h2>
        {children}
        <div class="actions">
          <Button look="solid" onClick={close}>
            {action ? 'Cancel' : 'Close'}
          </Button>
          {action && (
            <button type="submit" class="primary">
              {action}
            </button>
          )}
        </div>
      </form>
    </dialog>
  );
}

function Count({
  label,
  unit,
  value,
  least = 1,
}: {
  label: string;
  unit: string;
  value: Signal<string>;
  least?: number;
}): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      <input
        aria-label={label}
        type="number"
        required
        min={least}
        max={MAX_SIDE}
        value={value.value}
        onInput={({ currentTarget }) => (value.value = currentTarget.value)}
      />
      <small>{unit}</small>
    </label>
  );
}

function NewDialog({ editor, file }: { editor: Editor; file: LevelFile }): JSX.Element {
  const [width, height, tileSize] = [useSignal('32'), useSignal('22'), useSignal('16')];
  const create = async (): Promise<void> => {
    await editor.level.edit('New level', () => ({
      map: newMap(Number(width.value), Number(height.value), Number(tileSize.value), editor.setup.dungeon),
      selection: [],
    }));
    editor.fit();
    editor.mode.value = 'walls';
  };
  return (
    <Dialog editor={editor} title="New level" action="Create" onSubmit={create}>
      <p class="note">
        {file.exists.value
          ? `An empty room replaces what is in ${file.name} when you save. Undo brings it back.`
          : `An empty room, to be saved as ${file.name}.`}
      </p>
      <Count label="Width" unit="tiles" value={width} least={3} />
      <Count label="Height" unit="tiles" value={height} least={3} />
      <Count label="Tile size" unit="units" value={tileSize} />
    </Dialog>
  );
}

function ResizeDialog({ editor }: { editor: Editor }): JSX.Element {
  const old = editor.level.present.value.level;
  const [width, height, anchor] = [useSignal(String(old.width)), useSignal(String(old.height)), useSignal(0)];
  const resize = async (): Promise<void> => {
    const size = { width: Number(width.value), height: Number(height.value) };
    const column = Math.round(((old.width - size.width) * (anchor.value % 3)) / 2);
    const row = Math.round(((old.height - size.height) * Math.floor(anchor.value / 3)) / 2);
    if (!editor.editsTiles()) return;
    await editor.level.edit('Resize level', ({ map, level }) =>
      resizeMap(map, { column, row, ...size }, dungeonLookOf(map, level)),
    );
    editor.fit();
  };
  return (
    <Dialog editor={editor} title="Resize level" action="Resize" onSubmit={resize}>
      <Count label="Width" unit="tiles" value={width} />
      <Count label="Height" unit="tiles" value={height} />
      <div class="field">
        <span>Keep at</span>
        <div class="anchors">
          {ANCHORS.map((name, i) => (
            <Button
              key={name}
              look="solid"
              label={name}
              pressed={anchor.value === i}
              onClick={() => (anchor.value = i)}
            />
          ))}
        </div>
      </div>
    </Dialog>
  );
}

function ShortcutsDialog({ editor }: { editor: Editor }): JSX.Element {
  return (
    <Dialog editor={editor} title="Shortcuts">
      <div class="shortcuts">
        {Object.entries(SHORTCUTS).map(([group, shortcuts]) => (
          <div key={group}>
            <h3>{group}</h3>
            {shortcuts.map(({ keys, does }) => (
              <p key={does}>
                {does} <kbd>{keys[0]}</kbd>
              </p>
            ))}
          </div>
        ))}
      </div>
      <p class="note">On a Mac, Cmd works as Ctrl.</p>
    </Dialog>
  );
}

export function Dialogs({ editor, file }: { editor: Editor; file: LevelFile }): JSX.Element | null {
  const dialog = editor.dialog.value;
  if (dialog === 'new') return <NewDialog editor={editor} file={file} />;
  if (dialog === 'resize') return <ResizeDialog editor={editor} />;
  return dialog ? <ShortcutsDialog editor={editor} /> : null;
}
