import { effect } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Editor } from '../state/editor.ts';
import { attachPointer } from '../tools/pointer.ts';
import type { LevelPainter } from './level-painter.ts';

/** Draws at most once a frame, and only when a signal that the last frame read has changed. */
function keepDrawn(canvas: HTMLCanvasElement, editor: Editor, painter: LevelPainter): () => void {
  const context = canvas.getContext('2d', { alpha: false })!;
  let stop = (): void => {};
  let request = 0;
  const frame = (): void => {
    let drawn = false;
    let finished = true;
    stop();
    stop = effect(() => {
      if (drawn) request = requestAnimationFrame(frame);
      else if (editor.camera.size.value.width > 0) {
        const { width, height } = editor.camera.size.value;
        const [across, down] = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
        if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
        finished = painter.draw(context);
      }
      drawn = true;
    });
    canvas.ariaBusy = String(!finished);
    if (finished) return;
    stop();
    request = requestAnimationFrame(frame);
  };
  frame();
  return () => {
    stop();
    cancelAnimationFrame(request);
  };
}

export function Viewport({ editor, painter }: { editor: Editor; painter: LevelPainter }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const element = canvas.current!;
    const measure = (): void => {
      const { width, height } = element.getBoundingClientRect();
      editor.camera.size.value = { width, height };
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    editor.fit();
    const stops = [() => observer.disconnect(), keepDrawn(element, editor, painter), attachPointer(element, editor)];
    return () => {
      for (const stop of stops) stop();
    };
  }, [editor, painter]);
  return <canvas ref={canvas} class="view" tabIndex={0} aria-label="The level" />;
}
