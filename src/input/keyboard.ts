import { checkKeys } from '../core/math/index.ts';
import {
  arrowKeys,
  BUTTON_SHIFT,
  compileBindings,
  DOWN,
  type KeyBindings,
  LEFT,
  RIGHT,
  UP,
  wasdKeys,
} from './bindings.ts';
import { checkTarget, Listeners } from './listeners.ts';
import { type InputRecord, type InputSource, restingRecord, writeStick } from './record.ts';

export interface KeyboardInputOptions {
  /** Default: both `wasdKeys` and `arrowKeys`. */
  keys?: KeyBindings;
  /** Where to listen. An element needs focus to get keys. Default: the window. */
  target?: EventTarget;
}

export interface KeyboardInput extends InputSource {
  /** Replaces the bindings, and releases whatever is held. */
  rebind(keys: KeyBindings): void;
}

/** Whether the element with the focus has its own use for this key. */
function belongsToPage(event: KeyboardEvent): boolean {
  // The path's first entry is the element itself even inside a shadow root.
  const { tagName, type, isContentEditable } = (event.composedPath()[0] ?? {}) as Partial<HTMLInputElement>;
  if (event.isComposing || isContentEditable || tagName === 'TEXTAREA' || tagName === 'SELECT') return true;
  const activates = /^(Space|(Numpad)?Enter)$/.test(event.code);
  if (tagName !== 'INPUT') return activates && /^(BUTTON|SUMMARY|A)$/.test(tagName ?? '');
  if (type === 'range' || type === 'radio') return event.code.startsWith('Arrow');
  return /^(checkbox|button|submit|reset|file|color|image)$/.test(type ?? '') ? activates : true;
}

/** Eight directions and buttons, by physical key. Make one for each player who shares the keyboard. */
export function createKeyboardInput(options: KeyboardInputOptions = {}): KeyboardInput {
  checkKeys('createKeyboardInput: options', options, ['keys', 'target']);
  const layouts = options.keys === undefined ? [wasdKeys, arrowKeys] : [options.keys];
  let actions = compileBindings('createKeyboardInput: keys', ...layouts);
  const target = checkTarget('createKeyboardInput: target', options.target ?? globalThis.window);
  const down = new Set<string>();
  let held = 0;
  let pressed = 0;

  function release(): void {
    down.clear();
    held = pressed = 0;
  }

  function isShortcut(event: KeyboardEvent): boolean {
    const unbound = (name: string): boolean => !actions.has(`${name}Left`) && !actions.has(`${name}Right`);
    return (event.ctrlKey && unbound('Control')) || (event.altKey && unbound('Alt')) || event.metaKey;
  }

  const listeners = new Listeners();
  let taken: KeyboardEvent | undefined;
  // Phaser and others ignore a key whose default is already prevented.
  listeners.last(target, 'keydown', (event: KeyboardEvent) => {
    if (event === taken) event.preventDefault();
  });
  listeners.on(target, 'keydown', (event: KeyboardEvent) => {
    const action = actions.get(event.code);
    if (!action || isShortcut(event) || belongsToPage(event)) return;
    taken = event;
    if (!down.has(event.code)) pressed |= action;
    down.add(event.code);
    held |= action;
  });
  listeners.always(target, 'keyup', (event: KeyboardEvent) => {
    // macOS sends no keyup for a key that is let go while Command is down.
    if (event.key === 'Meta') down.clear();
    down.delete(event.code);
    held = 0;
    for (const code of down) held |= actions.get(code)!;
  });
  // Focus can leave from a child of the target, and the keyup would then go elsewhere.
  listeners.on(target, 'focusout', (event: FocusEvent) => {
    if ((target as Partial<Node>).contains?.(event.relatedTarget as Node | null) === false) release();
  });
  listeners.onFocusLost(target, release);

  return {
    sample(into: InputRecord = restingRecord()): InputRecord {
      const now = held | pressed;
      pressed = 0;
      writeStick(into, (now & RIGHT ? 1 : 0) - (now & LEFT ? 1 : 0), (now & DOWN ? 1 : 0) - (now & UP ? 1 : 0), 0);
      into.buttons = now >>> BUTTON_SHIFT;
      return into;
    },
    rebind(keys: KeyBindings): void {
      actions = compileBindings('rebind: keys', keys);
      release();
    },
    dispose(): void {
      listeners.dispose();
      release();
    },
  };
}
