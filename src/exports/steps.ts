export {
  occupantOf,
  playTurn,
  type StepDirections,
  Stepper,
  startTurn,
  stepModule,
  type TurnOptions,
  turnOf,
} from '../modules/steps/index.ts';
