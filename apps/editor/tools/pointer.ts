import type { Point } from 'foecraft';
import type { Editor } from '../state/editor.ts';
import { addRoutePoint, beginPlacing } from './entity-tools.ts';
import type { Gesture, PointerState } from './gesture.ts';
import { itemAt } from './handles.ts';
import { beginPainting } from './paint-tool.ts';
import { beginSelecting, grip } from './select-tool.ts';

/** One notch of a wheel is about 100 pixels, and zooms by a quarter. */
const ZOOM_PER_PIXEL = Math.log(1.25) / 100;
const PIXELS_PER_LINE = 33;

async function begin(editor: Editor, at: PointerState): Promise<Gesture | undefined> {
  await editor.level.settled();
  const mode = editor.mode.value;
  if (mode === 'select') return beginSelecting(editor, at);
  if (mode === 'entities') return beginPlacing(editor, at);
  return mode === 'route' ? void addRoutePoint(editor, at) : beginPainting(editor, at);
}

function cursorAt(editor: Editor, at: Point): string {
  const mode = editor.mode.value;
  if (mode !== 'select' && mode !== 'entities') return 'crosshair';
  if (grip(editor, at)) return 'pointer';
  const hit = itemAt(editor.level.present.value.items, at, 1 / editor.camera.zoom);
  return mode === 'select' ? (hit ? 'move' : 'default') : hit?.item.kind && !hit.byRoute ? 'move' : 'copy';
}

/** Turns the pointer and the wheel into gestures, panning and zooming. Returns a function that stops. */
export function attachPointer(canvas: HTMLCanvasElement, editor: Editor): () => void {
  const { camera } = editor;
  const controller = new AbortController();
  const { signal } = controller;
  let gesture: Promise<Gesture | undefined> | undefined;
  let panningFrom: Point | undefined;
  let spaceHeld = false;

  const screenOf = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };
  const pointerStateOf = (event: MouseEvent): PointerState => ({
    ...camera.toWorld(screenOf(event)),
    shift: event.shiftKey,
    alt: event.altKey,
    rightButton: event.button === 2,
  });
  const finish = (at?: PointerState): void => {
    void gesture?.then((running) => {
      if (at) running?.end(at);
      else void editor.level.cancel();
      editor.trail.value = undefined;
    });
    [gesture, panningFrom] = [undefined, undefined];
  };

  const down = (event: PointerEvent): void => {
    if (gesture || panningFrom) return;
    canvas.setPointerCapture(event.pointerId);
    // Leaving a field applies what was typed in it, which must come before the selection changes.
    canvas.focus();
    const at = pointerStateOf(event);
    const picks = editor.mode.value === 'select' || editor.mode.value === 'entities';
    if (event.button === 1 || spaceHeld || (at.rightButton && picks && !grip(editor, at)))
      panningFrom = screenOf(event);
    else gesture = begin(editor, at).catch((error: Error) => void editor.say(error.message));
  };
  const move = (event: PointerEvent): void => {
    const screen = screenOf(event);
    if (panningFrom) camera.pan(screen.x - panningFrom.x, screen.y - panningFrom.y);
    panningFrom &&= screen;
    const at = pointerStateOf(event);
    editor.pointer.value = at;
    void gesture?.then((running) => running?.move(at));
    if (!gesture) canvas.style.cursor = panningFrom ? 'grabbing' : spaceHeld ? 'grab' : cursorAt(editor, at);
  };
  const wheel = (event: WheelEvent): void => {
    event.preventDefault();
    // A pinch on a trackpad comes as small steps with Ctrl held.
    const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : PIXELS_PER_LINE) * (event.ctrlKey ? 4 : 1);
    camera.zoomBy(Math.exp(-Math.max(-300, Math.min(300, pixels)) * ZOOM_PER_PIXEL), screenOf(event));
  };
  const key = (event: KeyboardEvent): void => {
    if (event.code === 'Space') spaceHeld = event.type === 'keydown';
    if (!gesture || event.type !== 'keydown') return;
    // Undoing or deleting in mid-gesture would pull the document from under it.
    event.stopImmediatePropagation();
    if (event.key === 'Escape') finish();
    if (event.ctrlKey || event.metaKey) event.preventDefault();
  };

  canvas.addEventListener('pointerdown', down, { signal });
  canvas.addEventListener('pointermove', move, { signal });
  canvas.addEventListener('pointerup', (event) => finish(pointerStateOf(event)), { signal });
  canvas.addEventListener('pointercancel', () => finish(), { signal });
  canvas.addEventListener('pointerleave', () => (editor.pointer.value = undefined), { signal });
  canvas.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
  canvas.addEventListener('wheel', wheel, { signal, passive: false });
  for (const type of ['keydown', 'keyup'] as const) addEventListener(type, key, { signal, capture: true });
  addEventListener('blur', () => (spaceHeld = false), { signal });
  return () => controller.abort();
}
