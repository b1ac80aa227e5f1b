import { checkInteger, checkKeys } from '../core/math/index.ts';
import {
  checkButtons,
  checkDeadZone,
  checkList,
  type InputRecord,
  type InputSource,
  merge,
  restingRecord,
  writeStick,
} from './record.ts';

export interface GamepadInputOptions {
  /** The browser's slot for the pad, which it keeps while it is plugged in. Default: any pad, all acting as one. */
  index?: number;
  /** The part of the stick's travel, from 0 to 0.95, that counts as rest. Default 0.2. */
  deadZone?: number;
  /** The pad's buttons for each of the record's: entry n sets bit n. Default `[[0], [1], [2], [3]]`, the face buttons. */
  buttons?: readonly (readonly number[])[];
}

// The d-pad's buttons in the standard mapping.
const PAD_UP = 12;
const PAD_DOWN = 13;
const PAD_LEFT = 14;
const PAD_RIGHT = 15;

const level = (pad: Gamepad, button: number): number => (pad.buttons[button]?.pressed ? 1 : 0);

function listPads(): ArrayLike<Gamepad | null> | undefined {
  try {
    return globalThis.navigator?.getGamepads?.();
  } catch (error) {
    // A frame whose permissions policy forbids gamepads simply has none.
    if ((error as Error).name === 'SecurityError') return undefined;
    throw error;
  }
}

/** The left stick, the d-pad and buttons. Pads are looked up at every sample, so they may come and go. */
export function createGamepadInput(options: GamepadInputOptions = {}): InputSource {
  checkKeys('createGamepadInput: options', options, ['index', 'deadZone', 'buttons']);
  const checkIndex = (what: string, value: unknown): number => checkInteger(what, value, 0, 255);
  const index = options.index === undefined ? undefined : checkIndex('createGamepadInput: index', options.index);
  const deadZone = checkDeadZone('createGamepadInput: deadZone', options.deadZone ?? 0.2);
  const bindings = checkButtons('createGamepadInput: buttons', options.buttons ?? [[0], [1], [2], [3]], (what, list) =>
    checkList(what, list, checkIndex),
  );
  const stick = restingRecord();
  let disposed = false;

  function add(pad: Gamepad, into: InputRecord): void {
    const standard = pad.mapping !== '';
    const x = standard ? level(pad, PAD_RIGHT) - level(pad, PAD_LEFT) : 0;
    const y = standard ? level(pad, PAD_DOWN) - level(pad, PAD_UP) : 0;
    if (x || y) writeStick(stick, x, y, 0);
    else writeStick(stick, pad.axes[0] ?? 0, pad.axes[1] ?? 0, deadZone);
    stick.buttons = 0;
    for (let bit = 0; bit < bindings.length; bit++) {
      for (const button of bindings[bit]!) stick.buttons |= level(pad, button) << bit;
    }
    merge(into, stick);
  }

  return {
    sample(into: InputRecord = restingRecord()): InputRecord {
      into.x = into.y = into.buttons = 0;
      const pads = disposed ? undefined : listPads();
      for (let slot = 0; pads && slot < pads.length; slot++) {
        const pad = pads[slot];
        if (pad && pad.connected !== false && (index === undefined || index === slot)) add(pad, into);
      }
      return into;
    },
    dispose(): void {
      disposed = true;
    },
  };
}
