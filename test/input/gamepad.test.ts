import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { combineInputs, createGamepadInput, createKeyboardInput } from '../../src/input/index.ts';
import { fakePage, rest, send } from './fakes.ts';

const pad = (axes, held = [], mapping = 'standard') => ({
  connected: true,
  mapping,
  axes,
  buttons: Array.from({ length: 17 }, (_, index) => ({ pressed: held.includes(index) })),
});
const plug = (...pads) => vi.stubGlobal('navigator', { getGamepads: () => pads });
function sample(...state: Parameters<typeof pad>) {
  plug(pad(...state));
  return createGamepadInput({ deadZone: 0.2 }).sample();
}

afterEach(() => vi.unstubAllGlobals());

test('the dead zone is round: it keeps a steep heading, stills a drift and caps a corner at length 1', () => {
  const steep = sample([0.1, 0.9]);
  expect((Math.atan2(steep.y, steep.x) * 180) / Math.PI).toBeCloseTo(83.66, 2);
  expect(sample([0.1, 0.1])).toEqual(rest);
  const corner = sample([1, 1]);
  expect(Math.hypot(corner.x, corner.y)).toBeCloseTo(1, 6);
});

test('speed rises from nothing at the edge of the dead zone', () => {
  expect([0.2, 0.6, 1].map((x) => sample([x, 0]).x)).toEqual([0, 0.5, 1]);
});

test('any stick gives exact 32-bit floats, no negative zero and a length of at most 1', () => {
  const axis = fc.oneof(
    fc.double(),
    fc.integer({ min: -1200, max: 1200 }).map((n) => n / 1000),
  );
  fc.assert(
    fc.property(axis, axis, (...axes) => {
      const { x, y } = sample(axes);
      expect([x, y]).toEqual([Math.fround(x) + 0, Math.fround(y) + 0]);
      expect(x * x + y * y).toBeLessThanOrEqual(1);
    }),
    { numRuns: 2000 },
  );
});

test('the d-pad overrides the stick, on pads whose layout is known', () => {
  expect(sample([0.9, 0], [12])).toEqual({ x: 0, y: -1, buttons: 0 });
  expect(sample([0, 0], [14])).toEqual({ x: -1, y: 0, buttons: 0 });
  expect(sample([0, 0], [13, 15])).toEqual(sample([1, 1]));
  expect(sample([0, 0], [12], '')).toEqual(rest);
});

test('buttons set the bits that they are bound to', () => {
  expect(sample([], [0, 3, 7]).buttons).toBe(9);
  expect(createGamepadInput({ buttons: [[1], [2, 7], [40]] }).sample().buttons).toBe(2);
});

test('pads come and go, and an index stays with its slot', () => {
  const [any, second] = [createGamepadInput(), createGamepadInput({ index: 1 })];
  const both = () => [any.sample().x, second.sample().x];
  expect(both()).toEqual([0, 0]);
  plug(pad([1, 0]), pad([-0.6, 0]));
  expect(both()).toEqual([1, -0.5]);
  plug(null, pad([-1, 0]));
  expect(both()).toEqual([-1, -1]);
  plug(pad([1, 0]), { ...pad([-1, 0]), connected: false });
  expect(both()).toEqual([1, 0]);
});

test('a page that may not use gamepads has none', () => {
  const getGamepads = () => {
    throw new DOMException('Disallowed by permissions policy.', 'SecurityError');
  };
  vi.stubGlobal('navigator', { getGamepads });
  expect(createGamepadInput().sample()).toEqual(rest);
});

test('combined devices move by the one pushed furthest, share buttons and are disposed together', () => {
  const { window } = fakePage();
  const input = combineInputs(createGamepadInput(), createKeyboardInput({ target: window }));
  const into = { x: 9, y: 9, buttons: 8 };
  plug(pad([0.6, 0], [1]));
  expect(input.sample(into)).toBe(into);
  expect(into).toEqual({ x: 0.5, y: 0, buttons: 2 });
  for (const code of ['KeyW', 'Space']) send(window, 'keydown', { code });
  expect(input.sample()).toEqual({ x: 0, y: -1, buttons: 3 });
  input.dispose();
  expect(input.sample()).toEqual(rest);
});

test('mistaken options are refused by name', () => {
  expect(() => createGamepadInput({ deadZone: 1 })).toThrow('deadZone must be a finite number from 0 to 0.95');
  expect(() => createGamepadInput({ deadzone: 0.1 })).toThrow('Did you mean "deadZone"?');
  expect(() => combineInputs([createGamepadInput()])).toThrow('argument 1 must be an input');
});
