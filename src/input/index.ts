export { arrowKeys, type KeyBindings, wasdKeys } from './bindings.ts';
export { combineInputs } from './combine.ts';
export { createGamepadInput, type GamepadInputOptions } from './gamepad.ts';
export { createKeyboardInput, type KeyboardInput, type KeyboardInputOptions } from './keyboard.ts';
export type { InputRecord, InputSource } from './record.ts';
export { createTouchInput, type TouchInput, type TouchInputOptions, type TouchStick } from './touch.ts';
