import {
  arrowKeys,
  combineInputs,
  createGamepadInput,
  createKeyboardInput,
  type InputSource,
  type TouchInput,
  wasdKeys,
} from 'foecraft/input';

/** One source for each player. A lone player has every device; of two, the first has WASD, the first pad and touch. */
export function createDevices(players: 1 | 2, touch: TouchInput): InputSource[] {
  if (players === 1) return [combineInputs(createKeyboardInput(), createGamepadInput(), touch)];
  return [
    combineInputs(createKeyboardInput({ keys: wasdKeys }), createGamepadInput({ index: 0 }), touch),
    // Any button makes the second player join, so Right Shift, which is easily pressed in passing, is not one.
    combineInputs(
      createKeyboardInput({ keys: { ...arrowKeys, buttons: [['Enter']] } }),
      createGamepadInput({ index: 1 }),
    ),
  ];
}
