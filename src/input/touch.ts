import { checkKeys, checkPositive } from '../core/math/index.ts';
import { checkTarget, Listeners } from './listeners.ts';
import {
  checkButtons,
  checkDeadZone,
  type InputRecord,
  type InputSource,
  restingRecord,
  writeStick,
} from './record.ts';

export interface TouchInputOptions {
  /** A finger that lands on this element becomes the stick, centred where it landed. */
  area: HTMLElement;
  /** Elements that act as buttons: entry n sets bit n. At most 24. Default none. */
  buttons?: readonly HTMLElement[];
  /** How far a finger moves for full speed, in CSS pixels. Default 48. */
  radius?: number;
  /** The part of the radius, from 0 to 0.95, that counts as rest. Default 0.2. */
  deadZone?: number;
}

/** Where to draw the virtual stick, in CSS pixels from the viewport's corner. */
export interface TouchStick {
  readonly centreX: number;
  readonly centreY: number;
  /** The knob, which stays within the radius. */
  readonly x: number;
  readonly y: number;
}

export interface TouchInput extends InputSource {
  /** Null while no finger holds the stick. */
  readonly stick: TouchStick | null;
}

/** A virtual stick and buttons on the page's own elements. A mouse presses the buttons but never takes the stick. */
export function createTouchInput(options: TouchInputOptions): TouchInput {
  checkKeys('createTouchInput: options', options, ['area', 'buttons', 'radius', 'deadZone']);
  const area = checkTarget<HTMLElement>('createTouchInput: area', options.area);
  const buttons = checkButtons('createTouchInput: buttons', options.buttons ?? [], checkTarget<HTMLElement>);
  const radius = checkPositive('createTouchInput: radius', options.radius ?? 48);
  const deadZone = checkDeadZone('createTouchInput: deadZone', options.deadZone ?? 0.2);
  /** The buttons under each pointer. */
  const fingers = new Map<number, number>();
  let pressed = 0;
  let stick: TouchStick | null = null;
  let stickFinger = 0;

  function release(): void {
    fingers.clear();
    pressed = 0;
    stick = null;
  }

  function lift({ pointerId }: PointerEvent): void {
    fingers.delete(pointerId);
    if (pointerId === stickFinger) stick = null;
  }

  const listeners = new Listeners();
  for (const [bit, button] of buttons.entries()) {
    listeners.on(button, 'pointerdown', ({ pointerId }: PointerEvent) => {
      fingers.set(pointerId, (fingers.get(pointerId) ?? 0) | (1 << bit));
      pressed |= 1 << bit;
    });
    // A long press would open the menu and cancel the touch.
    listeners.on(button, 'contextmenu', (event) => event.preventDefault());
  }
  listeners.on(area, 'pointerdown', ({ pointerId, pointerType, clientX: x, clientY: y }: PointerEvent) => {
    if (stick || pointerType === 'mouse' || fingers.has(pointerId)) return;
    stickFinger = pointerId;
    stick = { centreX: x, centreY: y, x, y };
  });
  // The document hears of a pointer wherever it has slid to.
  const page = area.ownerDocument ?? area;
  listeners.always(page, 'pointermove', ({ pointerId, clientX, clientY }: PointerEvent) => {
    if (!stick || pointerId !== stickFinger) return;
    const { centreX, centreY } = stick;
    const scale = radius / Math.max(radius, Math.hypot(clientX - centreX, clientY - centreY));
    stick = { centreX, centreY, x: centreX + (clientX - centreX) * scale, y: centreY + (clientY - centreY) * scale };
  });
  listeners.always(page, 'pointerup', lift);
  listeners.always(page, 'pointercancel', lift);
  listeners.onFocusLost(page, release);

  // Otherwise the browser takes a drag for scrolling and cancels it.
  const styles = [area, ...buttons].flatMap(({ style }) => (style ? [{ style, before: style.touchAction }] : []));
  for (const { style } of styles) style.touchAction = 'none';

  return {
    get stick(): TouchStick | null {
      return stick;
    },
    sample(into: InputRecord = restingRecord()): InputRecord {
      if (stick) writeStick(into, (stick.x - stick.centreX) / radius, (stick.y - stick.centreY) / radius, deadZone);
      else into.x = into.y = 0;
      into.buttons = pressed;
      for (const held of fingers.values()) into.buttons |= held;
      pressed = 0;
      return into;
    },
    dispose(): void {
      listeners.dispose();
      release();
      for (const { style, before } of styles.splice(0)) style.touchAction = before;
    },
  };
}
