import { checkKeys, FoecraftError, show } from '../core/math/index.ts';
import { checkButtons, checkList } from './record.ts';

/** Physical keys, as `KeyboardEvent.code` names them. Any key of a list does the job, and what is left out is unbound. */
export interface KeyBindings {
  up?: readonly string[];
  down?: readonly string[];
  left?: readonly string[];
  right?: readonly string[];
  /** The keys for each button: entry n sets bit n. At most 24. */
  buttons?: readonly (readonly string[])[];
}

/** The left half of a shared keyboard. */
export const wasdKeys: Readonly<Required<KeyBindings>> = {
  up: ['KeyW'],
  down: ['KeyS'],
  left: ['KeyA'],
  right: ['KeyD'],
  buttons: [['Space'], ['KeyE']],
};

/** The right half of a shared keyboard. */
export const arrowKeys: Readonly<Required<KeyBindings>> = {
  up: ['ArrowUp'],
  down: ['ArrowDown'],
  left: ['ArrowLeft'],
  right: ['ArrowRight'],
  buttons: [['Enter'], ['ShiftRight']],
};

const DIRECTIONS = ['up', 'down', 'left', 'right'] as const;

export const UP = 1;
export const DOWN = 2;
export const LEFT = 4;
export const RIGHT = 8;
/** In a set of actions, the buttons' bits come after the four directions. */
export const BUTTON_SHIFT = 4;

function codeFor(key: string): string | undefined {
  if (/^[a-z]$/i.test(key)) return `Key${key.toUpperCase()}`;
  if (/^\d$/.test(key)) return `Digit${key}`;
  if (/^(Up|Down|Left|Right)$/.test(key)) return `Arrow${key}`;
  if (/^(Shift|Control|Alt|Meta)$/.test(key)) return `${key}Left`;
  return key === ' ' ? 'Space' : undefined;
}

// The list of codes is open-ended, so this refuses only what cannot be one.
function checkCode(what: string, code: unknown): string {
  const meant = typeof code === 'string' ? codeFor(code) : undefined;
  if (typeof code === 'string' && !meant && /^[A-Z][A-Za-z0-9]+$/.test(code) && !/^Key[a-z]$/.test(code)) return code;
  const mend = meant ? `Did you mean "${meant}"?` : 'Use a KeyboardEvent.code, such as "KeyW" or "Space".';
  throw new FoecraftError(`${what} must name a physical key, but is ${show(code)}. ${mend}`);
}

/** The set of actions for each bound key. */
export function compileBindings(what: string, ...layouts: KeyBindings[]): Map<string, number> {
  const actions = new Map<string, number>();
  const checkCodes = (place: string, codes: unknown): string[] => checkList(place, codes, checkCode);
  for (const keys of layouts) {
    checkKeys(what, keys, [...DIRECTIONS, 'buttons']);
    const lists = [
      ...DIRECTIONS.map((direction) => checkCodes(`${what}.${direction}`, keys[direction] ?? [])),
      ...checkButtons(`${what}.buttons`, keys.buttons ?? [], checkCodes),
    ];
    for (const [bit, codes] of lists.entries()) {
      for (const code of codes) actions.set(code, (actions.get(code) ?? 0) | (1 << bit));
    }
  }
  return actions;
}
