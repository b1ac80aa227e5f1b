export { Hordes, Swarmer } from './horde.ts';
export { hordeModule } from './module.ts';
