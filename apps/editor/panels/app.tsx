import type { JSX } from 'preact';
import type { Analysis } from '../analysis/analysis.ts';
import type { LevelFile } from '../files/level-file.ts';
import type { Editor } from '../state/editor.ts';
import type { LevelPainter } from '../view/level-painter.ts';
import type { Sprites } from '../view/sprites.ts';
import { Viewport } from '../view/viewport.tsx';
import { Dialogs } from './dialogs.tsx';
import { FindingsPanel } from './findings-panel.tsx';
import { Inspector } from './inspector.tsx';
import { Banner, Toast } from './notices.tsx';
import { PlayFrame } from './play-frame.tsx';
import { StatusBar } from './status-bar.tsx';
import { ToolPanel } from './tool-panel.tsx';
import { TopBar } from './top-bar.tsx';

interface AppProps {
  editor: Editor;
  file: LevelFile;
  analysis: Analysis;
  sprites: Sprites;
  painter: LevelPainter;
}

export function App({ editor, file, analysis, sprites, painter }: AppProps): JSX.Element {
  const handover = editor.playing.value;
  return (
    <>
      <div class="editor" inert={handover !== undefined}>
        <TopBar editor={editor} file={file} />
        <ToolPanel editor={editor} sprites={sprites} />
        <main>
          <Viewport editor={editor} painter={painter} />
          <Banner file={file} />
          <Toast editor={editor} />
        </main>
        <aside class="panel details" aria-label="Details">
          <Inspector editor={editor} />
          <FindingsPanel editor={editor} analysis={analysis} />
        </aside>
        <StatusBar editor={editor} />
        <Dialogs editor={editor} file={file} />
      </div>
      {handover && <PlayFrame editor={editor} handover={handover} />}
    </>
  );
}
