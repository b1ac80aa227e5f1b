import { expect, test } from 'vitest';
import { createTouchInput } from '../../src/input/index.ts';
import { fakePage, rest, send } from './fakes.ts';

function setUp() {
  const page = fakePage();
  const [area, ...buttons] = [page.element(), page.element(), page.element()];
  return { ...page, area, buttons, input: createTouchInput({ area, buttons, radius: 50 }) };
}
const finger = (pointerId, clientX = 100, clientY = 100) => ({ pointerId, pointerType: 'touch', clientX, clientY });

test('the stick is centred where the finger lands and its knob stops at the radius', () => {
  const { input, area, document } = setUp();
  send(area, 'pointerdown', finger(1));
  expect(input.sample()).toEqual(rest);
  send(document, 'pointermove', finger(1, 130, 100));
  expect(input.sample()).toEqual({ x: 0.5, y: 0, buttons: 0 });
  send(document, 'pointermove', finger(1, 100, -100));
  expect(input.sample()).toEqual({ x: 0, y: -1, buttons: 0 });
  expect(input.stick).toEqual({ centreX: 100, centreY: 100, x: 100, y: 50 });
  send(document, 'pointerup', finger(1));
  expect([input.sample(), input.stick]).toEqual([rest, null]);
});

test('a second finger presses a button without disturbing the stick', () => {
  const { input, area, buttons, document } = setUp();
  send(area, 'pointerdown', finger(1));
  send(document, 'pointermove', finger(1, 0, 100));
  send(buttons[1], 'pointerdown', finger(2));
  send(area, 'pointerdown', finger(2));
  send(document, 'pointermove', finger(2, 300, 300));
  expect([input.sample(), input.sample()]).toEqual(Array(2).fill({ x: -1, y: 0, buttons: 2 }));
  send(document, 'pointercancel', finger(2));
  expect(input.sample()).toEqual({ x: -1, y: 0, buttons: 0 });
});

test('neither a mouse nor a finger on a button inside the area takes the stick', () => {
  const { input, area, buttons } = setUp();
  send(area, 'pointerdown', { ...finger(1), pointerType: 'mouse' });
  for (const target of [buttons[0], area]) send(target, 'pointerdown', finger(2));
  expect(input.stick).toBeNull();
});

test('a tap between two ticks counts for exactly one', () => {
  const { input, buttons, document } = setUp();
  send(buttons[0], 'pointerdown', finger(1));
  send(document, 'pointerup', finger(1));
  expect([input.sample().buttons, input.sample().buttons]).toEqual([1, 0]);
});

test('losing focus lifts every finger', () => {
  const { input, area, buttons, window } = setUp();
  send(area, 'pointerdown', finger(1));
  send(buttons[0], 'pointerdown', finger(2));
  send(window, 'blur');
  expect([input.sample(), input.stick]).toEqual([rest, null]);
});

test('scrolling is off until the input is disposed', () => {
  const { input, area, buttons } = setUp();
  expect(area.style.touchAction).toBe('none');
  input.dispose();
  send(buttons[0], 'pointerdown', finger(1));
  expect([area.style.touchAction, input.sample()]).toEqual(['auto', rest]);
});

test('a missing element is refused before any other is touched', () => {
  const area = fakePage().element();
  expect(() => createTouchInput({ area, buttons: [null] })).toThrow(
    'buttons[0] must be something that receives events',
  );
  expect(area.style.touchAction).toBe('auto');
});
