export { Hordes, Swarmer } from './horde.ts';
export { hordeModule, swarmer } from './module.ts';
