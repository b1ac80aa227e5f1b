import { effect } from '@preact/signals';
import { render } from 'preact';
import { Analysis } from './analysis/analysis.ts';
import { openEditor } from './files/open-editor.ts';
import { App } from './panels/app.tsx';
import { handleKey, releaseFocusAfterPointer } from './tools/shortcuts.ts';
import { LevelPainter } from './view/level-painter.ts';
import { Sprites } from './view/sprites.ts';

const root = document.getElementById('editor')!;

async function start(): Promise<void> {
  const { editor, file } = await openEditor();
  const sprites = new Sprites(editor.pictures);
  await sprites.load();
  const analysis = new Analysis(editor);
  addEventListener('keydown', (event) => handleKey(event, editor, file));
  releaseFocusAfterPointer();
  effect(() => {
    document.title = `${file.dirty.value ? '• ' : ''}${file.name} – Foecraft editor`;
  });
  root.replaceChildren();
  render(
    <App
      editor={editor}
      file={file}
      sprites={sprites}
      painter={new LevelPainter(editor, analysis, sprites)}
      analysis={analysis}
    />,
    root,
  );
}

start().catch((error: Error) => {
  root.replaceChildren();
  render(
    <div class="blank" role="alert">
      <h1>The level can’t be opened</h1>
      <p>{error.message}</p>
      <p class="note">Mend it, then reload this page. Unsaved work is kept.</p>
    </div>,
    root,
  );
});
