export {
  defineBlackboard,
  defineModule,
  type Locomotion,
  type Module,
  type ModuleBuilder,
  type ModuleOptions,
  type MoveRequest,
  type OverlayDrawing,
  type SpawnOption,
  type StateTable,
  type StateTableOptions,
  type Stimulus,
} from '../core/world/index.ts';
export { brainModule } from '../modules/brains/index.ts';
export { combatModule } from '../modules/combat/index.ts';
export { enemyModule } from '../modules/enemy/index.ts';
export { flightModule } from '../modules/flight/index.ts';
export { hearingModule } from '../modules/hearing/index.ts';
export { hordeModule } from '../modules/hordes/index.ts';
export { kamikazeModule } from '../modules/kamikaze/index.ts';
export {
  defineSense,
  memoryModule,
  type SenseDefinition,
  type SenseReporter,
  type Senses,
} from '../modules/memory/index.ts';
export { pathModule } from '../modules/paths/index.ts';
export { positionModule } from '../modules/positions/index.ts';
export { sightModule } from '../modules/sight/index.ts';
export { steeringModule } from '../modules/steering/index.ts';
export { walkerModule } from '../modules/walkers/index.ts';
