import { render } from 'preact';
import type { Entity } from '../core/ecs/index.ts';
import type { World } from '../core/world/index.ts';
import { overlayOf, type Timeline } from '../debug/index.ts';
import { checkWorld } from '../formats/save/save.ts';
import { checkOptions, type DebuggerOptions } from './options.ts';
import { Shell } from './panels/shell.tsx';
import { Session } from './session.ts';
import { Stage } from './stage.ts';
import { STYLES } from './styles.ts';

/** A mounted debugger. */
export interface Debugger {
  /** The game's history. Undefined only while the debugger is closed and `recordWhileClosed` is false. */
  readonly timeline: Timeline | undefined;
  /** Closing it lets the game run on from the tick on show. */
  open: boolean;
  /** The entity that it explains, or 0. */
  selected: Entity;
  /** Removes it, and leaves the world running as it did before. */
  unmount(): void;
}

function listenForKeys(session: Session, host: HTMLElement, signal: AbortSignal): void {
  const { hotkey = 'Backquote' } = session.options;
  const toggle = (event: KeyboardEvent): void => {
    const typing = (event.composedPath()[0] as Element).matches?.(
      'input:not([type=range]), textarea, [contenteditable]',
    );
    const chord = event.ctrlKey || event.metaKey || event.altKey;
    if (event.code === hotkey && !event.repeat && !typing && !chord) session.setOpen(!session.open.value);
  };
  window.addEventListener('keydown', toggle, { signal, capture: true });
  // Keys that work a control are not the player's. After a click or Escape the keys go back to the game.
  host.addEventListener('keydown', (event) => event.stopPropagation(), { signal });
  const unfocus = (event: MouseEvent): void => {
    const active = host.shadowRoot!.activeElement;
    if (event.detail > 0 && active instanceof HTMLElement && !active.matches('select')) active.blur();
  };
  host.addEventListener('click', unfocus, { signal });
  // An open menu keeps Escape's keydown to itself, but not its keyup.
  const leaveOnEscape = ({ code }: KeyboardEvent): void => {
    if (code === 'Escape') (host.shadowRoot!.activeElement as HTMLElement | null)?.blur();
  };
  host.addEventListener('keyup', leaveOnEscape, { signal });
}

function listenForDrops(session: Session, targets: readonly EventTarget[], signal: AbortSignal): void {
  const handle = (event: Event): void => {
    const { dataTransfer, type } = event as DragEvent;
    if (!session.open.peek() || !dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    event.stopPropagation();
    session.dragging.value = type === 'dragover';
    if (type === 'drop' && dataTransfer.files[0]) void session.openFile(dataTransfer.files[0]);
  };
  for (const target of targets) {
    for (const type of ['dragover', 'dragleave', 'drop']) target.addEventListener(type, handle, { signal });
  }
}

/** Lays the debugger over a game. The game goes on calling `world.step()` or `world.update()` as before. */
export function mountDebugger(world: World, options: DebuggerOptions): Debugger {
  checkWorld('mountDebugger', world);
  checkOptions(options);
  // A wrong layer is refused now, and not in each frame.
  overlayOf(world, { layers: options.layers, limit: 1 });
  const session = new Session(world, options);
  const ending = new AbortController();
  const host = document.createElement('foecraft-debugger');
  const root = host.attachShadow({ mode: 'open' });
  // Unlike a style element, a constructed sheet needs no exception in a page's content security policy.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLES);
  root.adoptedStyleSheets = [sheet];
  const panels = document.createElement('div');
  root.append(new Stage(session, host, ending.signal).canvas, panels);
  document.body.append(host);
  render(<Shell session={session} />, panels);
  listenForKeys(session, host, ending.signal);
  listenForDrops(session, [options.over, host], ending.signal);
  return {
    get timeline(): Timeline | undefined {
      return session.game?.timeline;
    },
    get open(): boolean {
      return session.open.peek();
    },
    set open(open: boolean) {
      session.setOpen(open);
    },
    get selected(): Entity {
      return session.selected.peek();
    },
    set selected(entity: Entity) {
      session.selected.value = entity;
    },
    unmount(): void {
      ending.abort();
      render(null, panels);
      host.remove();
      session.end();
    },
  };
}
