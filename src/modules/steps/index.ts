export { occupantOf, playTurn, startTurn, type TurnOptions, turnOf } from './functions.ts';
export { stepModule } from './module.ts';
export { type StepDirections, Stepper } from './stepper.ts';
