import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { type Handover, offerHandover, PLAY_URL } from '../../shared/handover.ts';
import type { Editor } from '../state/editor.ts';
import { Button } from './button.tsx';

/** The playground, over an editor that stays exactly as it was. */
export function PlayFrame({ editor, handover }: { editor: Editor; handover: Handover }): JSX.Element {
  const frame = useRef<HTMLIFrameElement>(null);
  const back = (): void => {
    editor.playing.value = undefined;
  };
  useLayoutEffect(() => {
    const stop = offerHandover(frame.current!, handover, back);
    return () => {
      stop();
      focus();
    };
  }, [handover]);
  return (
    <div class="playing">
      <header class="top">
        <span class="brand">Foecraft</span>
        <span class="state">Nothing that happens here changes your level.</span>
        <span class="gap" />
        <Button look="primary" label="Back to the editor" onClick={back}>
          Back to the editor <kbd>F2</kbd>
        </Button>
      </header>
      <iframe
        ref={frame}
        title="Playground"
        src={PLAY_URL}
        allow="gamepad; fullscreen"
        onLoad={() => frame.current?.contentWindow?.focus()}
      />
    </div>
  );
}
