import { expect, test } from 'vitest';
import { arrowKeys, createKeyboardInput, wasdKeys } from '../../src/input/index.ts';
import { fakePage, rest, send } from './fakes.ts';

function setUp(keys?) {
  const page = fakePage();
  return {
    ...page,
    input: createKeyboardInput({ target: page.window, keys }),
    press: (code, fields = {}) => send(page.window, 'keydown', { code, ...fields }),
    lift: (code, fields = {}) => send(page.window, 'keyup', { code, ...fields }),
  };
}
const within = (element) => ({ composedPath: () => [element] });
const half = Math.fround(Math.SQRT1_2);

test.each([
  ['KeyD', 1, 0],
  ['KeyD KeyS', half, half],
  ['ArrowDown', 0, 1],
  ['KeyS ArrowLeft', -half, half],
  ['KeyA', -1, 0],
  ['KeyA KeyW', -half, -half],
  ['ArrowUp', 0, -1],
  ['ArrowUp ArrowRight', half, -half],
  ['KeyA KeyD', 0, 0],
])('holding %s moves by (%d, %d) on every tick', (codes, x, y) => {
  const { input, press } = setUp();
  for (const code of codes.split(' ')) press(code);
  expect([input.sample(), input.sample()]).toEqual(Array(2).fill({ x, y, buttons: 0 }));
});

test('keys go by place, not by the letter that they type', () => {
  const { input, press } = setUp();
  expect(press('KeyZ', { key: 'w' }).defaultPrevented).toBe(false);
  expect(input.sample()).toEqual(rest);
  expect(press('KeyW', { key: 'z' }).defaultPrevented).toBe(true);
  expect(input.sample().y).toBe(-1);
});

test('a tap between two ticks counts for exactly one', () => {
  const { input, press, lift } = setUp();
  for (const code of ['KeyE', 'KeyD']) for (const act of [press, lift]) act(code);
  expect([input.sample(), input.sample()]).toEqual([{ x: 1, y: 0, buttons: 2 }, rest]);
});

test('auto-repeat does not make a key outlast its release', () => {
  const { input, press, lift } = setUp();
  press('Space');
  input.sample();
  press('Space', { repeat: true });
  lift('Space');
  expect(input.sample()).toEqual(rest);
});

test('a direction holds until the last of its keys is let go', () => {
  const { input, press, lift } = setUp();
  press('KeyD');
  press('ArrowRight');
  input.sample();
  lift('KeyD');
  expect(input.sample().x).toBe(1);
});

test('two players share one keyboard', () => {
  const { input, window, press } = setUp(wasdKeys);
  const second = createKeyboardInput({ target: window, keys: arrowKeys });
  for (const code of ['KeyA', 'ArrowDown', 'Enter']) press(code);
  expect(input.sample()).toEqual({ x: -1, y: 0, buttons: 0 });
  expect(second.sample()).toEqual({ x: 0, y: 1, buttons: 1 });
});

test('losing focus, hiding the page and letting go of Command each release the keys', () => {
  const { input, window, document, press, lift } = setUp();
  for (const lose of [
    () => send(window, 'blur'),
    () => send(document, 'visibilitychange'),
    () => lift('MetaLeft', { key: 'Meta' }),
  ]) {
    press('KeyD');
    expect(input.sample().x).toBe(1);
    lose();
    expect(input.sample()).toEqual(rest);
  }
});

test('an element lets go when the focus leaves it, but not when it moves inside', () => {
  const target = Object.assign(fakePage().element(), { contains: (node) => node === 'child' });
  const input = createKeyboardInput({ target });
  send(target, 'keydown', { code: 'KeyD' });
  send(target, 'focusout', { relatedTarget: 'child' });
  expect(input.sample().x).toBe(1);
  send(target, 'focusout', { relatedTarget: null });
  expect(input.sample()).toEqual(rest);
});

test.each([
  ['KeyW', within({ tagName: 'INPUT', type: 'text' }), false],
  ['KeyW', within({ tagName: 'TEXTAREA' }), false],
  ['KeyW', within({ tagName: 'DIV', isContentEditable: true }), false],
  ['ArrowUp', within({ tagName: 'INPUT', type: 'range' }), false],
  ['KeyW', within({ tagName: 'INPUT', type: 'range' }), true],
  ['Space', within({ tagName: 'INPUT', type: 'checkbox' }), false],
  ['Space', within({ tagName: 'BUTTON' }), false],
  ['KeyW', within({ tagName: 'BUTTON' }), true],
  ['KeyS', { ctrlKey: true }, false],
  ['KeyS', { shiftKey: true }, true],
])('fields, controls and shortcuts keep only the keys that they use (%s, case %#)', (code, fields, taken) => {
  const { input, press } = setUp();
  expect(press(code, fields).defaultPrevented).toBe(taken);
  expect(Object.values(input.sample()).some(Boolean)).toBe(taken);
});

test('a bound Control key is a button, not the start of a shortcut', () => {
  const { input, press } = setUp({ ...arrowKeys, buttons: [['ControlLeft']] });
  for (const code of ['ControlLeft', 'ArrowLeft']) press(code, { ctrlKey: true });
  expect(input.sample()).toEqual({ x: -1, y: 0, buttons: 1 });
});

test('rebinding replaces the keys, and a refused binding changes nothing', () => {
  const { input, press } = setUp();
  press('KeyD');
  expect(() => input.rebind({ up: ['i'] })).toThrow(
    'keys.up[0] must name a physical key, but is "i". Did you mean "KeyI"?',
  );
  expect(input.sample().x).toBe(1);
  input.rebind({ up: ['KeyI'], buttons: [...Array(23).fill([]), ['KeyO']] });
  for (const code of ['KeyD', 'KeyI', 'KeyO']) press(code);
  expect(input.sample()).toEqual({ x: 0, y: -1, buttons: 2 ** 23 });
});

test('mistaken options are refused by name', () => {
  expect(() => setUp({ upp: [] })).toThrow('Did you mean "up"?');
  expect(() => setUp({ buttons: ['Space'] })).toThrow('keys.buttons[0] must be a list');
  expect(() => setUp({ buttons: Array(25).fill([]) })).toThrow('holds 24');
  expect(() => createKeyboardInput()).toThrow('target must be something that receives events');
});

test('a disposed keyboard is at rest and leaves keys to the page', () => {
  const { input, press } = setUp();
  press('KeyD');
  input.dispose();
  expect(press('KeyW').defaultPrevented).toBe(false);
  expect(input.sample()).toEqual(rest);
});
